use camarilla_engine::Span;
use serde_json::json;

use super::{Claim, hosted_by_a_player, is_out, slow};
use crate::support::{Rig, Table};

#[test]
fn a_seatless_hosts_word_gives_the_same_role_rooms_and_notebook_and_ends_every_older_token() {
    let mut rig = Rig::new();
    let table = Table::by_day(&rig.client, 6);
    let lost = table.cast("black king");
    lost.post("notes", json!({"key": "notes", "text": "mine"})).ok();
    let (link, mut socket, before) =
        (lost.holding(&lost.post("links", json!({})).ok()), lost.follow(), lost.view());

    let claim = Claim::on(&table, lost.seat);
    claim.claimant.get("view").refused(401, "claim_pending");
    claim.claimant.say("table", "let me in").refused(401, "claim_pending");
    assert!(table.spectator.told().contains(&format!("claims the seat of Player {}", lost.seat)));
    assert_eq!(lost.view()["claims"][0]["id"], claim.id);
    rig.restart_after(Span::seconds(1));
    while socket.next().is_some() {}
    let mut socket = lost.follow();

    claim.vouch(&table.host).ok();
    while socket.next().is_some() {}
    [lost, &link].into_iter().for_each(is_out);
    let now = claim.claimant.view();
    for part in ["you", "game", "rooms", "notebook"] {
        assert_eq!(now[part], before[part], "{part}");
    }
    assert!(table.spectator.told().contains("The host granted claim"));
    claim.vouch(&table.host).refused(409, "claim_closed");
}

#[test]
fn the_holder_denies_a_claim_whoever_has_vouched() {
    let rig = Rig::new();
    let table = hosted_by_a_player(&rig.client, 6, slow());
    let claim = Claim::on(&table, 5);
    table.players[..4].iter().for_each(|player| _ = claim.vouch(player).ok());
    claim.vouch(&table.players[4]).refused(409, "not_asked");
    claim.deny(&table.players[4]).ok();
    rig.wait(Span::hours(13));
    assert!(claim.claimant.get("view").refused(401, "wrong_token").contains("denied"));
    assert_eq!(table.players[4].view()["you"]["seat"], 5);
}

#[test]
fn where_the_host_plays_it_takes_a_majority_of_the_others_and_a_wait_that_suits_the_pace() {
    for (options, wait) in
        [(json!({"pace": "live", "first_phase": "day"}), Span::minutes(1)), (slow(), Span::hours(12))]
    {
        let rig = Rig::new();
        let table = hosted_by_a_player(&rig.client, 6, options);
        let (early, late) = (Claim::on(&table, 5), Claim::on(&table, 4));
        for claim in [&early, &late] {
            claim.vouch(&table.host).ok();
            claim.vouch(&table.players[0]).refused(409, "nothing_to_change");
            claim.vouch(&table.players[1]).ok();
            claim.vouch(&table.spectator).refused(401, "no_seat");
        }
        early.vouch(&table.players[2]).ok();
        rig.wait(wait + -Span(1));
        assert_eq!([early.status(), late.status()], ["open", "open"]);
        rig.wait(Span(1));
        assert_eq!([early.status(), late.status()], ["granted", "open"]);
        assert!(table.spectator.told().contains("Player 1, Player 2 and Player 3 granted claim"));
        late.vouch(&table.players[2]).ok();
        assert_eq!(late.claimant.view()["you"]["seat"], 4);
    }
}

#[test]
fn with_one_other_person_a_claim_waits_a_full_day_even_in_a_live_game() {
    let rig = Rig::new();
    let table = Table::lobby(&rig.client, 0, json!({"pace": "live"}));
    table.host.join("Host and rival").ok();
    table.spectator.join("Ann").ok();
    table.host.act(json!({"type": "add_bot", "count": 3})).ok();
    let claim = Claim::on(&table, 2);
    claim.vouch(&table.host).ok();
    rig.wait(Span::hours(24) + -Span(1));
    assert_eq!(claim.status(), "open");
    rig.wait(Span(1));
    assert_eq!(claim.status(), "granted");
}

