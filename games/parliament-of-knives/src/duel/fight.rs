//! From the first roll to the verdict (P29 to P33).

use std::convert::Infallible;

use camarilla_engine::{Context, Refusal};

use super::bout::DIE;
use super::{Bout, Defeat, Duel, DuelAction, DuelKind, Pass, Plight, Second, Step, Truce, Verdict};
use crate::character::{CharacterEvent, Exit};
use crate::prestige::Reason;
use crate::state::Decided;
use crate::{Character, DuelId, Event, Parliament, Prestige};

/// P33.
const TRUCE_DAYS: u32 = 7;

fn roll(cx: &mut Context<'_>) -> Result<u8, Infallible> {
    Ok(cx.dice.roll("duel", DIE) as u8)
}

impl Duel {
    /// The losing duellist's actions, and their labels.
    pub(super) fn choices(&self) -> &'static [(DuelKind, &'static str)] {
        match self.bout.as_ref().map(Bout::plight) {
            Some(Plight::FallOrDie) => &[(DuelKind::Fall, "Fall"), (DuelKind::Die, "Die")],
            _ => &[(DuelKind::Escalate, "Escalate"), (DuelKind::Yield, "Yield")],
        }
    }
}

impl Parliament {
    pub(super) fn cross_swords(&self, duel: DuelId, cx: &mut Context<'_>) -> Vec<Event> {
        let Ok(bout) = Bout::open(|| roll(cx));
        vec![Pass::Rolled(bout).of(duel), self.step(duel, Step::Fighting, cx)]
    }

    pub(super) fn answer_dice(&self, me: &Character, action: &DuelAction, cx: &mut Context<'_>) -> Decided {
        let losing =
            self.duel_of(me.id).filter(|duel| duel.step == Step::Fighting && duel.waits_for() == Some(me.id));
        let Some((duel, bout)) = losing.and_then(|duel| Some((duel, duel.bout.as_ref()?))) else {
            return Err(Refusal::illegal(
                "not_your_move",
                "That choice belongs to a duellist who is losing (P30).",
            ));
        };
        let defeat = match (action, bout.plight()) {
            (DuelAction::Escalate, Plight::YieldOrEscalate) => {
                return Ok(self.escalate(duel, bout.clone(), cx));
            }
            (DuelAction::Yield, Plight::YieldOrEscalate) => Defeat::Yield,
            (DuelAction::Fall, Plight::FallOrDie) => Defeat::Fall,
            (DuelAction::Die, Plight::FallOrDie) => Defeat::Die,
            (_, Plight::FallOrDie) => {
                let rule = "You have escalated twice and are still losing, so you must die or fall to your starting Prestige (P32).";
                return Err(Refusal::illegal("last_stand", rule));
            }
            _ => {
                return Err(Refusal::illegal(
                    "not_yet",
                    "It has not come to that. You can yield or escalate (P30).",
                ));
            }
        };
        Ok(self.defeat(duel, bout, defeat, cx))
    }

    fn escalate(&self, duel: &Duel, mut bout: Bout, cx: &mut Context<'_>) -> Vec<Event> {
        let Ok(()) = bout.escalate(|| roll(cx));
        let next = match bout.plight() {
            Plight::MustYield => self.defeat(duel, &bout, Defeat::Yield, cx),
            Plight::YieldOrEscalate | Plight::FallOrDie => vec![self.step(duel.id, Step::Fighting, cx)],
        };
        [vec![Pass::Rolled(bout).of(duel.id)], next].concat()
    }

    pub(super) fn defeat(&self, duel: &Duel, bout: &Bout, how: Defeat, cx: &Context<'_>) -> Vec<Event> {
        let by = bout.losing;
        let Ok(loser) = self.character(duel.duellist(by)) else {
            return vec![Pass::Decided(Verdict::Void).of(duel.id)];
        };
        let left = bout.aftermath(how, loser.prestige, loser.archetype.starting_prestige());
        let cost = left.map_or(Prestige::ZERO, |left| loser.prestige - left);
        let truce = Truce {
            until: cx.secretly_due_in(self.options.span(TRUCE_DAYS)),
            last_day: self.last_day() + TRUCE_DAYS,
        };
        let mut events = vec![
            Pass::Decided(Verdict::Lost { by, how, cost }).of(duel.id),
            Pass::Truce(Some(truce)).of(duel.id),
        ];
        events.extend(loser.moved_by(-cost, Reason::LostTo(duel.duellist(by.other()))));
        events.extend(
            left.is_none().then(|| CharacterEvent::Departed { character: loser.id, how: Exit::Slain }.into()),
        );
        if matches!(duel.second(by), Second::Stands(second) if self.colleague(second).is_ok()) {
            events.push(self.step(duel.id, Step::FollowUp, cx));
        }
        events
    }
}
