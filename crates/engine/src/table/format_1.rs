//! The one way in for entries of format 1, in a game whose events have changed since.
//!
//! Such an entry may leave out facts, which the code of its day worked out while applying it. The
//! game's reader works them out as that code did, and hands over events of today's shape. It keeps
//! its own copy of every rule and word that it needs, and what it does never changes.

use serde::Deserialize;
use serde_json::Value;

use super::{Decision, Event, Table};
use crate::{BadLog, Entry, Game};

pub struct Format1<G: Game> {
    pub deal: fn(&G::Options, &Value) -> Result<G::Deal, BadLog>,
    /// The facts that one stored event stood for, given the game just before it.
    pub event: ReadEvent<G>,
}

type ReadEvent<G> = fn(&G, &Value) -> Result<Vec<<G as Game>::Event>, BadLog>;

impl<G: Game> Format1<G> {
    pub(super) fn read(&self, table: &Table<G>, entry: &Entry) -> Result<Vec<Event<G>>, BadLog> {
        let stored = entry.events.as_array().ok_or_else(|| BadLog("its events are not a list".to_owned()))?;
        let (mut table, mut events, context) = (table.clone(), Vec::new(), Decision::of(entry, Vec::new()));
        for json in stored {
            let read = match (json.get("game").zip(table.game()), json.pointer("/started/deal")) {
                (Some((event, game)), _) => Event::of_game((self.event)(game, event)?),
                (_, Some(deal)) => vec![Event::Started { deal: (self.deal)(&table.options, deal)? }],
                _ => vec![Event::deserialize(json)?],
            };
            read.iter().for_each(|event| table.evolve(&context, event));
            events.extend(read);
        }
        Ok(events)
    }
}
