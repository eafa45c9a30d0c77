//! Who holds which seat, and for how long.

use camarilla_engine::Span;
use serde_json::json;

use crate::support::{Rig, Table};

#[test]
fn only_a_newcomer_with_a_taken_name_is_pointed_to_their_personal_link() {
    let rig = Rig::new();
    let table = Table::lobby(&rig.client, 2, json!({}));
    assert!(table.spectator.join("Player 1").refused(409, "name_taken").contains("personal link"));
    let renaming = table.players[1].act(json!({"type": "rename", "name": "Player 1"}));
    assert!(!renaming.refused(409, "name_taken").contains("personal link"));
}

#[test]
fn look_alike_names_are_refused_on_joining_and_on_renaming() {
    let rig = Rig::new();
    let table = Table::lobby(&rig.client, 1, json!({}));
    for name in ["Bill", "李明", "Ольга", "محمد"] {
        table.spectator.join(name).ok();
    }
    for name in ["BiII", "bill", "Bi\u{200b}ll", "\u{412}ill"] {
        assert!(table.spectator.join(name).refused(409, "name_taken").contains("too like “Bill”"));
        table.players[0].act(json!({"type": "rename", "name": name})).refused(409, "name_taken");
    }
    table.spectator.join(&"x".repeat(41)).refused(400, "bad_name");
    assert_eq!(table.spectator.view()["seats"].as_array().unwrap().len(), 5);
}

#[test]
fn a_rename_changes_no_vote_or_role() {
    let rig = Rig::new();
    let table = Table::by_day(&rig.client, 4);
    table.players[0].vote(2).ok();
    let before = table.players[1].view()["game"].clone();
    table.players[1].act(json!({"type": "rename", "name": "Somebody else"})).ok();
    assert_eq!(table.players[1].view()["game"], before);
    table.players[2].act(json!({"type": "rename", "name": "Player 2"})).refused(409, "name_taken");
}

#[test]
fn a_replacement_kills_every_old_token_and_gives_the_dead_no_voice() {
    let mut rig = Rig::new();
    let table = Table::started(&rig.client, 6, json!({"first_phase": "day", "night_talk": "on"}));
    let pawn = table.cast("white pawn");
    table.execute(pawn);
    let second_device = pawn.holding(&pawn.post("links", json!({})).ok());
    pawn.post("notes", json!({"key": "notes", "text": "mine"})).ok();
    let (mut socket, game) = (pawn.follow(), pawn.view()["game"].clone());
    socket.next().unwrap();

    table.host.act(json!({"type": "replace", "seat": pawn.seat, "with": "substitute"})).ok();
    assert_eq!(socket.next(), None);
    let substitute = table.spectator.holding(&table.spectator.join("Substitute").ok());
    for _ in 0..2 {
        for old in [pawn, &second_device] {
            old.get("view").refused(401, "wrong_token");
            old.say("table", "boo").refused(401, "wrong_token");
        }
        assert_eq!((substitute.seat, &substitute.view()["game"]), (pawn.seat, &game));
        assert_eq!(substitute.view()["notebook"], json!({}));
        substitute.say("table", "boo").refused(403, "dead");
        rig.restart_after(Span::seconds(1));
    }
}

#[test]
fn a_retried_leave_gets_its_first_answer() {
    let rig = Rig::new();
    let table = Table::lobby(&rig.client, 1, json!({}));
    let player = table.players[0].keyed("goodbye");
    player.does("leave").ok();
    player.does("leave").ok();
    player.keyed("another").does("leave").refused(401, "wrong_token");
}