#[test]
fn time_alone_grants_nothing() {
    let rig = Rig::new();
    let table = Table::lobby(&rig.client, 1, json!({}));
    let claim = Claim::on(&table, 1);
    rig.wait(Span::hours(9 * 24));
    assert_eq!(claim.status(), "lapsed");

    let alone = Table::lobby(&rig.client, 0, json!({}));
    alone.host.join("Ann").ok();
    alone.spectator.post("claims", json!({"seat": 1})).refused(409, "nobody_to_vouch");
}

#[test]
fn a_host_who_has_given_up_a_seat_has_no_say_and_a_vouch_goes_with_its_giver() {
    let rig = Rig::new();
    let table = hosted_by_a_player(&rig.client, 6, slow());
    let claim = Claim::on(&table, 5);
    claim.vouch(&table.host).ok();
    claim.vouch(&table.players[1]).ok();
    table.host.does("leave").ok();
    claim.vouch(&table.host).refused(409, "not_asked");
    table.spectator.join("Substitute").ok();
    claim.vouch(&table.players[2]).ok();
    rig.wait(Span::hours(13));
    assert_eq!(claim.status(), "open");
    rig.wait(Span::hours(7 * 24));
    assert_eq!(claim.status(), "lapsed");
}

#[test]
fn an_outage_does_not_use_up_the_holders_time_to_deny() {
    let mut rig = Rig::new();
    let table = hosted_by_a_player(&rig.client, 4, slow());
    let claim = Claim::on(&table, 4);
    table.players[..2].iter().for_each(|player| _ = claim.vouch(player).ok());
    rig.wait(Span::hours(2));
    rig.restart_after(Span::hours(30));
    assert_eq!(claim.status(), "open");
    rig.wait(Span::hours(9));
    rig.restart_after(Span::ZERO);
    assert_eq!(claim.status(), "open");
    rig.wait(Span::hours(1));
    assert_eq!(claim.status(), "granted");
}

#[test]
fn the_controls_are_recovered_with_the_hosts_seat_or_by_themselves() {
    let rig = Rig::new();
    let (seated, seatless) =
        (hosted_by_a_player(&rig.client, 4, slow()), Table::started(&rig.client, 4, slow()));
    for (table, seat) in [(seated, json!(1)), (seatless, json!(null))] {
        let claim = Claim::of(&table.spectator, json!({"host": true}));
        claim.vouch(&table.host).refused(409, "not_asked");
        table.players[1..].iter().for_each(|player| _ = claim.vouch(player).ok());
        rig.wait(Span::hours(12));
        let you = &claim.claimant.view()["you"];
        assert_eq!([&you["host"], &you["seat"]], [&json!(true), &seat]);
        is_out(&table.host);
        assert_eq!(table.players[0].get("view").status, if seat.is_null() { 200 } else { 401 });
    }
}

#[test]
fn a_claim_on_a_lent_seat_is_the_lenders_to_deny_and_a_grant_ends_the_loan() {
    let rig = Rig::new();
    for (at, body) in [(2, json!({"seat": 3})), (0, json!({"host": true}))] {
        let table = hosted_by_a_player(&rig.client, 6, slow());
        let (lost, before) = (&table.players[at], table.players[at].view());
        let loan = &lost.post("loans", json!({})).ok()["invitation"];
        let thief = table.spectator.holding(&super::accept(&table.spectator, "Thief", loan).ok());
        Claim::on(&table, lost.seat).deny(lost).ok();

        let claim = Claim::of(&table.spectator, body);
        claim.deny(&thief).refused(409, "not_asked");
        table.players[3..].iter().for_each(|player| _ = claim.vouch(player).ok());
        rig.wait(Span::hours(12));
        let now = claim.claimant.view();
        assert_eq!([&now["seats"], &now["game"]], [&before["seats"], &before["game"]]);
        assert_eq!(now["you"]["host"], at == 0);
        [lost, &thief].into_iter().for_each(is_out);
    }
}

