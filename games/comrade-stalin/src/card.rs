//! Goal cards, and what they mean to whoever holds them (S2, S3).

use std::fmt;
use std::str::FromStr;

use camarilla_engine::Seat;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Naming, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Suit {
    Spades,
    Clubs,
    Hearts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Face {
    pub role: Role,
    pub suit: Suit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Kill,
    Protect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Goal {
    pub kind: Kind,
    pub who: Role,
}

impl Face {
    /// A role's three cards: two black and one red.
    pub(crate) fn all_of(role: Role) -> [Self; 3] {
        [Suit::Spades, Suit::Clubs, Suit::Hearts].map(|suit| Self { role, suit })
    }

    pub fn goal(self) -> Goal {
        Goal { kind: if self.suit == Suit::Hearts { Kind::Protect } else { Kind::Kill }, who: self.role }
    }
}

/// "K♠". The variation selector keeps a phone from drawing the suit as an emoji.
impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}\u{fe0e}", self.role.card(), ["♠", "♣", "♥"][self.suit as usize])
    }
}

impl Goal {
    pub const STALIN_MUST_DIE: Self = Self { kind: Kind::Kill, who: Role::Stalin };

    /// S3.
    #[must_use]
    pub fn held_by(self, holder: Role) -> Self {
        Self { who: if self.who == holder { Role::Stalin } else { self.who }, ..self }
    }

    pub fn verb(self) -> &'static str {
        if self.kind == Kind::Kill { "must die" } else { "must survive" }
    }

    /// "the Heir must die".
    pub fn words(self, naming: Naming) -> String {
        format!("{} {}", self.who.title(naming), self.verb())
    }
}

/// One of a comrade's two places for a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Position {
    Left,
    Right,
}

impl Position {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn name(self) -> &'static str {
        ["left", "right"][self as usize]
    }
}

/// A place on the table, written `3-left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(into = "String", try_from = "String")]
pub struct Slot {
    pub seat: Seat,
    pub position: Position,
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.seat, self.position.name())
    }
}

impl FromStr for Slot {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = |(seat, position): (&str, &str)| {
            Some(Self {
                seat: Seat::new(seat.parse().ok()?)?,
                position: Position::BOTH.into_iter().find(|one| one.name() == position)?,
            })
        };
        text.split_once('-').and_then(read).ok_or("a card is a seat and a side, such as 3-left")
    }
}

impl From<Slot> for String {
    fn from(slot: Slot) -> Self {
        slot.to_string()
    }
}

impl TryFrom<String> for Slot {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}
