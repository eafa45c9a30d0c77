//! Bots. Each works from its own view alone.

use camarilla_engine::{BotRng, Prompt, TextStore};

use crate::{Action, ChessMafia, View};

mod chance;
mod hunch;
mod purpose;

pub(crate) use self::chance::random;
pub(crate) use self::purpose::purposeful;

impl camarilla_engine::Bot for ChessMafia {
    fn random_move(view: &View, _: &[Prompt], rng: &mut BotRng, _: &mut dyn TextStore) -> Option<Action> {
        random(view, rng)
    }

    fn purposeful_move(view: &View, _: &[Prompt], rng: &mut BotRng, _: &mut dyn TextStore) -> Option<Action> {
        purposeful(view, rng)
    }
}
