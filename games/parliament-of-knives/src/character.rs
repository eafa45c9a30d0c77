//! Characters and their archetypes (P5 to P9).

use camarilla_engine::{
    ActionKind, Context, Notice, Picture, Prompt, Refusal, Seat, Text, Tone, Viewer, say,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{EnumDiscriminants, EnumString, IntoStaticStr};

use crate::biography::{Biography, Secrets};
use crate::forms;
use crate::party::Membership;
use crate::petition::Plea;
use crate::prestige::Why;
use crate::state::{Allowed, Decided, ensure, one};
use crate::{CharacterId, Parliament, PartyId, Prestige};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Archetype {
    Noble,
    Rascal,
    Soldier,
    Dreamer,
}

impl Archetype {
    pub const ALL: [Self; 4] = [Self::Noble, Self::Rascal, Self::Soldier, Self::Dreamer];

    pub fn name(self) -> &'static str {
        ["Noble", "Rascal", "Soldier", "Dreamer"][self as usize]
    }

    /// Its name in requests.
    pub fn key(self) -> &'static str {
        ["noble", "rascal", "soldier", "dreamer"][self as usize]
    }

    pub fn starting_prestige(self) -> Prestige {
        Prestige::whole(if self == Self::Noble { 3 } else { 2 })
    }

    /// P9, P20.
    pub fn reward_for_voting(self) -> Prestige {
        if self == Self::Dreamer { Prestige::HALF } else { Prestige::whole(1) }
    }

    pub fn ability(self) -> &'static str {
        match self {
            Self::Noble => "Born to a great house, and starts a point ahead of everyone else.",
            Self::Rascal => "Once a week, learns in private how one character voted the week before.",
            Self::Soldier => "A conspiracy against them costs 2 more.",
            Self::Dreamer => {
                "Is never killed or challenged without consent, but gains only half Prestige from voting."
            }
        }
    }

    pub fn questions(self) -> [&'static str; 3] {
        match self {
            Self::Noble => [
                "What made your house's name?",
                "Where do you stand in the family?",
                "What does your house hide from the world?",
            ],
            Self::Rascal => [
                "Where did you come from?",
                "What was your boldest swindle on the way up?",
                "Which blunder would you undo?",
            ],
            Self::Soldier => [
                "What code do you live by?",
                "What was your finest hour under arms?",
                "How did you end up in politics?",
            ],
            Self::Dreamer => [
                "What made you famous?",
                "What landed you in the worst trouble?",
                "What could you talk about all night?",
            ],
        }
    }
}

