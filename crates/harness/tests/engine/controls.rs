//! The host's controls, and their limits for a host who plays.

use camarilla_engine::{Caller, Span, Viewer};
use camarilla_harness::Bench;
use masquerade::Masquerade;
use serde_json::json;

use crate::{ball, code, last_told, phase, seat};

/// The host sits in seat 1, beside two other people and a bot.
fn with_playing_host() -> Bench<Masquerade> {
    let mut bench = Bench::open(1, &json!({}), false);
    for caller in [bench.host(), Caller::Spectator, Caller::Spectator] {
        bench.join(caller).unwrap();
    }
    bench.send(bench.host(), json!({"type": "add_bot"})).unwrap();
    bench.started(0)
}

#[test]
fn every_use_of_a_control_is_announced() {
    let mut bench = ball(3);
    bench.play(seat(3), json!({"type": "portrait", "picture": "00000000000000aa"})).unwrap();
    for (control, announcement) in [
        (json!({"type": "pause"}), "The host paused the game."),
        (json!({"type": "resume"}), "The host resumed the game."),
        (
            json!({"type": "extend_deadline", "minutes": 90}),
            "The host extended dance-1 by 1 hour 30 minutes.",
        ),
        (json!({"type": "shorten_deadline", "minutes": 2}), "The host shortened dance-1 by 2 minutes."),
        (json!({"type": "advance"}), "The host ended dance-1 early."),
        (json!({"type": "mute", "room": "table", "seat": 2}), "The host muted P2 in “Table talk”."),
        (json!({"type": "unmute", "room": "table", "seat": 2}), "The host unmuted P2 in “Table talk”."),
        (json!({"type": "remove_portrait", "seat": 3}), "The host removed the portrait of P3."),
        (json!({"type": "replace", "seat": 2, "with": "bot"}), "The host replaced P2 with Heron (bot)."),
    ] {
        assert_eq!(code(bench.play(seat(1), control.clone())), "not_allowed");
        bench.send(bench.host(), control).unwrap();
        assert_eq!(last_told(&bench), announcement);
    }
}

#[test]
fn nothing_expires_and_nobody_acts_during_a_pause() {
    let mut bench = ball(3);
    bench.send(bench.host(), json!({"type": "pause"})).unwrap();
    bench.wait(Span::hours(9));
    assert_eq!(phase(&bench), "dance-1");
    assert_eq!(code(bench.play(seat(1), json!({"type": "call", "guest": 2}))), "paused");
    assert_eq!(code(bench.play(seat(1), json!({"type": "wake"}))), "not_allowed");
}

#[test]
fn a_second_click_on_extend_finds_its_prompt_closed() {
    let mut bench = ball(3);
    let prompt = bench
        .table
        .prompts(bench.host())
        .into_iter()
        .find(|prompt| prompt.action == "extend_deadline")
        .unwrap();
    let click = json!({"type": "extend_deadline", "prompt": prompt.id(bench.table.phase()), "minutes": 1});
    bench.send(bench.host(), click.clone()).unwrap();
    assert_eq!(code(bench.send(bench.host(), click)), "prompt_closed");
    assert_eq!(bench.table.view(Viewer::Host).deadlines[0].due - bench.now, Span::minutes(6));
}

#[test]
fn a_playing_host_cuts_a_deadline_short_only_with_everyones_consent() {
    let mut bench = with_playing_host();
    let host = bench.host();
    assert_eq!(code(bench.send(host, json!({"type": "advance"}))), "consent_needed");
    assert_eq!(code(bench.send(host, json!({"type": "shorten_deadline", "minutes": 1}))), "consent_needed");

    bench.send(host, json!({"type": "propose_advance"})).unwrap();
    bench.play(seat(2), json!({"type": "consent"})).unwrap();
    bench.play(seat(3), json!({"type": "object"})).unwrap();
    assert_eq!(
        (phase(&bench).as_str(), last_told(&bench).as_str()),
        ("dance-1", "P3 refused the host's request.")
    );

    bench.send(host, json!({"type": "propose_advance"})).unwrap();
    bench.play(seat(3), json!({"type": "consent"})).unwrap();
    assert_eq!(phase(&bench), "dance-1", "the earlier consent does not carry over");
    bench.play(seat(2), json!({"type": "consent"})).unwrap();
    assert_eq!(phase(&bench), "dance-2");
}

#[test]
fn a_request_for_consent_lapses_with_its_deadline() {
    let mut bench = with_playing_host();
    bench.send(bench.host(), json!({"type": "propose_advance"})).unwrap();
    bench.play(seat(2), json!({"type": "consent"})).unwrap();
    bench.wait(Span::minutes(5));
    assert_eq!(code(bench.play(seat(3), json!({"type": "consent"}))), "not_asked");
    assert_eq!(phase(&bench), "dance-2");
}

