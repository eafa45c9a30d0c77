//! Positions as they are written, typed, pasted and saved by other programs.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use camarilla_diplomacy::{Kind, Position, Strength};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::{map, position};

const PLAIN: &str =
    "Fall 1902\nEngland: F ENG\nEngland owns: LON\nRussia: A MOS, F STP/NC\nRussia owns: MOS STP";

const TYPED: &[&str] = &[
    "\u{feff}fall 1902\r\n\r\nengland: f eng\r\nengland owns: lon\r\nrussia: a mos; f stpnc\r\nrussia owns: mos, stp\r\n",
    "F1902M\rENG: F ECH\rENG owns: LON\rRUS: A MOS F STP-NC\rRUS owns: MOS STP",
    "The Tuesday game\n\nAutumn 1902\nEngland (Bob): F(ENG). Centres: Lon\nRussia (2): A(Mos), F(StP nc). Centres: Mos, StP",
    "```\n# Fall 1902\n## England\n- F English Channel\n- Centres: London\n## **Russia** 🇷🇺\n1. Army Moscow\n\
     2. Fleet St. Petersburg (north coast) # built last Winter\n3. Supply centres (2): Moscow, St Petersburg\n```",
    "Fall 1902\nEngland\nFleets:\nEng\nCenters:\nLon\nRussia\nArmies: Mos\nFleets: StP(n)\nCenters:\nMos\nStP",
    "Status of the Movement phase for Fall of 1902.  (ferret.005)\n\nEngland: Fleet English Channel.\n\n\
     Russia:  Army  Moscow.\nRussia:  Fleet St Petersburg (north coast).\n\nOwnership of supply centers:\n\n\
     England:   London.\nRussia:    Moscow, St.\n           Petersburg.\nUnowned:   Belgium,\n           Spain.\n\n\
     England:   1 Supply center,  1 Unit:  Builds   0 units.\nRussia:    2 Supply centers,  2 Units:  Builds   0 units.\n\n\
     The deadline for orders will be Tue Jan 22 2002 23:30:00 -0500.",
    "Fall 1902\n| Power | Units | Centres |\n|---|---|---|\n| England | F Eng | Lon |\n| Russia | A Mos, F StP/nc | Mos, StP |",
    "Fall 1902,,\nPower,Units,Centres\nEngland,\"F Eng\",\"Lon\"\nRussia,\"A Mos, F StP/nc\",\"Mos, StP\"",
    "Fall 1902\nCountry\tType\tProvince\tCoast\nEngland\tFleet\tEng\t\nRussia\tArmy\tMos\t\nRussia\tFleet\tStP\tnc\n\
     England owns: Lon; Russia owns: Mos and StP",
    "> Fall 1902\n> English fleet in the English Channel\n> Russian army in Moscow\n> Russian fleet in St Petersburg north coast\n\
     > England's centres: Lon\n> Russia's centres: Mos StP",
];

fn fault(text: &str) -> String {
    Position::from_text(map(), text).expect_err(text).to_string()
}

#[test]
fn a_position_reads_the_same_however_it_is_typed() {
    for text in TYPED {
        let read = Position::from_text(map(), text).unwrap_or_else(|fault| panic!("{fault} in\n{text}"));
        assert_eq!(read.to_text(map()), PLAIN, "{text}");
    }
    for retreats in [
        "F Gas > Spa Bre",
        "Fleet Gascony, dislodged, can retreat to Spain (nc) or Brest",
        "F Gas (dislodged) > Spa, Bre",
    ] {
        let read = position(&format!("Fall 1901 retreats\nFrance: {retreats}, A Par"));
        assert_eq!(read.to_text(map()), "Fall 1901 retreats\nFrance: A PAR, F GAS > SPA/NC BRE");
    }
}

#[test]
fn a_coast_is_not_made_of_the_next_word() {
    let read = position("Spring 1901\nEngland: Fleets: Lon, EC; Armies: Spa, SC: Lon Spa");
    assert_eq!(read.to_text(map()), "Spring 1901\nEngland: F LON, F ENG, A SPA\nEngland owns: LON SPA");
}

#[test]
fn every_province_reads_by_its_name_and_beside_every_other_code() {
    for region in map().regions() {
        for piece in region.pieces() {
            assert_eq!(
                position(&format!("Spring 1901\nItaly: {}", piece.words(map()))).units[0].piece,
                piece
            );
        }
    }
    let lands = Vec::from_iter(
        map().regions().iter().filter(|land| land.pieces().any(|piece| piece.kind == Kind::Army)),
    );
    for first in &lands {
        let pairs =
            String::from_iter(lands.iter().map(|second| format!(" {} {}", first.province, second.province)));
        assert_eq!(position(&format!("Spring 1901\nItaly owns:{pairs}")).owners.len(), lands.len());
    }
}

