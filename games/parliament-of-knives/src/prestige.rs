//! Prestige (P10), and each character's private record of how theirs has moved (P20).

use std::fmt;
use std::ops::{Add, Neg, Sub};

use camarilla_engine::{Notice, Sentence, Text, Tone, Word, say};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use crate::ids::place;
use crate::{Archetype, Character, CharacterId, Event, Parliament, PartyId};

/// An amount of Prestige, exact in halves. A loss is negative.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
pub struct Prestige(i32);

impl Prestige {
    pub const ZERO: Self = Self(0);
    pub const HALF: Self = Self(1);
    pub const LEAST: Self = Self::whole(1);
    const MOST: f64 = 1_000_000.0;

    pub const fn whole(points: u32) -> Self {
        Self(2 * points as i32)
    }

    pub(crate) const fn halves(halves: u32) -> Self {
        Self(halves as i32)
    }

    /// Rounded down, as it is for voting and for conspiracies.
    pub fn points(self) -> u32 {
        (self.0 / 2).max(0) as u32
    }

    /// What can be pledged to a plot (P26).
    pub fn spare(self) -> u32 {
        (self - Self::LEAST).points()
    }

    pub fn as_f32(self) -> f32 {
        self.0 as f32 / 2.0
    }

    /// "+1", "−2½".
    pub fn signed(self) -> String {
        if self.0 > 0 { format!("+{self}") } else { self.to_string() }
    }
}

impl TryFrom<f64> for Prestige {
    type Error = String;

    fn try_from(amount: f64) -> Result<Self, String> {
        if amount.abs() <= Self::MOST && (amount * 2.0).fract() == 0.0 {
            return Ok(Self((amount * 2.0) as i32));
        }
        Err(format!("Prestige goes in halves, up to a million, so it cannot be {amount}"))
    }
}

impl Serialize for Prestige {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.0 % 2 == 0 {
            serializer.serialize_i32(self.0 / 2)
        } else {
            serializer.serialize_f64(f64::from(self.0) / 2.0)
        }
    }
}

impl fmt::Display for Prestige {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (sign, halves) = (if self.0 < 0 { "−" } else { "" }, self.0.unsigned_abs());
        match (halves / 2, halves % 2) {
            (0, 1) => write!(f, "{sign}½"),
            (whole, 1) => write!(f, "{sign}{whole}½"),
            (whole, _) => write!(f, "{sign}{whole}"),
        }
    }
}

impl From<Prestige> for Sentence {
    fn from(prestige: Prestige) -> Self {
        prestige.to_string().into()
    }
}

impl Add for Prestige {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Neg for Prestige {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Sub for Prestige {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    /// Holds the proposal's title.
    Proposed(Text),
    Voted(Text),
    Left(PartyId),
    LostTo(CharacterId),
    BurnedAgainst(CharacterId),
    /// Holds the facilitator's reason.
    Corrected(Text),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Change {
    pub character: CharacterId,
    pub by: Prestige,
    pub reason: Reason,
}

/// One line of a character's Prestige history.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LedgerLine {
    pub week: u32,
    pub by: Prestige,
    pub total: Prestige,
    pub why: Why,
}

/// A [`Reason`], with the names of the time.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Why {
    TookSeat(Archetype),
    /// P41.
    CarriedOver,
    Proposed(Text),
    Voted(Text),
    Left(Text),
    LostTo(Text),
    BurnedAgainst(Text),
    Corrected(Text),
}

impl From<Why> for Sentence {
    fn from(why: Why) -> Self {
        match why {
            Why::TookSeat(archetype) => say!["Took a seat as a ", archetype.name()],
            Why::CarriedOver => say!["Carried over from the game so far"],
            Why::Proposed(title) => say!["Proposed “", title, "”"],
            Why::Voted(title) => say!["Voted for “", title, "”"],
            Why::Left(party) => say!["Left ", Word::Name(party)],
            Why::LostTo(winner) => say!["Lost a duel to ", Word::Name(winner)],
            Why::BurnedAgainst(target) => say!["Burned in the plot against ", Word::Name(target)],
            Why::Corrected(reason) => say!["Corrected by the facilitator: ", reason],
        }
    }
}

impl Character {
    /// The event that moves this character's Prestige, if it moves. It never falls below 1 (P10).
    pub(crate) fn moved_by(&self, by: Prestige, reason: Reason) -> Option<Event> {
        let by = (self.prestige + by).max(Prestige::LEAST) - self.prestige;
        (by != Prestige::ZERO).then_some(Event::Prestige(Change { character: self.id, by, reason }))
    }
}

impl Parliament {
    fn explain(&self, reason: Reason) -> Option<Why> {
        Some(match reason {
            Reason::Proposed(title) => Why::Proposed(title),
            Reason::Voted(title) => Why::Voted(title),
            Reason::Left(party) => Why::Left(self.parties.get(place(party.0))?.name),
            Reason::LostTo(winner) => Why::LostTo(self.name_of(winner)?),
            Reason::BurnedAgainst(target) => Why::BurnedAgainst(self.name_of(target)?),
            Reason::Corrected(reason) => Why::Corrected(reason),
        })
    }

    pub(crate) fn apply_change(&mut self, &Change { character, by, reason }: &Change) {
        self.change_character(character, |character| character.prestige = character.prestige + by);
        if let Some(why) = self.explain(reason) {
            self.write_ledger(character, by, why);
        }
    }

    pub(crate) fn write_ledger(&mut self, id: CharacterId, by: Prestige, why: Why) {
        if let Ok(&Character { prestige: total, .. }) = self.character(id) {
            self.ledgers.entry(id).or_default().edit().push(LedgerLine { week: self.week, by, total, why });
        }
    }

    pub(crate) fn tell_change(&self, change: &Change) -> Vec<Notice> {
        let words = |why| say![change.by.signed(), " Prestige. ", why, "."];
        let notice = |why| Notice::to(self.audience([change.character]), Tone::Detail, words(why));
        Vec::from_iter(self.explain(change.reason).map(notice))
    }
}
