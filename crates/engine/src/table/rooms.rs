//! Who reads and writes in which room.

use super::{HostRole, Table};
use crate::{Audience, Backlog, Game, Refusal, Room, RoomId, Seat, Seats, TABLE_ROOM, Viewer};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenRoom {
    pub id: RoomId,
    pub room: Room,
}

impl<G: Game> Table<G> {
    pub(super) fn table_room(&self) -> OpenRoom {
        OpenRoom {
            id: RoomId::table(),
            room: Room::new(TABLE_ROOM, "Table talk", Audience::Everyone, Backlog::Shown),
        }
    }

    /// Every room, secret ones included.
    pub fn rooms(&self) -> Vec<OpenRoom> {
        let of_game = self.game().map(G::rooms).unwrap_or_default();
        let of_game = of_game.into_iter().map(|room| OpenRoom { id: RoomId::of(self.salt, &room.key), room });
        [self.table_room()].into_iter().chain(of_game).collect()
    }

    pub fn rooms_of(&self, viewer: Viewer) -> Vec<OpenRoom> {
        let mut rooms = self.rooms();
        rooms.retain(|open| open.room.readers.includes(viewer));
        rooms
    }

    pub fn allows_edits(&self) -> bool {
        G::allows_edits(&self.options)
    }

    pub fn may_write(&self, open: &OpenRoom, viewer: Viewer) -> Result<(), Refusal> {
        if !open.room.readers.includes(viewer) {
            return Err(Refusal::no_such_room());
        }
        match (viewer, self.playing()) {
            (Viewer::Spectator, _) => Err(Refusal {
                detail: "Spectators can read along, but not write.".into(),
                ..Refusal::no_seat()
            }),
            (Viewer::Host, Ok(_)) if self.host == HostRole::Retired => Err(Refusal::forbidden(
                "silenced",
                "You know a seat's secrets, so you cannot write until the game ends.",
            )),
            (Viewer::Seat(seat), _) if self.muted_in(open).contains(seat) => {
                Err(Refusal::forbidden("muted", format!("{} has muted you in this room.", self.host_title())))
            }
            (Viewer::Seat(seat), Ok(play)) => {
                if !open.id.is_table() {
                    self.not_knocking(viewer)?;
                }
                let rule = if play.pause.is_some() { G::may_write_in_a_pause } else { G::may_write };
                rule(&play.game, &open.room.key, seat)
            }
            _ => Ok(()),
        }
    }

    /// A mute in the table's own room holds in every public room.
    fn muted_in(&self, open: &OpenRoom) -> Seats {
        if self.muted.is_empty() {
            return Seats::NONE;
        }
        let room = if open.room.readers == Audience::Everyone { &RoomId::table() } else { &open.id };
        self.muted.get(room).copied().unwrap_or_default()
    }

    /// The rooms in which a seat's player is muted.
    pub fn mutes(&self, seat: Seat) -> Vec<RoomId> {
        self.muted.iter().filter(|(_, seats)| seats.contains(seat)).map(|(room, _)| room.clone()).collect()
    }

    /// The people in a room who could be muted now, or else those who could be unmuted.
    pub(super) fn mutable(&self, open: &OpenRoom, mute: bool) -> Seats {
        if open.room.readers == Audience::Everyone && !open.id.is_table() {
            return Seats::NONE;
        }
        let present = self.people().filter(|seat| open.room.readers.includes(Viewer::Seat(seat)));
        if mute { present - self.muted_in(open) } else { present & self.muted_in(open) }
    }
}
