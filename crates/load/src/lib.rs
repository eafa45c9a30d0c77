//! The load generator. Nothing here is compiled into the product.
//!
//! It starts a server of its own on loopback, and takes no server's address, so it cannot be aimed at another.
//! Each player is a browser: a cookie, the page's own socket, and the requests that the page's script
//! sends. Every run is bounded in time. It reads `/proc`, and so needs Linux.

mod answers;
mod browser;
mod crowd;
mod lone;
mod long;
mod server;
mod table;
mod votes;

use std::time::Duration;

pub use answers::answer;
pub use crowd::{Crowd, CrowdFigures};
pub use lone::{Archive, Lone, Lookup, Scene, StepCost, royale_pages};
pub use long::{Long, LongFigures};
pub use server::Target;
pub use votes::{VoteFigures, Votes};

pub type Outcome<T> = Result<T, Box<dyn std::error::Error + Send + Sync>>;

const LONGEST_RUN: Duration = Duration::from_secs(600);

/// One thread, which leaves the server the other cores.
fn bounded<T>(run: impl Future<Output = Outcome<T>>) -> Outcome<T> {
    rlimit::increase_nofile_limit(u64::MAX)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        tokio::time::timeout(LONGEST_RUN, run).await.map_err(|_| "the run took too long")?
    })
}

/// The value below which this share of them lie.
fn percentile<T: Copy + Default + Ord>(times: &mut [T], share: f64) -> T {
    times.sort_unstable();
    let rank = (times.len() as f64 * share).ceil() as usize;
    times.get(rank.saturating_sub(1)).copied().unwrap_or_default()
}
