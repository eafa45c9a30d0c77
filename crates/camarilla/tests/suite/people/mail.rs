//! Reminders that are set once, and getting seats back by e-mail.

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD as BASE64;
use camarilla_engine::Span;
use camarilla_reminders::Mailer;
use serde_json::json;
use web_push_native::p256::SecretKey;

use super::{
    Site, accept, at, cut_off_the_other, link, lobby_with, mailed_token, me, on_both_databases,
    recovery_token, says, seat, second,
};
use crate::support::{Client, Rig, StandIn, Table};

on_both_databases!(
    reminders_are_set_once_for_tables_now_and_to_come,
    a_push_and_an_unconfirmed_address_end_with_their_device,
    a_mailed_link_brings_the_seats_back_once_and_cuts_off_what_was_lost,
    an_unconfirmed_or_unknown_address_gets_nothing_and_the_same_answer,
    people_who_share_an_address_gain_nothing_of_each_other,
    recovery_in_another_players_browser_is_announced_and_reaches_none_of_their_seats,
    recovery_that_clashes_with_a_seat_is_refused_and_costs_nothing,
    an_address_that_a_lost_device_put_in_ends_with_it,
    a_claim_is_mailed_to_the_seats_own_player,
);

const ANN: &str = "Ann@example.org";

fn reminded(table: &Table, browser: &Client) -> usize {
    at(table, browser).view()["reminders"].as_array().unwrap().len()
}

fn reminders_are_set_once_for_tables_now_and_to_come(site: &Site) {
    let (client, phone) = (&site.rig.client, site.browser());
    let first = lobby_with(client, &phone, "First");
    site.confirm(&phone, ANN);
    let later = lobby_with(client, &phone, "Later");
    for (table, title) in [(&first, "First"), (&later, "Later")] {
        table.host.does("start").ok();
        let letter = site.mail.next();
        assert!(
            letter.to.contains(ANN) && letter.headers["subject"].starts_with(title),
            "{:?}",
            letter.headers
        );
    }
    let id = me(&phone)["reminders"][0]["id"].as_str().unwrap().to_owned();
    at(&first, &phone).post(&format!("reminders/{id}/delete"), json!({})).ok();
    assert_eq!([reminded(&first, &phone), reminded(&later, &phone)], [0, 1]);

    let stranger = site.browser();
    stranger.post(&format!("/api/v1/me/reminders/{id}/delete"), json!({})).ok();
    assert_eq!(reminded(&later, &phone), 1);
    phone.post(&format!("/api/v1/me/reminders/{id}/delete"), json!({})).ok();
    assert_eq!([reminded(&later, &phone), reminded(&lobby_with(client, &phone, "Last"), &phone)], [0, 0]);
}

fn a_push_and_an_unconfirmed_address_end_with_their_device(site: &Site) {
    let (client, phone) = (&site.rig.client, site.browser());
    let table = lobby_with(client, &phone, "Friday");
    let laptop = second(client, &phone);
    let key = BASE64.encode(SecretKey::from_slice(&[9; 32]).unwrap().public_key().to_sec1_bytes());
    for (browser, path) in [(&phone, "/phone"), (&laptop, "/laptop")] {
        let push = json!({"type": "push", "endpoint": site.web.url(path), "p256dh": key, "auth": BASE64.encode([7; 16])});
        browser.post("/api/v1/me/reminders", push).ok();
        assert_eq!(site.web.next().to, path);
    }
    crate::reminders::push_to(&at(&table, &phone), &site.web.url("/for-one-table")).ok();
    site.web.next();
    assert_eq!(reminded(&table, &laptop), 3);

    phone.post("/api/v1/me/reminders", json!({"type": "email", "address": "finder@example.org"})).ok();
    let planted = json!({"token": mailed_token(&site.mail)});

    cut_off_the_other(&laptop);
    client.post("/api/v1/links/confirm", planted).refused(404, "link_revoked");
    assert_eq!([reminded(&table, &laptop), reminded(&lobby_with(client, &laptop, "Later"), &laptop)], [1, 1]);
    table.host.does("start").ok();
    assert_eq!(site.web.next().to, "/laptop");
}

fn a_mailed_link_brings_the_seats_back_once_and_cuts_off_what_was_lost(site: &Site) {
    let (client, phone, new) = (&site.rig.client, site.browser(), site.browser());
    let (table, other) = (lobby_with(client, &phone, "Friday").start(), lobby_with(client, &phone, "Other"));
    site.confirm(&phone, ANN);
    let (role, saved) = (at(&table, &phone).view()["game"]["me"].clone(), link(&phone));

    let stale = recovery_token(client, &site.mail, ANN);
    site.rig.wait(Span::minutes(30));
    accept(&new, &stale, json!({})).refused(404, "link_expired");
    let token = recovery_token(client, &site.mail, " ann@EXAMPLE.org ");
    says(&client.get(&format!("/link/{token}")), 200, "Friday");
    assert_eq!(seat(&table, &phone), 4, "a mail scanner changes nothing");

    for _ in 0..2 {
        accept(&new, &token, json!({"cut_off": true})).ok();
    }
    assert_eq!([at(&table, &new).view()["game"]["me"].clone(), seat(&other, &new)], [role, json!(4)]);
    assert_eq!((seat(&table, &phone), reminded(&table, &new)), (json!(null), 1));
    table.players[3].get("view").refused(401, "wrong_token");
    accept(&site.browser(), &saved, json!({})).refused(404, "link_revoked");
    accept(&site.browser(), &token, json!({})).refused(404, "link_used");
    says(&client.get(&format!("/link/{token}")), 404, "That link has been used");

    let laptop = site.browser();
    accept(&laptop, &recovery_token(client, &site.mail, ANN), json!({})).ok();
    assert_eq!([seat(&table, &new), seat(&table, &laptop)], [4, 4]);
}

