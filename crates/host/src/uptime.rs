//! Notices when the server was not running, so that tables can make up for it.

use std::sync::{Mutex, PoisonError};

use camarilla_engine::{Moment, Span};
use camarilla_store::Server;

/// A longer gap between two looks at the clock means that the machine was asleep.
const LONGEST_GAP: Span = Span::seconds(20);

pub(crate) struct Uptime(Mutex<Record>);

struct Record {
    last_seen: Moment,
    /// Oldest first.
    outages: Vec<(Moment, Moment)>,
    /// How many of them are in the database.
    stored: usize,
}

impl Uptime {
    /// The time since the stored heartbeat is an outage, however short.
    pub fn resume(server: &Server, now: Moment) -> Self {
        let mut outages: Vec<_> =
            server.outages.iter().map(|&(from, to)| (Moment(from), Moment(to))).collect();
        let stored = outages.len();
        outages.extend((Moment(server.heartbeat) < now).then_some((Moment(server.heartbeat), now)));
        Self(Mutex::new(Record { last_seen: now, outages, stored }))
    }

    fn with<T>(&self, look: impl FnOnce(&mut Record) -> T) -> T {
        look(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn observe(&self, now: Moment) {
        self.with(|record| {
            if now - record.last_seen > LONGEST_GAP {
                record.outages.push((record.last_seen, now));
            }
            record.last_seen = record.last_seen.max(now);
        });
    }

    /// The outages from this one on, counting from 0.
    pub fn outages_from(&self, first: usize) -> Vec<(Moment, Moment)> {
        self.with(|record| record.outages.get(first..).unwrap_or_default().to_vec())
    }

    pub fn unstored(&self) -> Vec<(i64, i64)> {
        self.with(|record| record.outages[record.stored..].iter().map(|(from, to)| (from.0, to.0)).collect())
    }

    pub fn mark_stored(&self, count: usize) {
        self.with(|record| record.stored = (record.stored + count).min(record.outages.len()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_restart_and_a_sleep_are_both_outages() {
        let uptime = Uptime::resume(
            &Server { heartbeat: 1000, outages: vec![(1, 2)], ..Server::default() },
            Moment(3000),
        );
        for now in [4000, 20_000, 90_000, 89_000, 91_000] {
            uptime.observe(Moment(now));
        }
        assert_eq!(uptime.unstored(), [(1000, 3000), (20_000, 90_000)]);
        assert_eq!(uptime.outages_from(2), [(Moment(20_000), Moment(90_000))]);
    }
}
