//! The release's cookies and reminders carry over to people. It stored a cookie exactly as it did a
//! token, so a recorded token stands in for one.

use serde_json::json;

use super::fixture::{Release, items, on_both_databases};
use crate::people::{accept, cut_off_the_other, recovery_token, second};
use crate::support::{Client, Player};

on_both_databases!(
    a_cookie_becomes_a_person_and_can_be_cut_off,
    a_confirmed_address_is_a_way_back_and_the_table_is_told
);

fn as_cookie(client: &Client, player: &Player) -> Player {
    player.through(client.newcomer().with("cookie", &format!("camarilla={}", player.token)))
}

fn a_cookie_becomes_a_person_and_can_be_cut_off(mut release: Release) {
    release.load();
    let rig = release.serve();
    for table in release.tables.iter().filter(|table| table.0["tokens"]["link"].is_string()) {
        let (bearer, link) = (table.viewer(&rig.client, "2"), table.viewer(&rig.client, "link"));
        let (before, phone) = (bearer.view(), as_cookie(&rig.client, &bearer));
        assert_eq!(phone.view(), before, "{}", table.name());
        assert_eq!(items(&before["reminders"]).len(), 1, "its push");
        let list = if table.is_finished() { "finished" } else { "playing" };
        let listed =
            [list, "waiting"].map(|list| phone.client.get(&format!("/api/v1/me/tables?list={list}")).ok());
        assert!(listed.iter().any(|list| list["tables"][0]["id"] == table.0["id"]), "{}", table.name());

        let laptop = phone.through(second(&rig.client, &phone.client));
        cut_off_the_other(&laptop.client);
        assert_eq!(phone.view()["you"]["seat"], json!(null));
        bearer.get("view").refused(401, "wrong_token");
        for view in [laptop.view(), link.view()] {
            assert_eq!([&view["you"], &view["reminders"]], [&before["you"], &json!([])]);
        }
    }
}

fn a_confirmed_address_is_a_way_back_and_the_table_is_told(mut release: Release) {
    release.load();
    let rig = release.serve();
    let named = |name| release.tables.iter().find(|table| table.name() == name).unwrap();
    let (table, new) = (named("chess-mafia-playing"), rig.client.browser());
    let (old, rival) = (table.viewer(&rig.client, "1"), table.viewer(&rig.client, "2"));
    let (before, as_host) = (old.view(), table.viewer(&rig.client, "host").view()["you"].clone());
    let token = recovery_token(&rig.client, &release.mail, "chess-mafia-playing@example.org");
    accept(&new, &token, json!({"cut_off": true})).ok();
    let after = old.through(new).view();
    assert_eq!(after["game"], before["game"]);
    assert_eq!(after["you"], as_host, "that seat is the host's own");
    assert_eq!(items(&after["reminders"]).iter().filter(|one| one["type"] == "email").count(), 1);
    assert!(rival.told().contains("got their place back, through the e-mail address"));
    assert_eq!(as_cookie(&rig.client, &old).view()["you"]["seat"], json!(null));

    // Whoever had the seat before it was revoked may have given the address.
    let (other, new) = (named("royale-playing").viewer(&rig.client, "1"), rig.client.browser());
    let token = recovery_token(&rig.client, &release.mail, "royale-playing@example.org");
    other.post("devices/revoke", json!({})).ok();
    accept(&new, &token, json!({})).refused(404, "link_revoked");
    assert_eq!(other.through(new).view()["you"]["seat"], json!(null));
}
