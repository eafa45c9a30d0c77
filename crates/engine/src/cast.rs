//! What a game tells the host about the words and pictures that it knows only by id.

use crate::{Picture, Seat, Seats, Text};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cast {
    pub personas: Vec<Persona>,
    pub names: Vec<Claim>,
    /// Every picture in use. One that leaves this list is deleted.
    pub pictures: Vec<Picture>,
}

/// The character that a seat speaks as, in rooms where talk is in character. Public.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Persona {
    pub seat: Seat,
    pub name: Text,
    pub portrait: Option<Picture>,
}

/// A name in the game, which must not be mistaken for a player's or for another in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Claim {
    pub name: Text,
    /// The player who may share it.
    pub seat: Option<Seat>,
    /// A secret name stands in nobody's way, since the refusal would give it away.
    pub public: bool,
}

/// Complaints and rumours. The host keeps them, because the log would one day name their authors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Postbox {
    /// How many batches of rumours have been published. Those sent in now make the next.
    pub published: u32,
    /// The seats that can send in a rumour now.
    pub gossips: Seats,
}
