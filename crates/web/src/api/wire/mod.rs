//! What the API sends. These shapes are a promise to outside programs, so they stand apart from
//! the engine's own types: add to them, and never rename or remove.

mod prompt;
mod reminder;
mod talk;
mod view;

use camarilla_engine::{AnyGame, Moment, Seat};
use schemars::JsonSchema;
use serde::Serialize;
pub(super) use talk::{Message, Notice};
pub(super) use view::View;

use self::prompt::Field;

/// RFC 3339, in UTC.
pub(crate) fn timestamp(moment: Moment) -> String {
    format!("{:.3}", jiff::Timestamp::from_millisecond(moment.0).unwrap_or(jiff::Timestamp::MAX))
}

#[derive(Serialize, JsonSchema)]
#[schemars(extend("format" = "date-time"))]
struct Time(String);

impl From<Moment> for Time {
    fn from(moment: Moment) -> Self {
        Self(timestamp(moment))
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Game {
    id: &'static str,
    name: &'static str,
    min_players: usize,
    max_players: usize,
    options: Vec<Field>,
}

impl Game {
    pub fn new(game: &dyn AnyGame) -> Self {
        let (info, options) = (game.info(), Field::all(&game.settings(), &crate::markup::Nobody));
        Self {
            id: info.id,
            name: info.name,
            min_players: *info.players.start(),
            max_players: *info.players.end(),
            options,
        }
    }
}

/// Describes the file that the engine writes.
#[derive(JsonSchema)]
#[schemars(rename = "Transcript", description = "A finished game's whole log, with the seed of its dice.")]
#[expect(dead_code, reason = "only its schema is used")]
pub(super) struct TranscriptFile {
    format: u32,
    game: String,
    title: String,
    players: Vec<TranscriptPlayer>,
    /// The SHA-256 of the seed's bytes, in hex.
    commitment: String,
    /// In hex.
    seed: String,
    entries: Vec<camarilla_engine::form::Answers>,
}

#[derive(JsonSchema)]
#[expect(dead_code, reason = "only its schema is used")]
struct TranscriptPlayer {
    seat: Seat,
    name: String,
}
