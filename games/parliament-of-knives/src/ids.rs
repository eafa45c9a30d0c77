//! Ids. Those of public things count up from 1. Those of secret things are drawn, since a count
//! would tell how many others there are.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

/// Reads `3` and `"3"` alike: forms and JSON object keys can only hold strings.
struct Number;

impl de::Visitor<'_> for Number {
    type Value = u32;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an id")
    }

    fn visit_u64<E: de::Error>(self, n: u64) -> Result<u32, E> {
        n.try_into().map_err(|_| E::invalid_value(de::Unexpected::Unsigned(n), &self))
    }

    fn visit_str<E: de::Error>(self, s: &str) -> Result<u32, E> {
        s.parse().map_err(|_| E::invalid_value(de::Unexpected::Str(s), &self))
    }
}

macro_rules! ids {
    ($($name:ident),+) => {$(
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
        pub struct $name(pub u32);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_any(Number).map(Self)
            }
        }
    )+};
}

ids!(CharacterId, PartyId, ProposalId, DuelId, PlotId, MeetingId);

/// Where the thing with this number is, in a list of things that count up from 1.
pub(crate) fn place(number: u32) -> usize {
    (number as usize).wrapping_sub(1)
}

/// A secret thing's number. `purpose` names its maker, so that nobody else's secrets shift it.
pub(crate) fn draw(
    cx: &mut camarilla_engine::Context<'_>,
    purpose: String,
    taken: impl Fn(u32) -> bool,
) -> u32 {
    loop {
        let number = cx.dice.below(purpose.clone(), 1 << 30);
        if !taken(number) {
            return number;
        }
    }
}