/// What a player writes about a character.
#[derive(Clone, Copy, Debug, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Sheet {
    pub name: Text,
    pub archetype: Archetype,
    #[serde(flatten)]
    pub answers: Biography,
    pub portrait: Option<Picture>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Character {
    pub id: CharacterId,
    pub seat: Seat,
    pub name: Text,
    pub archetype: Archetype,
    /// `None` once a moderator has struck it, and until an imported character's player writes one.
    pub biography: Option<Biography>,
    pub portrait: Option<Picture>,
    pub prestige: Prestige,
    pub membership: Option<Membership>,
    /// The first week in which they can act.
    pub acts_from: u32,
    pub standing: Standing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Standing {
    Sitting,
    /// A conspiracy has struck, and its scene is being played (P27).
    Cornered,
    Gone {
        how: Exit,
        week: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Exit {
    Assassinated,
    Retired,
    Slain,
    Removed,
    /// Before the game came here, by means that its sheet does not give (P41).
    Killed,
}

impl Standing {
    pub fn is_present(self) -> bool {
        !matches!(self, Self::Gone { .. })
    }
}

impl Exit {
    pub fn words(self) -> &'static str {
        match self {
            Self::Assassinated => "assassinated",
            Self::Retired => "forced into retirement",
            Self::Slain => "killed in a duel",
            Self::Removed => "removed by the facilitator",
            Self::Killed => "killed",
        }
    }
}

impl Character {
    pub fn is_present(&self) -> bool {
        self.standing.is_present()
    }

    pub fn party(&self) -> Option<PartyId> {
        self.membership.map(|membership| membership.party)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, EnumDiscriminants)]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum_discriminants(
    name(CharacterKind),
    derive(EnumString, IntoStaticStr),
    strum(serialize_all = "snake_case")
)]
pub enum CharacterAction {
    CreateCharacter(Sheet),
    /// Without a portrait, the old one stays. Without `secret`, the same answers stay secret.
    EditCharacter {
        first: Text,
        second: Text,
        third: Text,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        secret: Option<Secrets>,
        portrait: Option<Picture>,
    },
}

impl ActionKind for CharacterKind {}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CharacterEvent {
    /// A player has been let in, and has yet to make a character.
    Arrived(Seat),
    Created(Character),
    Rewritten {
        character: CharacterId,
        biography: Option<Biography>,
        portrait: Option<Picture>,
    },
    Renamed {
        character: CharacterId,
        name: Text,
    },
    Departed {
        character: CharacterId,
        how: Exit,
    },
    Returned(CharacterId),
}

impl Parliament {
    pub(crate) fn acts(&self, character: &Character) -> bool {
        character.standing == Standing::Sitting && self.week >= character.acts_from
    }

    /// The character that somebody plays, whether or not it can act.
    pub(crate) fn persona(&self, actor: Viewer) -> Result<&Character, Refusal> {
        let missing =
            || Refusal::illegal("no_character", "You have no character in Parliament. Make one first (P5).");
        self.character_at(Self::player(actor)?).ok_or_else(missing)
    }

    /// The character that somebody acts as.
    pub(crate) fn actor(&self, actor: Viewer) -> Result<&Character, Refusal> {
        let me = self.persona(actor)?;
        let rule = "A conspiracy has struck you, so you can take no more actions. Play out the scene (P27).";
        ensure(me.standing == Standing::Sitting, "cornered", rule)?;
        ensure(self.acts(me), "too_new", "A new character can talk at once, but acts from next week (P5).")?;
        Ok(me)
    }

    /// A character whom another's action can name.
    pub(crate) fn colleague(&self, id: CharacterId) -> Result<&Character, Refusal> {
        let other = self.character(id)?;
        let rule =
            "That character is out of play: gone, struck by a conspiracy, or too new to act (P5, P27).";
        ensure(self.acts(other), "out_of_play", rule).map(|()| other)
    }

    pub(crate) fn may_create(&self, actor: Viewer) -> Allowed {
        let rule = "You have a character already, and can make another only once they are gone (P5).";
        ensure(self.character_at(Self::player(actor)?).is_none(), "has_character", rule)
    }

    /// `asked` is the week of the request, so that waiting for approval costs a player no extra week (P5).
    pub(crate) fn debut(&self, seat: Seat, sheet: Sheet, asked: u32) -> CharacterEvent {
        CharacterEvent::Created(Character {
            id: CharacterId(self.characters.len() as u32 + 1),
            seat,
            name: sheet.name,
            archetype: sheet.archetype,
            biography: Some(sheet.answers),
            portrait: sheet.portrait,
            prestige: sheet.archetype.starting_prestige(),
            membership: None,
            acts_from: if asked == 0 { self.week } else { self.week.max(asked + 1) },
            standing: Standing::Sitting,
        })
    }

    pub(crate) fn decide_character(
        &self,
        actor: Viewer,
        action: &CharacterAction,
        cx: &Context<'_>,
    ) -> Decided {
        match *action {
            CharacterAction::CreateCharacter(sheet) => {
                self.may_create(actor)?;
                self.seek(Self::player(actor)?, Plea::Character(sheet), cx)
            }
            CharacterAction::EditCharacter { first, second, third, secret, portrait } => {
                let me = self.persona(actor)?;
                let secret = secret.or(me.biography.map(|old| old.secret)).unwrap_or_default();
                one(CharacterEvent::Rewritten {
                    character: me.id,
                    biography: Some(Biography { first, second, third, secret }),
                    portrait: portrait.or(me.portrait),
                })
            }
        }
    }

    pub(crate) fn offer_character(&self, actor: Viewer, prompts: &mut Vec<Prompt>) {
        let with_questions = |mut prompt: Prompt, archetype: Archetype| {
            prompt.fields.extend(Biography::answer_fields(archetype));
            prompt.with(forms::picture("portrait", "Portrait")).with(Biography::secret_field(archetype))
        };
        if let Ok(me) = self.persona(actor) {
            prompts.push(with_questions(
                Prompt::new(CharacterKind::EditCharacter, "Save the biography"),
                me.archetype,
            ));
        } else if self.may_create(actor).is_ok() {
            prompts.extend(Archetype::ALL.map(|archetype| {
                let label =
                    ["Play a Noble", "Play a Rascal", "Play a Soldier", "Play a Dreamer"][archetype as usize];
                let only = forms::choice(archetype.key(), archetype.name());
                let prompt =
                    forms::about(archetype.key(), "archetype", only, CharacterKind::CreateCharacter, label);
                with_questions(prompt.with(forms::name("Name")), archetype)
            }));
        }
    }

    pub(crate) fn apply_character(&mut self, event: &CharacterEvent) {
        match *event {
            CharacterEvent::Arrived(seat) => self.seats.insert(seat),
            CharacterEvent::Created(character) => {
                self.characters.push(character);
                self.attendance.note_arrival(character.seat);
                self.write_ledger(character.id, character.prestige, Why::TookSeat(character.archetype));
            }
            CharacterEvent::Rewritten { character, biography, portrait } => {
                self.change_character(character, |character| {
                    (character.biography, character.portrait) = (biography, portrait)
                });
            }
            CharacterEvent::Renamed { character, name } => {
                self.reword(self.name_of(character).unwrap_or(name), name);
                self.change_character(character, |character| character.name = name);
            }
            CharacterEvent::Departed { character, how } => {
                let gone = Standing::Gone { how, week: self.week };
                if let Ok(&Character { membership: Some(membership), .. }) = self.character(character) {
                    self.last_memberships.insert(character, membership);
                }
                self.change_character(character, |character| {
                    (character.standing, character.membership) = (gone, None)
                });
            }
            CharacterEvent::Returned(character) => self.reinstate(character),
        }
    }

    /// Puts a character back in play, in their party and with their seniority (P4, P23).
    pub(crate) fn reinstate(&mut self, id: CharacterId) {
        if let Ok(&Character { seat, standing: Standing::Gone { .. }, .. }) = self.character(id) {
            self.undo_departure(id);
            self.attendance.note_arrival(seat);
        }
        let last = self.last_memberships.remove(&id);
        self.change_character(id, |character| {
            (character.standing, character.membership) = (Standing::Sitting, character.membership.or(last))
        });
    }

    pub(crate) fn tell_character(&self, event: &CharacterEvent) -> Vec<Notice> {
        match *event {
            CharacterEvent::Created(Character { id, seat, archetype, .. }) => {
                let words = say![
                    self.name(id),
                    ", a ",
                    archetype.name(),
                    " played by ",
                    seat,
                    ", entered Parliament."
                ];
                vec![Notice::public(Tone::Detail, words)]
            }
            CharacterEvent::Rewritten { character, biography: Some(_), .. } => {
                vec![Notice::public(Tone::Detail, say![self.name(character), " revised their biography."])]
            }
            CharacterEvent::Departed { character, how } => vec![
                Notice::public(Tone::News, say![self.name(character), " has been ", how.words(), "."]),
                Notice::to(
                    self.audience([character]),
                    Tone::News,
                    "Your character is gone. Make a new one whenever you like.",
                ),
            ],
            _ => Vec::new(),
        }
    }
}
