//! What a host prepares in the lobby, with some of the game's own actions and events.

use super::{HostRole, Table};
use crate::{Game, Prompt};

impl<G: Game> Table<G> {
    /// In the lobby, the game as it would begin, if it is one that can be prepared.
    pub fn preview(&self) -> Option<G> {
        self.in_lobby().ok()?;
        G::preview(&self.options, self.host == HostRole::GameMaster).map(|game| self.as_prepared(game))
    }

    /// The actions that would prepare another table as this one was.
    pub fn preparations(&self) -> Vec<G::Action> {
        G::preparations(&self.prepared)
    }

    /// All that has been prepared, whether or not a sequel would repeat it.
    pub fn prepared(&self) -> &[G::Event] {
        &self.prepared
    }

    pub(super) fn as_prepared(&self, mut game: G) -> G {
        self.prepared.iter().for_each(|event| game.evolve(event));
        if !self.parts.is_empty() {
            game.seat_parts(&self.prepared, &self.parts);
        }
        game
    }

    pub(super) fn preparation_prompts(&self) -> Vec<Prompt> {
        self.preview().map(|game| game.preparation_prompts(&self.prepared)).unwrap_or_default()
    }
}
