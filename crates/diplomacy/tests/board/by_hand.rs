//! Turns played on a position, and their reports.

use camarilla_diplomacy::by_hand::Played;
use camarilla_diplomacy::case::Case;
use serde_json::json;

use crate::{map, position};

fn play(on: &str, orders: &str) -> Result<Played, String> {
    Ok(Case::on(map(), position(on), orders)?.resolve().play_on())
}

const FALL: &str =
    "Fall 1903\nFrance: A BUR, A PIC, F MAO\nFrance owns: BRE MAR PAR\nGermany: A BEL\nGermany owns: BEL";
const RETREATS: &str = "Fall 1903 retreats\nFrance: A BEL, A PIC, F POR\nFrance owns: BRE MAR PAR\nGermany: A BEL > HOL RUH\nGermany owns: BEL";

#[test]
fn a_report_tells_of_unordered_units_retreats_centres_and_builds() {
    let moved = play(FALL, "France: Bur - Bel; Pic S Bur - Bel; MAO - Por").unwrap();
    assert_eq!(moved.next_text().trim_end(), RETREATS);
    for words in [
        "Without orders\n  Germany: A BEL\n",
        "Next: Fall 1903 retreats\n  Germany must retreat or disband in Belgium.",
    ] {
        assert!(moved.words().contains(words), "{}", moved.words());
    }
    let retreated = play(RETREATS, "Fall 1903\nGermany: A Bel - Ruh").unwrap();
    assert_eq!(
        retreated.news(),
        ["France takes Belgium from Germany.", "France takes Portugal.", "Germany is out of the game."]
    );
    assert_eq!(
        retreated.due(),
        ["France may build 2 units. Free sites: Brest, Marseilles, Paris.", "Germany must remove 1 unit."]
    );
    assert_eq!(retreated.to_json()["adjustments"], json!({"FRANCE": 2, "GERMANY": -1}));
    let built = play(&retreated.next_text(), "France: Build F Bre").unwrap();
    assert_eq!(
        (built.news(), built.next.turn.to_string()),
        (vec!["France leaves 1 build unused.".to_owned()], "Spring 1904".to_owned())
    );
}

#[test]
fn what_happens_in_a_skipped_turn_is_reported() {
    let on =
        "Fall 1901\nFrance: A SPA, F MAO, A MAR\nFrance owns: MAR SPA\nItaly: A POR, A TUS\nItaly owns: POR";
    let played = play(on, "France: A Spa - Por; F MAO S A Spa - Por").unwrap();
    assert_eq!(played.next.turn.to_string(), "Spring 1902");
    assert_eq!(
        played.news(),
        [
            "France takes Portugal from Italy.",
            "The Italian army in Portugal is removed: it has nowhere to retreat.",
            "The Italian army in Tuscany is removed: it has no centre to supply it.",
            "Italy is out of the game.",
        ]
    );
}

#[test]
fn r1_eighteen_centres_after_the_fall_end_the_game() {
    let owned =
        "France: A BUR\nFrance owns: BRE MAR PAR SPA POR BEL HOL LON LVP EDI NWY SWE DEN KIE BER TUN ROM";
    assert_eq!(play(&format!("Spring 1910\n{owned}"), "Bur - Mun").unwrap().to_json()["victor"], json!(null));
    let won = play(&format!("Fall 1910\n{owned}"), "Bur - Mun").unwrap();
    assert_eq!(won.to_json()["victor"], "FRANCE");
    assert!(won.words().contains("France has won, with 18 centres.") && !won.words().contains("may build"));
    assert!(play(&won.next_text(), "Build A Par").err().unwrap().starts_with("the game is over"));
}

#[test]
fn orders_for_another_turn_are_refused_with_their_line() {
    for (on, orders, line) in [
        (FALL, "\nSpring 1903\nFrance: A Bur H", 2),
        (FALL, "Fall 1904\nFrance: A Bur H", 1),
        (FALL, "Fall 1903 retreats\nFrance: A Bur - Gas", 1),
        (FALL, "France:\nA Bur H\nBuild A Par", 3),
        (FALL, "France:\nA Pic H\nA Par - Bur\nF Bre - MAO", 3),
        // The move that has just been played, given again.
        (RETREATS, "Fall 1903\nFrance: A Bur - Bel\nGermany: A Bel - Hol", 2),
        ("Winter 1903\nFrance: A BUR\nFrance owns: PAR BRE", "France: A Bur - Mun", 1),
    ] {
        let fault = play(on, orders).err().unwrap_or_else(|| panic!("{orders} was played"));
        assert!(
            fault.starts_with(&format!("line {line}: "))
                && (fault.contains("headed") || fault.contains("another")),
            "{orders}: {fault}"
        );
    }
}

#[test]
fn a_players_slip_is_ignored_and_reported() {
    for (on, orders) in [
        (FALL, "France: A Par - Gas; A Pic H"),
        (FALL, "Fall 1903\nFrance: A Par - Gas; F Bre - Eng"),
        (RETREATS, "Fall 1903 retreats\nGermany: A Bur - Ruh"),
    ] {
        assert!(play(on, orders).unwrap().words().contains("ignored: "), "{orders}");
    }
    assert!(play(FALL, "A Par - Gas").err().unwrap().contains("name the power"));
}

#[test]
fn a_position_that_no_game_could_reach_gets_a_warning() {
    let warnings = |on: &str| play(on, "").unwrap().verdict.case.warnings.join("\n");
    assert!(warnings("Spring 1902\nFrance: A BUR").contains("France has units but no centres"));
    assert!(
        warnings("Winter 1902\nFrance: A BEL\nFrance owns: PAR BRE").contains("France stands in Belgium")
    );
    assert_eq!(warnings(FALL), "");
}
