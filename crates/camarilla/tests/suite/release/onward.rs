//! The recorded tables can be played on, and their transcripts hold.

use camarilla_engine::{Span, Transcript};
use serde_json::{Value, json};

use super::fixture::{self, Recorded, Release, items, on_both_databases, text};
use crate::support::{Player, Ran, Rig, run};

on_both_databases!(
    a_request_sent_again_gets_its_first_answer,
    a_waiting_reminder_is_delivered,
    every_table_is_played_to_its_end_five_years_later
);

/// Games whose `Info::revision` has been raised since the release. Their old entries are not decided again.
const REVISED: [&str; 0] = [];

/// Moves that bring a game nearer its end, in the order in which a player tries them.
const MOVES: [&str; 8] = [
    "confirm_victory",
    "claim_victory",
    "consent",
    "set_alarm",
    "declare_traitors_dead",
    "attend",
    "vote",
    "act",
];

fn a_request_sent_again_gets_its_first_answer(mut release: Release) {
    release.load();
    let (rig, mut sent) = (release.serve(), 0);
    for table in &release.tables {
        let whole = || table.viewer(&rig.client, "host").get("export").ok();
        let before = whole();
        for retry in items(&table.0["retries"]) {
            let who = table.viewer(&rig.client, text(&retry["who"])).keyed(text(&retry["key"]));
            let answer = who.client.send(
                "POST",
                &format!("{}/{}", who.api, text(&retry["route"])),
                text(&retry["body"]),
            );
            let mut losses = super::compare::Losses::default();
            losses.compare(
                &|| format!("{}: {}", table.name(), retry["body"]),
                &retry["answer"],
                &answer.ok(),
            );
            losses.assert_none();
            sent += 1;
        }
        assert!(whole() == before, "a request was applied twice at {}", table.name());
    }
    assert!(sent > release.tables.len());
}

fn a_waiting_reminder_is_delivered(mut release: Release) {
    release.load();
    let rig = release.serve();
    rig.wait(Span::minutes(30));
    let letter = release.mail.next();
    assert!(letter.to.contains("slow@example.org") && letter.text().contains("/mail/"), "{}", letter.text());
}

/// Answers a prompt with the first choice of each field that needs one.
fn first_answer(prompt: &Value) -> Value {
    let mut action = json!({"type": prompt["type"]});
    for field in items(&prompt["fields"]).iter().filter(|field| field["required"] == true) {
        let first = &field["choices"][0]["value"];
        action[text(&field["name"])] = match text(&field["kind"]) {
            "pick_one" => first.clone(),
            "pick_several" => json!([first]),
            "split" => json!({text(first): 1}),
            _ => field["min"].clone(),
        };
    }
    action
}

/// Makes the first of these moves that is offered.
fn make(who: &Player, moves: &[&str]) -> bool {
    let view = who.view();
    let offered = |kind: &&str| items(&view["prompts"]).iter().find(|prompt| prompt["type"] == *kind);
    let Some(prompt) = moves.iter().find_map(offered) else { return false };
    let answer = who.act(first_answer(prompt));
    // A bot may have moved in between.
    assert!(matches!(answer.status, 200 | 409), "{prompt}: {}", answer.text);
    answer.status == 200
}

fn play_out(rig: &Rig, table: &Recorded) {
    let (host, players) = (table.viewer(&rig.client, "host"), table.players(&rig.client));
    // Royale's `vote` is for a draw, which would end it before a turn had been played.
    let moves: Vec<_> =
        MOVES.into_iter().filter(|kind| table.0["game"] != "royale" || *kind != "vote").collect();
    for _ in 0..200 {
        if host.view()["status"] == "finished" {
            return;
        }
        _ = make(&host, &["start", "resume", "release"])
            || (host.view()["status"] == "lobby" && make(&host, &["add_bot"]));
        players.iter().for_each(|player| _ = make(player, &moves));
        if !make(&host, &["advance", "propose_advance"]) {
            rig.wait(Span::minutes(1));
        }
    }
    panic!("{} is stuck in {}", table.name(), host.view()["phase"]);
}

