//! The night (C11 to C22).
//!
//! [`resolve`] works in two stages. `fate` finds whose action stands, is cancelled or is
//! commanded. `effects` then carries out what stands, and keeps each [`Step`] for the replay.

mod effects;
mod fate;
mod step;

use std::collections::BTreeMap;

use camarilla_engine::{Refusal, Seat, Seats, Sentence, say};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
pub use step::{Effect, Step};

use crate::state::Period;
use crate::{ChessMafia, Event, Pieces, Role};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Night {
    pub orders: Orders,
}

/// A player's choice for the night.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Order {
    pub target: Seat,
    /// Where a King sends the target. Without it he stands them down.
    pub send_to: Option<Seat>,
}

pub type Orders = BTreeMap<Seat, Order>;

impl Order {
    pub(crate) fn names(self, seat: Seat) -> bool {
        self.target == seat || self.send_to == Some(seat)
    }

    /// The parts of C13 that do not depend on who is alive.
    pub(crate) fn check_command(self, role: Role) -> Result<(), Refusal> {
        match self.send_to {
            Some(_) if role != Role::King => {
                Err(Refusal::illegal("not_a_king", "Only a King sends a player elsewhere."))
            }
            Some(to) if to == self.target => {
                Err(Refusal::illegal("sent_to_self", "A player cannot be sent to themselves."))
            }
            _ => Ok(()),
        }
    }

    /// "Watch Ann", "Command Ann to go to Bob".
    pub fn describe(self, role: Role) -> Sentence {
        match (role, self.send_to) {
            (Role::King, Some(to)) => say!["Command ", self.target, " to go to ", to],
            (Role::King, None) => say!["Command ", self.target, " to stand down"],
            _ => say![role.verb(), " ", self.target],
        }
    }
}

/// Everything that came of a night.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Resolution {
    pub killed: Seats,
    /// What each survivor is told, for those who are told anything.
    pub told: BTreeMap<Seat, Told>,
    pub steps: Vec<Step>,
}

/// What one survivor learns of a night (C22).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Told {
    pub commanded: Option<Command>,
    pub blocked: bool,
    pub report: Option<Report>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Command {
    /// `None` for a player who was stood down.
    pub sent_to: Option<Seat>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum Report {
    Watch { target: Seat, visitors: Seats },
    Census { target: Seat, role: Role },
}

impl Told {
    pub fn sentences(self) -> Vec<Sentence> {
        let commanded = self.commanded.map(|command| match command.sent_to {
            Some(target) => say!["By royal command, you were sent to ", target, "."],
            None => say!["By royal command, you were stood down."],
        });
        let report = self.report.map(|report| match report {
            Report::Watch { target, visitors } if visitors.is_empty() => {
                say!["You watched ", target, ". Nobody else came."]
            }
            Report::Watch { target, visitors } => {
                say!["You watched ", target, ", and saw ", visitors, " come."]
            }
            Report::Census { target, role } => {
                say!["You examined ", target, ", who appears to be a ", role.name(), "."]
            }
        });
        [commanded, self.blocked.then(|| say!["You were blocked."]), report].into_iter().flatten().collect()
    }
}

/// Resolves the orders of the living `pieces`. Every order must be legal, and no side may have
/// two Kings.
pub fn resolve(pieces: &Pieces, orders: &Orders) -> Resolution {
    effects::carry_out(pieces, orders, &fate::settle(pieces, orders))
}

impl ChessMafia {
    pub(crate) fn living_pieces(&self) -> Pieces {
        self.living.iter().map(|seat| (seat, self.piece(seat))).collect()
    }

    pub(crate) fn order(&self, player: Seat, order: Option<Order>) -> Result<Vec<Event>, Refusal> {
        let Period::Night(night) = &self.period else {
            return Err(Refusal::illegal("not_night", "It is day. Abilities are used at night."));
        };
        match order {
            Some(order) => {
                self.check_target(player, order.target)?;
                order.check_command(self.piece(player).role)?;
                order.send_to.map(|to| self.check_alive(to)).transpose()?;
            }
            None if night.orders.contains_key(&player) => {}
            None => {
                return Err(Refusal::illegal("nothing_to_change", "You have made no choice to take back."));
            }
        }
        Ok(vec![Event::Ordered { player, order }])
    }
}
