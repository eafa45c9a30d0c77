//! Powers that the host gives out.

use camarilla_engine::Seats;

use super::opening::midgame;
use super::*;

fn lobby(options: Value) -> Bench<Royale> {
    let mut lobby = Bench::open(1, &options, true);
    (0..3).for_each(|_| _ = lobby.join(Caller::Spectator).unwrap());
    lobby
}

fn seat(number: u64) -> Seat {
    Seat::new(number).unwrap()
}

#[test]
fn r34_each_seat_gets_its_power_and_the_others_share_the_rest() {
    let seating =
        json!([{"seat": "3", "power": "turkey"}, {"seat": 2, "power": ""}, {"seat": 1, "power": "FRA"}]);
    let others = (0..12).map(|seed| {
        let game = Europe::seeded(seed, json!({"position": midgame("Fall 1907"), "seating": seating}), 3);
        assert_eq!([game.seat("FRA"), game.seat("TUR")], [seat(1), seat(3)]);
        game.game().power_of(Viewer::Seat(seat(2))).unwrap()
    });
    assert_eq!(std::collections::BTreeSet::from_iter(others), ["ENG", "GER"].map(power).into());
}

#[test]
fn r34_a_power_whose_player_has_left_is_free_again() {
    let seating = json!([{"seat": 9, "power": "FRA"}]);
    let game = Europe::seeded(1, json!({"position": midgame("Fall 1907"), "seating": seating}), 4);
    assert!(game.seat("FRA") <= seat(4));
}

#[test]
fn r34_only_the_others_pick_and_only_from_what_is_left() {
    let options = |seating: Value| json!({"position": midgame("Fall 1907"), "families": "off", "powers": "picked", "seating": seating});
    let (first, second) = (json!({"seat": 1, "power": "FRA"}), json!({"seat": 2, "power": "TUR"}));
    let mut game = Europe::seeded(1, options(json!([first])), 2);
    assert_eq!(game.game().awaited(), Seats::from(seat(2)));
    let prefer = |code| json!({"type": "prefer", "first": code});
    refused(game.0.play(seat(1), prefer("ENG")), "power_given", "R34");
    for code in ["FRA", "ITA"] {
        refused(game.0.play(seat(2), prefer(code)), "power_taken", "out of the game, or given");
    }
    game.0.play(seat(2), prefer("GER")).unwrap();
    game.advance();
    assert_eq!([game.seat("FRA"), game.seat("GER")], [seat(1), seat(2)]);
    assert_eq!(Europe::seeded(1, options(json!([first, second])), 2).phase(), "fall-1907");
}

#[test]
fn r34_powers_that_cannot_be_given_are_refused() {
    let row = |seat, power| json!({"seat": seat, "power": power});
    for (mut request, cause) in [
        (json!({"seating": [row(1, "FRA"), row(2, "France")]}), "France is given to two players"),
        (json!({"seating": [row(1, "FRA"), row(1, "GER")]}), "seat 1 is given two powers"),
        (json!({"seating": [row(1, "Spain")]}), "is not a power"),
        (json!({"seating": [row(0, "FRA")]}), "send a list"),
        (json!({"seating": ["France"]}), "send a list"),
        (json!({"seating": [row(1, "FRA")], "anonymous": "on"}), "anonymous play"),
    ] {
        request["type"] = "configure".into();
        refused(lobby(json!({})).send(Caller::GameMaster, request), "bad_seating", cause);
    }
    let mut lobby = lobby(json!({"position": midgame("Fall 1907"), "seating": [row(1, "ITA")]}));
    refused(lobby.send(Caller::GameMaster, json!({"type": "start"})), "power_is_out", "Italy");
}
