//! Who is dealt what (C1, C2, C23).

use camarilla_engine::{Context, Moment, Refusal, Seats};
use serde::{Deserialize, Serialize};

use crate::{Options, Piece, Pieces, Role, Side};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Deal {
    pub pieces: Pieces,
    /// When the first phase ends.
    pub ends: Moment,
}

impl Options {
    /// The roles of each side in a game of this many players, in the order that the deal shuffles.
    pub fn roles_for(&self, players: usize) -> Vec<Role> {
        let queue = vec![Role::King, Role::Pawn, Role::Bishop, Role::Knight, Role::Rook, Role::Queen];
        let first = self.chosen().map_or(queue, |chosen| chosen.roles().collect());
        first.into_iter().chain(std::iter::repeat(Role::Pawn)).take(players / 2).collect()
    }
}

pub(crate) fn check_players(options: &Options, players: usize) -> Result<(), Refusal> {
    options.chosen().map_or(Ok(()), |chosen| chosen.check_players(players))?;
    if players % 2 == 1 {
        let detail = format!(
            "The two sides must be equal, and {players} is odd. Wait for one more player, or add a bot."
        );
        return Err(Refusal::illegal("odd_players", detail));
    }
    Ok(())
}

pub(crate) fn deal(options: &Options, seats: Seats, cx: &mut Context<'_>) -> Deal {
    let of_side = |side| options.roles_for(seats.len()).into_iter().map(move |role| Piece { side, role });
    let mut pieces: Vec<Piece> = Side::BOTH.into_iter().flat_map(of_side).collect();
    cx.dice.shuffle("deal", &mut pieces);
    Deal { pieces: seats.iter().zip(pieces).collect(), ends: cx.due_in(options.length(options.first_phase)) }
}
