//! The characters and parties that a game brings with it.

use camarilla_engine::{Field, Input, MAX_SEATS, NAME_LIMIT, Part, Refusal, Seat, Text, Word};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Origin;
use crate::character::{Exit, Standing};
use crate::correction::MOST_PRESTIGE;
use crate::forms::{self, TITLE_LIMIT};
use crate::ids::place;
use crate::nation::Item;
use crate::party::Membership;
use crate::prestige::Why;
use crate::state::Allowed;
use crate::{Archetype, Character, CharacterId, Parliament, Party, PartyId, Prestige, Stat};

/// With those who are gone.
pub(super) const MOST_CHARACTERS: usize = 500;
pub(super) const MOST_COLUMNS: usize = 200;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct Roster {
    characters: Vec<ImportedCharacter>,
    #[serde(default)]
    parties: Vec<ImportedParty>,
    /// The headings that were not read.
    #[serde(default)]
    unread: Vec<Item>,
    /// Those who are gone and name no player.
    #[serde(default)]
    left_out: Vec<Item>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
struct ImportedCharacter {
    name: Text,
    archetype: Archetype,
    /// Their Prestige, doubled.
    halves: u32,
    /// Counts from 1, in `parties`.
    party: Option<PartyId>,
    /// Whom to invite.
    player: Option<Text>,
    gone: Option<Exit>,
    /// For one who is gone, the character whose seat their player now has. Counts from 1.
    successor: Option<CharacterId>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
struct ImportedParty {
    name: Text,
    objective: Stat,
}

impl Roster {
    pub(super) fn fields() -> Vec<Field> {
        let list = |name, label, fields, min, max| Field::new(name, label, Input::Group { fields, min, max });
        let number =
            |name, label, min, max: usize| Field::new(name, label, Input::Number { min, max: max as i64 });
        let exits = [
            ("assassinated", "Assassinated"),
            ("retired", "Retired"),
            ("slain", "Killed in a duel"),
            ("removed", "Removed"),
            ("killed", "Killed"),
        ];
        let character = vec![
            forms::name("Name"),
            Field::pick("archetype", "Archetype", &Archetype::ALL.map(|one| (one.key(), one.name()))),
            number("halves", "Prestige, in halves", 2, 2 * MOST_PRESTIGE as usize + 1),
            number("party", "Party", 1, MAX_SEATS).optional(),
            Field::text("player", "Player", TITLE_LIMIT).optional(),
            Field::pick("gone", "Gone", &exits).optional(),
            number("successor", "Successor", 1, MOST_CHARACTERS).optional(),
        ];
        let party = vec![forms::name("Name"), forms::stat("objective", "Objective")];
        let line = |limit| vec![Field::text("text", "Text", limit)];
        vec![
            list("characters", "Characters", character, 1, MOST_CHARACTERS),
            list("parties", "Parties", party, 0, MAX_SEATS).optional(),
            list("unread", "Columns not read", line(TITLE_LIMIT), 0, MOST_COLUMNS).optional(),
            list("left_out", "Characters left out", line(NAME_LIMIT), 0, MOST_CHARACTERS).optional(),
        ]
    }

    /// A sheet is read into a roster that passes. This is for one that is sent field by field.
    pub(super) fn check(&self) -> Allowed {
        let has_a_seat =
            |id: CharacterId| self.characters.get(place(id.0)).is_some_and(|one| one.successor.is_none());
        let fault = |one: &ImportedCharacter| match (one.party, one.gone, one.successor) {
            (Some(party), ..) if place(party.0) >= self.parties.len() => {
                Some("is in a party that is not listed")
            }
            (Some(_), Some(_), _) => Some("is gone, and so cannot be in a party"),
            (_, None, Some(_)) => Some("is not gone, and so cannot have a successor"),
            (.., Some(id)) if !has_a_seat(id) => Some("has a successor with no seat of their own"),
            _ => None,
        };
        let refuse = |detail| Err(Refusal::malformed("bad_sheet", detail));
        if let Some((n, fault)) = (1..).zip(&self.characters).find_map(|(n, one)| Some((n, fault(one)?))) {
            return refuse(format!("Character {n} {fault}."));
        }
        let is_empty = |&id: &PartyId| self.characters.iter().all(|one| one.party != Some(id));
        match (1..=self.parties.len() as u32).map(PartyId).find(is_empty) {
            Some(id) => refuse(format!("Party {id} has no members.")),
            None => Ok(()),
        }
    }

    /// One for each player.
    fn seated(&self) -> impl Iterator<Item = (CharacterId, &ImportedCharacter)> {
        (1..).map(CharacterId).zip(&self.characters).filter(|(_, one)| one.successor.is_none())
    }

    pub(super) fn parts(&self) -> Vec<Part> {
        self.seated().map(|(_, one)| Part { name: Word::Name(one.name), guest: one.player }).collect()
    }

    pub(super) fn describe(&self, origin: &mut Origin) {
        let texts = |items: &[Item]| items.iter().map(|item| item.text).collect();
        origin.characters = self.characters.len();
        (origin.unread, origin.left_out) = (texts(&self.unread), texts(&self.left_out));
    }

    /// `seats` are those of its [parts](Self::parts).
    pub(super) fn enter(&self, game: &mut Parliament, seats: &[Seat]) {
        let parties = (1..).map(PartyId).zip(&self.parties);
        game.parties.extend(parties.map(|(id, &ImportedParty { name, objective })| Party {
            id,
            name,
            objective,
            logo: None,
        }));
        let seated = Vec::from_iter(self.seated().map(|(id, _)| id).zip(seats));
        for (id, one) in (1..).map(CharacterId).zip(&self.characters) {
            let Some(&(_, &seat)) = seated.iter().find(|(of, _)| *of == one.successor.unwrap_or(id)) else {
                return;
            };
            let prestige = Prestige::halves(one.halves);
            game.characters.push(Character {
                id,
                seat,
                name: one.name,
                archetype: one.archetype,
                biography: None,
                portrait: None,
                prestige,
                membership: one.party.map(|party| Membership { party, since: 0 }),
                acts_from: 0,
                standing: one.gone.map_or(Standing::Sitting, |how| Standing::Gone { how, week: 0 }),
            });
            game.write_ledger(id, prestige, Why::CarriedOver);
            if one.gone.is_none() {
                game.attendance.note_arrival(seat);
            }
        }
    }
}
