//! When deadlines may fall. One schedule serves every game.
//!
//! Lengths are counted in playing time, which stands still on days off and holidays, from midnight to
//! midnight in the table's zone. With a fixed hour, a deadline then goes to that hour on a playing day.

mod holiday;
mod hours;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use holiday::Holiday;
pub use hours::Hours;
use jiff::tz::TimeZone;
use jiff::{Timestamp, civil};

use crate::refusal::Unnamed;
use crate::{Date, Moment, Sentence, Span, TimeOfDay, Weekday};

const DAY: Span = Span::hours(24);
/// A deadline would rather lose this much than move by a whole day, for a clock change or a short pause.
pub(crate) const SLACK: Span = Span::hours(1);
/// It loses nothing once it is this near.
const NEAR: Span = Span::hours(6);
/// How much a fixed hour can take from a run of phases: half a day, and a clock change.
const MOST_ROUNDED_OFF: Span = Span::hours(13);
/// With a fixed hour, the shortest of phases can last a day.
const SHORTEST_LULL: Span = Span::hours(35);

/// The default is a live table's: every moment is playing time, and any will do for a deadline.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Schedule {
    pub hours: Hours,
    /// In order.
    pub holidays: Vec<Holiday>,
}

impl Schedule {
    /// When something of this length ends, if it begins now: at the nearest fixed hour that leaves it at
    /// least half of that.
    pub fn deadline(&self, now: Moment, length: Span) -> Moment {
        let exact = self.after(now, length);
        let Some(time) = self.hours.deadline_time else { return exact };
        let earliest = self.after(now, Span(length.0 / 2));
        let mut before = None;
        for (_, at) in self.each_day_at(time, now).filter(|&(_, at)| at >= earliest) {
            if at >= exact {
                let is_nearer =
                    |&before: &Moment| self.playing_time(before, exact) < self.playing_time(exact, at);
                return before.filter(is_nearer).unwrap_or(at);
            }
            before = Some(at);
        }
        exact
    }

    /// When this much playing time will have gone by, whatever the hour. It is never on a day off.
    pub fn after(&self, from: Moment, span: Span) -> Moment {
        if self.is_always_open() {
            return from + span;
        }
        let mut left = span.max(Span::ZERO);
        for day in self.playing_hours(from) {
            if left < day.end - day.start {
                return day.start + left;
            }
            left = left + (day.start - day.end);
        }
        from + span
    }

    /// Negative if `to` comes first.
    pub fn playing_time(&self, from: Moment, to: Moment) -> Span {
        if self.is_always_open() || to <= from {
            return to - from;
        }
        let days = self.playing_hours(from).take_while(|day| day.start < to);
        days.fold(Span::ZERO, |sum, day| sum + (day.end.min(to) - day.start))
    }

    /// This time on each playing day, starting with the day of `from`. On a day when the clocks skip it, it
    /// is later by what they skip. On one when it comes twice, it is the first.
    pub fn each_day_at(&self, time: TimeOfDay, from: Moment) -> impl Iterator<Item = (Weekday, Moment)> {
        let zone = self.zone();
        self.playing_days(&zone, from).filter_map(move |date| {
            let at = zone.to_timestamp(date.to_datetime(time.0)).ok()?;
            // Where the clocks skip the last hour of a day, it lands in the next.
            self.is_playing_day(zone.to_datetime(at).date())
                .then(|| (Weekday::of(date), Moment(at.as_millisecond())))
        })
    }

    /// Where a deadline goes that has earned the time until `exact`: to the next fixed hour, and never
    /// before `earliest`.
    pub(crate) fn on_the_hour(&self, exact: Moment, earliest: Moment, now: Moment) -> Moment {
        let Some(time) = self.hours.deadline_time else { return exact };
        let from = exact.min((exact - SLACK).max(earliest).max(now + NEAR));
        self.each_day_at(time, from).map(|(_, at)| at).find(|&at| at >= from).unwrap_or(exact)
    }

    /// The schedule for moving this deadline by whole days. One that is at the phases' hour stays at it.
    pub(crate) fn holding(&self, due: Moment) -> Self {
        let mut held = self.clone();
        held.hours.deadline_time =
            self.hours.deadline_time.or(self.hours.phase_time.filter(|&time| self.is_at(time, due)));
        held
    }

    /// Where a deadline goes that is given this much more playing time: on to the next fixed hour. Only a
    /// clock change makes it less, since a day is a day even when it has 23 hours.
    pub(crate) fn extended(&self, due: Moment, by: Span, now: Moment) -> Moment {
        let exact = self.after(due, by);
        // With no day off or holiday, old logs hold the phases' hour to nothing.
        let held = if self.is_always_open() { self.clone() } else { self.holding(due) };
        let is_on_the_hour = held.hours.deadline_time.is_some_and(|time| self.is_at(time, due));
        match is_on_the_hour && by.0 % DAY.0 == 0 {
            true => held.on_the_hour(exact, due, now),
            false => self.on_the_hour(exact, exact, now),
        }
    }

