//! Tables that start from a given position.

use camarilla_diplomacy::{Stage, Strength};
use camarilla_engine::form::Answers;
use camarilla_engine::{BotKind, BotRng, Documents, Span, Status};

use super::*;
use crate::Options;
use crate::opening::doubts;

/// Four powers are left. In retreats, a French army has been driven out of Burgundy.
pub(super) fn midgame(turn: &str) -> String {
    let army = if turn.ends_with("retreats") { "A BUR > GAS PIC" } else { "A GAS" };
    format!(
        "{turn}\nEngland: F NTH, F LON\nEngland owns: EDI LON LVP\nFrance: A MAR, F SPA/SC, {army}\n\
         France owns: BRE MAR PAR SPA\nGermany: A BUR, A MUN, F KIE\nGermany owns: BER KIE MUN\n\
         Turkey: A CON\nTurkey owns: CON"
    )
}

fn from(turn: &str, mut options: Value) -> Europe {
    options["position"] = midgame(turn).into();
    Europe::seeded(1, options, 4)
}

fn interpreted(given: Value) -> Result<Answers, Refusal> {
    Royale::interpret_options(given.as_object().unwrap().clone())
}

fn options(given: Value) -> Options {
    Options::read(&interpreted(given).unwrap()).unwrap()
}

fn phases(game: &mut Europe, count: usize) -> Vec<String> {
    let mut step = |_| {
        let phase = game.phase();
        if phase != "over" {
            game.advance();
        }
        phase
    };
    (0..count).map(&mut step).collect()
}

#[test]
fn r33_a_game_starts_from_the_position_and_says_so() {
    let game = from("Fall 1907", json!({"families": "off"}));
    assert_eq!((game.phase().as_str(), game.at("SPA").as_str()), ("fall-1907", "FRA F SPA/SC"));
    assert_eq!(Royale::export(&game.view("FRA"), &game.0, "position.txt"), Some(midgame("Fall 1907") + "\n"));
    assert!(game.told("TUR").contains("This game begins from a given position, in Fall 1907."));
    assert_eq!(json!(game.view("FRA"))["began"], json!({"year": 1907, "stage": "fall"}));

    let usual = Europe::plain();
    assert!(!usual.told("TUR").contains("given position") && json!(usual.view("FRA")).get("began").is_none());
}

#[test]
fn r33_the_option_is_stored_in_our_own_words() {
    let typed = "\r\nautumn 1907 orders\r\n\r\nFRENCH:   a par,f bre\r\nger owns: mun, ber\r\n";
    let stored = interpreted(json!({"position": typed})).unwrap();
    assert_eq!(stored["position"], "Fall 1907\nFrance: A PAR, F BRE\nGermany owns: BER MUN");
    assert_eq!(interpreted(stored.clone().into()).unwrap(), stored);
    let log = json!(Bench::<Royale>::open(1, &json!({"position": typed}), false).log).to_string();
    assert!(log.contains("Fall 1907") && !log.contains("autumn"), "{log}");
    assert!(interpreted(json!({"position": " \n"})).unwrap().is_empty());
}

#[test]
fn r33_a_position_that_no_game_can_start_from_is_refused_with_its_cause() {
    let won = "Spring 1910\nItaly: A ROM\nFrance owns: BRE PAR MAR SPA POR BEL HOL LON EDI LVP NWY SWE DEN KIE BER MUN VEN TUN";
    let after = |more: &str| format!("{}\n{more}", midgame("Fall 1907 retreats"));
    for (text, cause) in [
        (after("Italy: A MAR"), "line 10: there are two units in Marseilles"),
        (after("Italy: F BOH"), "line 10: no fleet can stand in Bohemia"),
        (after("Atlantis: A ROM"), "line 10"),
        (after("Italy: A GAS"), "cannot retreat to GAS"),
        ("Spring 1905\nFrance: A PAR\nItaly: A ROM".to_owned(), "no power owns a supply centre"),
        ("Spring 1905\nFrance: A PAR\nFrance owns: PAR".to_owned(), "needs two powers"),
        (won.to_owned(), "France has 18 centres or more, and has won"),
    ] {
        refused(interpreted(json!({"position": text})).map(drop), "bad_position", cause);
    }
}