#[test]
fn of_two_claims_to_one_seat_the_other_lapses_and_so_does_one_whose_seat_passes_on() {
    let rig = Rig::new();
    let table = Table::by_day(&rig.client, 4);
    let [true_one, false_one, late] = [1, 1, 2].map(|seat| Claim::on(&table, seat));
    true_one.vouch(&table.host).ok();
    table.players[1].does("leave").ok();
    assert_eq!([false_one.status(), late.status()], ["lapsed", "lapsed"]);
    late.vouch(&table.host).refused(409, "claim_closed");
}

#[test]
fn a_claim_is_made_once_however_it_is_repeated_and_only_its_claimant_withdraws_it() {
    let rig = Rig::new();
    let table = Table::by_day(&rig.client, 4);
    let [first, again] = [0, 1].map(|_| Claim::of(&table.spectator.keyed("once"), json!({"seat": 2})));
    assert_eq!((&first.id, &first.claimant.token), (&again.id, &again.claimant.token));
    let browser = table.spectator.through(rig.client.browser());
    let [tap, second_tap] = [0, 1].map(|_| browser.post("claims", json!({"seat": 3})).ok()["id"].clone());
    assert_eq!(tap, second_tap);

    let route = format!("claims/{}/withdraw", first.id.as_str().unwrap());
    table.players[0].post(&route, json!({})).refused(403, "not_allowed");
    first.claimant.post(&route, json!({})).ok();
    assert_eq!(table.spectator.view()["claims"].as_array().unwrap().len(), 1);
}

#[test]
fn a_stranger_cannot_pester_a_table_or_use_up_the_owners_claims() {
    let rig = Rig::with(|rigging| rigging.site.trusted_proxies = vec!["127.0.0.1/32".parse().unwrap()]);
    let table = Table::by_day(&rig.client, 6);
    let from = |address| table.spectator.through(rig.client.with("x-forwarded-for", address));
    let pester = |address, seat: u64| Claim::of(&from(address), json!({"seat": seat})).deny(&table.host).ok();
    let refusal = |address, seat: u64| {
        from(address).post("claims", json!({"seat": seat})).refused(409, "too_many_claims")
    };
    for seat in [1, 1, 1, 2, 2, 2, 3, 3, 3] {
        pester("192.0.2.1", seat);
    }
    assert!(refusal("192.0.2.1", 1).contains("3 times in a day"));
    pester("192.0.2.1", 4);
    assert!(refusal("192.0.2.1", 5).contains("10 claims"));
    for _ in 0..3 {
        pester("192.0.2.2", 1);
    }
    assert!(refusal("192.0.2.3", 1).contains("6 times"));
    table.host.does("pause").ok();
    rig.wait(Span::hours(24));
    for _ in 0..3 {
        Claim::of(&from("192.0.2.1"), json!({"seat": 1}));
    }
    rig.wait(Span::hours(25));
    refusal("192.0.2.1", 1);
    pester("192.0.2.2", 1);
}

#[test]
fn a_claim_that_cannot_be_had_is_refused_by_its_cause() {
    let rig = Rig::new();
    let table = Table::by_day(&rig.client, 6);
    super::replace(&table, 4, "bot").ok();
    super::replace(&table, 5, "guest").ok();
    for (body, status, code) in [
        (json!({}), 400, "bad_field"),
        (json!({"seat": 1, "host": true}), 400, "bad_field"),
        (json!({"seat": 9}), 409, "no_such_seat"),
        (json!({"seat": 4}), 409, "not_a_persons_seat"),
        (json!({"seat": 5}), 409, "seat_open"),
        (json!({"seat": 1, "name": "Eve"}), 409, "seat_taken"),
        (json!({"seat": 5, "name": "Player 1"}), 409, "name_taken"),
    ] {
        table.spectator.post("claims", body).refused(status, code);
    }
    table.players[0].post("claims", json!({"seat": 2})).refused(409, "already_seated");
    table.host.act(json!({"type": "vouch", "claim": "0123"})).refused(404, "no_such_claim");
    table.host.does("vouch").refused(400, "bad_field");
}
