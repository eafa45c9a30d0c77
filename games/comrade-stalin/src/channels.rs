//! The game on a chat server.

use camarilla_engine::{ChatLayout, Sentence, say};

use crate::Kremlin;
use crate::view::{Player, View};

/// Each living player's role, and those of their cards that the viewer has seen.
impl ChatLayout for Kremlin {
    fn briefing(view: &View) -> Vec<Sentence> {
        let line = |player: &Player| {
            let mut words = say![player.seat, " is ", player.role.name(view.names), "."];
            for (card, goal) in player.cards.iter().filter_map(|card| Some((card, card.shows?))) {
                words.push(format!(" Their {} card is “{}”.", card.position.name(), goal.words(view.names)));
            }
            words
        };
        view.players.iter().filter(|player| player.alive).map(line).collect()
    }
}
