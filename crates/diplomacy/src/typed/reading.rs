//! How each line was read, for showing to whoever typed it.

use super::{Misread, NamedTurn, Typed};
use crate::words::brief;
use crate::{Map, Order, Power};

/// One heading, order or remark. A line may hold several.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reading {
    /// Counting from 1.
    pub line: usize,
    /// The start of what was typed.
    pub typed: String,
    pub meaning: Meaning,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Meaning {
    Turn(NamedTurn),
    Power(Power),
    /// It may be illegal.
    Order(Power, Order),
    /// A waived build, or a unit that is said to have no retreat or removal.
    NoOrder,
    /// A known remark, which changes nothing.
    Remark,
    /// Something was assumed, and this says what.
    Assumed(String),
    /// An order that does not count, such as one in a comment, and why.
    LeftOut(String),
    /// An order of a kind that this turn does not have, such as a build in Spring.
    Untimely(Power, Order),
    Refused(String),
}

impl Reading {
    pub(super) fn new(line: usize, typed: &str, meaning: Meaning) -> Self {
        Self { line, typed: brief(typed), meaning }
    }

    pub fn order(&self) -> Option<Typed> {
        match self.meaning {
            Meaning::Order(power, order) => Some(Typed { line: self.line, power, order }),
            _ => None,
        }
    }

    /// Why the text must not be ruled on.
    pub fn fault(&self) -> Option<Misread> {
        let cause = match &self.meaning {
            Meaning::Refused(cause) => cause.clone(),
            Meaning::Untimely(..) => format!("“{}” is an order for another kind of turn", self.typed),
            _ => return None,
        };
        Some(Misread { line: self.line, cause })
    }

    /// What a ruling must mention, if it goes ahead.
    pub fn warning(&self) -> Option<Misread> {
        match &self.meaning {
            Meaning::Assumed(cause) | Meaning::LeftOut(cause) => {
                Some(Misread { line: self.line, cause: cause.clone() })
            }
            _ => None,
        }
    }

    /// "line 3: “par-bur” is France's Army Paris to Burgundy".
    pub fn words(&self, map: &Map) -> String {
        let meaning = match self.meaning {
            Meaning::Turn(turn) => format!("the heading for {turn}"),
            Meaning::Power(power) => format!("the heading for {}", map.power_name(power)),
            Meaning::Order(power, order) => format!("{}'s {}", map.power_name(power), order.words(map)),
            Meaning::NoOrder => "no order".to_owned(),
            Meaning::Remark => "a remark".to_owned(),
            _ => {
                return self
                    .fault()
                    .or_else(|| self.warning())
                    .map(|said| said.to_string())
                    .unwrap_or_default();
            }
        };
        format!("line {}: “{}” is {meaning}", self.line, self.typed)
    }
}
