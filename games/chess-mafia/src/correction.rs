//! What a game master can put right.

use camarilla_engine::{Lookahead, Refusal, Seat, Seats, Text};

use crate::state::Period;
use crate::{ChessMafia, Event, Role};

impl ChessMafia {
    pub(crate) fn strikable(&self) -> Seats {
        self.living & self.seats_where(|piece| piece.role != Role::King)
    }

    pub(crate) fn strike(&self, player: Seat, reason: Text) -> Result<Vec<Event>, Refusal> {
        self.check_alive(player)?;
        if !self.strikable().contains(player) {
            return Err(Refusal::illegal(
                "royal_guard",
                "Only the day's vote can kill a King. Replace the player instead.",
            ));
        }
        let voided = match &self.period {
            Period::Day(day) => self.living.filter(|voter| day.votes.get(&voter) == Some(&player)),
            Period::Night(night) => {
                self.living.filter(|actor| night.orders.get(&actor).is_some_and(|order| order.names(player)))
            }
        };
        let struck = Event::Struck { player, reason, voided };
        let ending = Lookahead::after(self, [struck.clone()]).ending_due().map(Event::Ended);
        Ok([struck].into_iter().chain(ending).collect())
    }

    pub(crate) fn revive(&self, player: Seat, reason: Text) -> Result<Vec<Event>, Refusal> {
        if !self.dead().contains(player) {
            return Err(Refusal::illegal("not_dead", "Only a dead player can be brought back."));
        }
        Ok(vec![Event::Revived { player, reason }])
    }
}
