//! Why an action was not taken.

use std::borrow::Cow;

use crate::{Names, Seat, Sentence, Text};

/// The broad kind of a refusal, from which a front end picks its own status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fault {
    /// The request could not be right at any time.
    Malformed,
    /// The caller has shown no right to act at this table.
    Anonymous,
    /// Somebody else could do it, but not this caller.
    Forbidden,
    /// No such thing, or none that the caller may know of.
    Missing,
    /// The rules do not allow it now.
    Illegal,
    TooLarge,
}

/// A refusal changes nothing. Its code is stable; its detail is a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{detail}")]
pub struct Refusal {
    pub fault: Fault,
    pub code: &'static str,
    pub detail: Cow<'static, str>,
    pub particulars: Option<Box<Particulars>>,
}

/// What a refusal's detail cannot say by itself.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Particulars {
    /// The detail speaks of a request. This says the same to someone who filled in a form.
    Advice { field: Option<&'static str>, advice: String },
    /// The detail quotes names or text, which the engine knows only by id.
    Words(Sentence),
}

pub(crate) struct Unnamed;

impl Names for Unnamed {
    fn seat(&self, seat: Seat) -> Cow<'_, str> {
        format!("Seat {seat}").into()
    }

    fn text(&self, _: Text) -> &str {
        "…"
    }
}

impl Refusal {
    pub fn new(fault: Fault, code: &'static str, detail: impl Into<Cow<'static, str>>) -> Self {
        Self { fault, code, detail: detail.into(), particulars: None }
    }

    /// One that names people or quotes them. Whoever holds the words has it [`spelled`](Self::spelled).
    pub fn quoting(code: &'static str, words: Sentence) -> Self {
        let refusal = Self::illegal(code, words.spell(&Unnamed));
        Self { particulars: Some(Box::new(Particulars::Words(words))), ..refusal }
    }

    #[must_use]
    pub fn spelled(self, names: &dyn Names) -> Self {
        match self.particulars.as_deref() {
            Some(Particulars::Words(words)) => Self::new(self.fault, self.code, words.spell(names)),
            _ => self,
        }
    }

    #[must_use]
    pub fn advising(self, field: Option<&'static str>, advice: String) -> Self {
        Self { particulars: Some(Box::new(Particulars::Advice { field, advice })), ..self }
    }

    /// In a form's labels and units, where those differ from the detail's.
    pub fn for_people(&self) -> &str {
        match self.particulars.as_deref() {
            Some(Particulars::Advice { advice, .. }) => advice,
            _ => &self.detail,
        }
    }

    pub fn illegal(code: &'static str, detail: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Fault::Illegal, code, detail)
    }

    pub fn malformed(code: &'static str, detail: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Fault::Malformed, code, detail)
    }

    pub fn forbidden(code: &'static str, detail: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Fault::Forbidden, code, detail)
    }

    pub fn no_seat() -> Self {
        let detail = "You are watching this table, and spectators cannot act. Join it, or send your token.";
        Self::new(Fault::Anonymous, "no_seat", detail)
    }

    pub fn already_seated() -> Self {
        Self::illegal("already_seated", "You have already taken a seat at this table.")
    }

    pub fn prompt_closed() -> Self {
        Self::illegal("prompt_closed", "Too late: that choice has closed.")
    }

    pub fn not_started() -> Self {
        Self::illegal("not_started", "The game has not started. The host starts it from the lobby.")
    }

    /// The one answer for a room that does not exist and for a room that is not the caller's.
    pub fn no_such_room() -> Self {
        Self::new(
            Fault::Missing,
            "no_such_room",
            "There is no such room. Your view lists the rooms open to you.",
        )
    }
}

/// Refuses with a rule, unless it is kept.
pub fn ensure(kept: bool, code: &'static str, rule: &'static str) -> Result<(), Refusal> {
    if kept { Ok(()) } else { Err(Refusal::illegal(code, rule)) }
}

/// Refuses one more of something when there are `most` already. The limit has `{}` for that number.
pub fn has_room(count: usize, most: usize, code: &'static str, limit: &str) -> Result<(), Refusal> {
    if count < most { Ok(()) } else { Err(Refusal::illegal(code, limit.replace("{}", &most.to_string()))) }
}
