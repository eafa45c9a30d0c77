//! When each stage of the week ends (P13).
//!
//! With 24-hour days, deadlines keep to the clock of a named time zone, through its clock changes.
//! A pause or an early end puts the week out of step, and the stages that follow bring it back.

use camarilla_engine::{Moment, Span};
use jiff::Timestamp;
use jiff::civil::Time;

use crate::{Options, Stage};

pub(crate) const WEEKDAYS: [(&str, &str); 7] = [
    ("monday", "Monday"),
    ("tuesday", "Tuesday"),
    ("wednesday", "Wednesday"),
    ("thursday", "Thursday"),
    ("friday", "Friday"),
    ("saturday", "Saturday"),
    ("sunday", "Sunday"),
];

pub(crate) fn zones() -> Vec<String> {
    let mut names: Vec<_> = jiff::tz::db().available().map(|name| name.to_string()).collect();
    names.retain(|name| name.contains('/') || name == "UTC");
    names.sort();
    names
}

impl Options {
    pub(crate) fn deadline(&self, stage: Stage, now: Moment) -> Moment {
        let length = self.span(self.days(stage));
        let by_the_clock = (self.day() == Span::hours(24)).then(|| self.on_schedule(stage, now, length));
        by_the_clock.flatten().unwrap_or(now + length)
    }

    fn on_schedule(&self, stage: Stage, now: Moment, length: Span) -> Option<Moment> {
        let (zone, time) = (jiff::tz::db().get(&self.time_zone).ok()?, self.start_time.parse::<Time>().ok()?);
        let today = zone.to_datetime(Timestamp::from_millisecond(now.0).ok()?).date();
        let dates = std::iter::successors(Some(today), |date| date.tomorrow().ok())
            .take(self.days(stage) as usize + 9);
        let days: Vec<(u32, Moment)> = dates
            .filter_map(|date| {
                let starts = zone.to_timestamp(date.to_datetime(time)).ok()?;
                Some((date.weekday().to_monday_zero_offset() as u32, Moment(starts.as_millisecond())))
            })
            .collect();

        // The recess and the proposals take up any slack. Nothing else runs past twice its length.
        let (half, unlimited) = (Span(length.0 / 2), Span(i64::MAX));
        let allowed = match stage {
            Stage::Recess => length..=unlimited,
            Stage::Proposals => half..=unlimited,
            Stage::Voting | Stage::Results => half..=length + length,
        };
        let first = WEEKDAYS.iter().position(|(name, _)| *name == self.week_starts)? as u32;
        let usual_weekday = (self.week_days().is_multiple_of(7) || stage == Stage::Recess)
            .then(|| (first + self.days_by_end_of(stage)) % 7);
        let usual = days
            .iter()
            .filter(|&&(weekday, at)| Some(weekday) == usual_weekday && allowed.contains(&(at - now)));
        let nearest = |&&(_, at): &&(u32, Moment)| (at - (now + length)).0.abs();
        usual.min_by_key(nearest).or_else(|| days.iter().min_by_key(nearest)).map(|&(_, at)| at)
    }
}
