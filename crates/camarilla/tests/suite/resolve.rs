//! `camarilla resolve`.

use serde_json::{Value, json};

use crate::support::run;

const NIGHTS: &str = include_str!("../cases/night.jsonl");
const WEEKS: &str = include_str!("../cases/week.jsonl");
const WINNERS: &str = include_str!("../cases/winners.jsonl");
const PARLIAMENTS: &str = include_str!("../cases/parliament.jsonl");
const DUELS: &str = include_str!("../cases/duel.jsonl");

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn assassination() -> Value {
    json!({
        "players": [{"name": "Zoë", "side": "white", "role": "queen"}, {"name": "Bob", "side": "black", "role": "pawn"}],
        "actions": [{"by": "Zoë", "target": "Bob"}],
    })
}

/// Lists of names are sets, and 2.0 is 2.
fn sorted(mut json: Value) -> Value {
    match &mut json {
        Value::Array(items) => items.sort_by_key(Value::to_string),
        Value::Object(fields) => fields
            .iter_mut()
            .filter(|(key, _)| !["passed", "hits", "line"].contains(&key.as_str()))
            .for_each(|(_, inner)| *inner = sorted(inner.take())),
        Value::Number(number) => return json!(number.as_f64()),
        _ => {}
    }
    json
}

#[test]
fn every_case_gets_its_expected_ruling() {
    for (kind, cases) in [
        ("night", NIGHTS),
        ("week", WEEKS),
        ("duel", DUELS),
        ("winners", WINNERS),
        ("parliament", PARLIAMENTS),
        ("orders", include_str!("../cases/orders.jsonl")),
        ("succession", include_str!("../cases/succession.jsonl")),
    ] {
        let ran = run(&["resolve", kind, "--json"], cases);
        assert_eq!((ran.status, ran.out.lines().count()), (0, cases.lines().count()), "{}", ran.err);
        for (case, mut ruling) in lines(cases).into_iter().zip(lines(&ran.out)) {
            ruling.as_object_mut().unwrap().retain(|key, _| {
                !["results", "retreats", "standoffs"].contains(&key.as_str()) || kind != "orders"
            });
            assert_eq!(sorted(ruling), sorted(case["expect"].clone()), "{kind}: {}", case["id"]);
        }
    }
}

/// The ruling on a sample case with one thing changed.
fn altered(kind: &str, pointer: &str, value: Value) -> Value {
    let mut case = if kind == "week" { lines(WEEKS).remove(1) } else { lines(DUELS).remove(0) };
    *case.pointer_mut(pointer).unwrap() = value;
    lines(&run(&["resolve", kind, "--json"], case.to_string()).out).remove(0)
}

#[test]
fn a_bad_week_or_duel_names_the_place_and_the_rule() {
    for (kind, pointer, value, cause) in [
        ("week", "/stats/art", json!(9), "stats: Art is 9"),
        ("week", "/stats", json!({"art": 3}), "stats: commerce is missing"),
        ("week", "/characters/1/name", json!("m1"), "characters[1]: “m1” is listed twice"),
        ("week", "/characters/0/prestige", json!(1.25), "halves"),
        ("week", "/characters/0/archetype", json!("wizard"), "not an archetype"),
        (
            "week",
            "/proposals/0/lower",
            json!(["Religion"]),
            "proposals[0]: A proposal's stats must all differ",
        ),
        ("week", "/ballots/0/votes/E", json!(2), "ballots[0]: That ballot spends 2 points"),
        ("week", "/ballots/0/by", json!("M3"), "ballots[1]: “m3” has voted already"),
        ("week", "/ballots/0/votes", json!({"Z": 1}), "“Z” is not one of the proposals"),
        ("week", "/dice", json!([4]), "2 proposals pass"),
        ("week", "/dice/0", json!(9), "a d8 cannot show 9"),
        ("duel", "/dice", json!([1, 2, 3]), "more than the 3"),
        ("duel", "/dice/0", json!(7), "a d6 cannot show 7"),
        ("duel", "/choices/0", json!("die"), "choices[0]: here the choice is yield or escalate"),
        ("duel", "/defender/prestige", json!(0), "defender: Prestige never falls below 1"),
    ] {
        let ruling = altered(kind, pointer, value);
        assert!(ruling["error"].as_str().is_some_and(|error| error.contains(cause)), "{pointer}: {ruling}");
    }
}

