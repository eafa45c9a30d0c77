//! A run of days off that the host has announced.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Date;

/// Whole days in the table's time zone, the last included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Holiday {
    pub first_day: Date,
    pub last_day: Date,
}

impl Holiday {
    pub(crate) fn overlaps(self, other: Self) -> bool {
        self.first_day <= other.last_day && other.first_day <= self.last_day
    }

    pub(crate) fn includes(self, date: Date) -> bool {
        (self.first_day..=self.last_day).contains(&date)
    }

    /// "24 December to 3 January", where it must fit on a phone.
    pub fn briefly(self) -> String {
        let [first, last] = [self.first_day, self.last_day].map(|day| day.0.strftime("%-d %B").to_string());
        if first == last { first } else { format!("{first} to {last}") }
    }

    /// "on Friday 24 December 2027", or "from" one day "to" another.
    pub(crate) fn when(self) -> String {
        format!("{} {self}", if self.first_day == self.last_day { "on" } else { "from" })
    }
}

/// "Friday 24 December to Monday 3 January 2028".
impl fmt::Display for Holiday {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first_day != self.last_day {
            write!(f, "{} to ", self.first_day.0.strftime("%A %-d %B"))?;
        }
        f.write_str(&self.last_day.in_words())
    }
}
