//! The one list of games.

use std::sync::Arc;

use camarilla_engine::Ruling;
use camarilla_lab::{Lab, lab};
use camarilla_web::GamePage;
use camarilla_web::games::{ChessMafiaPage, KingmakerPage, ParliamentPage, RoyalePage, StalinPage};
use chess_mafia::ChessMafia;
use comrade_stalin::Kremlin;
use parliament_of_knives::{Parliament, ruling as parliament};
use serde_json::Value;

pub fn all() -> Vec<Listing> {
    vec![
        Listing {
            page: Arc::new(ChessMafiaPage),
            lab: lab::<ChessMafia>(),
            usual_players: 12,
            kinds: &[Kind {
                name: "night",
                reads: Reads::Cases {
                    key: "players",
                    rule: |case| chess_mafia::ruling::Ruling::of(case).map(Into::into),
                },
            }],
        },
        Listing {
            page: Arc::new(ParliamentPage),
            lab: lab::<Parliament>(),
            usual_players: 15,
            kinds: &[
                Kind { name: "week", reads: Reads::Cases { key: "stats", rule: parliament::week } },
                Kind { name: "duel", reads: Reads::Cases { key: "challenger", rule: parliament::duel } },
                Kind { name: "ballots", reads: Reads::Text(parliament::ballots) },
            ],
        },
        Listing {
            page: Arc::new(RoyalePage),
            lab: lab::<royale::Royale>(),
            usual_players: 7,
            kinds: &[
                Kind {
                    name: "orders",
                    reads: Reads::Board {
                        key: "units",
                        rule: royale::ruling::orders,
                        typed: royale::ruling::typed_orders,
                    },
                },
                Kind {
                    name: "succession",
                    reads: Reads::Cases { key: "people", rule: royale::ruling::succession },
                },
            ],
        },
        Listing {
            page: Arc::new(StalinPage),
            lab: lab::<Kremlin>(),
            usual_players: 7,
            kinds: &[Kind {
                name: "winners",
                reads: Reads::Cases { key: "players", rule: comrade_stalin::ruling::winners },
            }],
        },
        Listing {
            page: Arc::new(KingmakerPage),
            // Bots have no board, so their game is one Parliament from a random position.
            lab: lab::<kingmaker::Realm>().with_default("position", "random"),
            usual_players: 6,
            kinds: &[Kind {
                name: "parliament",
                reads: Reads::Cases { key: "factions", rule: kingmaker::ruling::parliament },
            }],
        },
    ]
}

pub struct Listing {
    pub page: Arc<dyn GamePage>,
    pub lab: Lab,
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
    pub reads: Reads,
}

/// Each function gives a ruling, or why its input is bad.
pub enum Reads {
    Cases {
        /// A key that every case has and none of its parts does.
        key: &'static str,
        rule: fn(&Value) -> Result<Ruling, String>,
    },
    /// The whole file is one case.
    Text(fn(&str) -> Result<Ruling, String>),
    /// Cases if the file is JSON, and otherwise one typed case. Its rulings have a map.
    Board {
        key: &'static str,
        rule: fn(&Value) -> Result<Ruling, String>,
        typed: fn(&str) -> Result<Ruling, String>,
    },
}

pub fn find(id: &str) -> Option<Listing> {
    all().into_iter().find(|listing| listing.id() == id)
}

pub fn kinds() -> impl Iterator<Item = &'static Kind> {
    all().into_iter().flat_map(|listing| listing.kinds)
}
