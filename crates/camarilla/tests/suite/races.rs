//! Things that happen at once, or twice.

use std::sync::Barrier;

use camarilla_engine::Span;
use serde_json::json;

use crate::support::{Answer, Rig, Server, Table};

fn at_once(count: usize, request: impl Fn(usize) -> Answer + Sync) -> Vec<Answer> {
    let (gate, request) = (&Barrier::new(count), &request);
    std::thread::scope(|scope| {
        let start = |n| {
            scope.spawn(move || {
                gate.wait();
                request(n)
            })
        };
        (0..count).map(start).collect::<Vec<_>>().into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

#[test]
fn thirty_votes_at_once_all_count_and_each_gets_its_answer() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::on(&folder.path().join("test.db"));
    let table = Table::by_day(&server.client, 32);
    let answers = at_once(31, |n| table.players[n].vote(if n == 0 { 1 } else { 32 }));
    answers[0].refused(409, "target_self");
    assert!(answers[1..].iter().all(|answer| answer.status == 200));
    let voters: Vec<_> = (2..=31).collect();
    assert_eq!(table.spectator.view()["game"]["day"]["tally"], json!([{"target": 32, "voters": voters}]));
}

#[test]
fn two_people_racing_for_one_name_do_not_both_get_it() {
    let rig = Rig::new();
    let table = Table::lobby(&rig.client, 0, json!({}));
    let answers = at_once(8, |n| table.spectator.join(["Bill", "BiII"][n % 2]));
    assert_eq!(answers.iter().filter(|answer| answer.status == 200).count(), 1);
}

#[test]
fn a_deadline_a_last_ready_and_an_advance_end_a_phase_once() {
    let rig = Rig::new();
    for round in 0..6 * camarilla_harness::soak_factor() {
        let table = Table::started(&rig.client, 4, json!({"pace": "live"}));
        table.players[1..].iter().for_each(|player| _ = player.does("ready").ok());
        let answers = at_once(4, |n| match (n + round as usize) % 4 {
            0 => table.players[0].act(json!({"type": "ready", "phase": "night-1"})),
            1 | 2 => table.host.act(json!({"type": "advance", "phase": "night-1"})),
            _ => {
                rig.wait(Span::seconds(90));
                table.spectator.get("nothing")
            }
        });
        assert!(answers.iter().filter(|answer| answer.status == 200).count() <= 1);
        assert_eq!(table.phase(), "day-1");
        assert_eq!(table.spectator.told().matches("Nobody died in the night.").count(), 1);
    }
}

#[test]
fn a_retry_applies_once_even_at_once_or_after_a_restart() {
    let mut rig = Rig::new();
    let table = Table::started(&rig.client, 4, json!({"night_talk": "on"}));
    let extend = || table.host.keyed("extend").act(json!({"type": "extend_deadline", "minutes": 60}));
    let post = || table.players[0].keyed("hello").say("table", "Hello");
    assert!(
        at_once(6, |_| extend()).iter().chain(&at_once(6, |_| post())).all(|answer| answer.status == 200)
    );
    rig.restart_after(Span::ZERO);
    extend().ok();
    assert_eq!(post().ok(), json!({"id": 1}));
    assert_eq!(table.spectator.view()["deadlines"][0]["due"], "2027-01-16T09:00:00.000Z");

    table.players[0].keyed("hello").say("table", "Other words").refused(400, "idempotency_key_reused");
    table.players[1].keyed("hello").say("table", "Hello").ok();
    assert_eq!(table.spectator.hears("table"), ["Hello", "Hello"]);
}

#[test]
fn a_double_click_that_names_its_prompt_applies_once() {
    let rig = Rig::new();
    let table = Table::started(&rig.client, 4, json!({}));
    let click = json!({"type": "extend_deadline", "minutes": 60, "prompt": table.host.prompt("extend_deadline").unwrap()["id"]});
    table.host.act(click.clone()).ok();
    table.host.act(click).refused(409, "prompt_closed");
}

#[test]
fn a_retried_creation_or_join_gets_the_same_table_seat_and_token() {
    let rig = Rig::new();
    let made = at_once(4, |_| rig.client.keyed("one").post("/api/v1/tables", json!({"game": "chess-mafia"})));
    assert!(made.iter().all(|answer| answer.ok() == made[0].ok()));
    assert_ne!(
        rig.client.keyed("two").post("/api/v1/tables", json!({"game": "chess-mafia"})).ok(),
        made[0].ok()
    );

    let table = Table::lobby(&rig.client, 0, json!({}));
    let joined = at_once(4, |_| table.spectator.keyed("join").join("Ann"));
    assert!(joined.iter().all(|answer| answer.ok() == joined[0].ok()));
    assert_eq!(table.spectator.holding(&joined[3].ok()).view()["you"]["seat"], 1);
    // Another stranger who happens on the same key must not be handed Ann's token.
    assert_eq!(table.spectator.keyed("join").join("Bob").ok()["seat"], 2);
}

#[test]
fn a_retry_is_known_among_more_keys_than_a_table_keeps_in_memory() {
    let mut rig = Rig::new();
    let ann = Table::lobby(&rig.client, 1, json!({})).players.remove(0);
    let say = |n: usize| ann.keyed(&n.to_string()).say("table", "again").ok();
    std::thread::scope(|scope| {
        for first in 0..10 {
            scope.spawn(move || (first..2100).step_by(10).for_each(|n| _ = say(n)));
        }
    });
    (2090..2100).for_each(|n| _ = say(n));
    rig.restart_after(Span::ZERO);
    (0..200).for_each(|n| _ = say(n));
    assert_eq!(ann.hears("table").len(), 2100);
}
