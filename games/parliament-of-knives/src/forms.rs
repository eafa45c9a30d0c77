//! The fields that this game's prompts are made of.

use camarilla_engine::{ActionKind, Choice, Choices, Field, Input, NAME_LIMIT, Prompt, Sentence, Word};

use crate::{Character, Parliament, Party, Stat};

pub(crate) const TITLE_LIMIT: usize = 120;
pub(crate) const LINE_LIMIT: usize = 500;
pub(crate) const PAGE_LIMIT: usize = 4000;

pub(crate) fn choice(id: impl ToString, label: impl Into<Sentence>) -> Choice {
    Choice::new(id.to_string(), label)
}

/// `None` if there is nothing to pick.
pub(crate) fn pick(
    name: &'static str,
    label: &'static str,
    choices: impl IntoIterator<Item = Choice>,
) -> Option<Field> {
    let choices: Vec<_> = choices.into_iter().collect();
    (!choices.is_empty()).then(|| Field::new(name, label, Input::PickOne(Choices::Listed(choices))))
}

/// A prompt about one particular thing, which its first field names. It closes with that thing's scene.
pub(crate) fn about(
    scene: &str,
    field: &'static str,
    thing: Choice,
    action: impl ActionKind,
    label: &'static str,
) -> Prompt {
    let field = Field::new(field, "About", Input::PickOne(Choices::Listed(vec![thing])));
    Prompt::new(action, label).in_scene(scene.to_owned()).with(field)
}

/// A prompt, if its first field has anything to pick.
pub(crate) fn asking(action: impl ActionKind, label: &'static str, field: Option<Field>) -> Option<Prompt> {
    field.map(|field| Prompt::new(action, label).with(field))
}

pub(crate) fn name(label: &'static str) -> Field {
    Field::text("name", label, NAME_LIMIT)
}

pub(crate) fn picture(name: &'static str, label: &'static str) -> Field {
    Field::new(name, label, Input::Picture).optional().help("Optional.")
}

pub(crate) fn stat(name: &'static str, label: &'static str) -> Field {
    Field::pick(name, label, &Stat::ALL.map(|stat| (stat.key(), stat.name())))
}

pub(crate) fn reason() -> Field {
    Field::text("reason", "Reason, for the admin log", LINE_LIMIT)
}

impl Character {
    pub(crate) fn choice(&self) -> Choice {
        choice(self.id, Word::Name(self.name))
    }
}

impl Parliament {
    pub(crate) fn pick_character(
        &self,
        name: &'static str,
        label: &'static str,
        wanted: impl Fn(&Character) -> bool,
    ) -> Option<Field> {
        pick(name, label, self.characters.iter().filter(|character| wanted(character)).map(Character::choice))
    }

    pub(crate) fn pick_party(&self, wanted: impl Fn(&Party) -> bool) -> Option<Field> {
        let parties = self.standing_parties().filter(|party| wanted(party));
        pick("party", "Party", parties.map(|party| choice(party.id, Word::Name(party.name))))
    }
}
