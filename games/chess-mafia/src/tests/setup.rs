use camarilla_engine::{Caller, Pace, Seats, Span, Viewer};
use camarilla_harness::Bench;
use serde_json::json;

use super::{Court, code, court, end_phase, phase, time_left, view, who};
use crate::Role::{Bishop, King, Knight, Pawn, Queen, Rook};
use crate::Side;

#[test]
fn c1_the_sides_are_equal_from_4_to_32_players() {
    let start_with = |players| {
        let mut lobby: Court = Bench::open(1, &json!({}), false);
        lobby.send(lobby.host(), json!({"type": "add_bot", "count": players}))?;
        lobby.send(lobby.host(), json!({"type": "start"})).map(|()| lobby)
    };
    for players in (4..=32).step_by(2) {
        assert_eq!(
            start_with(players).unwrap().game().seats_where(|piece| piece.side == Side::White).len(),
            players / 2
        );
    }
    assert_eq!(
        [2, 5, 34].map(|players| code(start_with(players).map(drop))),
        ["too_few_players", "odd_players", "table_full"]
    );
    assert!(start_with(7).err().unwrap().detail.contains("add a bot"));
}

#[test]
fn c2_roles_are_added_in_the_queues_order() {
    let queue = [King, Pawn, Bishop, Knight, Rook, Queen, Pawn, Pawn];
    for size in 2..=queue.len() {
        let court = court(2 * size, json!({}));
        for side in Side::BOTH {
            let mut dealt: Vec<_> =
                court.game().pieces.values().filter(|p| p.side == side).map(|p| p.role).collect();
            let mut expected = queue[..size].to_vec();
            dealt.sort();
            expected.sort();
            assert_eq!(dealt, expected);
        }
    }
}

/// The other seats whose role, and whose side, a piece knows.
fn known_to(court: &Court, piece: &str) -> (Seats, Seats) {
    let me = who(court, piece);
    let view = view(court, Viewer::Seat(me));
    let others = || view.players.iter().filter(|player| player.seat != me);
    (
        others().filter(|p| p.role.is_some()).map(|p| p.seat).collect(),
        others().filter(|p| p.side.is_some()).map(|p| p.seat).collect(),
    )
}

#[test]
fn c3_a_player_learns_only_their_own_piece() {
    let court = court(6, json!({}));
    let me = serde_json::to_value(view(&court, Viewer::Seat(who(&court, "bB"))).me).unwrap();
    assert_eq!(me, json!({"role": "bishop", "side": "black", "alive": true}));
    assert_eq!([known_to(&court, "wK"), known_to(&court, "bB")], [(Seats::NONE, Seats::NONE); 2]);
    assert!(view(&court, Viewer::Host).pieces().is_empty());
    assert_eq!(view(&court, Viewer::GameMaster).pieces().len(), 6);
}

#[test]
fn c3_kings_can_know_their_subjects_names_but_not_their_roles() {
    let court = court(6, json!({"kings_know_subjects": "yes"}));
    assert_eq!(known_to(&court, "wK"), (Seats::NONE, Seats::from(who(&court, "wP")).with(who(&court, "wB"))));
    assert_eq!(known_to(&court, "wP"), (Seats::NONE, Seats::NONE));
}

#[test]
fn c3_subjects_can_know_their_king() {
    let court = court(6, json!({"subjects_know_king": true}));
    let king = who(&court, "bK");
    assert_eq!(known_to(&court, "bP"), (king.into(), king.into()));
    assert_eq!(known_to(&court, "bK"), (Seats::NONE, Seats::NONE));
    assert!(
        court
            .told(Viewer::Seat(who(&court, "bP")))
            .pop()
            .unwrap()
            .ends_with(&format!("Your King is P{king}."))
    );
}

#[test]
fn c4_a_tribute_is_a_portrait_and_has_no_bearing_on_the_deal() {
    let deal = |tribute: bool| {
        let mut lobby: Court = Bench::open(1, &json!({}), false);
        let seats: Vec<_> = (0..12).map(|_| lobby.join(Caller::Spectator).unwrap()).collect();
        if tribute {
            lobby.play(seats[0], json!({"type": "portrait", "picture": "00000000000000aa"})).unwrap();
        }
        let court = lobby.started(0);
        assert_eq!(court.table.view(Viewer::Spectator).members[0].portrait.is_some(), tribute);
        court.game().pieces.clone()
    };
    assert_eq!(deal(true), deal(false));
}

#[test]
fn c5_the_first_phase_and_the_pace() {
    let phases = |options| {
        let mut court = court(4, options);
        let first = (phase(&court), time_left(&court));
        if first.0 == "day-1" {
            super::vote_in_a_ring(&mut court);
        }
        end_phase(&mut court);
        (first, (phase(&court), time_left(&court)), court.table.view(Viewer::Host).pace)
    };
    let (night, day) = (|span| ("night-1".to_owned(), span), |span| ("day-1".to_owned(), span));
    assert_eq!(phases(json!({})), (night(Span::seconds(90)), day(Span::minutes(5)), Pace::Live));
    assert_eq!(
        phases(json!({"pace": "forum", "first_phase": "day"})),
        (day(Span::hours(48)), night(Span::hours(24)), Pace::Slow { lull: Span::hours(72) })
    );
    assert_eq!(
        phases(json!({"pace": "forum", "day_seconds": 600, "night_seconds": 20})),
        (night(Span::seconds(20)), day(Span::minutes(10)), Pace::Live)
    );
}
