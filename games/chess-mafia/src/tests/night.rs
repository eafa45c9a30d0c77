//! The night at a live table: what may be chosen, and who is told what.

use camarilla_engine::Viewer;
use serde_json::{Value, json};

use super::*;

/// What a piece has been told in private since the deal.
fn privately(court: &Court, piece: &str) -> Vec<String> {
    let public = court.told(Viewer::Spectator);
    court
        .told(Viewer::Seat(who(court, piece)))
        .into_iter()
        .filter(|words| !public.contains(words))
        .skip(1)
        .collect()
}

#[test]
fn a_choice_can_be_changed_or_taken_back_and_never_ends_the_night() {
    let mut court = court(12, json!({}));
    let seats: Vec<_> = living(&court).iter().collect();
    for (place, &seat) in seats.iter().enumerate() {
        court.play(seat, json!({"type": "act", "target": seats[(place + 1) % 12]})).unwrap();
    }
    for &seat in &seats {
        court.play(seat, json!({"type": "rest"})).unwrap();
    }
    act(&mut court, "wQ", "bP");
    act(&mut court, "wQ", "bN");
    assert_eq!((phase(&court).as_str(), time_left(&court)), ("night-1", Span::seconds(90)));
    for &seat in &seats {
        court.play(seat, json!({"type": "ready"})).unwrap();
    }
    assert_eq!((phase(&court).as_str(), court.game().dead()), ("day-1", who(&court, "bN").into()));
}

#[test]
fn c13_only_a_king_sends_and_never_a_player_to_themselves() {
    let mut court = court(6, json!({}));
    let [king, pawn, bishop] = ["wK", "wP", "wB"].map(|piece| who(&court, piece));
    let mut send =
        |by, target, to: Value| court.play(by, json!({"type": "act", "target": target, "send_to": to}));
    assert_eq!(code(send(pawn, bishop, json!(king))), "not_a_king");
    assert_eq!(code(send(king, pawn, json!(pawn))), "sent_to_self");
    assert_eq!(code(send(king, king, json!(pawn))), "target_self");
    assert_eq!(code(send(king, pawn, json!(77))), "no_such_seat");
    assert_eq!(send(king, pawn, json!(king)), Ok(()));
    assert_eq!(
        code(court.play(king, json!({"type": "act", "target": pawn, "sendto": bishop}))),
        "bad_action"
    );
}

#[test]
fn c22_each_survivor_is_told_their_own_part_and_the_killed_nothing() {
    let mut court = court(12, json!({}));
    let (bishop, rook) = (who(&court, "wB"), who(&court, "bR"));
    court.play(who(&court, "wK"), json!({"type": "act", "target": bishop, "send_to": rook})).unwrap();
    for (by, target) in [
        ("bR", "bQ"),
        ("wN", "bQ"),
        ("wP", "bP"),
        ("bP", "wP"),
        ("bQ", "bB"),
        ("bB", "wK"),
        ("bK", "bN"),
        ("wQ", "bQ"),
    ] {
        act(&mut court, by, target);
    }
    end_phase(&mut court);

    assert_eq!(
        privately(&court, "wB"),
        [
            format!("By royal command, you were sent to P{rook}."),
            format!("You examined P{rook}, who appears to be a Rook.")
        ]
    );
    assert_eq!(privately(&court, "bN"), ["By royal command, you were stood down."]);
    for blocked in ["wN", "wP", "bP"] {
        assert_eq!(privately(&court, blocked), ["You were blocked."]);
    }
    for untold in ["bB", "wQ", "bQ", "bR", "wK", "bK", "wR"] {
        assert_eq!(privately(&court, untold), [""; 0], "{untold}");
    }
}

#[test]
fn a_correction_voids_the_choices_that_named_the_removed_player() {
    let mut court: Court = Bench::open(1, &live(json!({})), true).started(12);
    let (king, gone) = (who(&court, "wK"), who(&court, "bQ"));
    court.play(king, json!({"type": "act", "target": who(&court, "wQ"), "send_to": gone})).unwrap();
    act(&mut court, "bQ", "wP");
    court.send(court.host(), json!({"type": "strike", "target": gone, "reason": "Cheated."})).unwrap();
    assert!(privately(&court, "wK")[0].contains("is void"));
    end_phase(&mut court);
    assert_eq!(court.game().dead(), gone.into());
}
