//! A room, and a character to speak as.

use camarilla_engine::{RoomId, Seats, Talk};
use camarilla_host::{Character, Disclosure, RoomSight, Sight};
use schemars::JsonSchema;
use serde::Serialize;

#[derive(Serialize, JsonSchema)]
pub(super) struct Room {
    id: RoomId,
    title: String,
    private: bool,
    /// Whether players write here under their characters' names.
    in_character: bool,
    /// The heading that it is listed under.
    wing: Option<&'static str>,
    /// The id of its last message, or 0.
    last: i64,
    unread: i64,
    /// Whether an unread message mentions or answers the caller.
    mentioned: bool,
    writable: bool,
    /// Those of a private room. Game masters read it too.
    members: Seats,
    muted: bool,
    /// The caller has put it away, and nothing has been said since.
    put_away: bool,
    /// Whether its members have opened it to the table, after the end.
    opened: bool,
    /// Those who have agreed to that so far.
    agreed: Seats,
}

impl Room {
    pub fn new(room: &RoomSight, sight: &Sight) -> Self {
        Self {
            id: room.id.clone(),
            title: room.title.spell(sight),
            private: room.private,
            in_character: room.talk == Talk::InCharacter,
            wing: room.category,
            last: room.last,
            unread: room.unread(),
            mentioned: room.mentioned,
            writable: room.silence.is_none(),
            members: room.members,
            muted: room.muted,
            put_away: room.put_away,
            opened: room.disclosure == Some(Disclosure::Opened),
            agreed: match room.disclosure {
                Some(Disclosure::Pending { agreed, .. }) => agreed,
                _ => Seats::NONE,
            },
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct WorldCharacter {
    id: String,
    name: String,
    /// A picture's id.
    portrait: Option<String>,
}

impl WorldCharacter {
    pub fn new(Character { id, name, portrait }: &Character) -> Self {
        Self {
            id: id.to_string(),
            name: name.clone(),
            portrait: portrait.map(|picture| picture.picture_id.to_string()),
        }
    }
}