#[test]
fn p34_a_duellist_with_no_choice_left_is_silent_and_without_dice_they_are_rolled() {
    assert_eq!(
        altered("duel", "/choices", json!([])),
        json!({"winner": "challenger", "hits": [2, 1], "loser_prestige": 8})
    );
    let mut case = json!({"challenger": {"prestige": 5, "starting": 2}, "defender": {"prestige": 9, "starting": 3}, "choices": ["escalate"]});
    let resolve = |case: &Value| lines(&run(&["resolve", "duel", "--json"], case.to_string()).out).remove(0);
    let mut rolled = resolve(&case);
    case["dice"] = rolled.as_object_mut().unwrap().remove("dice").unwrap();
    assert_eq!(resolve(&case), rolled);
}

#[test]
fn a_ruling_explains_itself() {
    let expected = "What happened\n  1. Zoë (White Queen) kills Bob (Black Pawn). [C14]\nTell everyone\n  Bob was killed in the night.\n";
    assert_eq!(run(&["resolve", "night"], assassination().to_string()).out, expected);
}

#[test]
fn a_case_reads_the_same_however_it_was_saved() {
    let (plain, pretty) = (assassination().to_string(), format!("{:#}", assassination()));
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let expected = run(&["resolve", "night"], &plain).out;
    for file in [
        pretty.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}\n\n{pretty}\n\n").into_bytes(),
        format!("[{plain}]").into_bytes(),
        plain.replace("white", " White").replace("\"target\":\"Bob\"", "\"target\":\"bob \"").into_bytes(),
        utf16(&format!("\u{feff}{pretty}"), u16::to_le_bytes),
        utf16(&plain, u16::to_be_bytes),
        plain.chars().map(|c| c as u8).collect(),
    ] {
        assert_eq!(
            run(&["resolve", "night", "-"], &file).out,
            expected,
            "{}",
            String::from_utf8_lossy(&file)
        );
    }
}

#[test]
fn a_bad_case_gets_an_error_on_its_own_line_and_the_rest_are_resolved() {
    let good = assassination().to_string();
    let file =
        ["{\"players\": [", &good, "", "nonsense", &good.replace("queen", "dragon"), "7", &good].join("\n");
    let ran = run(&["resolve", "night", "--json"], file);
    let errors: Vec<_> =
        lines(&ran.out).iter().map(|line| line["error"].as_str().unwrap_or("").to_owned()).collect();
    let starts = [
        "line 1: this is not valid JSON",
        "",
        "line 4: this is not valid JSON",
        "line 5: players[0]: “dragon” is not a role",
        "line 6: ",
        "",
    ];
    assert_eq!((ran.status, errors.len()), (1, starts.len()));
    for (error, start) in errors.iter().zip(starts) {
        assert!(error.starts_with(start) && error.is_empty() == start.is_empty(), "{error}");
    }
    assert!(ran.err.contains("4 of 6 cases"));
}

#[test]
fn a_broken_object_over_many_lines_is_one_error_at_its_line() {
    let ran =
        run(&["resolve", "night", "--json"], "{\n\"players\": [\n{\"name\": \"A\"}\n{\"name\": \"B\"}\n]}");
    assert_eq!(
        lines(&ran.out),
        [json!({"error": "line 4: this is not valid JSON: expected `,` or `]` at column 1"})]
    );
}

#[test]
fn input_that_cannot_be_read_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let huge = folder.path().join("huge.json");
    std::fs::File::create(&huge).unwrap().set_len((64 << 20) + 1).unwrap();
    for (file, input, cause) in [
        ("missing.json", &b""[..], "missing.json cannot be read"),
        (huge.to_str().unwrap(), b"", "64 MiB"),
        ("-", b" \n", "is empty"),
        ("-", b"PK\x03\x04\0\0\x08", "not plain text"),
    ] {
        let ran = run(&["resolve", "night", file], input);
        assert!(ran.status == 1 && ran.out.is_empty() && ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
fn typed_orders_can_say_how_each_line_was_read() {
    for position in [&["--position", "start"][..], &[]] {
        let ran = run(&[&["resolve", "orders", "--explain"], position].concat(), "France:\nA(Par)-Bur\n");
        assert!(
            ran.status == 0 && ran.err.contains("line 2: “A(Par)-Bur” is France's Army Paris"),
            "{}",
            ran.err
        );
    }
}
