//! What an outpost remembers across a restart. It is a stored format: add, never change.

use std::collections::{BTreeMap, BTreeSet};

use camarilla_engine::{RoomId, Viewer};
use camarilla_store::Posting;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Shared;
use crate::wire::Snowflake;

const RECORD: &str = "record";
const PERSON: &str = "person/";
pub const CLOSING: &str = "closing";
pub const HUNG: &str = "hung";

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub guild: Snowflake,
    /// Whether a player can see every channel, so that no private room may have one.
    pub overseen: bool,
    /// By the plan's key. The bot touches no other channel.
    pub channels: BTreeMap<String, Built>,
    /// A channel that was asked for, and may exist although no answer came.
    pub pending: Option<Pending>,
    pub shelves: BTreeMap<RoomId, Shelf>,
    /// How many public notices have been queued.
    pub announced: i64,
    /// The last message queued for each room's channel.
    pub chat: BTreeMap<RoomId, i64>,
    pub people: BTreeMap<Snowflake, Progress>,
    /// Each room's last edit or deletion that has been queued.
    #[serde(default)]
    pub revised: BTreeMap<RoomId, i64>,
}

impl Record {
    pub fn bookmark(&self) -> Posting {
        bookmark(RECORD, self)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Built {
    pub id: Snowflake,
    /// As the bot last set it. A name that someone has changed by hand is left alone.
    pub name: String,
    /// The room whose talk it carries.
    pub room: Option<RoomId>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Pending {
    pub key: String,
    pub name: String,
    /// The guild's newest channel at the time.
    pub after: Snowflake,
}

/// A private room's channels. Discord shows a newcomer all that a channel holds, so where the game
/// forbids that, the room moves to a new one.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Shelf {
    /// Tells apart the rooms whose titles are hidden.
    pub number: u32,
    /// Oldest first.
    pub volumes: Vec<Volume>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Volume {
    pub number: u32,
    /// The first message that all of its readers may read.
    pub from: i64,
    pub readers: BTreeSet<Snowflake>,
}

impl Volume {
    pub fn key(&self, room: &RoomId) -> String {
        format!("room/{room}/{}", self.number)
    }
}

/// How much has been queued for one person's direct messages.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// Another seat has other notices, so the counts begin again.
    pub viewer: Viewer,
    pub told: i64,
    pub chat: BTreeMap<RoomId, i64>,
}

/// A standing message.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Hung {
    pub channel: Snowflake,
    pub message: Snowflake,
    /// Of what it shows, or empty if that is not known.
    pub fingerprint: String,
    pub thumbed: bool,
    pub lasting: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Closing {
    /// The channels stay, for reading only.
    Archive,
    Delete,
}

pub fn bookmark(key: &str, value: &impl Serialize) -> Posting {
    Posting::Bookmark { key: key.to_owned(), value: serde_json::to_string(value).expect("a record is JSON") }
}

pub fn person(user: Snowflake) -> Posting {
    bookmark(&format!("{PERSON}{user}"), &())
}

pub(super) fn read(bookmarks: &BTreeMap<String, String>) -> Option<(Record, Shared)> {
    fn or_default<T: DeserializeOwned + Default>(json: Option<&String>) -> Option<T> {
        json.map_or_else(|| Some(T::default()), |json| serde_json::from_str(json).ok())
    }
    let people =
        bookmarks.keys().filter_map(|key| key.strip_prefix(PERSON)?.parse().ok()).map(Snowflake).collect();
    let (closing, hung) = (or_default(bookmarks.get(CLOSING))?, or_default(bookmarks.get(HUNG))?);
    Some((
        serde_json::from_str(bookmarks.get(RECORD)?).ok()?,
        Shared { people, closing, hung, ..Shared::default() },
    ))
}
