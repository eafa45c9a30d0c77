//! Who came and went, and what became of the parties, for the paper and the archive. All of it is public.

use camarilla_engine::{Sentence, Show, Word, say};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::character::{CharacterEvent, Exit};
use crate::party::PartyEvent;
use crate::{CharacterId, Event, Parliament, PartyId, Stage, View};

/// Two players could join and leave a party without end. Past this many in a week, only the history tells of it.
const MOST_MOVES: usize = 300;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ParliamentHappening")]
pub struct Happening {
    pub week: u32,
    /// The week whose paper is the next to be drafted.
    pub edition: u32,
    pub what: Occurrence,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "ParliamentOccurrence")]
pub enum Occurrence {
    Entered(CharacterId),
    Departed { character: CharacterId, how: Exit },
    Returned(CharacterId),
    Founded { party: PartyId, members: Vec<CharacterId>, split_from: Option<PartyId> },
    Joined { character: CharacterId, party: PartyId },
    Left { character: CharacterId, party: PartyId },
    Expelled { character: CharacterId, party: PartyId },
    Merged { absorbed: PartyId, into: PartyId },
}

impl Show for Happening {
    type View = Self;

    fn show(&self) -> Self {
        self.clone()
    }
}

impl Occurrence {
    pub fn words(&self, view: &View) -> Sentence {
        let (name, party_name) = (|id| view.name(id), |id| Word::Name(view.party(id).name));
        match *self {
            Self::Entered(id) => {
                let one = view.character(id);
                say![name(id), ", a ", one.archetype.name(), " played by ", one.seat, ", entered Parliament."]
            }
            Self::Departed { character, how } => say![name(character), " was ", how.words(), "."],
            Self::Returned(character) => say![name(character), " was brought back by the facilitator."],
            Self::Founded { party, ref members, split_from } => {
                let split =
                    split_from.map(|old| say![", in a Schism from ", party_name(old)]).unwrap_or_default();
                say![
                    Sentence::list(members.iter().copied().map(name)),
                    " founded ",
                    party_name(party),
                    split,
                    "."
                ]
            }
            Self::Joined { character, party } => say![name(character), " joined ", party_name(party), "."],
            Self::Left { character, party } => say![name(character), " left ", party_name(party), "."],
            Self::Expelled { character, party } => {
                say![party_name(party), " expelled ", name(character), "."]
            }
            Self::Merged { absorbed, into } => {
                say![party_name(absorbed), " merged into ", party_name(into), "."]
            }
        }
    }
}

impl Parliament {
    pub(crate) fn enter_in_annals(&mut self, event: &Event) {
        let has_room = || self.annals.iter().rev().nth(MOST_MOVES - 1).is_none_or(|one| one.week < self.week);
        let what = match *event {
            Event::Character(CharacterEvent::Created(character)) => Occurrence::Entered(character.id),
            Event::Character(CharacterEvent::Departed { character, how }) => {
                Occurrence::Departed { character, how }
            }
            Event::Party(PartyEvent::Founded { party, ref members, split_from }) => {
                Occurrence::Founded { party: party.id, members: members.clone(), split_from }
            }
            Event::Party(PartyEvent::Joined { character, party, .. }) if has_room() => {
                Occurrence::Joined { character, party }
            }
            Event::Party(PartyEvent::Left { character, party }) if has_room() => {
                Occurrence::Left { character, party }
            }
            Event::Party(PartyEvent::Expelled { character, party }) if has_room() => {
                Occurrence::Expelled { character, party }
            }
            Event::Party(PartyEvent::Merged { absorbed, into, .. }) => Occurrence::Merged { absorbed, into },
            _ => return,
        };
        self.note_happening(what);
    }

    pub(crate) fn note_happening(&mut self, what: Occurrence) {
        let edition = match self.stage {
            Stage::Recess => self.first_week(),
            Stage::Proposals | Stage::Voting => self.week,
            Stage::Results => self.week + 1,
        };
        self.annals.edit().push(Happening { week: self.week, edition, what });
    }
}