#[test]
fn what_could_be_misread_is_refused_with_its_line() {
    for (lines, cause) in [
        ("France: A Par\nGermany: Army Paris", "line 3: there are two units in Paris"),
        ("France: F Spa/nc\nItaly: F Spa/sc", "line 3: there are two units in Spain"),
        ("Germany: Fleet Munich", "line 2: no fleet can stand in Munich"),
        ("Germany: A Nth", "line 2: no army can stand in North Sea"),
        ("Russia: F StP", "line 2: a fleet in St Petersburg needs its coast, as in F STP/NC or F STP/SC"),
        ("France: A Par\nAtlantis: A Mar", "line 3: “ATLANTIS” is not a power; use Austria,"),
        ("France owns: Par,\nPrussia: A Ber", "line 3: “PRUSSIA” is not a power"),
        ("France owns: Par\nPrussia\nA Ber", "line 3: “PRUSSIA” is not a power"),
        ("France\nA Par\n# Germny\nA Ber", "line 5: no power is named"),
        ("France owns: Par; Prussia: Ber", "line 2: a province stands where a power's name should be"),
        ("# France: A Par", "line 2: this could be a heading or a line left out"),
        ("France: A Par, Mar", "line 2: “MAR” is not a unit"),
        ("Centres:\nFrance: A Par, Mar", "line 3: “MAR” is not a unit"),
        ("Power|Units|Centres\nFrance|Mar|Par", "line 3: “PAR” is not a unit"),
        ("Power|Armies|Centres", "line 2: the column “ARMIES” is not known"),
        ("France: A Par - Bur", "line 2: A PAR seems to have an order"),
        ("France: A Par H", "line 2: “H” is not a unit"),
        ("France: ~~A Par~~", "line 2: “~~A” is not a unit"),
        ("France (A Par): F Bre", "line 2"),
        ("England: F Nor", "line 2: “NOR” could be"),
        ("France centres: Par Bur", "line 2: Burgundy is not a supply centre"),
        ("France owns: Par\nItaly owns: Par", "line 3: Paris has two owners"),
        ("France owns: Par\nUnowned: Par", "line 3: Paris is both owned and unowned"),
        (
            "France: A Par\nFrance: 0 centres, 2 units",
            "line 3: this counts 2 units for France, but the position lists 1",
        ),
        ("France: A Par > Bur", "line 2: the unit in Paris is dislodged, but"),
        ("France: A Par\nFall 1901\nItaly: A Rom", "line 3: Fall 1901 starts here"),
    ] {
        let fault = fault(&format!("Spring 1901\n{lines}"));
        assert!(fault.starts_with(cause), "{lines}: {fault}");
    }
    assert!(fault("Italy: A Rom\nSpring 1901").starts_with("line 1: a position starts with its turn"));
    assert!(fault(&"Spring 1901\n".repeat(6000)).contains("limit of 64 KiB"));
}

fn phase(name: &str, units: Value, centers: Value, orders: Value) -> Value {
    json!({"name": name, "state": {"units": units, "centers": centers}, "orders": orders, "messages": []})
}

fn saved_game() -> Value {
    let units = json!({"FRANCE": ["F SPA/NC", "*A BUR"], "GERMANY": ["A BUR"], "ITALY": []});
    let mut last =
        phase("F1901R", units, json!({"FRANCE": ["PAR"], "GERMANY": ["MUN"]}), json!({"FRANCE": null}));
    last["state"]["retreats"] = json!({"FRANCE": {"A BUR": ["GAS", "PAR"]}, "GERMANY": {}});
    last["state"]["influence"] = json!({"FRANCE": ["SPA", "MAO"], "GERMANY": ["BUR"]});
    let first = phase("S1901M", json!({"FRANCE": ["A PAR"]}), json!({"FRANCE": ["PAR"]}), json!({}));
    json!({"id": "x", "map": "standard", "rules": [], "phases": [first, last]})
}

#[test]
fn a_saved_game_gives_its_last_phase() {
    let text = position(&format!("{:#}", saved_game())).to_text(map());
    let expected = "France: F SPA/NC, A BUR > GAS PAR\nFrance owns: GAS PAR PIC\nGermany: A BUR\nGermany owns: BUR MUN PRU RUH SIL";
    assert!(text.starts_with("Fall 1901 retreats\n") && text.contains(expected), "{text}");
    assert!(!text.contains("Italy") && !text.contains("Austria"), "a power that is out has no land: {text}");

    let ended = |orders: Value, unit: &str| {
        let before = phase("F1905M", json!({"FRANCE": ["A PAR"]}), json!({"FRANCE": ["PAR"]}), orders);
        let end = phase("COMPLETED", json!({"FRANCE": [unit]}), json!({"FRANCE": ["PAR"]}), json!({}));
        let read = position(&json!({"phases": [before, end]}).to_string());
        format!("{}: {}", read.turn, read.units[0].piece)
    };
    assert_eq!(ended(json!({"FRANCE": []}), "A PAR"), "Fall 1905: A PAR");
    assert_eq!(ended(json!({"FRANCE": ["A PAR - BUR"]}), "A BUR"), "Winter 1905: A BUR");
}

