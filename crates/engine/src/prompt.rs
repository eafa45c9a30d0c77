//! What a viewer can do now, as forms. Every front end works from these.

use std::borrow::Cow;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use serde_json::Value;

use crate::form::{Answers, plain};
use crate::{Format, Phase, Seats, Sentence, Span, digest};

/// Which action it is, without its fields. `strum` derives one from each enum of actions, so code that
/// offers or looks for an action stops compiling when that is renamed.
pub trait ActionKind: Copy + Into<&'static str> {
    /// Its `type` in requests.
    fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Prompt {
    /// The `type` of the action that answers it.
    pub action: &'static str,
    pub label: &'static str,
    /// Names the scene that the prompt belongs to, when that is not simply the phase.
    /// A scene's name is never used again, so a late answer cannot land in the next one.
    pub scene: Option<String>,
    /// Tells it from other prompts with its label, where no field with a single choice does.
    pub subject: Option<Sentence>,
    pub fields: Vec<Field>,
    pub terms: Option<Terms>,
}

/// What an answer agrees to, where that can change while its prompt stays open.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Terms(pub Sentence);

impl Terms {
    /// An answer that names it is refused once the terms are others.
    pub fn version(&self) -> String {
        hex::encode(&digest(&[&serde_json::to_vec(&self.0).expect("a sentence is JSON")])[..6])
    }
}

impl Prompt {
    pub fn new(action: impl ActionKind, label: &'static str) -> Self {
        Self { action: action.into(), label, scene: None, subject: None, fields: Vec::new(), terms: None }
    }

    pub fn is(&self, action: impl ActionKind) -> bool {
        self.action == action.into()
    }

    /// Which action it asks for, if that is one of these kinds.
    pub fn kind<K: ActionKind + FromStr>(&self) -> Option<K> {
        self.action.parse().ok()
    }

    #[must_use]
    pub fn about(self, subject: impl Into<Sentence>) -> Self {
        Self { subject: Some(subject.into()), ..self }
    }

    #[must_use]
    pub fn on_terms(self, terms: Sentence) -> Self {
        Self { terms: Some(Terms(terms)), ..self }
    }

    /// What these answers agree to: the terms of a choice among them, or else the prompt's own.
    pub fn terms_of(&self, answers: &Answers) -> Option<&Terms> {
        let of_choice = self.fields.iter().find_map(|field| {
            let Input::PickOne(Choices::Listed(choices)) = &field.input else { return None };
            let chosen = plain(answers.get(field.name)?);
            choices.iter().find(|choice| choice.value == chosen)?.terms.as_ref()
        });
        of_choice.or(self.terms.as_ref())
    }

    #[must_use]
    pub fn in_scene(self, scene: String) -> Self {
        Self { scene: Some(scene), ..self }
    }

    #[must_use]
    pub fn with(mut self, field: Field) -> Self {
        // Every open page keeps its prompts, and most have one field.
        self.fields.reserve_exact(1);
        self.fields.push(field);
        self
    }

