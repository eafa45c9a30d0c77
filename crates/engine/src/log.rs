//! The log in its stored form.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{Actor, Draw, Moment};

/// One decision. Loading reads only the draws and events, so an action whose shape has since
/// changed does no harm.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub at: Moment,
    pub actor: Actor,
    pub action: Value,
    /// The shape of its events. Format 1 did not say.
    #[serde(default = "first_format", skip_serializing_if = "is_first_format")]
    pub format: u32,
    /// The revision of the game's rules that decided it.
    pub revision: u32,
    pub draws: Vec<Draw>,
    pub events: Value,
}

fn first_format() -> u32 {
    1
}

fn is_first_format(format: &u32) -> bool {
    *format == first_format()
}

impl Entry {
    /// Whether the game itself had a part in it. Only such an entry can have ended the game.
    pub fn is_of_play(&self) -> bool {
        self.events.as_array().is_some_and(|events| events.iter().any(|event| event.get("game").is_some()))
    }
}

/// The part of an event that comes from a phrase book, such as drafted news. Phrases change more often
/// than rules, so where it differs from today's, `verify` names the entry and goes on.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Narration<T> {
    pub narration: T,
}

impl<T> From<T> for Narration<T> {
    fn from(narration: T) -> Self {
        Self { narration }
    }
}

/// Stored data that this version cannot read.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadLog(pub String);

impl From<serde_json::Error> for BadLog {
    fn from(error: serde_json::Error) -> Self {
        Self(error.to_string())
    }
}

/// For the engine's own types, whose serialisation cannot fail.
pub(crate) fn to_json(value: &impl Serialize) -> Value {
    serde_json::to_value(value).expect("game data has only string and number keys")
}
