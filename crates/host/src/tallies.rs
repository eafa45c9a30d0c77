//! Numbers that belong to a place at the table. Each is kept like a room's mark, under an id that no
//! room can have, and so is stored, loaded and reseated with the marks.

use camarilla_engine::RoomId;
use camarilla_store::Mark;

use crate::Holder;
use crate::draft::Draft;
use crate::state::State;

/// Their names are stored.
#[derive(Clone, Copy, strum::Display)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Tally {
    /// The last piece of personal news that has been seen.
    News,
    /// How often the place has passed to somebody else.
    Handovers,
    /// How many it has sent in messages.
    Pictures,
    /// When its holder last looked at the table, and how long the history was then.
    LastHere,
    PublicNotices,
    PrivateNotices,
}

impl Tally {
    fn id(self) -> RoomId {
        RoomId(format!("/{self}"))
    }
}

impl State {
    pub fn tally(&self, tally: Tally, holder: Holder) -> i64 {
        self.mark(&tally.id(), Some(holder)).seen
    }
}

impl Draft {
    pub fn set_tally(&mut self, tally: Tally, holder: Holder, seen: i64) {
        self.set_mark(&tally.id(), holder, Mark { seen, ..Mark::default() });
    }
}
