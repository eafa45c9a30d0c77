//! Automatic extensions: a deadline that somebody would miss gains a day, a few times in a game.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Play, ScheduleEvent, Table};
use crate::{Game, Moment, Overdue, Schedule, Seat, Seats, Span, TimerKind, Viewer};

const EXTENSION: Span = Span::hours(24);

/// How many each seat has used. Secret moves have an allowance of their own: with a single one, running
/// out in public would show who had used it in secret.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct ExtensionsUsed {
    openly: BTreeMap<Seat, u8>,
    secretly: BTreeMap<Seat, u8>,
    /// In order. Those who have moved have nothing to do meanwhile, so it is no lull.
    #[serde(default)]
    overtime: Vec<Overtime>,
}

/// A timer's life from its first automatic extension.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Overtime {
    timer: String,
    from: Moment,
    /// `None` while it runs.
    until: Option<Moment>,
}

impl ExtensionsUsed {
    pub(super) fn is_empty(&self) -> bool {
        self.openly.is_empty() && self.secretly.is_empty()
    }

    pub(super) fn record(&mut self, seats: Seats, secret: bool) {
        let used = if secret { &mut self.secretly } else { &mut self.openly };
        seats.iter().for_each(|seat| *used.entry(seat).or_default() += 1);
    }

    pub(super) fn begin_overtime(&mut self, timer: &str, from: Moment) {
        if !self.overtime.iter().any(|one| one.timer == timer && one.until.is_none()) {
            self.overtime.push(Overtime { timer: timer.to_owned(), from, until: None });
        }
    }

    /// Ends the overtime of the timers that have gone.
    pub(super) fn close(&mut self, at: Moment, is_open: impl Fn(&String) -> bool) {
        for overtime in self.overtime.iter_mut().filter(|one| !is_open(&one.timer)) {
            overtime.until.get_or_insert(at);
        }
    }

    pub(super) fn is_running(&self) -> bool {
        self.overtime.iter().any(|one| one.until.is_none())
    }

    /// The playing time spent in overtime since a moment, counting what still runs up to `now`.
    pub(super) fn gained(&self, schedule: &Schedule, since: Moment, now: Moment) -> Span {
        let add = |(sum, counted): (Span, Moment), one: &Overtime| {
            let from = one.from.max(counted);
            let until = one.until.unwrap_or(now).max(from);
            (sum + schedule.playing_time(from, until), until)
        };
        self.overtime.iter().fold((Span::ZERO, since), add).0
    }
}

/// The automatic extensions that the viewer has left. Nobody is shown another's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
pub struct ExtensionsLeft {
    pub open: u8,
    /// In a game where it can be a secret who owes a move, those for such moves.
    pub secret: Option<u8>,
}

impl<G: Game> Table<G> {
    pub(super) fn extensions_of(&self, viewer: Viewer) -> Option<ExtensionsLeft> {
        let (seat, play) = (viewer.seat()?, self.playing().ok()?);
        let each = Some(self.slow_schedule()?.hours.extensions).filter(|&each| each > 0)?;
        let left = |used: &BTreeMap<Seat, u8>| each.saturating_sub(used.get(&seat).copied().unwrap_or(0));
        let ExtensionsUsed { openly, secretly, .. } = &play.extensions;
        Some(ExtensionsLeft { open: left(openly), secret: G::SECRET_MOVES.map(|_| left(secretly)) })
    }

    pub(super) fn extensions_left(&self, seat: Seat, secret: bool) -> u8 {
        let left = self.extensions_of(Viewer::Seat(seat));
        left.and_then(|left| if secret { left.secret } else { Some(left.open) }).unwrap_or(0)
    }

    /// What happens instead of this timer running out, if anyone who is late has an extension left.
    pub(super) fn extension(&self, play: &Play<G>, key: &str, now: Moment) -> Option<Vec<ScheduleEvent>> {
        let schedule = self.slow_schedule().filter(|one| one.hours.extensions > 0)?;
        let timer = play.timers().find(|timer| timer.key == key && timer.kind.is_public())?;
        let (late, secret) = match play.game.overdue(key) {
            Overdue::Openly(seats) => (seats, false),
            Overdue::Secretly(seats) => (seats, true),
        };
        // Whoever is ready has chosen to do no more.
        let content = if timer.kind == TimerKind::Phase { play.ready } else { Seats::NONE };
        // A seat that is held for a guest has nobody to move for it either.
        let unplayed_by_bots = self.seats_where(|member| !member.occupant.is_bot());
        let seats =
            ((late & unplayed_by_bots) - content).filter(|seat| self.extensions_left(seat, secret) > 0);
        if seats.is_empty() {
            return None;
        }
        let due = play.due(timer);
        // It counts from the deadline, unless the table has come to it very late.
        let exact = schedule.after(due, EXTENSION).max(schedule.after(now, Span(EXTENSION.0 / 2)));
        let until = schedule.holding(due).on_the_hour(exact, due, now);
        let gained = schedule.playing_time(due, until);
        let with_it = play.reschedule(|other, due| match other.kind {
            TimerKind::Secret(_) if G::EXTENDS_SECRET_TIMERS => schedule.after(due, gained),
            _ => due,
        });
        let extended = ScheduleEvent::Extended { timer: timer.key.clone(), by: until - due, seats, secret };
        Some([extended].into_iter().chain(with_it).collect())
    }
}
