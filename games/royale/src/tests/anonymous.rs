use camarilla_engine::{Caller, Names, Viewer};
use serde_json::json;

use super::Europe;

#[test]
fn r31_a_seat_is_known_by_its_power_until_the_end() {
    let mut europe = Europe::new(json!({"anonymous": "on", "families": "off", "last_cycle": 1}));
    let france = europe.seat("FRA");
    assert_eq!(europe.0.seat(france), "France");
    assert!(europe.told("FRA").contains("You play France."));
    europe.send("FRA", json!({"type": "leave"})).unwrap();
    assert_eq!(europe.0.join(Caller::Spectator), Ok(france));
    let told = europe.0.told(Viewer::GameMaster);
    let in_play = told.iter().skip_while(|line| line.ends_with("joined."));
    assert!(in_play.clone().any(|line| line == "Somebody took over the seat of France."));
    assert!(in_play.clone().all(|line| (1..=7).all(|n| !line.contains(&format!("P{n}")))), "{told:?}");

    while europe.phase() != "over" {
        europe.advance();
    }
    assert_eq!(europe.0.seat(france), format!("P{france}"));
    assert!(europe.told("ENG").contains("France was P"));
}

#[test]
fn r31_while_powers_are_picked_a_seat_has_an_animal_s_name() {
    let mut europe = Europe::new(json!({"anonymous": "on", "powers": "picked"}));
    let names = |europe: &Europe| {
        Vec::from_iter(europe.0.table.seats().iter().map(|seat| europe.0.seat(seat).into_owned()))
    };
    assert_eq!(names(&europe)[..2], ["Adder", "Badger"]);
    europe.advance();
    assert!(names(&europe).contains(&"Turkey".to_owned()));
}

#[test]
fn r32_a_host_who_plays_is_asked_for_consent_with_the_rest() {
    let mut lobby = camarilla_harness::Bench::<crate::Royale>::open(
        1,
        &json!({"anonymous": "on", "families": "off"}),
        false,
    );
    lobby.join(lobby.host()).unwrap();
    let mut bench = lobby.started(2);
    bench.send(bench.host(), json!({"type": "propose_advance"})).unwrap();
    assert_eq!(bench.table.view(Viewer::Spectator).motion.unwrap().waiting, bench.table.seats());
}