#[test]
fn r33_a_power_that_is_out_gets_no_player() {
    for (seed, families) in (0..8).zip(["off", "random"].into_iter().cycle()) {
        let game = Europe::seeded(seed, json!({"position": midgame("Spring 1907"), "families": families}), 4);
        for one in game.view("ENG").powers {
            let survives = ["England", "France", "Germany", "Turkey"].contains(&one.name);
            assert_eq!((one.seat.is_some(), one.in_play), (survives, survives), "{}", one.name);
        }
    }
    let mut lobby = Bench::<Royale>::open(1, &json!({"position": midgame("Spring 1907")}), true);
    lobby.send(lobby.host(), json!({"type": "add_bot", "count": 5})).unwrap();
    refused(lobby.send(lobby.host(), json!({"type": "start"})), "too_many_players", "4 powers in play");
}

#[test]
fn r33_retreats_and_winters_are_played_and_the_years_count_from_the_start() {
    let plain = || json!({"families": "off", "last_cycle": 1});
    let mut game = from("Spring 1907 retreats", plain());
    refused(game.order("FRA", "A BUR R PAR"), "illegal_order", "Paris");
    game.play(&[("FRA", "A BUR R PIC")]);
    assert_eq!(game.at("PIC"), "FRA A PIC");
    assert_eq!(phases(&mut game, 2), ["fall-1907", "over"]);

    let mut game = from("Winter 1907", plain());
    game.play(&[("FRA", "Build F BRE")]);
    assert_eq!(game.at("BRE"), "FRA F BRE");
    assert_eq!(phases(&mut game, 3), ["spring-1908", "fall-1908", "over"]);
}

#[test]
fn r33_a_turn_in_which_no_player_has_a_choice_is_played_at_once() {
    let seating = json!([{"seat": 1, "power": "GER"}, {"seat": 2, "power": "TUR"}]);
    let options = json!({"families": "off", "position": midgame("Spring 1907 retreats"), "seating": seating});
    let game = Europe::seeded(1, options, 2);
    assert_eq!((game.phase().as_str(), game.view("GER").powers[2].units), ("fall-1907", 2));

    let position = "Winter 1907\nFrance: A PAR\nFrance owns: PAR\nItaly: A ROM\nItaly owns: ROM";
    let mut game = Europe::seeded(1, json!({"families": "off", "position": position, "powers": "picked"}), 2);
    assert_eq!(phases(&mut game, 2), ["picking-powers", "spring-1908"]);
}

#[test]
fn r33_what_is_left_out_or_looks_wrong_is_pointed_out() {
    let text = "Winter 1906\nFrance: A PAR+, A BEL\nFrance owns: PAR GAS\nItaly owns: ROM\nBuild sites: GAS";
    let given = options(json!({"position": text}));
    let opening = given.opening();
    assert!(opening.units.iter().all(|unit| unit.strength == Strength::Ordinary));
    assert_eq!(opening.sites, ["PAR", "ROM"].map(province).into());
    let said = doubts(&given).join("\n");
    for words in [
        "start as ordinary",
        "build sites is left out",
        "Spring 1906 follows",
        "a unit in Belgium",
        "home centres: Brest, Marseilles, Naples, Venice.",
    ] {
        assert!(said.contains(words), "{said}");
    }
    let text = "Fall 1906\nFrance: A PAR, A BEL\nFrance owns: PAR\nItaly owns: ROM";
    assert_eq!(doubts(&options(json!({"position": text})))[0], "France has 2 units, but 1 centre.");
    let map = given.map();
    assert_eq!(doubts(&options(json!({"position": Position::opening(map).to_text(map)}))), [""; 0]);
}

#[test]
fn r33_edits_change_a_position_and_can_be_made_twice() {
    let edits = json!([
        {"set": "fleet", "province": "SPA", "coast": "NC", "power": "ENG"},
        {"set": "fleet", "province": "BRE", "coast": "NC", "power": "ENG"},
        {"set": "army", "province": "ROM", "power": "ITA"},
        {"set": "owner", "province": "PAR", "power": "GER"},
        {"set": "no_unit", "province": "CON"},
        {"set": "no_owner", "province": "CON"},
        {"set": "turn", "year": 1912, "stage": "winter"},
    ]);
    let edited = |text: &str, edits: &Value| interpreted(json!({"position": text, "edit_position": edits}));
    let expected = "Winter 1912\nEngland: F NTH, F LON, F SPA/NC, F BRE\nEngland owns: EDI LON LVP\nFrance: A MAR, A GAS\n\
                    France owns: BRE MAR SPA\nGermany: A BUR, A MUN, F KIE\nGermany owns: BER KIE MUN PAR\nItaly: A ROM";
    for text in [&midgame("Fall 1907"), expected] {
        assert_eq!(json!(edited(text, &edits).unwrap()), json!({"position": expected}));
    }
    let usual = options(json!({"edit_position": edits[6]})).opening();
    assert_eq!((usual.turn.stage, usual.units.len()), (Stage::Winter, 22));
    for (edit, cause) in [
        (
            json!({"set": "fleet", "province": "BUL", "coast": "NC", "power": "TUR"}),
            "needs its coast: east or south",
        ),
        (json!({"set": "army", "province": "NTH", "power": "TUR"}), "no army can stand in North Sea"),
        (json!({"set": "owner", "province": "NTH", "power": "TUR"}), "is a sea"),
        (json!({"set": "army", "province": "XYZ", "power": "TUR"}), "XYZ"),
        (json!({"set": "army", "province": "ROM", "power": "XYZ"}), "not a power"),
        (json!({"set": "turn", "year": 1907, "stage": "fall"}), "dislodged from Burgundy"),
        (json!({"set": "turn", "year": 7, "stage": "fall_retreats"}), "from 100 to 9999"),
        (json!({"set": "zeppelin"}), "cannot be read"),
    ] {
        refused(edited(&midgame("Fall 1907 retreats"), &edit).map(drop), "bad_position", cause);
    }
}

