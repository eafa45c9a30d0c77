//! The game on a chat server.

use camarilla_engine::{ChatLayout, Sentence, say};

use crate::{ChessMafia, View};

impl ChatLayout for ChessMafia {
    fn briefing(view: &View) -> Vec<Sentence> {
        let piece = |me: &crate::view::Me| {
            format!("You are a {} {}. {}", me.side.name(), me.role.name(), me.role.ability()).into()
        };
        view.me.iter().map(piece).chain([say!["Alive: ", view.living(), "."]]).collect()
    }
}
