//! When a slow table's deadlines fall.

use camarilla_engine::{self as engine, Holiday, TimeOfDay, Weekday};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub(super) struct Schedule {
    time_zone: String,
    deadline_time: Option<TimeOfDay>,
    /// The hour at which phases end, in a game that has one even without a `deadline_time`.
    phase_time: Option<TimeOfDay>,
    days_off: Vec<Weekday>,
    /// Those that are not yet over, in order.
    holidays: Vec<Holiday>,
    /// The hour and the days off, in a sentence.
    text: String,
}

impl Schedule {
    pub fn new(schedule: &engine::Schedule) -> Self {
        Self {
            time_zone: schedule.hours.zone_name().to_owned(),
            deadline_time: schedule.hours.deadline_time,
            phase_time: schedule.hours.phase_time,
            days_off: schedule.hours.days_off.iter().copied().collect(),
            holidays: schedule.holidays.clone(),
            text: schedule.in_words(),
        }
    }
}