#[test]
fn a_second_tab_and_a_reconnection_keep_the_seat_in_every_phase() {
    let mut rig = Rig::new();
    let table = Table::lobby(&rig.client, 3, json!({}));
    let browser = table.spectator.through(rig.client.browser());
    let seat = browser.join("Ann").ok()["seat"].clone();
    browser.join("Ann again").refused(409, "already_seated");
    for (control, phase) in [
        ("configure", "lobby"),
        ("start", "night-1"),
        ("pause", "night-1"),
        ("resume", "night-1"),
        ("advance", "day-1"),
        ("advance", "over"),
    ] {
        table.host.does(control).ok();
        rig.restart_after(Span::seconds(1));
        for mut tab in [browser.follow(), browser.follow()] {
            let view = &tab.next().unwrap()["view"];
            assert_eq!([&view["phase"], &view["you"]["seat"]], [&json!(phase), &seat]);
        }
    }
}

#[test]
fn one_browser_lists_its_tables_with_what_each_waits_for() {
    let rig = Rig::new();
    let browser = rig.client.browser();
    for (title, phase) in [("Morning table", "day"), ("Evening table", "night")] {
        let table = Table::open(
            &rig.client,
            json!({"game": "chess-mafia", "title": title, "options": {"first_phase": phase}}),
            3,
        );
        table.spectator.through(browser.clone()).join("Ann").ok();
        table.start();
    }
    let page = browser.get("/").text;
    for words in ["Morning table", ">Vote<", "Evening table", ">Choose a target<"] {
        assert!(page.contains(words), "{words}");
    }
    assert!(!rig.client.browser().get("/").text.contains("Morning table"));
}

#[test]
fn a_personal_link_adds_a_device_only_when_it_is_confirmed() {
    let rig = Rig::with(|rigging| rigging.site.lan = Some("http://192.0.2.7:8080".to_owned()));
    let table = Table::lobby(&rig.client, 2, json!({}));
    let link = table.players[0].post("links", json!({})).ok();
    let path = link["url"].as_str().unwrap().strip_prefix("http://192.0.2.7:8080").unwrap();
    let phone = table.spectator.through(rig.client.browser());
    assert!(phone.client.get(path).text.contains("Use this device"));
    assert_eq!(phone.view()["you"]["seat"], json!(null));

    table.spectator.post("devices", json!({"token": link["token"]})).refused(401, "no_cookie");
    phone.post("devices", json!({"token": link["token"]})).ok();
    phone.post("devices", json!({"token": table.players[1].token})).refused(409, "already_seated");
    assert_eq!(phone.view()["you"]["seat"], 1);
    assert!(phone.client.get(&path[..path.len() - 1]).text.contains("This personal link does not work."));
}

#[test]
fn playing_again_keeps_the_people_and_their_tokens_and_deals_from_a_new_seed() {
    let rig = Rig::new();
    let table = Table::lobby(&rig.client, 3, json!({"first_phase": "day", "tie": "all"}));
    table.host.does("add_bot").ok();
    let table = table.start();
    table.host.post("sequel", json!({})).refused(409, "not_finished");
    table.host.does("advance").ok();
    table.players[0].post("sequel", json!({})).refused(403, "not_allowed");
    let sequel = table.host.post("sequel", json!({})).ok();
    assert_eq!(table.host.post("sequel", json!({})).ok(), sequel);

    let old = table.players[1].view();
    let new =
        table.players[1].client.get(&format!("/api/v1/tables/{}/view", old["sequel"].as_str().unwrap())).ok();
    assert_eq!([&new["id"], &new["status"]], [&sequel["id"], &json!("lobby")]);
    assert_eq!([&new["seats"], &new["options"], &new["you"]], [&old["seats"], &old["options"], &old["you"]]);
    assert_ne!(new["commitment"], old["commitment"]);
}

#[test]
fn a_late_joiner_takes_a_new_seat_where_the_game_allows_it() {
    let rig = Rig::new();
    let table = Table::masquerade(&rig.client, 3);
    let late = table.spectator.holding(&table.spectator.join("Cinderella").ok());
    assert_eq!(late.seat, 4);
    late.act(json!({"type": "call", "guest": 1})).ok();
}