    pub fn id(&self, phase: Phase) -> String {
        match &self.scene {
            Some(scene) => format!("{scene}/{}", self.action),
            None => format!("{phase}/{}", self.action),
        }
    }

    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name == name)
    }
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Field {
    pub name: &'static str,
    pub label: &'static str,
    pub help: Option<&'static str>,
    pub input: Input,
    pub required: bool,
    /// What leaving it out means, where that is one of its values.
    pub default: Option<Value>,
    /// Other fields, whose answers this one must not repeat.
    pub differs_from: &'static [&'static str],
    /// For a number that counts time, how long one of it is.
    pub unit: Option<Span>,
    /// For a picture, whether it is kept at the size of a map.
    pub large: bool,
    /// For an option, whether every host should think about it. The rest are folded away.
    pub prominent: bool,
    /// For an option that matters only while another has certain values: that other's name, and the values.
    pub when: Option<(&'static str, &'static [&'static str])>,
    /// For an option, the heading that it shares with others on its subject.
    pub heading: Option<&'static str>,
    pub format: Option<Format>,
}

impl Field {
    pub fn new(name: &'static str, label: &'static str, input: Input) -> Self {
        Self {
            name,
            label,
            help: None,
            input,
            required: true,
            default: None,
            differs_from: &[],
            unit: None,
            large: false,
            prominent: false,
            when: None,
            heading: None,
            format: None,
        }
    }

    pub fn seat(name: &'static str, label: &'static str, seats: Seats) -> Self {
        Self::new(name, label, Input::PickOne(Choices::Seats(seats)))
    }

    pub fn text(name: &'static str, label: &'static str, max_length: usize) -> Self {
        Self::new(name, label, Input::Text { max_length })
    }

    /// Picks one of some `(value, label)` pairs.
    pub fn pick(name: &'static str, label: &'static str, choices: &[(&'static str, &'static str)]) -> Self {
        let choices = choices.iter().map(|&(value, label)| Choice::new(value, label)).collect();
        Self::new(name, label, Input::PickOne(Choices::Listed(choices)))
    }

    #[must_use]
    pub fn optional(self) -> Self {
        Self { required: false, ..self }
    }

    #[must_use]
    pub fn or(self, default: impl Into<Value>) -> Self {
        Self { default: Some(default.into()), ..self.optional() }
    }

    #[must_use]
    pub fn help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }

    #[must_use]
    pub fn differing_from(self, others: &'static [&'static str]) -> Self {
        Self { differs_from: others, ..self }
    }

    #[must_use]
    pub fn counting(self, unit: Span) -> Self {
        Self { unit: Some(unit), ..self }
    }

    #[must_use]
    pub fn prominent(self) -> Self {
        Self { prominent: true, ..self }
    }

    #[must_use]
    pub fn only_when(self, option: &'static str, values: &'static [&'static str]) -> Self {
        Self { when: Some((option, values)), ..self }
    }

    #[must_use]
    pub fn under(self, heading: &'static str) -> Self {
        Self { heading: Some(heading), ..self }
    }

    #[must_use]
    pub fn in_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// What it takes, in the units of its form: "from 10 seconds to 30 days".
    pub fn limits(&self) -> String {
        let range = |min: &dyn fmt::Display, max: &dyn fmt::Display| match (min.to_string(), max.to_string())
        {
            (min, max) if min == max => min,
            (min, max) => format!("from {min} to {max}"),
        };
        match (&self.input, self.unit) {
            (&Input::Number { min, max }, Some(Span(unit))) => {
                range(&Span(unit.saturating_mul(min)), &Span(unit.saturating_mul(max)))
            }
            (Input::Number { min, max }, None) => range(min, max),
            (Input::PickSeveral { min, max, .. } | Input::Group { min, max, .. }, _) if *min == 0 => {
                format!("at most {max}")
            }
            (Input::PickSeveral { min, max, .. } | Input::Group { min, max, .. }, _) => range(min, max),
            (Input::Split { points, .. }, _) => format!("at most {}", crate::counted(*points, "point")),
            (Input::Text { max_length }, _) => format!("at most {max_length} characters"),
            (Input::PickOne(_) | Input::Picture | Input::Random, _) => String::new(),
        }
    }

    /// Whether this value is one of its choices.
    pub fn offers(&self, value: &str) -> bool {
        matches!(&self.input, Input::PickOne(Choices::Listed(choices)) if choices.iter().any(|choice| choice.value == value))
    }

    /// The seats that this field picks from, if it picks seats.
    pub fn seats(&self) -> Seats {
        match self.input {
            Input::PickOne(Choices::Seats(seats))
            | Input::PickSeveral { choices: Choices::Seats(seats), .. } => seats,
            _ => Seats::NONE,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Input {
    PickOne(Choices),
    /// Answered with a list of different choices.
    PickSeveral {
        choices: Choices,
        min: usize,
        max: usize,
    },
    /// Answered with an object of whole points per choice, adding up to at most `points`.
    Split {
        choices: Choices,
        points: u32,
    },
    Number {
        min: i64,
        max: i64,
    },
    /// The game receives a [`Text`](crate::Text), never the words.
    Text {
        max_length: usize,
    },
    /// Answered with the id of an upload. The game receives a [`Picture`](crate::Picture).
    Picture,
    /// Answered with a value that the client draws at random.
    Random,
    /// Answered with a list of objects, each with these fields.
    Group {
        fields: Vec<Field>,
        min: usize,
        max: usize,
    },
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Choices {
    Seats(Seats),
    Listed(Vec<Choice>),
    Long(LongList),
}

/// Choices that grow with the game, and so are worked out only for whoever reads them.
#[derive(Clone)]
pub struct LongList {
    edition: usize,
    list: Arc<dyn Fn() -> Vec<Choice> + Send + Sync>,
}

impl LongList {
    /// `edition` must change whenever the choices do.
    pub fn new(edition: usize, list: impl Fn() -> Vec<Choice> + Send + Sync + 'static) -> Self {
        Self { edition, list: Arc::new(list) }
    }
}

impl fmt::Debug for LongList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (self.list)().fmt(f)
    }
}

impl PartialEq for LongList {
    fn eq(&self, other: &Self) -> bool {
        self.edition == other.edition && (self.list)() == (other.list)()
    }
}

impl Hash for LongList {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.edition.hash(hasher);
    }
}

impl Choices {
    /// Each choice's JSON value and label.
    pub fn spelled_out(&self) -> Vec<(Value, Sentence)> {
        match self {
            Self::Seats(seats) => seats.iter().map(|seat| (seat.number().into(), seat.into())).collect(),
            Self::Listed(choices) => {
                choices.iter().map(|c| (c.value.as_ref().into(), c.label.clone())).collect()
            }
            Self::Long(long) => Self::Listed((long.list)()).spelled_out(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Choice {
    pub value: Cow<'static, str>,
    pub label: Sentence,
    pub terms: Option<Terms>,
}

impl Choice {
    pub fn new(value: impl Into<Cow<'static, str>>, label: impl Into<Sentence>) -> Self {
        Self { value: value.into(), label: label.into(), terms: None }
    }

    #[must_use]
    pub fn on_terms(self, terms: Sentence) -> Self {
        Self { terms: Some(Terms(terms)), ..self }
    }
}
