//! The playtest lab. It plays games with bots, through the same `Table` as a live game.
//!
//! A [`Plan`] says what to play, and [`simulate`] plays it on several threads. Each game depends
//! only on the seed and its own number, and the tally is kept in integers, so the [`Results`] are
//! the same on any number of threads. A [`Study`] sets several results side by side.

mod html;
mod plan;
mod play;
mod results;
mod run;
mod statistics;
mod tally;
mod text;

pub use plan::{Bots, Plan};
pub use results::{Results, Run, Study};
pub use run::{Watch, check, record, simulate};
pub use statistics::{Confidence, Estimate};
