//! The options that say when a slow table's deadlines fall.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::form::{Answers, is_blank};
use crate::{Choices, Field, Format, Input, TimeOfDay, Weekday};

const MOST_EXTENSIONS: i64 = 5;
const LONGEST_ZONE: usize = 60;

/// A game's options take these in with `#[serde(flatten)]`. The default moves no deadline.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct Hours {
    /// UTC, if there is none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_zone: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deadline_time: Option<TimeOfDay>,
    /// Where a game ends its phases by itself, if other deadlines need not keep to it.
    #[serde(skip)]
    pub phase_time: Option<TimeOfDay>,
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub days_off: BTreeSet<Weekday>,
    /// How many automatic ones each player has.
    #[serde(skip_serializing_if = "is_none")]
    pub extensions: u8,
}

fn is_none(extensions: &u8) -> bool {
    *extensions == 0
}

impl Hours {
    /// What a form lists them under.
    pub const HEADING: &str = "Hours and days off";

    /// Its fields, for a game that is slow at these values of its `pace` option.
    pub fn settings(slow_paces: &'static [&'static str]) -> [Field; 4] {
        let days = Input::PickSeveral { choices: Choices::Listed(Weekday::choices()), min: 0, max: 6 };
        [
            Field::text("time_zone", "Time zone", LONGEST_ZONE)
                .in_format(Format::Zone)
                .help("Such as Europe/London, or just the city. Left empty, it is UTC."),
            Field::text("deadline_time", "Deadlines fall at", "20:00".len()).in_format(Format::Time).help(
                "By the 24-hour clock. Even a phase shorter than a day runs until then, unless it ends early.",
            ),
            Field::new("days_off", "Days off", days)
                .in_format(Format::DaysOff)
                .help("The clock stands still on these days, though people can still play."),
            Field::new("extensions", "Automatic extensions", Input::Number { min: 0, max: MOST_EXTENSIONS })
                .help("Up to 5 for each player. One adds a day to a deadline that they would have missed."),
        ]
        .map(|field| field.optional().under(Self::HEADING).only_when("pace", slow_paces))
    }

    /// Whether these options, as they were typed, set any of its fields.
    pub fn are_given(options: &Answers) -> bool {
        let is_set = |value: &Value| !is_blank(value) && *value != json!([]) && *value != 0;
        Self::settings(&[]).iter().any(|field| options.get(field.name).is_some_and(is_set))
    }

    pub fn zone_name(&self) -> &str {
        self.time_zone.as_deref().unwrap_or("UTC")
    }
}
