//! Late joiners, secret rooms, secret timers, and scenes that overlap.

use camarilla_engine::{Action, Actor, Caller, Moment, Seat, Span, Status, Viewer};
use camarilla_harness::Bench;
use masquerade::Masquerade;
use serde_json::json;

use crate::{ball, code, last_told, phase, seat};

fn poisoner(bench: &Bench<Masquerade>) -> Seat {
    bench
        .table
        .seats()
        .filter(|seat| bench.told(Viewer::Seat(seat)).contains(&"You are the Poisoner.".into()))
        .first()
        .unwrap()
}

fn deadlines(bench: &Bench<Masquerade>, viewer: Viewer) -> Vec<(String, Moment)> {
    bench.table.view(viewer).deadlines.into_iter().map(|deadline| (deadline.key, deadline.due)).collect()
}

#[test]
fn a_late_joiner_plays_and_is_awaited() {
    let mut bench = ball(3);
    let late = bench.join(Caller::Spectator).unwrap();
    bench.play(late, json!({"type": "call", "guest": 1})).unwrap();
    for early in 1..=3 {
        bench.play(seat(early), json!({"type": "ready"})).unwrap();
    }
    assert_eq!(phase(&bench), "dance-1");
    bench.play(late, json!({"type": "ready"})).unwrap();
    assert_eq!(phase(&bench), "dance-2");
}

#[test]
fn a_secret_room_exists_only_for_its_members() {
    let mut bench = ball(3);
    let poisoner = poisoner(&bench);
    let guest = bench.table.seats().without(poisoner).first().unwrap();
    let rooms = |bench: &Bench<Masquerade>, viewer| bench.table.rooms_of(viewer).len();
    assert_eq!((rooms(&bench, Viewer::Seat(guest)), rooms(&bench, Viewer::Host)), (1, 1));

    let plot = bench.table.rooms_of(Viewer::Seat(poisoner)).pop().unwrap();
    let mut mute_in =
        |room: &str| bench.send(Caller::Host(None), json!({"type": "mute", "room": room, "seat": poisoner}));
    assert_eq!(mute_in(&plot.id.0).unwrap_err(), mute_in("0123456789abcdef").unwrap_err());

    bench.play(poisoner, json!({"type": "recruit", "guest": guest})).unwrap();
    assert_eq!((rooms(&bench, Viewer::Seat(guest)), rooms(&bench, Viewer::Host)), (2, 1));
}

#[test]
fn a_secret_timer_is_hidden_from_the_host_and_still_honours_a_pause() {
    let mut bench = ball(3);
    let (host, poisoner) = (bench.host(), Viewer::Seat(poisoner(&bench)));
    assert_eq!(deadlines(&bench, Viewer::Host).len(), 1);
    let (_, midnight) = deadlines(&bench, poisoner).pop().unwrap();

    let mut advance = |timer| bench.send(host, json!({"type": "advance", "timer": timer})).unwrap_err();
    assert_eq!(advance("midnight"), advance("noon"));

    bench.send(host, json!({"type": "pause"})).unwrap();
    bench.wait(Span::hours(2));
    bench.send(host, json!({"type": "resume"})).unwrap();
    bench.wait(midnight + Span::hours(2) - bench.now + Span(-1));
    assert_eq!(bench.table.status(), Status::Playing);
    bench.wait(Span(1));
    assert_eq!(bench.table.status(), Status::Finished);
}

#[test]
fn two_scenes_run_at_once_and_a_late_answer_never_lands_in_the_next() {
    let mut bench = ball(3);
    bench.play(seat(1), json!({"type": "call", "guest": 2})).unwrap();
    bench.wait(Span::seconds(20));
    bench.play(seat(1), json!({"type": "call", "guest": 3})).unwrap();
    assert_eq!(deadlines(&bench, Viewer::Spectator).len(), 3);

    bench.wait(Span::seconds(10));
    bench.play(seat(3), json!({"type": "toast", "prompt": "toast-2/toast", "words": " To us "})).unwrap();
    assert_eq!(last_told(&bench), "P3: To us");

    bench.play(seat(1), json!({"type": "call", "guest": 2})).unwrap();
    let late = json!({"type": "toast", "prompt": "toast-1/toast", "words": "To the first call"});
    assert_eq!(code(bench.play(seat(2), late)), "prompt_closed");
    assert_eq!(code(bench.play(seat(2), json!({"type": "ready", "phase": "dance-0"}))), "phase_closed");
}

#[test]
fn users_text_stays_out_of_the_log_and_its_id_cannot_be_quoted() {
    let mut bench = ball(3);
    bench.play(seat(1), json!({"type": "call", "guest": 2})).unwrap();
    assert_eq!(
        code(bench.play(seat(2), json!({"type": "toast", "words": {"text_id": "0000000000000000"}}))),
        "bad_action"
    );
    assert_eq!(code(bench.play(seat(2), json!({"type": "toast", "words": "x".repeat(81)}))), "bad_field");
    bench.play(seat(2), json!({"type": "toast", "words": "Confusion to our enemies"})).unwrap();
    assert!(!serde_json::to_string(&bench.log).unwrap().contains("Confusion"));
}

#[test]
fn a_live_table_stands_still_through_an_outage_and_counts_it_once() {
    let mut bench = ball(3);
    let viewer = Viewer::Seat(poisoner(&bench));
    let before = deadlines(&bench, viewer);
    let (from, to) = (bench.now + Span::minutes(1), bench.now + Span::minutes(61));
    bench.now = to;
    let outage = bench.table.outage_chore(from, to).unwrap();
    bench.submit(Actor::Clock, &Action::Chore(outage)).unwrap();

    let an_hour_later: Vec<_> = before.into_iter().map(|(key, due)| (key, due + Span::hours(1))).collect();
    assert_eq!(deadlines(&bench, viewer), an_hour_later);
    assert_eq!(last_told(&bench), "The server was down for 1 hour. The clock stood still meanwhile.");
    assert_eq!(bench.table.outage_chore(from, to), None);
}
