//! What the API offers so that a request does what its sender meant: versions, withdrawal, guarded notes and news.

use camarilla_engine::Span;
use serde_json::{Value, json};

use crate::support::{Player, Rig, Table};

fn news(who: &Player) -> Vec<String> {
    let all = who.get("news").ok()["news"].as_array().unwrap().clone();
    all.iter().map(|one| one["text"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn a_withdrawn_request_does_nothing_and_one_that_has_arrived_stands() {
    let rig = Rig::new();
    let table = Table::by_day(&rig.client, 4);
    let (late, early) = (table.players[0].keyed("late"), table.players[0].keyed("early"));
    let before = table.spectator.view()["game"].clone();
    for _ in 0..2 {
        assert_eq!(late.post("withdraw", json!({})).ok(), json!({"withdrawn": true}));
    }
    assert_ne!(late.vote(2).status, 200);
    assert_eq!(table.spectator.view()["game"], before);

    early.vote(3).ok();
    assert_eq!(early.post("withdraw", json!({})).ok(), json!({"withdrawn": false}));
    early.vote(3).ok();
    table.players[0].post("withdraw", json!({})).refused(400, "bad_idempotency_key");

    // A key is its sender's own.
    table.players[1].keyed("shared").post("withdraw", json!({})).ok();
    table.players[2].keyed("shared").vote(1).ok();
}

#[test]
fn a_note_is_refused_if_it_would_replace_text_that_its_writer_has_not_seen() {
    let rig = Rig::new();
    let table = Table::by_day(&rig.client, 4);
    let write = |text: &str, replaces: Value| {
        table.players[0].post("notes", json!({"key": "notes", "text": text, "replaces": replaces}))
    };
    write("one", json!("")).ok();
    write("two", json!("")).refused(409, "note_changed");
    write("one", json!("")).ok();
    write("two", json!("one")).ok();
    write("three", Value::Null).ok();
    assert_eq!(table.players[0].view()["notebook"], json!({"notes": "three"}));
}

#[test]
fn an_answer_that_names_a_version_is_refused_once_the_terms_have_changed() {
    let rig = Rig::new();
    let table = Table::parliament(&rig.client, 5, true);
    let [author, reader, hasty, ..] = &table.players[..] else { unreachable!() };
    let bill =
        |kind: &str, title: &str| json!({"type": kind, "title": title, "raise": "art", "lower": "faith"});
    let version = || reader.prompt("endorse").unwrap()["fields"][0]["choices"][0]["terms"]["version"].clone();
    author.act(bill("propose", "Free opera")).ok();
    let read = version();
    author.act(bill("edit_proposal", "Compulsory opera")).ok();
    let endorse = |version: Value| reader.act(json!({"type": "endorse", "proposal": 1, "version": version}));
    assert!(endorse(read).refused(409, "changed").contains("Compulsory opera"));
    endorse(version()).ok();
    hasty.act(json!({"type": "endorse", "proposal": 1})).ok();
}

#[test]
fn news_is_one_players_outlasts_a_restart_and_goes_when_it_is_read() {
    let mut rig = Rig::new();
    let table = Table::by_day(&rig.client, 4);
    let [steady, fickle, idle, ..] = &table.players[..] else { unreachable!() };
    steady.vote(2).ok();
    steady.does("ready").ok();
    fickle.vote(1).ok();
    fickle.vote(3).ok();
    rig.restart_after(Span::seconds(1));
    let [told] = &news(steady)[..] else { panic!("{:?}", news(steady)) };
    assert!(told.starts_with("You are no longer Ready, after this: Player 2 "), "{told}");
    assert_eq!([fickle, idle, &table.host, &table.spectator].map(|who| news(who).len()), [0; 4]);

    let number = steady.get("news").ok()["news"][0]["number"].clone();
    steady.post("news/read", json!({"up_to": number})).ok();
    rig.restart_after(Span::seconds(1));
    assert_eq!(news(steady), [""; 0]);
}
