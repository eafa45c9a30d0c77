//! Fields whose answers belong to the calendar.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::civil::zone_named;
use crate::form::plain;
use crate::{Date, TimeOfDay, Weekday};

/// What an answer stands for. Text in a format is data and not a user's words, so the log holds it as it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "FieldFormat")]
pub enum Format {
    /// Such as `2027-12-24`.
    Date,
    /// Such as `20:00`.
    Time,
    /// Such as `America/New_York`.
    Zone,
    /// Days of the week, but not all of them.
    DaysOff,
}

impl Format {
    /// The answer as it is stored, or a sentence on why it will not do.
    pub(crate) fn read(self, answer: &Value) -> Result<Value, String> {
        let typed = plain(answer);
        match self {
            Self::Date => typed.parse::<Date>().map(|date| date.to_string().into()),
            Self::Time => typed.parse::<TimeOfDay>().map(|time| time.to_string().into()),
            Self::Zone => zone_named(&typed).map(Value::from),
            Self::DaysOff => {
                let is_off = |day: Weekday| {
                    answer.as_array().is_some_and(|off| off.contains(&<&str>::from(day).into()))
                };
                match Weekday::Monday.week().all(is_off) {
                    true => {
                        Err("That is a week with no playing day. Leave at least one day to play on."
                            .to_owned())
                    }
                    false => Ok(answer.clone()),
                }
            }
        }
    }
}
