//! `camarilla verify` and `simulate`, and bad usage.

use serde_json::{Value, json};

use crate::support::{Ran, Rig, Table, run};

fn transcript() -> Value {
    let rig = Rig::new();
    let table = Table::lobby(&rig.client, 3, json!({"first_phase": "day"}));
    let fourth = table.spectator.post("seats", json!({"name": "Stirrer", "entropy": "c0ffee"})).ok();
    let players = [table.players.clone(), vec![table.spectator.holding(&fourth)]].concat();
    let table = Table { players, ..table }.start();
    table.execute(table.cast("black king"));
    table.spectator.get("transcript").ok()
}

fn verify(transcript: &Value, more: &[&str]) -> Ran {
    run(&[&["verify", "-"], more].concat(), format!("{transcript:#}"))
}

#[test]
fn verify_accepts_a_real_transcript_and_says_what_that_does_not_prove() {
    let transcript = transcript();
    let ran =
        verify(&transcript, &["--commitment", &transcript["commitment"].as_str().unwrap().to_uppercase()]);
    assert_eq!(ran.status, 0, "{ran:?}");
    for words in ["White wins.", "all 3.", "same result: 11.", "does not prove"] {
        assert!(ran.out.contains(words), "{}", ran.out);
    }
    let ran = verify(&transcript, &["--commitment", &"0".repeat(64)]);
    assert!(ran.status == 1 && ran.err.contains("not to the commitment that you gave"), "{ran:?}");
}

#[test]
fn verify_names_the_first_wrong_entry_of_an_altered_transcript() {
    let real = transcript();
    let other_than = |pointer: &str| json!(u64::from(real.pointer(pointer).unwrap() == 0));
    for (pointer, forged, cause) in [
        ("/entries/4/action/entropy", json!("decade"), "entry 5 is wrong"),
        ("/entries/5/draws/0/value", other_than("/entries/5/draws/0/value"), "entry 6 is wrong: it records"),
        ("/entries/7/action/target", json!(2), "entry 8 is wrong"),
        ("/entries/9/at", json!(0), "entry 10 is wrong: it is dated before"),
        ("/players/0/name", json!("Somebody"), "entry 1 is wrong"),
        ("/seed", json!("00".repeat(32)), "the seed does not match the commitment"),
        ("/entries", json!(real["entries"].as_array().unwrap()[..10]), "entry 11 is missing"),
        ("/game", json!("poker\u{1b}[2J"), "the game “poker[2J”"),
        ("/seed", json!(null), "is not a transcript"),
    ] {
        let mut altered = real.clone();
        *altered.pointer_mut(pointer).unwrap() = forged;
        let ran = verify(&altered, &[]);
        assert!(ran.status == 1 && ran.out.is_empty() && ran.err.contains(cause), "{pointer}: {ran:?}");
    }
}

#[test]
fn simulate_gives_the_same_bytes_for_the_same_seed() {
    let simulate = |more: &[&str]| {
        run(&[&["simulate", "chess-mafia", "--games", "30", "--players", "8", "--json"], more].concat(), "")
            .out
    };
    let counts: Value = serde_json::from_str(&simulate(&["--seed", "5"])).unwrap();
    assert_eq!(["games", "finished", "capped", "stuck"].map(|key| counts[key].clone()), [30, 30, 0, 0]);
    assert_eq!(simulate(&["--seed", "5"]), simulate(&["--seed", "5"]));
    let with_option: Value =
        serde_json::from_str(&simulate(&["--seed", "5", "--option", "tie=all"])).unwrap();
    assert_ne!(with_option["endings"], counts["endings"]);
}

#[test]
fn bad_input_is_status_1_and_bad_usage_is_status_2() {
    for (line, status, cause) in [
        ("simulate chess-mafia --players 7", 1, "7 is odd"),
        ("simulate chess-mafia --players 400", 1, "4 to 32 players"),
        ("simulate chess-mafia --option tie=coin", 1, "nobody, random, all"),
        ("simulate chess-mafia --option tie", 2, "KEY=VALUE"),
        ("simulate parliament-of-knives --players 4", 1, "5 to 100 players"),
        ("simulate poker", 2, "chess-mafia"),
        ("resolve day", 2, "night"),
        ("serve --listen nowhere", 2, "127.0.0.1:8080"),
        ("verify", 2, "TRANSCRIPT"),
    ] {
        let ran = run(&line.split(' ').collect::<Vec<_>>(), "");
        assert!(ran.status == status && ran.out.is_empty() && ran.err.contains(cause), "{line}: {ran:?}");
    }
}
