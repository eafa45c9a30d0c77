//! Decisions whose later events depend on their earlier ones.

use std::ops::Deref;

use crate::Game;

/// A copy of a game, on which a decision applies its events as it makes them.
pub struct Lookahead<G: Game> {
    game: G,
    events: Vec<G::Event>,
}

impl<G: Game> Lookahead<G> {
    pub fn new(game: &G) -> Self {
        Self { game: game.clone(), events: Vec::new() }
    }

    /// The game as these events would leave it.
    pub fn after(game: &G, events: impl IntoIterator<Item = G::Event>) -> Self {
        let mut ahead = Self::new(game);
        ahead.extend(events);
        ahead
    }

    pub fn push(&mut self, event: impl Into<G::Event>) {
        let event = event.into();
        self.game.evolve(&event);
        self.events.push(event);
    }

    /// Adds what follows from the state, then what follows from that, until nothing does.
    pub fn settle<E: IntoIterator<Item = G::Event>>(&mut self, mut what_follows: impl FnMut(&G) -> E) {
        loop {
            let before = self.events.len();
            self.extend(what_follows(&self.game));
            if self.events.len() == before {
                return;
            }
        }
    }

    /// Changes the copy alone, ahead of the event that will say so.
    pub fn suppose(&mut self, change: impl FnOnce(&mut G)) {
        change(&mut self.game);
    }

    pub fn events(&self) -> &[G::Event] {
        &self.events
    }

    pub fn into_events(self) -> Vec<G::Event> {
        self.events
    }
}

impl<G: Game> Extend<G::Event> for Lookahead<G> {
    fn extend<I: IntoIterator<Item = G::Event>>(&mut self, events: I) {
        events.into_iter().for_each(|event| self.push(event));
    }
}

impl<G: Game> Deref for Lookahead<G> {
    type Target = G;

    fn deref(&self) -> &G {
        &self.game
    }
}
