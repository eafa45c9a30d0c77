use camarilla_engine::Span;
use serde_json::{Value, json};

use super::{Claim, accept, is_out};
use crate::support::{Player, Rig, Table};

fn invitation(by: &Player) -> Value {
    by.post("facilitators", json!({})).ok()["invitation"].clone()
}

fn colleague(table: &Table, name: &str) -> Player {
    let body = json!({"invitation": invitation(&table.host), "name": name});
    table.spectator.holding(&table.spectator.post("facilitators/join", body).ok())
}

#[test]
fn each_facilitator_has_a_name_a_notebook_and_unread_marks() {
    let mut rig = Rig::new();
    let table = Table::parliament(&rig.client, 5, true);
    let maya = colleague(&table, "Maya");
    table.host.act(json!({"type": "name_game_master", "name": "MAYA"})).refused(409, "name_taken");
    table.host.act(json!({"type": "name_game_master", "name": "Noor"})).ok();
    table.players[0]
        .act(json!({"type": "rename", "name": "Noor (Facilitator)"}))
        .refused(400, "name_reserved");
    maya.post("notes", json!({"key": "notes", "text": "mine"})).ok();
    table.host.say("table", "Order!").ok();
    maya.say("table", "Order, order!").ok();
    rig.restart_after(Span::seconds(1));

    let said = table.spectator.get("rooms/table/messages").ok();
    assert_eq!([0, 1].map(|n| &said["messages"][n]["name"]), ["Noor (facilitator)", "Maya (facilitator)"]);
    let (hers, his) = (maya.view(), table.host.view());
    assert_eq!([&hers["game"], &hers["you"]], [&his["game"], &his["you"]]);
    assert_eq!([&hers["notebook"], &his["notebook"]], [&json!({"notes": "mine"}), &json!({})]);
    assert_eq!([&hers, &his].map(|view| &view["rooms"][0]["unread"]), [0, 1]);
    assert!(table.spectator.told().contains("Maya has become a facilitator, and sees every secret."));
    maya.join("Maya").refused(403, "game_master_has_no_seat");
}

#[test]
fn any_facilitator_but_the_last_can_be_removed_with_their_links_and_invitations() {
    let rig = Rig::new();
    let table = Table::parliament(&rig.client, 5, true);
    let (maya, noor) = (colleague(&table, "Maya"), colleague(&table, "Noor"));
    let (link, back_door) = (maya.holding(&maya.post("links", json!({})).ok()), invitation(&maya));
    let remove = |by: &Player, id: &str| by.act(json!({"type": "remove_game_master", "game_master": id}));
    let mut socket = maya.follow();
    remove(&table.players[0], "1").refused(409, "not_offered");
    remove(&noor, "1").ok();
    while socket.next().is_some() {}
    [&maya, &link].into_iter().for_each(is_out);
    let body = json!({"invitation": back_door, "name": "Maya"});
    table.spectator.post("facilitators/join", body).refused(409, "invitation_cancelled");

    remove(&noor, "0").ok();
    is_out(&table.host);
    remove(&noor, "2").refused(409, "not_offered");
    assert_eq!(table.spectator.view()["game_masters"], json!([{"id": "2", "name": "Noor", "you": false}]));
    assert!(table.spectator.told().contains("Noor (facilitator) removed Maya (facilitator)."));
}

#[test]
fn colleagues_grant_each_others_claims_and_follow_into_the_next_game() {
    let rig = Rig::new();
    let request =
        json!({"game": "chess-mafia", "game_master": true, "options": {"first_phase": "day", "tie": "all"}});
    let table = Table::open(&rig.client, request, 4).start();
    let maya = colleague(&table, "Maya");
    table
        .spectator
        .post("claims", json!({"host": true, "game_master": "2"}))
        .refused(409, "no_such_game_master");
    let hers = Claim::of(&table.spectator, json!({"host": true, "game_master": "1"}));
    hers.vouch(&maya).refused(409, "not_asked");
    hers.vouch(&table.host).ok();
    is_out(&maya);
    let (maya, claim) = (hers.claimant, Claim::of(&table.spectator, json!({"host": true})));
    claim.vouch(&maya).ok();
    is_out(&table.host);
    claim.claimant.does("advance").ok();
    let sequel = maya.post("sequel", json!({})).ok();
    for master in [&maya, &claim.claimant] {
        let view = master.client.get(&format!("/api/v1/tables/{}/view", sequel["id"].as_str().unwrap())).ok();
        assert_eq!(view["game_masters"], master.view()["game_masters"]);
    }
}

#[test]
fn only_a_game_master_invites_another_and_only_so_many() {
    let rig = Rig::new();
    Table::by_day(&rig.client, 4).host.post("facilitators", json!({})).refused(403, "not_allowed");
    let table = Table::parliament(&rig.client, 5, true);
    table.players[0].post("facilitators", json!({})).refused(403, "not_allowed");
    let invitations = Vec::from_iter((0..9).map(|_| invitation(&table.host)));
    table.host.post("facilitators", json!({})).refused(409, "too_many_game_masters");
    accept(&table.spectator, "Eve", &invitations[0]).refused(409, "wrong_invitation");
    table.players[0]
        .post("facilitators/join", json!({"invitation": invitations[0], "name": "Eve"}))
        .refused(409, "already_seated");
    let id = &table.host.view()["invitations"][0]["id"];
    table.host.act(json!({"type": "cancel_invitation", "invitation": id})).ok();
    invitation(&table.host);
}
