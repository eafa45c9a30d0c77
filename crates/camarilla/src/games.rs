//! The one list of games.

use std::sync::Arc;

use camarilla_engine::Refusal;
use camarilla_lab::{Counts, Plan, simulate};
use camarilla_web::GamePage;
use camarilla_web::games::ChessMafiaPage;
use chess_mafia::ChessMafia;
use serde_json::Value;

pub fn all() -> Vec<Listing> {
    vec![Listing {
        page: Arc::new(ChessMafiaPage),
        simulate: simulate::<ChessMafia>,
        usual_players: 12,
        kinds: &[Kind {
            name: "night",
            key: "players",
            rule: |case| {
                chess_mafia::ruling::Ruling::of(case).map(|ruling| (ruling.to_string(), ruling.to_json()))
            },
        }],
    }]
}

pub struct Listing {
    pub page: Arc<dyn GamePage>,
    pub simulate: fn(&Plan) -> Result<Counts, Refusal>,
    pub usual_players: usize,
    pub kinds: &'static [Kind],
}

impl Listing {
    pub fn id(&self) -> &'static str {
        self.page.game().info().id
    }
}

/// Something that `resolve` rules on.
pub struct Kind {
    pub name: &'static str,
    /// A key that every case has and none of its parts does.
    pub key: &'static str,
    pub rule: fn(&Value) -> Ruled,
}

/// A ruling in words and as JSON, or why the case is bad.
pub type Ruled = Result<(String, Value), String>;

pub fn find(id: &str) -> Option<Listing> {
    all().into_iter().find(|listing| listing.id() == id)
}

pub fn kinds() -> impl Iterator<Item = &'static Kind> {
    all().into_iter().flat_map(|listing| listing.kinds)
}
