//! The routes and shapes that outside programs rely on.

use serde_json::{Value, json};

use crate::support::{Rig, Table};

#[test]
fn a_game_is_played_from_lobby_to_transcript() {
    let rig = Rig::new();
    let table = Table::lobby(&rig.client, 6, json!({}));
    let lobby = table.spectator.view();
    assert_eq!(
        [&lobby["status"], &lobby["phase"], &lobby["prompts"], &lobby["game"]],
        [&json!("lobby"), &json!("lobby"), &json!([]), &json!({})]
    );

    let table = table.start();
    let (bishop, king) = (table.cast("white bishop"), table.cast("black king"));
    assert_eq!(bishop.view()["game"]["me"], json!({"role": "bishop", "side": "white", "alive": true}));
    let prompt = bishop.prompt("act").unwrap();
    assert_eq!(prompt["fields"][0]["kind"], "pick_one");
    bishop.act(json!({"type": "act", "target": king.seat, "phase": "night-1", "prompt": prompt["id"]})).ok();
    table.host.does("pause").ok();
    assert_eq!(bishop.view()["status"], "paused");
    table.host.does("resume").ok();
    table.host.does("advance").ok();
    assert!(bishop.told().contains("who appears to be a Pawn"));

    table.spectator.get("transcript").refused(409, "not_finished");
    assert_eq!(rig.client.get(&format!("{}/replay", king.page())).status, 409);
    table.execute(king);
    let (end, transcript) = (table.spectator.view(), table.spectator.get("transcript").ok());
    assert_eq!([&end["status"], &end["outcome"]["ending"]], ["finished", "white_wins"]);
    assert_eq!([&transcript["commitment"], &transcript["seed"]], [&lobby["commitment"], &end["seed"]]);
    assert_eq!(table.spectator.get("drawings").ok()["drawings"][0]["key"], "night-1");

    table.host.say("table", "Good game").ok();
    table.host.act(json!({"type": "mute", "room": "table", "seat": 1})).ok();
    assert_eq!(table.spectator.get("transcript").ok(), transcript);
}

#[test]
fn the_socket_sends_the_view_then_changes_notices_and_messages() {
    let rig = Rig::new();
    let table = Table::by_day(&rig.client, 4);
    let mut socket = table.players[0].follow();
    assert_eq!(socket.next().unwrap(), json!({"type": "view", "view": table.players[0].view()}));
    table.players[1].vote(3).ok();
    let frames = socket.until("Player 2 voted for Player 3.");
    assert_eq!(frames[0]["view"]["game"]["day"]["tally"], json!([{"target": 3, "voters": [2]}]));
    table.players[1].say("table", "Sorry").ok();
    let last = socket.until("Sorry").pop().unwrap();
    assert_eq!([&last["type"], &last["room"], &last["message"]["name"]], ["message", "table", "Player 2"]);
}

#[test]
fn users_text_in_a_view_is_given_as_words_and_kept_out_of_the_transcript() {
    let rig = Rig::new();
    let table = Table::masquerade(&rig.client, 3);
    table.players[0].act(json!({"type": "call", "guest": 2})).ok();
    table.players[1].act(json!({"type": "toast", "words": "To absent friends"})).ok();
    assert_eq!(table.spectator.view()["game"]["last_words"], "To absent friends");
    rig.wait(camarilla_engine::Span::hours(1));
    let transcript = table.spectator.get("transcript");
    assert!(
        transcript.ok()["entries"].to_string().contains("toasted")
            && !transcript.text.contains("absent friends")
    );
}

fn references<'a>(json: &'a Value, found: &mut Vec<&'a str>) {
    found.extend(json.get("$ref").and_then(Value::as_str));
    match json {
        Value::Object(fields) => fields.values().for_each(|inner| references(inner, found)),
        Value::Array(items) => items.iter().for_each(|inner| references(inner, found)),
        _ => {}
    }
}

#[test]
fn the_description_is_whole() {
    let rig = Rig::new();
    let document = rig.client.get("/api/v1/openapi.json").ok();
    let mut found = Vec::new();
    references(&document, &mut found);
    assert!(found.contains(&"#/components/schemas/ChessMafiaAction"));
    for reference in found {
        assert!(document.pointer(&reference[1..]).is_some(), "{reference}");
        // Two types of one name are numbered, and the numbers would shift as games are added.
        assert!(!reference.ends_with(char::is_numeric), "{reference} needs a name of its own");
    }
    for (method, route) in [
        ("post", ""),
        ("post", "/{id}/seats"),
        ("post", "/{id}/actions"),
        ("get", "/{id}/view"),
        ("post", "/{id}/rooms/{room}/messages"),
        ("get", "/{id}/rooms/{room}/messages"),
        ("get", "/{id}/live"),
        ("get", "/{id}/transcript"),
    ] {
        assert!(
            document["paths"][format!("/api/v1/tables{route}")][method]["summary"].is_string(),
            "{method} {route}"
        );
    }
    assert_eq!(rig.client.get("/api/v1/games").ok()["games"][0]["options"][0]["name"], "pace");
}

#[test]
fn every_script_that_the_page_imports_is_served() {
    let rig = Rig::new();
    let page = rig.client.get("/").text;
    let folder = page.split('"').find_map(|part| part.strip_suffix("main.js")).unwrap();
    let (mut wanted, mut served) = (vec!["main.js".to_owned()], Vec::new());
    while let Some(name) = wanted.pop() {
        let script = rig.client.get(&format!("{folder}{name}"));
        assert_eq!(
            (script.status, script.header("content-type")),
            (200, "text/javascript; charset=utf-8"),
            "{name}"
        );
        served.push(name);
        let imports = script.text.split('"').filter_map(|part| part.strip_prefix("./")).map(str::to_owned);
        wanted.extend(imports.filter(|import| !served.contains(import)));
    }
    assert!(served.contains(&"morph.js".to_owned()));
}
