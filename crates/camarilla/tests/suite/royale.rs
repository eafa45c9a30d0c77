//! Diplomacy and Royale from outside: `resolve orders`, `resolve succession`, and the API.

use serde_json::{Value, json};

use crate::support::{Player, Rig, Table, run};

const TYPED: &str = "Spring 1901\r\n\r\nEngland:\r\nF London - North Sea\r\nFrance\r\nA Par to Bur\r\n\
                     Army Marseilles supports A Paris - Burgundy\r\nGermany: a mun->bur\r\nItaly: A Pie - Mar";

fn ruling(kind: &str, input: impl ToString) -> Value {
    serde_json::from_str(&run(&["resolve", kind, "--json"], input.to_string()).out).unwrap()
}

#[test]
fn typed_orders_are_resolved_with_reasons_and_drawn() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("turn.svg");
    let ran = run(&["resolve", "orders", "--map", map.to_str().unwrap()], TYPED);
    assert_eq!(ran.status, 0, "{}", ran.err);
    for words in ["bounced: 1 against 1 from Munich", "support cut from Piedmont", "Stand-off in Burgundy."] {
        assert!(ran.out.contains(words), "{}", ran.out);
    }
    assert_eq!(std::fs::read_to_string(map).unwrap().matches("class=\"unit\"").count(), 5);
    assert_eq!(ruling("orders", TYPED)["units"]["ENGLAND"], json!(["F NTH"]));
}

#[test]
fn a_map_is_only_for_one_turn_of_orders() {
    assert_eq!(run(&["resolve", "night", "--map", "unused.svg"], "{}").status, 2);
    let ran = run(&["resolve", "orders", "--map", "unused.svg"], include_str!("../cases/orders.jsonl"));
    assert!(ran.status == 1 && ran.err.contains("--map draws one turn, and there are 54"), "{}", ran.err);
}

#[test]
fn bad_orders_name_their_place_and_cause() {
    let case = |key: &str, value: Value| {
        let mut case = json!({"phase": "S1901M", "units": {"FRANCE": ["A PAR"]}, "orders": {}});
        case[key] = value;
        case
    };
    for (input, cause) in [
        (case("phase", json!("soon")), "phase: “soon” is not a phase"),
        (case("phase", json!("W1901A")), "centers: adjustments need"),
        (case("units", json!({"SPAIN": []})), "units: “SPAIN” is not a power"),
        (
            case("units", json!({"FRANCE": ["A PAR", "A PAR"]})),
            "units.FRANCE[1]: there are two units in Paris",
        ),
        (case("units", json!({"FRANCE": ["F SPA"]})), "needs its coast"),
        (
            case("orders", json!({"FRANCE": ["A PAR - XYZ"]})),
            "orders.FRANCE[0]: in “A PAR - XYZ”, “xyz” is not a province",
        ),
        (case("leaders", json!({"MUN": 1})), "leaders: there is no unit in Munich"),
    ] {
        let error = ruling("orders", input)["error"].to_string();
        assert!(error.contains(cause), "{error}");
    }
    let error = ruling("orders", "England:\nF Lon H\nF Edi - Nor")["error"].to_string();
    assert!(
        error.contains("line 3") && error.contains("North Sea or Fleet Edinburgh to Norwegian Sea"),
        "{error}"
    );
}

#[test]
fn a_bad_family_names_its_place_and_cause() {
    let person = |name: &str, parents: &[&str]| json!({"name": name, "sex": "male", "born": 0, "alive": true, "parents": parents});
    for (people, cause) in [
        (json!([person("a", &[]), person("a", &[])]), "people[1]: “a” is listed twice"),
        (json!([person("a", &["x"])]), "people[0].parents: “x” is not one of the people"),
        (json!([person("a", &["b"]), person("b", &["a"])]), "go round in a circle"),
        (json!([person("b", &[])]), "roots: “a” is not one of the people"),
    ] {
        let error = ruling("succession", json!({"roots": ["a"], "people": people}))["error"].to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_lab_plays_from_a_given_position_and_names_a_bad_line() {
    let simulate = |french: &str| {
        let position = format!("position=Fall 1910\nFrance: {french}\nFrance owns: PAR\nGermany owns: MUN");
        let sizes = ["--games", "2", "--players", "2", "--option", "last_cycle=2"];
        run(&[&["simulate", "royale", "--json", "--option", &position], &sizes[..]].concat(), "")
    };
    let ran = simulate("A PAR");
    assert_eq!(serde_json::from_str::<Value>(&ran.out).unwrap()["finished"], 2, "{}", ran.err);
    let ran = simulate("F PAR");
    assert!(ran.status != 0 && ran.err.contains("line 2: no fleet can stand in Paris"), "{}", ran.err);
}

#[test]
fn the_lab_plays_families_that_are_typed_on_one_line_and_names_an_impossible_one() {
    let simulate = |people: &str| {
        let people = format!("people={people}");
        run(&["simulate", "royale", "--games", "2", "--option", "last_cycle=2", "--option", &people], "")
    };
    let ran = simulate("all king 45 / queen 40 / son 20 / sister 40 / niece 20");
    assert_eq!(ran.status, 0, "{}", ran.err);
    let ran = simulate("all king 45 / niece 20");
    assert!(ran.status == 1 && ran.err.contains("the niece aged 20 needs a parent"), "{}", ran.err);
}

#[test]
fn r34_each_person_is_invited_to_their_own_power_and_a_passer_by_gets_none() {
    let rig = Rig::new();
    let position = "Fall 1907\nEngland: F LON\nFrance: A PAR\nTurkey: A CON\n\
                    England owns: LON\nFrance owns: PAR\nTurkey owns: CON\n";
    let options = json!({"families": "off", "powers": "invited", "position": position, "last_cycle": 1});
    let table = Table::open(&rig.client, json!({"game": "royale", "options": options}), 0);
    let guests = [3, 1].map(|seat| {
        let invitation = table.host.post("invitations", json!({"seat": seat})).ok()["invitation"].clone();
        let request = json!({"name": format!("Guest {seat}"), "invitation": invitation});
        table.spectator.holding(&table.spectator.post("seats", request).ok())
    });
    let mut both = options.clone();
    (both["type"], both["seating"]) = (json!("configure"), json!([{"seat": 1, "power": "France"}]));
    table.host.act(both).refused(400, "bad_seating");
    let table = table.start();
    for (id, (guest, power)) in (0..).zip(guests.iter().zip(["Turkey", "England"])) {
        guest.say("table", "Here").ok();
        assert_eq!(guest.get("rooms/table/messages").ok()["messages"][id]["signature"], power);
    }
    assert!(table.spectator.view()["seats"][1]["held"] == true && table.spectator.join("Zed").status == 409);

    (0..40).find(|_| table.host.does("advance").status != 200).expect("the last cycle ends");
    let api = format!("/api/v1/tables/{}", table.host.post("sequel", json!({})).ok()["id"].as_str().unwrap());
    let again = |player: &Player| Player { api: api.clone(), ..player.clone() };
    again(&table.host).does("start").ok();
    assert_eq!(again(&table.host).view()["seats"][1]["held"], true);
    again(&guests[0]).say("table", "Again").ok();
    assert_eq!(again(&guests[0]).get("rooms/table/messages").ok()["messages"][0]["signature"], "Turkey");
}
