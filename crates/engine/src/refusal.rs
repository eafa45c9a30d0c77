//! Why an action was not taken.

use std::borrow::Cow;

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
}

impl Refusal {
    pub fn new(fault: Fault, code: &'static str, detail: impl Into<Cow<'static, str>>) -> Self {
        Self { fault, code, detail: detail.into() }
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

    pub fn prompt_closed() -> Self {
        Self::illegal("prompt_closed", "That choice has closed. Look at the table as it is now.")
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
