//! A bot that plays for its party's objective, and the company that it keeps.

use camarilla_engine::{BotRng, Keeper, Prompt};

use super::Bot;
use crate::party::PartyAction;
use crate::{Action, Character, PartyId, Stat, View};

pub(crate) fn purposeful(
    view: &View,
    prompts: &[Prompt],
    rng: &mut BotRng,
    keeper: &mut dyn Keeper,
) -> Option<Action> {
    let Some(me) = view.own_character() else { return super::choose(view, prompts, rng, keeper) };
    let bot = Bot { view, prompts, me };
    (bot.fence().map(Action::from))
        .or_else(|| bot.answer(rng))
        .or_else(|| bot.take_sides(rng, keeper).map(Action::from))
        .or_else(|| bot.cast_ballot().map(Action::from))
        .or_else(|| bot.table_bill(rng, keeper).map(Action::from))
        .or_else(|| bot.endorse().map(Action::from))
        .or_else(|| bot.conspire().map(Action::from))
        .or_else(|| bot.call_out().map(Action::from))
}

impl Bot<'_> {
    pub(super) fn cause_of(&self, other: &Character) -> Option<Stat> {
        other.party().map(|party| self.view.party(party).objective)
    }

    /// Whether somebody is in a party with another objective.
    pub(super) fn is_rival(&self, other: &Character) -> bool {
        other.party().is_some() && self.cause_of(other) != self.objective()
    }

    /// The votes of all who want this stat at 8.
    pub(super) fn weight(&self, stat: Stat) -> u32 {
        let backers = self.view.characters.iter().filter(|other| self.cause_of(other) == Some(stat));
        backers.map(|backer| backer.prestige.points()).sum()
    }

    /// Joins the party with the best prospects, and leaves only one in which it has been left alone,
    /// since nobody wins alone (P23).
    fn take_sides(&self, rng: &mut BotRng, keeper: &mut dyn Keeper) -> Option<PartyAction> {
        let view = self.view;
        match self.me.membership {
            Some(own) if own.since == view.week || view.members(own.party).count() > 1 => return None,
            Some(_) if !view.applications.is_empty() => return None,
            Some(_) => {}
            None => match self.find_party(rng, keeper)? {
                PartyAction::Apply { .. } => {}
                founding => return Some(founding),
            },
        }
        // If every bot joined the favourite, there would be no game.
        let fair_share = view.ranking().len() / view.standing_parties().count().max(1);
        let prospects = |&party: &PartyId| {
            let objective = view.party(party).objective;
            (view.members(party).count() <= fair_share, view.stats[objective], self.weight(objective))
        };
        let party = self.offered("apply", "party").map(PartyId).max_by_key(prospects)?;
        Some(PartyAction::Apply { party })
    }
}