#[test]
fn r35_families_are_founded_in_the_positions_year_and_hold_its_land() {
    let mut game = from("Spring 1931", json!({}));
    let (realm, king) = (game.realm(), game.king("FRA"));
    assert_eq!((realm.year, realm.person(king).born, game.game().cycle), (1931, 1886, 1));
    let owner = |code| game.game().position.owner(province(code));
    assert_eq!([owner("GAS"), owner("TUS"), owner("ROM")], [Some(power("FRA")), None, None]);
    assert_eq!(game.view("FRA").lists.grooms.len(), 4);

    // The crown takes with it a centre that France was given abroad.
    game.kill(Vec::from_iter(game.family("FRA").iter().map(|one| one.id)));
    game.advance();
    assert_eq!(game.game().position.owner(province("SPA")), Some(Power::NOBODY));
    assert_eq!(game.at("SPA"), "--- F SPA/SC");
}

#[test]
fn r35_the_first_court_comes_before_the_first_move() {
    for (turn, years, expected) in [
        ("Spring 1931", 5, &["court-1931", "spring-1931", "fall-1931", "winter-1936", "court-1936"][..]),
        ("Spring 1931 retreats", 5, &["spring-1931-retreats", "court-1931", "fall-1931", "winter-1936"]),
        ("Spring 1931 retreats", 10, &["spring-1931-retreats", "court-1936", "fall-1936", "winter-1941"]),
        ("Fall 1931", 5, &["court-1931", "fall-1931", "winter-1936", "court-1936"]),
        ("Fall 1931 retreats", 5, &["fall-1931-retreats", "winter-1936", "court-1936", "spring-1936"]),
        ("Winter 1931", 5, &["winter-1931", "court-1931", "spring-1931", "fall-1931", "winter-1936"]),
    ] {
        let mut game = from(turn, json!({"years_per_cycle": years}));
        assert_eq!(phases(&mut game, expected.len()), expected);
        assert_eq!(game.realm().first_year(), 1931);
    }
    let mut game = from("Fall 1931 retreats", json!({}));
    game.play(&[("FRA", "A BUR R PIC")]);
    assert_eq!(game.at("PIC"), "FRA A PIC");
}

/// Bots play until the game ends.
pub(super) fn played(seed: u64, options: &Value, players: usize, bot_kind: BotKind) -> Bench<Royale> {
    let mut bench = Bench::<Royale>::open(seed, options, true).started(players);
    bench.bot_kind = bot_kind;
    let mut rng = BotRng::with_seed(seed);
    while bench.table.status() != Status::Finished {
        if !bench.table.seats().iter().any(|seat| bench.play_as_bot(seat, &mut rng)) {
            bench.wait(Span::hours(24));
        }
    }
    bench
}

#[test]
fn r33_any_past_turn_of_a_game_starts_another_that_ends_and_verifies() {
    let first = played(3, &json!({"last_cycle": 4}), 7, BotKind::Purposeful);
    let (map, mut stages) = (first.game().map(), std::collections::BTreeSet::new());
    for (seed, record) in (0..).zip(first.game().annals.iter()) {
        let (text, families) = (record.before.to_text(map), ["off", "random"][seed as usize % 2]);
        let options = json!({"position": text, "families": families, "last_cycle": 1});
        let again = played(seed, &options, 2, BotKind::Random);
        assert_eq!(again.game().began, Some(record.before.turn));
        again.transcript().verify::<Royale>().unwrap();
        stages.insert(record.before.turn.stage);
    }
    assert!(stages.len() >= 4, "{stages:?}");
}
