//! A night, explained one step at a time.

use camarilla_engine::{Seat, Seats, Sentence, say};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Command;
use crate::{Pieces, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Step {
    /// Their actions hang on each other, so all are cancelled.
    Circle { players: Seats },
    /// An action that stood. `sent` means that the King chose the target.
    Act { by: Seat, sent: bool, target: Seat, effect: Effect },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Effect {
    Protects,
    Cancels,
    Commands(Command),
    Kills,
    Sees(Seats),
    Finds(Role),
    /// A Rook or a King picked an enemy.
    WrongSide,
    StoppedByRook,
    /// A King picked a subject whose action was cancelled.
    AlreadyCancelled,
    /// A Queen picked a King.
    RoyalGuard,
}

impl Effect {
    pub fn worked(self) -> bool {
        !matches!(self, Self::WrongSide | Self::StoppedByRook | Self::AlreadyCancelled | Self::RoyalGuard)
    }
}

impl Step {
    /// The number of the rule that decides this step.
    pub fn rule(self, pieces: &Pieces) -> &'static str {
        match self {
            Self::Circle { players } if players.iter().all(|player| pieces[&player].role == Role::King) => {
                "C19"
            }
            Self::Circle { .. } => "C18",
            Self::Act { effect: Effect::StoppedByRook | Effect::AlreadyCancelled, .. } => "C17",
            Self::Act { by, .. } => match pieces[&by].role {
                Role::Rook => "C11",
                Role::Pawn => "C12",
                Role::King => "C13",
                Role::Queen => "C14",
                Role::Knight => "C15",
                Role::Bishop => "C16",
            },
        }
    }

    pub fn explain(self, pieces: &Pieces) -> Sentence {
        let who = |seat: Seat| say![seat, format!(" ({})", pieces[&seat])];
        let (by, sent, target, effect) = match self {
            Self::Circle { players } => {
                let all = if players.len() == 2 { "both" } else { "all" };
                let circle = format!(" hang on each other in a circle, so {all} are cancelled.");
                return say!["The actions of ", Sentence::list(players.iter().map(who)), circle];
            }
            Self::Act { by, sent, target, effect } => (by, sent, who(target), effect),
        };
        let verb = pieces[&by].role.verb().to_lowercase();
        let tries = |but| say![format!("tries to {verb} "), target.clone(), but];
        let deed = match effect {
            Effect::Protects => say!["protects ", target, "."],
            Effect::Cancels => say!["blocks ", target, ", who does nothing tonight."],
            Effect::Commands(Command { sent_to: Some(to) }) => say!["sends ", target, " to ", who(to), "."],
            Effect::Commands(Command { sent_to: None }) => say!["stands ", target, " down."],
            Effect::Kills => say!["kills ", target, "."],
            Effect::Sees(visitors) if visitors.is_empty() => {
                say!["watches ", target, ", and sees nobody else come."]
            }
            Effect::Sees(visitors) => say!["watches ", target, ", and sees ", visitors, " come."],
            Effect::Finds(role) => say!["examines ", target, ", and finds a ", role.name(), "."],
            Effect::WrongSide => tries(", but that works only on one's own side."),
            Effect::StoppedByRook => tries(", who is protected by a Rook."),
            Effect::AlreadyCancelled => tries(", who is already cancelled."),
            Effect::RoyalGuard => tries(", but no King dies at night."),
        };
        say![who(by), if sent { ", sent by the King, " } else { " " }, deed]
    }
}
