//! The load generator's runs, at a size that only shows that they work.
#![cfg(target_os = "linux")]

use camarilla_load::{Crowd, Long, Target, Votes};

fn target() -> Target {
    Target { binary: env!("CARGO_BIN_EXE_camarilla").into(), disk: std::env::temp_dir() }
}

#[test]
fn every_page_gets_every_vote() {
    let run = Votes { tables: 3, warm_up: 1, rounds: 4 }.run(&target()).unwrap();
    assert!(run.votes == 120 && run.frames > 1200, "{run:?}");
    let run = Crowd { tables: 5, actions_a_second: 20, seconds: 1 }.run(&target()).unwrap();
    assert_eq!(run.updates, 200);
}

#[test]
fn a_long_table_opens_after_a_kill() {
    let [small, large] = Long { size: 200, actions: 8 }.run(&target()).unwrap();
    assert!(!small.opening.is_zero() && !large.vote.is_zero());
}
