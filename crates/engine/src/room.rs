//! Chat rooms, as a game declares them. The messages themselves are the host's business.

use std::fmt;

use serde::Serialize;

use crate::{Audience, Field, Id, Sentence, Switch, digest};

/// The key and the id of the public room that every table has.
pub const TABLE_ROOM: &str = "table";

/// The option that [`Game::allows_edits`](crate::Game::allows_edits) reads.
pub fn edits_setting(usual: Switch) -> Field {
    Field::pick("edits", "Editing and deleting messages", &[("off", "Off"), ("on", "On")])
        .or(if usual.is_on() { "on" } else { "off" })
        .help("An edit is marked, and its readers can see the earlier text.")
}

/// Whether someone who enters a room can read what was said before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Backlog {
    Shown,
    Hidden,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Room {
    /// The game's own name for the room. It never leaves the server, so it can be a counter.
    pub key: String,
    pub title: Sentence,
    pub readers: Audience,
    pub backlog: Backlog,
    pub talk: Talk,
    /// The heading that it is listed under, in a game with many rooms.
    pub category: Option<&'static str>,
    pub exposure: Exposure,
}

/// What a front end that cannot hide a room completely may let outsiders learn of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exposure {
    /// Its title, and who is in it.
    Open,
    /// Who is in it, under this name in place of its title.
    Untitled(&'static str),
    /// Not even that it exists. A private room is secret unless its game says otherwise.
    Secret,
}

/// Whether people speak as themselves or as their [`Persona`](crate::Persona).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Talk {
    OutOfCharacter,
    InCharacter,
}

impl Room {
    pub fn new(
        key: impl Into<String>,
        title: impl Into<Sentence>,
        readers: Audience,
        backlog: Backlog,
    ) -> Self {
        Self {
            key: key.into(),
            title: title.into(),
            readers,
            backlog,
            talk: Talk::OutOfCharacter,
            category: None,
            exposure: if readers == Audience::Everyone { Exposure::Open } else { Exposure::Secret },
        }
    }

    #[must_use]
    pub fn exposed(self, exposure: Exposure) -> Self {
        Self { exposure, ..self }
    }
}

/// A room's name in requests. It is unguessable, and says nothing about other rooms.
#[derive(
    Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, serde::Deserialize, schemars::JsonSchema,
)]
pub struct RoomId(pub String);

impl RoomId {
    pub fn table() -> Self {
        Self(TABLE_ROOM.to_owned())
    }

    pub fn is_table(&self) -> bool {
        self.0 == TABLE_ROOM
    }

    pub(crate) fn of(salt: Id, key: &str) -> Self {
        Self(Id::from(digest(&[b"room", &salt.0, key.as_bytes()])).to_string())
    }
}

impl fmt::Display for RoomId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