#[test]
fn a_bad_saved_game_names_the_place_and_the_cause() {
    for (pointer, value, cause) in [
        ("/map", json!("ancmed"), "this game is on the map “ancmed”"),
        ("/phases", json!([]), "has no phases"),
        ("/phases/1/name", json!("FORMING"), "phases[1]: “FORMING” is not a phase"),
        (
            "/phases/1/state/units/ITALY",
            json!(["A SPA"]),
            "state.units.ITALY[0]: there are two units in Spain",
        ),
        ("/phases/1/state/units/ITALY", json!(["F MUN"]), "no fleet can stand in Munich"),
        ("/phases/1/state/units/ITALY", json!([3]), "state.units.ITALY[0]: invalid type"),
        ("/phases/1/state/centers", json!({"ROME": []}), "“ROME” is not a power"),
        ("/phases/1/state/retreats", json!({}), "“A BUR” is dislodged, but is not in “retreats”"),
    ] {
        let mut game = saved_game();
        *game.pointer_mut(pointer).unwrap() = value;
        assert!(fault(&game.to_string()).contains(cause), "{}", fault(&game.to_string()));
    }
    assert!(fault(&format!("{0}\n{0}\n", saved_game())).starts_with("line 2: more follows the saved game"));
    assert!(fault("{\n\"phases\": [").starts_with("line 2: this is not a saved game"));
}

fn damage(text: &str, others: &[String], rng: &mut Rng) -> String {
    const BITS: &str = "A¦F¦ ¦\n¦\r¦\t¦,¦:¦|¦\"¦(¦)¦/¦-¦+¦>¦#¦*¦.¦{¦}¦[¦]¦0¦65535¦99999999999999999999¦nc¦St¦owns¦Armies¦\
                        Centres¦Build sites:¦retreats¦Winter¦Civil disorder¦France¦Par¦Nor¦COMPLETED¦null¦ß¦é¦𝔘¦\u{feff}¦\0";
    let (mut letters, bits) = (Vec::from_iter(text.chars()), Vec::from_iter(BITS.split('¦')));
    for _ in 0..rng.usize(1..4) {
        let start = rng.usize(..=letters.len());
        let span = start..letters.len().min(start + rng.usize(..12) * rng.usize(..2));
        let put: Vec<char> = match rng.u8(..5) {
            0 => Vec::new(),
            1 => letters[span.clone()].repeat(rng.usize(2..40)),
            2 => rng.choice(others).unwrap().chars().skip(rng.usize(..150)).take(rng.usize(..40)).collect(),
            3 => vec![rng.char(..)],
            _ => rng.choice(&bits).unwrap().chars().collect(),
        };
        letters.splice(span, put);
    }
    String::from_iter(letters)
}

/// All that a position says, in an order that its text does not change.
fn contents(position: &Position) -> impl PartialEq + std::fmt::Debug {
    let standing = position.units.iter().map(|unit| (unit, None));
    let all = standing.chain(position.dislodged.iter().map(|one| (&one.unit, Some(&one.retreats))));
    let rating = |strength: Strength| strength as u8;
    let units =
        BTreeSet::from_iter(all.map(|(unit, to)| (unit.power, unit.piece, rating(unit.strength), to)));
    (position.turn, units, &position.owners)
}

#[test]
fn a_damaged_position_is_refused_with_a_line_or_is_sound_and_playable() {
    let mut seeds = Vec::from_iter(TYPED.iter().map(|text| (*text).to_owned()));
    seeds.extend([
        Position::opening(map()).to_text(map()),
        "Fall 1903 retreats\nFrance: A BUR+, F SPA/NC-, A BEL > HOL PIC\nGermany: A BEL\nCivil disorder: F ION".to_owned(),
        "Winter 1903\nFrance: A BUR\nFrance owns: BRE GAS PAR\nBuild sites: BRE GAS".to_owned(),
        saved_game().to_string(),
        format!("{:#}", saved_game()),
    ]);
    let (rounds, mut rng, mut accepted) = (3000 * camarilla_harness::soak_factor(), Rng::with_seed(20), 0);
    // What is accepted is damaged further, so that faults pile up.
    let mut pool = seeds.clone();
    for _ in 0..rounds {
        let slot = rng.usize(..seeds.len());
        let text = damage(if rng.bool() { &seeds[slot] } else { &pool[slot] }, &seeds, &mut rng);
        let started = Instant::now();
        let read = Position::from_text(map(), &text);
        assert!(started.elapsed() < Duration::from_secs(20), "{text:?}");
        match read {
            Err(fault) => {
                assert!((1..=text.split(['\n', '\r']).count()).contains(&fault.line), "{fault}: {text:?}")
            }
            Ok(mut read) => {
                let provinces = BTreeSet::from_iter(read.units.iter().map(|unit| unit.province()));
                assert_eq!(provinces.len(), read.units.len(), "{text:?}");
                assert!(read.all_units().all(|unit| map().can_stand(unit.piece)), "{text:?}");
                assert_eq!(contents(&position(&read.to_text(map()))), contents(&read), "{text:?}");
                let report = read.on(map()).resolve(&[]);
                read.advance(map(), &report);
                accepted += 1;
                pool[slot] = if text.len() < 2000 { text } else { seeds[slot].clone() };
            }
        }
    }
    assert!((rounds / 20..rounds / 2).contains(&accepted), "{accepted} of {rounds}");
}
