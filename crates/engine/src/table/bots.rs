//! Bots: their names, and their moves.

use super::{Action, Gesture, Table, TextStore};
use crate::{Bot, BotKind, BotRng, Game, Seat, Seats, Viewer};

const BIRDS: [&str; 32] = [
    "Magpie", "Heron", "Wren", "Raven", "Kestrel", "Plover", "Finch", "Osprey", "Lark", "Jackdaw", "Curlew",
    "Swift", "Egret", "Linnet", "Merlin", "Petrel", "Tern", "Dunlin", "Bittern", "Shrike", "Avocet",
    "Gannet", "Ibis", "Oriole", "Quail", "Siskin", "Teal", "Vireo", "Harrier", "Nightjar", "Condor", "Pipit",
];

/// A bot's name says that it is one, wherever the name appears.
pub fn bot_name(seat: Seat) -> String {
    numbered(&BIRDS, seat) + " (bot)"
}

/// A seat's own name from a list, with a number once the list has run out.
pub(super) fn numbered(names: &[&str], seat: Seat) -> String {
    let index = usize::from(seat.number() - 1);
    match (names[index % names.len()], index / names.len()) {
        (name, 0) => name.to_owned(),
        (name, round) => format!("{name} {}", round + 1),
    }
}

impl<G: Game> Table<G> {
    /// The seats whose bots could move now.
    pub fn bots(&self) -> Seats {
        if self.running().is_ok() { self.seats_where(|member| member.occupant.is_bot()) } else { Seats::NONE }
    }
}

impl<G: Bot> Table<G> {
    /// A bot's next move, made from its seat's own view and prompts.
    pub fn bot_move(
        &self,
        seat: Seat,
        bot_kind: BotKind,
        rng: &mut BotRng,
        store: &mut dyn TextStore,
    ) -> Option<Action<G>> {
        let (game, viewer) = (self.game()?, Viewer::Seat(seat));
        let prompts = self.game_prompts(viewer);
        let bot = if bot_kind == BotKind::Random { G::random_move } else { G::purposeful_move };
        let chosen = if prompts.is_empty() { None } else { bot(&game.view(viewer), &prompts, rng, store) };
        chosen
            .map(Action::Game)
            .or_else(|| self.may_be_ready(seat).ok().map(|()| Action::Gesture(Gesture::Ready)))
    }
}
