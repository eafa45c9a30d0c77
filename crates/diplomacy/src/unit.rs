//! Armies and fleets.

use std::fmt;
use std::str::FromStr;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::stored_as_text;
use crate::{Place, Power, Province};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Army,
    Fleet,
}

impl Kind {
    pub const BOTH: [Self; 2] = [Self::Army, Self::Fleet];

    pub fn letter(self) -> &'static str {
        ["A", "F"][self as usize]
    }

    pub fn word(self) -> &'static str {
        ["army", "fleet"][self as usize]
    }

    pub fn at(self, place: impl Into<Place>) -> Piece {
        Piece { place: place.into(), kind: self }
    }
}

/// A unit as an order names it: "F SPA/NC".
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Piece {
    pub place: Place,
    pub kind: Kind,
}

impl Piece {
    pub fn province(self) -> Province {
        self.place.province
    }
}

impl FromStr for Piece {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once(' ') {
            Some(("A", place)) => Ok(Kind::Army.at(place.parse::<Place>()?)),
            Some(("F", place)) => Ok(Kind::Fleet.at(place.parse::<Place>()?)),
            _ => Err(format!("“{}” is not a unit such as A PAR or F SPA/NC", crate::words::brief(text))),
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.kind.letter(), self.place)
    }
}

stored_as_text!(Piece, "PieceCode", "A unit's letter and place, such as A PAR or F SPA/NC.");

/// Stays with a unit from its build to its end, and is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
pub struct UnitId(pub u32);

/// What a unit counts for when it moves. It always holds and supports with 1 (R17).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "UnitStrength")]
pub enum Strength {
    Weak = 0,
    #[default]
    Ordinary = 1,
    Elite = 2,
}

impl Strength {
    /// R17.
    pub fn of_rating(rating: i64) -> Self {
        match rating {
            ..0 => Self::Weak,
            0 => Self::Ordinary,
            1.. => Self::Elite,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "BoardUnit")]
pub struct Unit {
    pub id: UnitId,
    pub power: Power,
    pub piece: Piece,
    pub strength: Strength,
}

impl Unit {
    pub fn province(&self) -> Province {
        self.piece.province()
    }
}