fn verify(name: &str, transcript: impl AsRef<[u8]>) -> String {
    let ran = run(&["verify", "-"], transcript);
    assert_eq!(ran.status, 0, "{name}: {}", ran.err);
    ran.out
}

fn every_table_is_played_to_its_end_five_years_later(mut release: Release) {
    release.load();
    let mut rig = release.serve();
    rig.restart_after(Span::hours(5 * 365 * 24));
    for table in release.tables.iter().filter(|table| !table.is_finished()) {
        play_out(&rig, table);
        let transcript = table.viewer(&rig.client, "spectator").get("transcript").text;
        let mut new_entries = transcript.lines().filter(|entry| entry.contains(r#""format":2"#));
        assert_eq!(
            new_entries.find(|entry| entry.contains("sentence_of")),
            None,
            "old words are stored again"
        );
        let verdict = verify(table.name(), transcript);
        let all_decided = verdict.contains("whose draws alone were checked: 0.");
        assert!(all_decided || REVISED.contains(&text(&table.0["game"])), "{}: {verdict}", table.name());
    }
}

#[test]
fn recorded_transcripts_are_decided_again_to_the_same_outcome_and_fingerprint() {
    for kind in ["sqlite", "postgres"] {
        let tables = Release::of(kind, None).tables;
        let finished: Vec<_> = tables.iter().filter(|table| table.is_finished()).collect();
        assert_eq!(finished.len(), 5);
        for table in finished {
            let game = text(&table.0["game"]);
            let transcript = fixture::read(&format!("{kind}/transcripts/{game}.json.gz"));
            let verdict = verify(table.name(), &transcript);
            // The indented lines are the findings.
            let findings = text(&table.0["verified"]).lines().filter(|line| line.starts_with("  "));
            for line in findings.filter(|line| !(REVISED.contains(&game) && line.contains("Entries"))) {
                assert!(verdict.contains(line), "{game} was verified with\n{line}\nand now with\n{verdict}");
            }
            assert_eq!(run(&["replay", "-"], transcript).status, 0, "{game} is replayed");
        }
    }
}

/// Changes a transcript as a forger would, with the hashes made to match.
fn forged(transcript: &[u8], change: impl Fn(String) -> String) -> Ran {
    let old: Transcript = serde_json::from_slice(transcript).unwrap();
    let entries = old.entries.iter().map(|entry| serde_json::from_str(&change(entry.to_string())).unwrap());
    let new = Transcript::new(&old.game, &old.title, old.players.clone(), old.seed, &Vec::from_iter(entries));
    run(&["verify", "-"], new.to_file())
}

#[test]
fn a_forged_admin_log_is_refused_and_forged_news_is_named() {
    let released = fixture::read("sqlite/transcripts/parliament-of-knives.json.gz");
    assert_eq!(forged(&released, |entry| entry).status, 0);
    let ran = forged(&released, |entry| entry.replace(r#"{"plain":"12"}"#, r#"{"plain":"7"}"#));
    assert!(ran.status == 1 && ran.err.contains("is wrong: the rules give"), "{}", ran.err);

    let later =
        include_bytes!("../../../../../games/parliament-of-knives/stored/parliament-of-knives-2.json");
    let ran = forged(later, |entry| entry.replace(r#""edited":false"#, r#""edited":true"#));
    assert!(
        ran.status == 0 && ran.out.contains("is not what this version would write"),
        "{}{}",
        ran.out,
        ran.err
    );
    let bots = tempfile::NamedTempFile::new().unwrap();
    let file = bots.path().to_str().unwrap();
    run(&["simulate", "parliament-of-knives", "--games", "1", "--players", "5", "--transcript", file], "");
    assert!(!verify("a new game", std::fs::read(file).unwrap()).contains("unchecked"));
}