fn an_unconfirmed_or_unknown_address_gets_nothing_and_the_same_answer(site: &Site) {
    let (client, phone) = (&site.rig.client, site.browser());
    let table = lobby_with(client, &phone, "Friday");
    site.confirm(&phone, ANN);
    phone.post("/api/v1/me/reminders", json!({"type": "email", "address": "typo@example.org"})).ok();
    let confirmation = mailed_token(&site.mail);
    accept(&site.browser(), &confirmation, json!({})).refused(404, "link_unknown");
    table.players[0].post("reminders", json!({"type": "email", "address": "bo@example.org"})).ok();
    site.mail.next();

    let ask = |address: &str| client.post("/api/v1/recovery", json!({"address": address}));
    let answers =
        ["nobody@example.org", "typo@example.org", "bo@example.org", ANN].map(|address| ask(address).ok());
    assert_eq!(answers, [(); 4].map(|()| json!({})));
    assert!(site.mail.next().to.contains(ANN));
    ask(ANN).ok();
    assert!(site.mail.next().to.contains(ANN));
    ask("not an address").refused(400, "bad_email");
}

fn people_who_share_an_address_gain_nothing_of_each_other(site: &Site) {
    let (client, ann, rival, new) = (&site.rig.client, site.browser(), site.browser(), site.browser());
    let (hers, his) = (lobby_with(client, &ann, "Hers"), lobby_with(client, &rival, "His"));
    // She confirms whatever comes to her inbox.
    [&rival, &ann].into_iter().for_each(|browser| site.confirm(browser, ANN));
    accept(&new, &recovery_token(client, &site.mail, ANN), json!({})).ok();
    assert_eq!(
        [seat(&hers, &new), seat(&hers, &rival), seat(&his, &ann)],
        [json!(4), json!(null), json!(null)]
    );
}

fn recovery_in_another_players_browser_is_announced_and_reaches_none_of_their_seats(site: &Site) {
    let (client, ann, bob, new) = (&site.rig.client, site.browser(), site.browser(), site.browser());
    let (hers, his) = (lobby_with(client, &ann, "Hers"), lobby_with(client, &bob, "His"));
    site.confirm(&ann, ANN);
    accept(&bob, &recovery_token(client, &site.mail, ANN), json!({"cut_off": true})).ok();
    assert_eq!([seat(&hers, &bob), seat(&hers, &ann)], [json!(4), json!(null)]);
    assert!(hers.spectator.told().contains("in a browser that has seats at other tables"));

    accept(&new, &recovery_token(client, &site.mail, ANN), json!({"cut_off": true})).ok();
    assert_eq!([seat(&hers, &new), seat(&his, &bob)], [4, 4]);
    assert_eq!([seat(&his, &new), seat(&hers, &bob)], [json!(null), json!(null)]);
}

fn recovery_that_clashes_with_a_seat_is_refused_and_costs_nothing(site: &Site) {
    let (client, phone, again, new) = (&site.rig.client, site.browser(), site.browser(), site.browser());
    let table = lobby_with(client, &phone, "Friday");
    site.confirm(&phone, ANN);
    at(&table, &again).join("Annie").ok();
    let token = recovery_token(client, &site.mail, ANN);
    assert!(
        accept(&again, &token, json!({"cut_off": true})).refused(409, "already_seated").contains("Friday")
    );
    accept(&new, &token, json!({})).ok();
    assert_eq!([seat(&table, &phone), seat(&table, &new)], [4, 4]);
}

fn an_address_that_a_lost_device_put_in_ends_with_it(site: &Site) {
    let (client, laptop) = (&site.rig.client, site.browser());
    lobby_with(client, &laptop, "Friday");
    site.confirm(&laptop, ANN);
    site.confirm(&second(client, &laptop), "finder@example.org");
    let planted = recovery_token(client, &site.mail, "finder@example.org");
    cut_off_the_other(&laptop);
    accept(&site.browser(), &planted, json!({})).refused(404, "link_revoked");
}

fn a_claim_is_mailed_to_the_seats_own_player(site: &Site) {
    let (client, phone) = (&site.rig.client, site.browser());
    let table = lobby_with(client, &phone, "Friday").start();
    site.confirm(&phone, ANN);
    table.spectator.post("claims", json!({"seat": 4})).ok();
    let letter = site.mail.next();
    assert!(letter.to.contains(ANN) && letter.text().contains("deny the claim"), "{}", letter.text());
}

#[test]
fn recovery_is_limited_whether_or_not_the_address_is_known() {
    let mail = StandIn::smtp();
    let rig = Rig::with(|rig| {
        (rig.site.rate_limits, rig.mailer) =
            (true, Mailer::new(&format!("smtp://{}", mail.address), "g@example.org").ok());
    });
    let ask = || rig.client.post("/api/v1/recovery", json!({"address": ANN}));
    (0..6).for_each(|_| _ = ask().ok());
    ask().refused(429, "rate_limited");
    Rig::new().client.post("/api/v1/recovery", json!({"address": ANN})).refused(409, "no_mail");
}
