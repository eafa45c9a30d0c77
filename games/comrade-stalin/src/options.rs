//! A table's settings.

use camarilla_engine::{Field, Pace, Span};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    pub pace: Preset,
    pub names: Naming,
    pub powers: Dealing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Preset {
    Live,
    Relaxed,
    Slow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Naming {
    Functional,
    Historical,
}

/// S27.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Dealing {
    ByRole,
    Shuffled,
}

impl Options {
    /// How many times longer everything takes (S4).
    pub(crate) fn stretch(self) -> i64 {
        match self.pace {
            Preset::Live => 1,
            Preset::Relaxed => 2,
            Preset::Slow => 960,
        }
    }

    /// The time for any one choice (S6).
    pub(crate) fn window(self) -> Span {
        Span::seconds(30 * self.stretch())
    }

    pub(crate) fn table_pace(self) -> Pace {
        if self.pace == Preset::Slow { Pace::Slow { lull: Span::hours(48) } } else { Pace::Live }
    }

    pub(crate) fn settings() -> Vec<Field> {
        let paces = [
            ("live", "Live: 15 to 30 minutes, and 30 seconds for each choice"),
            ("relaxed", "Relaxed: twice as long, for a call or a first game"),
            ("slow", "Slow: 10 to 20 days, and 8 hours for each choice"),
        ];
        let names = [("functional", "Functional: the Spymaster"), ("historical", "Historical: Beria")];
        vec![
            Field::pick("pace", "Pace", &paces).or("live").prominent(),
            Field::pick("names", "Names", &names).or("functional"),
            Field::pick("powers", "Powers", &[("by_role", "By role"), ("shuffled", "Shuffled")])
                .or("by_role")
                .help("Shuffled deals the powers apart from the names."),
        ]
    }
}