    /// The midnight that began this moment's day.
    pub(crate) fn start_of_day(&self, at: Moment) -> Moment {
        midnight(&self.zone(), self.date(at).0).unwrap_or(at)
    }

    fn is_at(&self, time: TimeOfDay, at: Moment) -> bool {
        let that_day = self.zone().to_timestamp(self.date(at).0.to_datetime(time.0));
        that_day.is_ok_and(|usual| usual.as_millisecond() == at.0)
    }

    /// The silence that pauses a table whose game asks for this much.
    pub(crate) fn lull(&self, nominal: Span) -> Span {
        self.hours.deadline_time.map_or(nominal, |_| (nominal + -MOST_ROUNDED_OFF).max(SHORTEST_LULL))
    }

    /// Whether deadlines fall just where their lengths put them.
    pub fn is_plain(&self) -> bool {
        self.is_always_open() && self.hours.deadline_time.is_none()
    }

    /// The table's own date at this moment.
    pub fn date(&self, at: Moment) -> Date {
        Date(local(&self.zone(), at).date())
    }

    /// The midnight at which a holiday is over.
    pub(crate) fn end_of(&self, holiday: Holiday) -> Option<Moment> {
        midnight(&self.zone(), holiday.last_day.tomorrow().0)
    }

    /// "Monday 4 January at 20:00, London time".
    pub(crate) fn moment_in_words(&self, at: Moment) -> String {
        format!("{}, {}", local(&self.zone(), at).strftime("%A %-d %B at %H:%M"), self.zone_in_words())
    }

    /// "New York time", or "UTC".
    pub fn zone_in_words(&self) -> String {
        let name = self.hours.zone_name();
        match name.rsplit_once('/') {
            Some((region, city)) if region != "Etc" => format!("{} time", city.replace('_', " ")),
            _ => name.to_owned(),
        }
    }

    /// The fixed hour and the days off, in a sentence.
    pub fn in_words(&self) -> String {
        let days = Sentence::list(self.hours.days_off.iter().map(|day| format!("{day}s")));
        let (days, zone) = (days.spell(&Unnamed), self.zone_in_words());
        let fixed = self.hours.deadline_time.map(|time| format!("Deadlines fall at {time}"));
        let hour = fixed.or_else(|| self.hours.phase_time.map(|time| format!("Phases end at {time}")));
        match (hour, days.is_empty()) {
            (Some(hour), true) => format!("{hour}, {zone}, on any day of the week."),
            (Some(hour), false) => format!("{hour}, {zone}, and the clock stands still on {days}."),
            (None, false) => format!("The clock stands still on {days}, {zone}."),
            (None, true) => "The clock runs on every day of the week.".to_owned(),
        }
    }

    fn is_always_open(&self) -> bool {
        self.hours.days_off.is_empty() && self.holidays.is_empty()
    }

    fn is_playing_day(&self, date: civil::Date) -> bool {
        !self.hours.days_off.contains(&Weekday::of(date))
            && !self.holidays.iter().any(|holiday| holiday.includes(Date(date)))
    }

    /// A log must load even if its zone has gone from the database.
    fn zone(&self) -> TimeZone {
        jiff::tz::db().get(self.hours.zone_name()).unwrap_or(TimeZone::UTC)
    }

    fn playing_days<'a>(
        &'a self,
        zone: &TimeZone,
        from: Moment,
    ) -> impl Iterator<Item = civil::Date> + use<'a> {
        let dates = std::iter::successors(Some(local(zone, from).date()), |date| date.tomorrow().ok());
        dates.filter(|&date| self.is_playing_day(date))
    }

    /// Each playing day, or what is left of it.
    fn playing_hours(&self, from: Moment) -> impl Iterator<Item = Range<Moment>> {
        let zone = self.zone();
        self.playing_days(&zone, from).filter_map(move |date| {
            Some(midnight(&zone, date)?.max(from)..midnight(&zone, date.tomorrow().ok()?)?.max(from))
        })
    }
}

fn local(zone: &TimeZone, at: Moment) -> civil::DateTime {
    zone.to_datetime(Timestamp::from_millisecond(at.0).unwrap_or(Timestamp::MAX))
}

fn midnight(zone: &TimeZone, date: civil::Date) -> Option<Moment> {
    zone.to_timestamp(date.into()).ok().map(|at| Moment(at.as_millisecond()))
}
