//! `camarilla resolve`.

use serde_json::{Value, json};

use crate::support::run;

const NIGHTS: &str = include_str!("../cases/night.jsonl");

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn assassination() -> Value {
    json!({
        "players": [{"name": "Zoë", "side": "white", "role": "queen"}, {"name": "Bob", "side": "black", "role": "pawn"}],
        "actions": [{"by": "Zoë", "target": "Bob"}],
    })
}

/// Lists of names are sets.
fn sorted(mut json: Value) -> Value {
    match &mut json {
        Value::Array(items) => items.sort_by_key(Value::to_string),
        Value::Object(fields) => fields.values_mut().for_each(|inner| *inner = sorted(inner.take())),
        _ => {}
    }
    json
}

#[test]
fn every_night_case_gets_its_expected_ruling() {
    let ran = run(&["resolve", "night", "--json"], NIGHTS);
    assert_eq!((ran.status, ran.out.lines().count()), (0, NIGHTS.lines().count()), "{}", ran.err);
    for (case, ruling) in lines(NIGHTS).into_iter().zip(lines(&ran.out)) {
        assert_eq!(sorted(ruling), sorted(case["expect"].clone()), "{}", case["id"]);
    }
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
