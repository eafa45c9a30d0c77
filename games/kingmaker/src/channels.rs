//! The game on a chat server.

use camarilla_engine::{ChatLayout, StandingMessage, counted, say};

use crate::{Realm, View};

impl ChatLayout for Realm {
    fn standing_messages(view: &View) -> Vec<StandingMessage> {
        let chamber = StandingMessage::new("Chamber", "chamber", "The Lords and the Commons");
        let votes = view.factions.iter().map(|one| say![&one.name, ": ", counted(one.votes, "vote")]);
        vec![chamber.saying(votes).drawing("chamber")]
    }
}
