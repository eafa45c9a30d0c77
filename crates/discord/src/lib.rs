//! The Discord front end. It names no game.
//!
//! [`start`] connects to the gateway. Each table in a guild then has an `outpost`, whose tasks bring
//! the guild into line with the table: channels from its rooms, standing messages from its
//! placards, and everything that is said through the stored outbox. `talk` answers commands,
//! buttons and modals, with forms that it makes from prompts.
//!
//! A Discord account is a credential like any other, so all that is sent to a person comes from
//! their own `Visit`, and all that is public from a spectator's. No table ever waits for Discord.

mod bot;
mod chat;
mod config;
mod gateway;
mod guild;
mod outpost;
mod permissions;
mod picture;
mod rest;
mod talk;
mod text;
mod wire;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use bot::start;
pub use config::{BadConfig, Config};
pub use picture::png;

/// Nothing here is left half changed by a panic, so a poisoned lock is as good as any.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
