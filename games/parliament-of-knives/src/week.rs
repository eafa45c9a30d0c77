//! Day 7: what passed proposals do to the nation, and who gains by them (P19, P20, P22, P23).

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ballot::Ballots;
use crate::{Aim, Archetype, CharacterId, Prestige, ProposalId, Stat, Stats};

pub const DIE: u32 = 8;
const PROPOSERS_REWARD: Prestige = Prestige::whole(2);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Law {
    pub proposal: ProposalId,
    pub roll: u8,
    pub effects: Vec<Effect>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ProposalEffect")]
pub struct Effect {
    pub stat: Stat,
    /// Whether the proposal aimed to raise it.
    pub raising: bool,
    pub from: u8,
    pub to: u8,
}

impl Effect {
    /// P19.
    fn of(stat: Stat, raising: bool, from: u8, roll: u8) -> Self {
        let to = match raising {
            true if roll > from => from + 1,
            false if roll <= from => from - 1,
            _ => from,
        };
        Self { stat, raising, from, to: to.clamp(Stat::CRISIS, Stat::PEAK) }
    }

    /// How many faces of the die would move a stat at this level.
    pub fn chances(raising: bool, level: u8) -> usize {
        (1..=DIE as u8).filter(|&roll| Self::of(Stat::Art, raising, level, roll).moved()).count()
    }

    pub fn moved(self) -> bool {
        self.from != self.to
    }

    /// "Art rises to 4".
    pub fn words(self) -> String {
        let verb = match (self.moved(), self.raising) {
            (false, _) => "stays at",
            (true, true) => "rises to",
            (true, false) => "falls to",
        };
        format!("{} {verb} {}", self.stat, self.to)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Enactment {
    /// The higher-ranked first.
    pub laws: Vec<Law>,
    pub before: Stats,
    pub after: Stats,
}

impl Enactment {
    /// Each passed proposal sees what the one before it did (P19).
    pub(crate) fn of<'a>(before: Stats, passed: impl IntoIterator<Item = (ProposalId, &'a Aim, u8)>) -> Self {
        let (mut after, mut laws) = (before, Vec::new());
        for (proposal, aim, roll) in passed {
            let aimed =
                aim.raise.iter().map(|&stat| (stat, true)).chain(aim.lower.iter().map(|&stat| (stat, false)));
            let effects: Vec<_> =
                aimed.map(|(stat, raising)| Effect::of(stat, raising, after[stat], roll)).collect();
            effects.iter().for_each(|effect| after[effect.stat] = effect.to);
            laws.push(Law { proposal, roll, effects });
        }
        Self { laws, before, after }
    }

    /// The stats that came in at 1 and end at 1 (P22).
    pub fn collapsed(&self) -> Vec<Stat> {
        self.after.in_crisis().into_iter().filter(|&stat| self.before[stat] == Stat::CRISIS).collect()
    }

    /// Whether a stat rose to 8 this week and stands there (P23).
    pub fn peaked(&self, stat: Stat) -> bool {
        let mut effects = self.laws.iter().flat_map(|law| &law.effects);
        self.after[stat] == Stat::PEAK
            && effects.any(|effect| effect.stat == stat && effect.moved() && effect.to == Stat::PEAK)
    }
}

pub(crate) struct Award {
    pub character: CharacterId,
    pub for_proposing: bool,
    pub prestige: Prestige,
}

/// What one passed proposal earns (P20). `archetype` is `None` for a character who is gone.
pub(crate) fn awards(
    proposal: ProposalId,
    lead: Option<CharacterId>,
    ballots: &Ballots,
    archetype: impl Fn(CharacterId) -> Option<Archetype>,
) -> Vec<Award> {
    let proposer = lead.filter(|&lead| archetype(lead).is_some()).map(|character| Award {
        character,
        for_proposing: true,
        prestige: PROPOSERS_REWARD,
    });
    let voters =
        ballots.iter().filter(|(_, votes)| votes.contains_key(&proposal)).filter_map(|(&character, _)| {
            Some(Award {
                character,
                for_proposing: false,
                prestige: archetype(character)?.reward_for_voting(),
            })
        });
    proposer.into_iter().chain(voters).collect()
}
