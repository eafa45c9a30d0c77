//! What to play.

use camarilla_engine::form::Answers;
use camarilla_engine::{BotKind, Seat};
use serde::Serialize;

use crate::Confidence;

#[derive(Clone, Debug)]
pub struct Plan {
    pub games: u64,
    pub players: usize,
    pub seed: u64,
    pub options: Answers,
    pub bots: Bots,
    pub confidence: Confidence,
}

impl Plan {
    pub fn new(games: u64, players: usize) -> Self {
        Self {
            games,
            players,
            seed: 1,
            options: Answers::new(),
            bots: Bots::Random,
            confidence: Confidence::NinetyFive,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Bots {
    Random,
    Purposeful,
    /// Seat 1 is purposeful, and the rest are random.
    Challenger,
}

impl Bots {
    pub const ALL: [Self; 3] = [Self::Random, Self::Purposeful, Self::Challenger];

    pub fn name(self) -> &'static str {
        ["random", "purposeful", "challenger"][self as usize]
    }

    pub(crate) fn bot_kind(self, seat: Seat) -> BotKind {
        match (self, seat.number()) {
            (Self::Purposeful, _) | (Self::Challenger, 1) => BotKind::Purposeful,
            _ => BotKind::Random,
        }
    }
}
