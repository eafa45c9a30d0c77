//! The one list of games.

use std::sync::Arc;

use camarilla_engine::{AnyGame, CaseKind};
use camarilla_page::GamePage;

/// In the order of the front page.
pub fn pages() -> Vec<Arc<dyn GamePage>> {
    vec![
        Arc::new(chess_mafia_page::Page),
        Arc::new(parliament_of_knives_page::Page),
        Arc::new(royale_page::Page),
        Arc::new(comrade_stalin_page::Page),
        Arc::new(kingmaker_page::Page),
    ]
}

pub fn all() -> impl Iterator<Item = Arc<dyn AnyGame>> {
    pages().into_iter().map(|page| page.game())
}

pub fn find(id: &str) -> Option<Arc<dyn AnyGame>> {
    all().find(|game| game.info().id == id)
}

/// All that `resolve` rules on.
pub fn kinds() -> impl Iterator<Item = &'static CaseKind> {
    all().flat_map(|game| game.cases())
}
