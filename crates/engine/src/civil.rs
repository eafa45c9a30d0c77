//! Dates, times of day and time zones, as people write them. The zones' rules are built into the program.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use jiff::civil;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};
use unicode_normalization::UnicodeNormalization;

use crate::form::brief;
use crate::{Choice, capitalised};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Weekday {
    Monday,
    Tuesday,
    Wednesday,
    Thursday,
    Friday,
    Saturday,
    Sunday,
}

impl Weekday {
    pub(crate) fn of(date: civil::Date) -> Self {
        Self::VARIANTS[date.weekday().to_monday_zero_offset() as usize]
    }

    /// The week that begins on this day.
    pub fn week(self) -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied().cycle().skip(self as usize).take(Self::VARIANTS.len())
    }

    pub fn choices() -> Vec<Choice> {
        Self::VARIANTS.iter().map(|&day| Choice::new(<&str>::from(day), day.to_string())).collect()
    }
}

impl fmt::Display for Weekday {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&capitalised(self.into()))
    }
}

/// A day of the calendar, such as `2027-12-24`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(with = "String", extend("format" = "date"))]
pub struct Date(pub(crate) civil::Date);

impl Date {
    /// "Friday 24 December 2027".
    pub fn in_words(self) -> String {
        self.0.strftime("%A %-d %B %Y").to_string()
    }

    #[must_use]
    pub fn tomorrow(self) -> Self {
        Self(self.0.tomorrow().unwrap_or(self.0))
    }

    pub(crate) fn days_until(self, later: Self) -> i64 {
        self.0.duration_until(later.0).as_hours() / 24
    }
}

impl FromStr for Date {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        // The library would also take a date with a time, and drop the time.
        let date = Some(typed.trim()).filter(|date| date.len() == "2027-12-24".len());
        date.and_then(|date| date.parse().ok()).map(Self).ok_or_else(|| {
            format!("“{}” is not a date. Write the year, month and day, as in 2027-12-24.", brief(typed))
        })
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An hour and minute on the clock, such as `20:00`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(try_from = "String", into = "String")]
#[schemars(with = "String")]
pub struct TimeOfDay(pub(crate) civil::Time);

impl TimeOfDay {
    /// The times that a form offers.
    pub fn half_hours() -> impl Iterator<Item = Self> {
        (0..48).map(|half| Self(civil::time(half / 2, half % 2 * 30, 0, 0)))
    }
}

impl FromStr for TimeOfDay {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        civil::Time::strptime("%H:%M", typed.trim()).map(Self).map_err(|_| {
            format!("“{}” is not a time of day. Write it by the 24-hour clock, as in 20:00.", brief(typed))
        })
    }
}

impl fmt::Display for TimeOfDay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.strftime("%H:%M").fmt(f)
    }
}

macro_rules! stored_as_text {
    ($($kind:ty),+) => {$(
        impl TryFrom<String> for $kind {
            type Error = String;

            fn try_from(text: String) -> Result<Self, String> {
                text.parse()
            }
        }

        impl From<$kind> for String {
            fn from(value: $kind) -> Self {
                value.to_string()
            }
        }
    )+};
}

stored_as_text!(Date, TimeOfDay);

/// The name of every time zone, in order.
pub fn zones() -> &'static [String] {
    static NAMES: LazyLock<Vec<String>> = LazyLock::new(|| {
        let mut names: Vec<_> = jiff::tz::db().available().map(|name| name.to_string()).collect();
        names.retain(|name| name.contains('/') || name == "UTC");
        names.sort();
        names
    });
    &NAMES
}

/// Finds a zone by its name or its city's, in any case and with any accents. The error names one that is close.
pub(crate) fn zone_named(typed: &str) -> Result<&'static str, String> {
    /// One slip in five letters.
    const CLOSE: f64 = 0.79;
    let all = || zones().iter().map(String::as_str);
    if let Some(zone) = all().find(|zone| zone.eq_ignore_ascii_case(typed.trim())) {
        return Ok(zone);
    }
    let typed = brief(typed);
    let refuse = |advice: &str| format!("“{typed}” is not a time zone. {advice}");
    if typed.contains(['+', '-', '−']) && typed.trim_end().ends_with(|c: char| c.is_ascii_digit()) {
        return Err(refuse(
            "An offset will not do, since it misses the clock changes. Name a large city in your zone.",
        ));
    }
    let letters = |name: &str| name.nfd().filter(|c| c.is_alphanumeric()).collect::<String>().to_lowercase();
    let city = |name: &str| letters(name.rsplit('/').next().unwrap_or(name));
    let (wanted, wanted_city) = (letters(&typed), city(&typed));
    // "Brazil/East" and "Etc/GMT" are no places, and "Pacific" is several.
    let is_place = |zone: &&str| {
        !zone.starts_with("Etc/") && !["north", "south", "east", "west"].contains(&&*city(zone))
    };
    let cities = Vec::from_iter(all().filter(is_place).filter(|zone| city(zone) == wanted));
    let only_city = cities.first().copied().filter(|_| cities.len() == 1);
    all().find(|zone| letters(zone) == wanted).or(only_city).ok_or_else(|| {
        let of_city = |zone: &str| strsim::normalized_damerau_levenshtein(&city(zone), &wanted_city);
        let likeness = |zone: &str| {
            2.0 * of_city(zone) + strsim::normalized_damerau_levenshtein(&letters(zone), &wanted)
        };
        let close = all().filter(is_place).filter(|zone| of_city(zone) > CLOSE);
        match close.max_by(|one, other| likeness(one).total_cmp(&likeness(other))) {
            Some(nearest) => refuse(&format!("Did you mean {nearest}? A large city's name will do.")),
            None => refuse("Name a large city in your zone, such as New York or Europe/Paris."),
        }
    })
}
