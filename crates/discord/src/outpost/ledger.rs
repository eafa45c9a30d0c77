//! Which of Discord's messages stand for which of the table's. These are stored formats.
//!
//! Each is a note that is looked up by its key, so none is kept in memory. None holds what was said.

use std::fmt;

use camarilla_engine::RoomId;
use camarilla_host::HostError;
use camarilla_store::Posting;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Outpost;
use crate::bot::Bot;
use crate::talk::Control;
use crate::wire::{self, Snowflake};

/// The bridge's [`Typing`].
pub const TYPING: &str = "typing";
/// The [`Address`] of each typed message that has changed on Discord, until the keeper has seen to it.
pub const CHANGED: &str = "changed/";

/// One of the table's messages.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Address {
    pub room: RoomId,
    pub id: i64,
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.room, self.id)
    }
}

impl Address {
    pub fn sibling(&self, id: i64) -> Self {
        Self { room: self.room.clone(), id }
    }

    pub fn typed(&self) -> String {
        format!("typed/{self}")
    }

    pub fn changed(&self) -> String {
        format!("{CHANGED}{self}")
    }

    /// With no recipient, it begins the keys of them all.
    pub fn placed(&self, recipient: &str) -> String {
        format!("placed/{self}/{recipient}")
    }

    pub fn sent(&self, recipient: &str) -> String {
        format!("sent/{self}/{recipient}")
    }

    /// Begins the keys that hold the ids of the replies that quote it.
    pub fn quoted(&self) -> String {
        format!("quoted/{self}/")
    }
}

/// The key of the [`Address`] that a message in a channel stands for.
pub fn origin(message: Snowflake) -> String {
    format!("origin/{message}")
}

/// The bridge's note of a message that a person wrote in a channel.
#[derive(Clone, Serialize, Deserialize)]
pub struct Typed {
    pub user: Snowflake,
    /// The channel's key.
    pub place: String,
    pub channel: Snowflake,
    pub message: Snowflake,
    /// The fingerprint of what it says on Discord. `None` once it has been deleted there.
    pub shows: Option<String>,
    /// Discord's timestamp of its last edit, or empty.
    pub edited: String,
    /// The table did not take that edit.
    pub is_refused: bool,
}

impl Typed {
    pub fn fingerprint(text: &str) -> Option<String> {
        Some(wire::fingerprint(&[text.as_bytes()]))
    }
}

/// A message on its way to the table, which may have arrived although a crash hid the answer.
#[derive(Serialize, Deserialize)]
pub struct Typing {
    pub room: RoomId,
    pub typed: Typed,
}

/// The keeper's note of a copy that it has queued, with what it needs to word that again.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Placed {
    pub recipient: String,
    pub heading: Option<String>,
    pub button: Option<Control>,
    /// How many edits it shows.
    pub edits: usize,
    /// The recipient has no copy of the message that it answers.
    pub quotes: bool,
}

/// The courier's note of a copy that is on Discord.
#[derive(Default, Serialize, Deserialize)]
pub struct Sent {
    pub channel: Snowflake,
    pub parts: Vec<Part>,
}

#[derive(Serialize, Deserialize)]
pub struct Part {
    /// `None` until Discord has answered.
    pub message: Option<Snowflake>,
    pub nonce: String,
    pub fingerprint: String,
}

pub fn note(key: String, value: &impl Serialize) -> Posting {
    Posting::Note { key, value: Some(serde_json::to_string(value).expect("a note is JSON")) }
}

pub fn erase(key: String) -> Posting {
    Posting::Note { key, value: None }
}

impl Outpost {
    pub async fn noted<T: DeserializeOwned>(&self, bot: &Bot, key: &str) -> Result<Option<T>, HostError> {
        let json = bot.outbox.note(&self.table.to_string(), key).await?;
        Ok(json.as_deref().map(serde_json::from_str).transpose()?)
    }

    pub async fn noted_under<T: DeserializeOwned>(
        &self,
        bot: &Bot,
        start: &str,
    ) -> Result<Vec<T>, HostError> {
        let all = bot.outbox.notes(&self.table.to_string(), start).await?;
        Ok(all.iter().map(|json| serde_json::from_str(json)).collect::<Result<_, _>>()?)
    }
}
