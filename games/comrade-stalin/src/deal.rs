//! The deal (S1, S2, S27 to S30).

use camarilla_engine::{Context, Moment, Seat, Seats};
use serde::{Deserialize, Serialize};

use crate::card::Face;
use crate::options::Dealing;
use crate::role::Powers;
use crate::{Naming, Options, Role, revision_1};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Deal {
    /// In the order of their roles, Stalin first.
    pub(crate) hands: Vec<Hand>,
    /// When Stalin's time to set the alarm runs out.
    pub(crate) due: Moment,
    /// S30. A game that began without it keeps to the names in its history.
    #[serde(default)]
    pub(crate) addressed: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Hand {
    pub seat: Seat,
    pub role: Role,
    pub powers: Powers,
    pub cards: Option<[Face; 2]>,
}

impl Deal {
    pub(crate) fn new(options: &Options, seats: Seats, cx: &mut Context<'_>) -> Self {
        let mut seats: Vec<Seat> = seats.iter().collect();
        cx.dice.shuffle("roles", &mut seats);
        let roles = &options.roles_for(seats.len());
        let mut powers: Vec<_> = roles.iter().copied().map(Powers::Of).collect();
        match options.powers {
            Dealing::ByRole => {}
            Dealing::Shuffled => cx.dice.shuffle("powers", &mut powers[1..]),
            Dealing::Singly => {
                powers.truncate(1);
                powers.extend(options.deal_singly(seats.len() - 1, cx).into_iter().map(Powers::Dealt));
            }
        }

        let mut stalin_s = Face::all_of(Role::Stalin);
        cx.dice.shuffle("goals", &mut stalin_s);
        let mut goals: Vec<Face> = roles[1..].iter().flat_map(|&role| Face::all_of(role)).collect();
        cx.dice.shuffle("goals", &mut goals);
        goals.truncate(2 * (seats.len() - 2));
        goals.extend(&stalin_s[..2]);
        cx.dice.shuffle("goals", &mut goals);

        let cards = [None].into_iter().chain(goals.as_chunks().0.iter().copied().map(Some));
        let hands = seats
            .into_iter()
            .zip(roles)
            .zip(powers)
            .zip(cards)
            .map(|(((seat, &role), powers), cards)| Hand { seat, role, powers, cards });
        let addressed = options.names == Naming::Functional && !revision_1::applies(cx);
        Self { hands: hands.collect(), due: cx.due_in(options.window()), addressed }
    }
}
