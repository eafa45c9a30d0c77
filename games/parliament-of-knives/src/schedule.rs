//! When each stage of the week ends (P13).
//!
//! With 24-hour days, a stage ends at the table's hour on one of its playing days. A pause or an early
//! end puts the week out of step, and the stages that follow bring it back.

use camarilla_engine::{Moment, Schedule, Span, Weekday};

use crate::{Options, Stage, Switch};

impl Options {
    pub(crate) fn deadline(&self, stage: Stage, schedule: &Schedule, now: Moment) -> Moment {
        let length = self.span(self.days(stage));
        let by_the_clock = self.follows_the_clock().then(|| self.on_schedule(stage, schedule, now, length));
        by_the_clock.flatten().unwrap_or_else(|| schedule.deadline(now, length))
    }

    fn on_schedule(&self, stage: Stage, schedule: &Schedule, now: Moment, length: Span) -> Option<Moment> {
        let days = schedule.each_day_at(self.start_time, now).take(self.days(stage) as usize + 9);
        let days = Vec::from_iter(days.map(|(weekday, at)| (weekday, at, schedule.playing_time(now, at))));

        // The recess and the proposals take up any slack. Nothing else runs past twice its length.
        let (half, unlimited) = (Span(length.0 / 2), Span(i64::MAX));
        let allowed = match stage {
            Stage::Recess => length..=unlimited,
            Stage::Proposals => half..=unlimited,
            Stage::Voting | Stage::Results => half..=length + length,
        };
        let usual_weekday = self.usual_weekday(stage);
        let usual = days
            .iter()
            .filter(|(weekday, _, given)| Some(*weekday) == usual_weekday && allowed.contains(given));
        let nearest = |(.., given): &&(Weekday, Moment, Span)| (given.0 - length.0).abs();
        // As the clocks go back, the nearest day can leave a little under half. Old logs were decided so.
        let any = days.iter().filter(|(.., given)| *given >= half || self.fixed_hour == Switch::Off);
        usual.min_by_key(nearest).or_else(|| any.min_by_key(nearest)).map(|&(_, at, _)| at)
    }

    /// A stage has one only if a round fills whole weeks of playing days.
    fn usual_weekday(&self, stage: Stage) -> Option<Weekday> {
        let week = Vec::from_iter(self.week_starts.week().filter(|day| !self.days_off.contains(day)));
        let fits = (self.week_days() as usize).is_multiple_of(week.len()) || stage == Stage::Recess;
        week.into_iter().cycle().nth(self.days_by_end_of(stage) as usize).filter(|_| fits)
    }
}
