//! A person's link and devices, and cutting them off.

use camarilla_engine::Span;
use camarilla_harness::Postgres;
use serde_json::json;

use super::{
    Site, accept, at, cut_off_the_other, link, lobby_with, me, on_both_databases, says, seat, second,
};
use crate::support::{Client, Player, Server, Table};

on_both_databases!(
    one_link_brings_every_seat_until_it_is_replaced,
    a_device_that_is_cut_off_is_nobody,
    a_merge_needs_consent_and_the_table_is_told,
    a_clash_names_its_table,
    revoking_leaves_one_token_and_can_be_retried,
    revoking_from_a_browser_keeps_that_browser_alone,
    a_personal_link_gives_one_table_and_follows_play_again,
    a_claim_that_is_granted_after_a_merge_reaches_the_person,
);

fn one_link_brings_every_seat_until_it_is_replaced(site: &Site) {
    let (client, phone) = (&site.rig.client, site.browser().with("user-agent", "Firefox on Android"));
    let (first, old) = (lobby_with(client, &phone, "First"), link(&phone));
    let stranger = site.browser();
    says(&stranger.get(&format!("/link/{old}")), 200, "First");
    assert_eq!(seat(&first, &stranger), json!(null), "opening it changes nothing");
    at(&first, &client.bearing(&old)).get("view").refused(401, "wrong_token");

    site.rig.wait(Span::hours(1));
    let laptop = second(client, &phone);
    let later = lobby_with(client, &laptop, "Later");
    assert_eq!([seat(&first, &laptop), seat(&later, &phone)], [4, 4]);
    let listed = &me(&laptop)["devices"];
    assert_eq!(
        [&listed[0]["label"], &listed[0]["this"], &listed[1]["this"]],
        [&json!("Firefox on Android"), &json!(false), &json!(true)]
    );
    assert_eq!(listed[0]["seen_at"], listed[1]["added_at"]);

    let replace = || phone.keyed("once").post("/api/v1/me/link/replace", json!({})).ok();
    assert_eq!(
        [replace()["link"].clone(), replace()["link"].clone()],
        [me(&laptop)["link"].clone(), me(&phone)["link"].clone()]
    );
    accept(&stranger, &old, json!({})).refused(404, "link_revoked");
    says(&stranger.get(&format!("/link/{old}")), 404, "That link was revoked");
    assert_eq!(seat(&first, &second(client, &laptop)), 4);
}

fn cutting_off(near: &Client, far: &Client) -> (Table, Client) {
    let table = Table::lobby(near, 3, json!({"first_phase": "day"}));
    let joined = at(&table, &far.newcomer()).join("Ann");
    let (phone, table) = (far.newcomer().keeping(&joined), table.start());
    let laptop = second(near, &phone);
    let (mut lost, mut kept) = (at(&table, &phone).follow(), at(&table, &laptop).follow());
    assert_eq!(lost.next().unwrap()["view"]["you"]["seat"], 4);

    cut_off_the_other(&laptop);
    table.players[0].say("table", "afterwards").ok();
    assert_eq!(lost.next(), None);
    kept.until("afterwards");
    assert_eq!(at(&table, &phone).view()["game"]["me"], json!(null));
    at(&table, &phone).say("table", "me again").refused(401, "no_seat");
    phone.get("/api/v1/me").refused(401, "cut_off");
    for path in ["/", "/recover", &table.spectator.page()] {
        says(&phone.get(path), 200, "This device has been cut off");
    }
    let cookie = &joined.header("set-cookie")["camarilla=".len()..][..40];
    at(&table, &far.bearing(cookie)).get("view").refused(401, "wrong_token");
    (table, phone)
}

fn a_device_that_is_cut_off_is_nobody(site: &Site) {
    let (table, phone) = cutting_off(&site.rig.client, &site.rig.client);
    let other = Table::lobby(&site.rig.client, 0, json!({}));
    let afresh = phone.keeping(&at(&other, &phone).join("Finder"));
    assert_eq!([seat(&other, &afresh), seat(&table, &afresh)], [json!(1), json!(null)]);
}

#[test]
fn a_device_is_cut_off_at_the_other_node_too() {
    let Some(postgres) = Postgres::for_test("cutting off on two nodes") else { return };
    let nodes = [0, 1].map(|_| Server::at(&postgres.url()));
    cutting_off(&nodes[0].client, &nodes[1].client);
}

fn a_merge_needs_consent_and_the_table_is_told(site: &Site) {
    let (client, ann, watcher) = (&site.rig.client, site.browser(), site.browser());
    let (hers, his) = (lobby_with(client, &ann, "Hers").start(), lobby_with(client, &watcher, "His"));
    let mastered = Table::open(client, json!({"game": "chess-mafia", "game_master": true}), 0);
    at(&mastered, &ann).join("Ann").ok();
    let (saved, bait) = (link(&ann), link(&watcher));
    says(&ann.get(&format!("/link/{bait}")), 200, "These devices then see your secrets");
    accept(&ann, &bait, json!({})).refused(409, "merge_needed");
    assert_eq!(seat(&hers, &watcher), json!(null));

    accept(&ann, &bait, json!({"merge": true})).ok();
    assert_eq!([seat(&hers, &watcher), seat(&his, &ann)], [4, 4]);
    for table in [&hers, &his] {
        let told = table.spectator.told();
        let line = told.lines().find(|line| line.contains("merge their devices")).unwrap();
        assert!(!line.contains("Ann"), "a name at both tables would tie the two seats together");
    }
    assert!(at(&hers, &ann).told().contains("Your place has been shared"));
    assert!(!mastered.host.told().contains("Your place") && mastered.host.told().contains("merge their"));
    let third = site.browser();
    accept(&third, &saved, json!({})).ok();
    assert_eq!(seat(&his, &third), 4, "the link that she had saved still works");
}

