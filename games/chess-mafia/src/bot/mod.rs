//! Bots. Each works from its own view alone.

mod chance;
mod hunch;
mod purpose;

pub(crate) use self::chance::random;
pub(crate) use self::purpose::purposeful;
