//! What a table does by itself: it makes up for outages, meets its deadlines, and moves its bots.

use camarilla_engine::{Chore, Moment, Seat, Span};

use super::Task;
use crate::HostError;

/// With few bots the beat is slower, so that each takes about this many beats over a move, as a person would.
const BEATS_TO_THINK: i64 = 10;
/// How long a table leaves a chore or a bot alone after it has failed.
const RETRY_AFTER: Span = Span::seconds(30);
/// Bounds on what a faulty game can do in one go.
const MOST_CHORES: usize = 100;
const MOST_BOT_MOVES: usize = 8;

impl Task {
    pub(super) fn act_unprompted(&mut self) {
        self.account_for_outages();
        self.draft.state.condemned |= self.draft.state.expiry().is_some_and(|at| at <= self.draft.now);
        self.do_chores();
        self.move_a_bot();
    }

    pub(super) fn wake_at(&self) -> Option<Moment> {
        let chore = self.draft.state.next_chore().map(|(at, _)| at);
        chore
            .into_iter()
            .chain(self.bots_due)
            .chain(self.draft.state.expiry())
            .chain(self.draft.state.claims_due())
            .min()
            .map(|at| at.max(self.retry_at))
    }

    /// Whether something that the table did by itself worked. If not, it waits before trying again.
    fn went_well<T>(&mut self, result: Result<T, HostError>) -> Option<T> {
        result
            .inspect_err(|error| {
                tracing::error!(table = %self.draft.state.facts.id, "a table could not move by itself: {error}");
                self.retry_at = self.draft.now + RETRY_AFTER;
            })
            .ok()
    }

    fn run_chore(&mut self, chore: Chore) {
        let done = self.attempt(None, |draft| {
            let mut table = draft.state.table.duplicate();
            let step = table.run_chore(chore, draft.now)?;
            Ok(draft.record(table, step)?)
        });
        self.went_well(done);
    }

    fn account_for_outages(&mut self) {
        let of_the_server = self.host.uptime().outages_from(self.outages_seen);
        self.outages_seen += of_the_server.len();
        for (from, to) in std::mem::take(&mut self.draft.state.absences).into_iter().chain(of_the_server) {
            self.draft.now = self.draft.now.max(to);
            self.draft.delay_claims(from, to);
            if let Some(chore) = self.draft.state.table.outage_chore(from, to) {
                self.run_chore(chore);
            }
        }
    }

    pub(super) fn do_chores(&mut self) {
        for _ in 0..MOST_CHORES {
            match self.draft.state.next_chore() {
                Some((at, chore)) if at.max(self.retry_at) <= self.draft.now => self.run_chore(chore),
                _ if self
                    .draft
                    .state
                    .claims_due()
                    .is_some_and(|at| at.max(self.retry_at) <= self.draft.now) =>
                {
                    let settled = self.attempt(None, |draft| Ok(draft.settle_a_claim()?));
                    self.went_well(settled);
                }
                _ => return,
            }
        }
    }

    /// Bots move on a fixed beat, so the moment of a move does not betray a secret action before it.
    pub(super) fn rouse_bots(&mut self) {
        let beats = (BEATS_TO_THINK / self.draft.state.table.bots().len().max(1) as i64).max(1);
        let beat = self.host.settings().bot_beat.0.max(1) * beats;
        let next_beat = Moment((self.draft.now.0 / beat + 1) * beat);
        self.bots_due = (!self.draft.state.table.bots().is_empty()).then_some(next_beat);
    }

    /// The first bot with something to do does all of it, so nobody can time its secret part.
    fn move_a_bot(&mut self) {
        if self.bots_due.take_if(|due| (*due).max(self.retry_at) <= self.draft.now).is_none() {
            return;
        }
        let mut bots: Vec<Seat> = self.draft.state.table.bots().iter().collect();
        self.bots.shuffle(&mut bots);
        for seat in bots {
            if (0..MOST_BOT_MOVES).take_while(|_| self.move_bot(seat)).count() > 0 {
                return self.do_chores();
            }
        }
    }

    fn move_bot(&mut self, seat: Seat) -> bool {
        let mut rng = self.bots.fork();
        let moved = self.attempt(None, |draft| Ok(draft.move_bot(seat, &mut rng)?));
        self.went_well(moved).unwrap_or(false)
    }
}