fn a_clash_names_its_table(site: &Site) {
    let (ann, rival) = (site.browser(), site.browser());
    let (table, own) =
        (lobby_with(&site.rig.client, &ann, "Friday"), lobby_with(&site.rig.client, &ann, "Own"));
    at(&table, &rival).join("Bo").ok();
    assert!(
        accept(&ann, &link(&rival), json!({"merge": true}))
            .refused(409, "already_seated")
            .contains("“Friday”")
    );
    assert_eq!(
        [seat(&table, &ann), seat(&table, &rival), seat(&own, &rival)],
        [json!(4), json!(5), json!(null)]
    );
}

#[track_caller]
fn is_out(player: &Player) {
    player.get("view").refused(401, "wrong_token");
}

fn revoking_leaves_one_token_and_can_be_retried(site: &Site) {
    let phone = site.browser();
    let table = lobby_with(&site.rig.client, &phone, "Friday");
    let seated_host = table.spectator.holding(&table.host.join("Hal").ok());
    table.host.does("add_bot").ok();
    let table = table.start();
    let ann = &table.players[3];
    let (spare, role) = (ann.holding(&ann.post("links", json!({})).ok()), ann.view()["game"]["me"].clone());
    ann.post("notes", json!({"key": "k", "text": "kept"})).ok();
    let mut socket = spare.follow();

    let answer = ann.keyed("once").post("devices/revoke", json!({})).ok();
    assert_eq!(ann.keyed("once").post("devices/revoke", json!({})).ok(), answer);
    ann.keyed("twice").post("devices/revoke", json!({})).refused(401, "wrong_token");
    [ann, &spare].into_iter().for_each(is_out);
    while socket.next().is_some() {}
    assert_eq!(seat(&table, &phone), json!(null));
    assert_eq!(ann.holding(&answer).view()["game"]["me"], role);
    assert!(ann.holding(&answer).get("view").text.contains("kept"));
    table.spectator.post("devices/revoke", json!({})).refused(401, "no_seat");

    // The host's token reads the seat too, so it must not outlive the seat's. A borrower gets no controls that way.
    let host = seated_host.holding(&seated_host.post("devices/revoke", json!({})).ok());
    is_out(&table.host);
    let loan = &host.post("loans", json!({})).ok()["invitation"];
    let borrower =
        host.holding(&table.spectator.post("seats", json!({"name": "Gus", "invitation": loan})).ok());
    let borrower = borrower.holding(&borrower.post("devices/revoke", json!({})).ok());
    assert_eq!([borrower.prompt("pause").is_some(), host.prompt("pause").is_some()], [false, true]);
}

fn revoking_from_a_browser_keeps_that_browser_alone(site: &Site) {
    let (client, phone) = (&site.rig.client, site.browser());
    let (table, other) = (lobby_with(client, &phone, "Friday"), lobby_with(client, &phone, "Other"));
    let (old, laptop) = (link(&phone), second(client, &phone));
    let revoke = || at(&table, &laptop.keyed("once")).post("devices/revoke", json!({})).ok();
    let answer = revoke();
    assert_eq!(
        [seat(&table, &laptop), seat(&table, &phone), seat(&other, &phone)],
        [json!(4), json!(null), json!(null)]
    );
    is_out(&table.players[3]);
    accept(&site.browser(), &old, json!({})).refused(404, "link_revoked");

    let (new, tablet) = (link(&laptop), second(client, &laptop));
    assert_eq!((revoke(), link(&tablet)), (answer, new), "a retry spares what has come since");
    other.players[3].view();
    tablet.post("/api/v1/me/devices/revoke", json!({})).ok();
    is_out(&other.players[3]);
    assert_eq!([seat(&other, &tablet), seat(&other, &laptop)], [json!(4), json!(null)]);
}

fn a_personal_link_gives_one_table_and_follows_play_again(site: &Site) {
    let (client, phone, laptop) = (&site.rig.client, site.browser(), site.browser());
    let (table, other) = (lobby_with(client, &phone, "Friday").start(), lobby_with(client, &phone, "Other"));
    let early = at(&table, &phone).post("links", json!({})).ok();
    table.host.does("advance").ok();
    let sequel = table.host.post("sequel", json!({})).ok();
    let view =
        |client: &Client| client.get(&format!("/api/v1/tables/{}/view", sequel["id"].as_str().unwrap()));

    assert_eq!(at(&table, &laptop).post("devices", json!({"token": early["token"]})).ok(), sequel);
    assert_eq!([view(&laptop).ok()["you"]["seat"].clone(), seat(&other, &laptop)], [json!(4), json!(null)]);
    let late = table.spectator.holding(&at(&table, &phone).post("links", json!({})).ok());
    assert_eq!(view(&late.client).ok()["you"]["seat"], 4);
    let only = late.holding(&late.post("devices/revoke", json!({})).ok());
    view(&late.client).refused(401, "wrong_token");
    assert_eq!(
        [&view(&only.client).ok()["you"]["seat"], &view(&laptop).ok()["you"]["seat"]],
        [&json!(4), &json!(null)]
    );
}

fn a_claim_that_is_granted_after_a_merge_reaches_the_person(site: &Site) {
    let (phone, laptop) = (site.browser(), site.browser());
    let table = lobby_with(&site.rig.client, &phone, "Friday");
    let claim = at(&table, &laptop).post("claims", json!({"seat": 4})).ok();
    accept(&laptop, &link(&phone), json!({})).ok();
    table.host.act(json!({"type": "vouch", "claim": claim["id"]})).ok();
    assert_eq!(seat(&table, &laptop), 4);
}
