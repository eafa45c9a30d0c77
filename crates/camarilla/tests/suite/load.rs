//! The load generator's runs, at a size that only shows that they work.
#![cfg(target_os = "linux")]

use camarilla_load::{Archive, Crowd, Lone, Long, Scene, Target, Votes, royale_pages};

fn target() -> Target {
    Target { binary: env!("CARGO_BIN_EXE_camarilla").into(), disk: std::env::temp_dir(), postgres: None }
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

#[test]
fn a_page_is_sent_little_for_each_game_s_common_steps_and_nothing_for_another_s_read_mark() {
    let parliament = Scene::Parliament { players: 30, weeks: 1, spectators: 2 };
    for scene in [
        parliament,
        Scene::ChessMafia,
        Scene::ComradeStalin,
        Scene::Kingmaker { entries: 200 },
        Scene::Royale,
    ] {
        for cost in (Lone { scene, times: 1 }).run(&target()).unwrap() {
            let allowed = match cost.step {
                "read mark" => 0..=0,
                "message" => 1..=2 << 10,
                "order" => 0..=4 << 10,
                _ => 1..=4 << 10,
            };
            assert!(allowed.contains(&cost.bytes), "{cost:?}");
        }
    }
    assert_eq!(royale_pages(&target(), &[1, 2]).unwrap().len(), 2);
}

#[test]
fn every_kind_of_lookup_is_answered_in_sixty_rooms() {
    let lookups = Archive { size: 300, times: 1 }.run(&target()).unwrap();
    assert!(lookups.len() == 10 && lookups.iter().all(|one| !one.median[1].is_zero()), "{lookups:?}");
}
