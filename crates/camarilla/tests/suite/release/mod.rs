//! What a released version stored and promised still holds. `tests/release` has the recordings.

mod answers;
mod chat;
mod compare;
mod fixture;
mod onward;
mod people;
mod surface;
