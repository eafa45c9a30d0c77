//! A seat changes hands, without what its last occupant had declared (S31).

use camarilla_engine::{Context, Lookahead, Seat};
use serde::{Deserialize, Serialize};

use crate::event::CallOff;
use crate::lapse::Cancellation;
use crate::scene::{Attempt, Poll};
use crate::{Event, Kremlin, Scene};

/// What a player can have said in a scene that is still open.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Declaration,
    Pass,
    Vote,
}

impl Answer {
    pub(crate) fn name(self) -> &'static str {
        ["declaration", "pass", "vote"][self as usize]
    }
}

impl Kremlin {
    /// What the present scene loses with a seat's occupant. Everyone sees all of it.
    fn withdrawal(&self, seat: Seat) -> Vec<Event> {
        let withdrawn = |answer| Event::Withdrawn { seat, answer };
        match &self.scene {
            Scene::Declaring(poll) if poll.attempt == Attempt::Assassination(seat) => {
                vec![Event::CalledOff { attempt: poll.attempt, why: CallOff::Leaderless }]
            }
            // The count rested on it, so it is taken again, unless Stalin has died of it already.
            Scene::Sentencing(poll) if poll.side_of(seat).is_some() && self.stalin().alive => {
                vec![withdrawn(Answer::Declaration), Event::Reopened]
            }
            Scene::Declaring(poll) | Scene::Sentencing(poll) if poll.side_of(seat).is_some() => {
                vec![withdrawn(Answer::Declaration)]
            }
            Scene::Declaring(Poll { passed, .. }) | Scene::LastCall { passed } if passed.contains(seat) => {
                vec![withdrawn(Answer::Pass)]
            }
            Scene::Killing { killings } => killings
                .iter()
                .copied()
                .filter(|killing| killing.killer == seat)
                .map(Event::Reprieved)
                .collect(),
            Scene::LastCall { .. } if seat == self.stalin().seat => vec![Event::LastCallWithdrawn],
            &Scene::Reckoning { kill, spare, .. } if (kill | spare).contains(seat) => {
                vec![withdrawn(Answer::Vote)]
            }
            _ => Vec::new(),
        }
    }

    pub(crate) fn substitute(&self, seat: Seat, cx: &Context<'_>) -> Vec<Event> {
        let waiting = self.member(seat).ok().and_then(|member| self.own_waiting(member));
        let cancelled = waiting.map(|attempt| Event::Cancelled { attempt, why: Cancellation::ChangeOfHands });
        let withdrawal = self.withdrawal(seat);
        // A victim gets fresh time whether or not a card was picked, since that is a secret.
        let is_victim = self.killings().iter().any(|killing| killing.victim == seat);
        let unpicked = (is_victim && self.picks.contains_key(&seat)).then_some(Event::PickWithdrawn(seat));
        let reopens = is_victim || !withdrawal.is_empty();
        let mut after = Lookahead::after(
            self,
            [Event::ChangedHands(seat)].into_iter().chain(cancelled).chain(withdrawal).chain(unpicked),
        );
        after.settle(Self::what_follows);
        if let Some(timer) = self.window_timer().filter(|_| reopens && after.window_timer().is_some()) {
            after.push(Event::Window(cx.deadline(&timer).max(cx.due_in(self.options.window()))));
        }
        after.into_events()
    }
}
