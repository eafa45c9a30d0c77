//! What a game gives the site.

use std::collections::BTreeMap;
use std::sync::Arc;

use camarilla_engine::AnyGame;
use camarilla_engine::form::Answers;
use camarilla_host::Sight;
use maud::{Markup, html};

use crate::assets::Assets;
use crate::icons::Icon;
use crate::part::Part;

/// What follows the question mark in an address.
pub type Query = BTreeMap<String, String>;

/// What a game adds to the table's page. It works from a [`Sight`] alone, so it has no secret to leak.
pub trait GamePage: Send + Sync {
    fn game(&self) -> Arc<dyn AnyGame>;

    /// Its `assets` folder. `cover.css` styles its emblem on the front page. Its own pages get all its
    /// style sheets, and its `main.js` if it has one.
    fn assets(&self) -> &'static Assets;

    fn cover(&self) -> Cover;

    /// What to know while waiting in the lobby.
    fn primer(&self, _sight: &Sight) -> Markup {
        html! {}
    }

    /// The game in play, and after its end.
    fn stage(&self, sight: &Sight) -> Vec<Part>;

    /// A shortcut for a game's commonest move. When only its own view, or who owes a move, differs from
    /// `before`, this draws every part that can have changed. `None` has the whole page drawn.
    fn touched(&self, _before: &Sight, _sight: &Sight) -> Option<Vec<Part>> {
        None
    }

    /// What a television shows of a game that is played in one room. It is given a spectator's sight.
    fn screen(&self, _sight: &Sight) -> Option<Vec<Part>> {
        None
    }

    fn phase_icon(&self, _sight: &Sight) -> Icon {
        Icon::Hourglass
    }

    /// What the game is waiting for from this caller, in a few words.
    fn call_to_act(&self, _sight: &Sight) -> Option<&'static str> {
        None
    }

    /// A question to put before the caller says that they are ready, if they may have forgotten something.
    fn before_ready(&self, _sight: &Sight) -> Option<&'static str> {
        None
    }

    /// What the notebook offers above its free notes.
    fn notebook(&self, _sight: &Sight) -> Markup {
        html! {}
    }

    /// The public record of a long game, while it is still being played.
    fn archive(&self, _sight: &Sight) -> Vec<Chapter> {
        Vec::new()
    }

    /// A finished game, one chapter at a time.
    fn replay(&self, _sight: &Sight) -> Vec<Chapter> {
        Vec::new()
    }

    /// A page for trying moves without a table, if the game has one.
    fn sandbox(&self, _query: &Query) -> Option<Markup> {
        None
    }
}

/// A game as the front page introduces it.
#[derive(Default)]
pub struct Cover {
    pub emblem: Markup,
    pub blurb: &'static str,
    /// How long a game takes.
    pub length: &'static str,
    pub credit: &'static str,
    /// The rules page, in Markdown.
    pub rules: &'static str,
    /// Where a new table's form should differ from the game's defaults.
    pub suggested: Answers,
    /// The table that "Try it with bots" opens.
    pub practice_bots: usize,
    pub practice_options: Answers,
}

pub struct Chapter {
    /// Its name in the address.
    pub key: String,
    pub title: String,
    pub content: Markup,
}