#[test]
fn a_playing_host_replaces_only_the_willing_or_the_absent() {
    let mut bench = with_playing_host();
    let host = bench.host();
    let replace = |kind, seat| json!({"type": kind, "seat": seat, "with": "substitute"});
    assert_eq!(code(bench.send(host, replace("replace", 2))), "consent_needed");
    bench.send(host, replace("propose_replace", 2)).unwrap();
    assert_eq!(code(bench.play(seat(1), json!({"type": "consent"}))), "not_asked");
    assert_eq!(code(bench.play(seat(4), json!({"type": "consent"}))), "not_asked", "a bot has no say");
    bench.play(seat(2), json!({"type": "consent"})).unwrap();
    assert_eq!(bench.join(Caller::Spectator), Ok(seat(2)));

    let miss_a_toast = |bench: &mut Bench<Masquerade>| {
        bench.send(host, json!({"type": "call", "guest": 3})).unwrap();
        bench.wait(Span::seconds(30));
    };
    miss_a_toast(&mut bench);
    bench.play(seat(3), json!({"type": "ready"})).unwrap();
    assert_eq!(code(bench.send(host, replace("replace", 3))), "consent_needed", "they have come back");
    miss_a_toast(&mut bench);
    bench.send(host, replace("replace", 3)).unwrap();
}

#[test]
fn a_host_who_gives_up_a_seat_gains_no_power_and_no_second_seat() {
    let mut bench = with_playing_host();
    bench.send(bench.host(), json!({"type": "leave"})).unwrap();
    assert_eq!(code(bench.send(bench.host(), json!({"type": "advance"}))), "consent_needed");
    assert_eq!(code(bench.join(bench.host())), "already_seated");
    assert_eq!(code(bench.table.may_write(&bench.table.rooms()[0], Viewer::Host)), "silenced");
}

#[test]
fn a_game_master_sees_everything_and_gets_no_seat() {
    let mut bench = Bench::<Masquerade>::open(1, &json!({}), true);
    assert_eq!(code(bench.join(Caller::GameMaster)), "game_master_has_no_seat");
    let bench = bench.started(3);
    let view = bench.table.view(Viewer::GameMaster);
    assert_eq!(
        (view.deadlines.len(), bench.table.rooms_of(Viewer::GameMaster).len(), view.seed),
        (2, 2, None)
    );
}

#[test]
fn the_lobby_keeps_its_limits() {
    let mut bench = Bench::<Masquerade>::open(1, &json!({}), false);
    let host = bench.host();
    assert_eq!(code(bench.send(host, json!({"type": "start"}))), "too_few_players");
    assert_eq!(code(bench.send(host, json!({"type": "add_bot", "count": 14}))), "table_full");
    bench.send(host, json!({"type": "add_bot", "count": 13})).unwrap();
    assert_eq!(code(bench.join(Caller::Spectator)), "table_full");
    bench.send(host, json!({"type": "remove", "seat": 5})).unwrap();
    assert_eq!(bench.join(Caller::Spectator), Ok(seat(14)), "a freed number is not reused at once");
    assert_eq!(code(bench.send(host, json!({"type": "expire", "timer": "dance-1"}))), "not_offered");
}

fn hosted_by_a_player(others: usize) -> Bench<Masquerade> {
    let mut bench = Bench::open(1, &json!({}), false);
    bench.join(bench.host()).unwrap();
    bench.started(others)
}

#[test]
fn a_substitute_or_a_latecomer_is_asked_even_if_the_seat_had_consented() {
    let mut bench = hosted_by_a_player(2);
    bench.send(bench.host(), json!({"type": "propose_advance"})).unwrap();
    bench.play(seat(2), json!({"type": "consent"})).unwrap();
    bench.play(seat(2), json!({"type": "leave"})).unwrap();
    assert_eq!([(); 2].map(|()| bench.join(Caller::Spectator).unwrap()), [seat(2), seat(4)]);
    for number in [3, 2, 4] {
        assert_eq!(phase(&bench), "dance-1");
        bench.play(seat(number), json!({"type": "consent"})).unwrap();
    }
    assert_eq!(phase(&bench), "dance-2");
}

#[test]
fn a_request_that_lapses_says_why() {
    let mut bench = hosted_by_a_player(2);
    let mut after = |action: fn(&mut Bench<Masquerade>)| {
        bench.send(bench.host(), json!({"type": "propose_advance"})).unwrap();
        action(&mut bench);
        last_told(&bench).replace("The host's request has lapsed, because ", "")
    };
    assert_eq!(
        after(|bench| bench.wait(bench.next_chore().unwrap().0 - bench.now)),
        "that deadline is over."
    );
    assert_eq!(
        after(|bench| bench.play(seat(2), json!({"type": "leave"})).unwrap()),
        "somebody who was asked has gone."
    );
    assert_eq!(
        after(|bench| bench.send(bench.host(), json!({"type": "pause"})).unwrap()),
        "the game is paused."
    );
}
