//! The rules of sitting at a table, and the [`Game`] trait that each game implements.
//!
//! A [`Table`] wraps a game with what all games share: the lobby, pauses, moved deadlines,
//! readiness and the host's controls. It is a pure state machine. [`Table::decide`] turns an
//! [`Action`] into a [`Decision`] or a [`Refusal`], and [`Table::apply`] makes a decision true.
//! Stored decisions are [`Entry`] values, and a finished game's entries are its [`Transcript`].
//!
//! Code that must not name a game works through [`AnyGame`] and [`AnyTable`].
//!
//! Nothing here does I/O, reads a clock or holds a user's text.

mod cast;
mod dice;
mod erased;
mod findings;
pub mod form;
mod forum;
mod game;
mod log;
mod notice;
mod prompt;
mod refusal;
mod room;
mod ruling;
mod seat;
mod table;
mod text;
mod time;
mod transcript;

pub use cast::{Cast, Claim, Persona, Postbox};
pub use dice::{Dice, Draw, Entropy, Seed, digest};
pub use erased::{AnyGame, AnyTable, AnyView, Step, erase};
pub use findings::{Finding, Findings};
pub use forum::{Approval, Figure, Placard, Place, Wing};
pub use game::{Drawing, Game, Impact, Info, Outcome, Phase, Turn};
pub use log::{BadLog, Entry};
pub use notice::{Notice, Tone};
pub use prompt::{Choice, Choices, Field, Input, Prompt};
pub use refusal::{Fault, Refusal, ensure};
pub use room::{Backlog, Exposure, Room, RoomId, TABLE_ROOM, Talk};
pub use ruling::Ruling;
pub use seat::{Actor, Audience, Caller, MAX_SEATS, Seat, Seats, Viewer};
pub use table::{
    Action, Chore, Control, Deadline, Decision, Event, Gesture, HostStanding, Keeper, Measure, Member,
    Motion, NAME_LIMIT, Occupant, OpenRoom, Pause, PauseCause, Setup, Status, Successor, Table, TableView,
    Wit, bot_name,
};
pub use text::{Id, Names, Picture, Prose, Sentence, Text, Word};
pub use time::{Moment, Pace, Reminder, Span, Timer, TimerKind};
pub use transcript::{Flaw, Player, Transcript, Verified};

/// The generator that bots draw from. It is never the table's dice.
pub type BotRng = fastrand::Rng;
