use camarilla_engine::Span;
use serde_json::json;

use super::{Claim, accept, hosted_by_a_player, invite, is_out, replace, role, slow};
use crate::support::{Rig, Table, eventually};

#[test]
fn each_guest_gets_the_seat_of_their_invitation_and_a_passer_by_gets_none() {
    let mut rig = Rig::new();
    let table = Table::started(&rig.client, 6, slow());
    let roles = [role(&table.players[1]), role(&table.players[4])];
    table.host.post("invitations", json!({"seat": 2})).refused(409, "seat_taken");
    [2, 5].iter().for_each(|&seat| _ = replace(&table, seat, "substitute").ok());
    table.players[0].post("invitations", json!({"seat": 2})).refused(403, "not_allowed");
    let (old, invitations) = (invite(&table, 5), [2, 5].map(|seat| invite(&table, seat)));
    rig.restart_after(Span::seconds(1));

    table.spectator.join("Passer-by").refused(409, "already_started");
    assert_eq!(table.spectator.view()["has_room"], false);
    accept(&table.spectator, "Eve", &old).refused(409, "invitation_cancelled");
    accept(&table.spectator, "Eve", &json!("0123")).refused(404, "no_such_invitation");
    accept(&table.players[0], "Eve", &invitations[1]).refused(409, "already_seated");
    accept(&table.spectator, "Player 1", &invitations[1]).refused(409, "name_taken");
    for (at, name) in [(1, "Player 5"), (0, "Bo")] {
        let stranger = table.spectator.keyed(name);
        let joined = accept(&stranger, name, &invitations[at]).ok();
        assert_eq!(accept(&stranger, name, &invitations[at]).ok(), joined);
        assert_eq!(role(&table.spectator.holding(&joined)), roles[at]);
        accept(&table.spectator, "Eve", &invitations[at]).refused(409, "invitation_used");
    }
}

#[test]
fn no_bot_plays_a_held_seat_until_the_host_says_so() {
    let rig = Rig::new();
    let table = Table::started(&rig.client, 6, slow());
    replace(&table, 2, "substitute").ok();
    let invitation = invite(&table, 2);
    for _ in 0..5 {
        rig.wait(Span::minutes(1));
        // A request gives every bot its turn.
        table.players[0].say("table", "Anybody?").ok();
    }
    assert!(!table.spectator.told().contains("voted"));
    let seat = &table.spectator.view()["seats"][1];
    assert_eq!([&seat["bot"], &seat["held"], &seat["open"]], [false, true, false]);

    replace(&table, 2, "bot_until_guest").ok();
    eventually("the bot's vote", || {
        rig.wait(Span::seconds(10));
        table.spectator.told().contains("(bot) voted")
    });
    assert_eq!(accept(&table.spectator, "Eve", &invitation).ok()["seat"], 2);
}

#[test]
fn the_host_alone_learns_who_asks_for_an_open_seat_and_admits_one() {
    let rig = Rig::new();
    let table = hosted_by_a_player(&rig.client, 6, slow());
    let piece = role(&table.players[2]);
    table.players[2].act(json!({"type": "leave", "hold": true})).ok();
    let public = [table.players[1].get("export").text, table.spectator.get("view").text];
    let [eve, mallory] =
        ["Eve", "Mallory"].map(|name| Claim::of(&table.spectator, json!({"seat": 3, "name": name})));
    assert_eq!([table.players[1].get("export").text, table.spectator.get("view").text], public);
    eve.vouch(&table.players[1]).refused(404, "no_such_claim");
    rig.wait(Span::hours(48));
    eve.claimant.get("view").refused(401, "claim_pending");

    eve.vouch(&table.host).ok();
    assert_eq!((role(&eve.claimant), mallory.status()), (piece, json!("lapsed")));
    assert!(table.spectator.told().contains("Eve took over seat 3."));
}

#[test]
fn a_substitute_is_shown_what_the_seat_was_told_and_has_read_nothing() {
    let rig = Rig::new();
    let table = Table::started(&rig.client, 6, slow());
    table.players[0].say("table", "Hello").ok();
    table.players[1].say("table", "Goodbye").ok();
    let history = table.players[1].get("history").ok();
    let secret = history["notices"].as_array().unwrap().iter().find(|line| line["private"] == true).unwrap();
    replace(&table, 2, "guest").ok();
    let guest = table.spectator.holding(&accept(&table.spectator, "Eve", &invite(&table, 2)).ok());

    assert_eq!(guest.view()["rooms"][0]["unread"], 2);
    assert!(guest.get("news").text.contains("its rooms hold 2 messages"));
    let (page, secret) = (format!("{}/missed", guest.page()), &secret["text"].as_str().unwrap()[..12]);
    assert!(guest.client.get(&page).text.contains(secret));
    assert!(!table.spectator.client.get(&page).text.contains(secret));
}

#[test]
fn a_lent_seat_comes_back_with_its_notebook_and_what_was_missed() {
    let mut rig = Rig::new();
    let table = hosted_by_a_player(&rig.client, 6, slow());
    for (lender, friend) in [(&table.players[2], "Eve"), (&table.host, "Fay")] {
        lender.post("notes", json!({"key": "notes", "text": "mine"})).ok();
        lender.say("table", "Back soon").ok();
        let (before, loan) = (lender.view(), lender.post("loans", json!({})).ok()["invitation"].clone());
        assert_eq!(role(lender), before["game"]["me"]);
        let friend = table.spectator.holding(&accept(&table.spectator, friend, &loan).ok());
        rig.restart_after(Span::seconds(1));

        assert_eq!((role(&friend), &friend.view()["notebook"]), (before["game"]["me"].clone(), &json!({})));
        assert_eq!(lender.view()["game"], table.spectator.view()["game"]);
        lender.join("Somebody else").refused(409, "already_seated");
        friend.post("loans", json!({})).refused(409, "not_yours_to_lend");
        friend.does("reclaim_seat").refused(409, "not_offered");
        friend.say("table", "Minding the shop").ok();

        lender.does("reclaim_seat").ok();
        is_out(&friend);
        let after = lender.view();
        for part in ["you", "game", "notebook", "seats", "host_seat"] {
            assert_eq!(after[part], before[part], "{part}");
        }
        assert_eq!(after["rooms"][0]["unread"], 1);
    }
}

#[test]
fn a_borrower_who_leaves_gives_the_seat_back_a_replacement_ends_the_loan_and_the_next_game_is_the_lenders() {
    let rig = Rig::new();
    let table = Table::started(&rig.client, 4, json!({"first_phase": "day", "tie": "all"}));
    let lend = |seat: usize, name| {
        let loan = &table.players[seat - 1].post("loans", json!({})).ok()["invitation"];
        table.spectator.holding(&accept(&table.spectator, name, loan).ok())
    };
    lend(1, "Eve").does("leave").ok();
    assert_eq!(table.players[0].view()["you"]["seat"], 1);
    lend(2, "Fay").does("ask_to_host").refused(409, "not_offered");
    table.host.act(json!({"type": "pass_controls", "seat": 2})).refused(409, "not_a_player");
    replace(&table, 2, "bot").ok();
    assert!(table.spectator.told().contains("Player 2 can no longer take back"));
    is_out(&table.players[1]);

    let borrower = lend(3, "Hal");
    table.host.does("advance").ok();
    let sequel =
        format!("/api/v1/tables/{}/view", table.host.post("sequel", json!({})).ok()["id"].as_str().unwrap());
    let next = table.players[2].client.get(&sequel).ok();
    assert_eq!([&next["you"]["seat"], &next["seats"][2]["name"]], [&json!(3), &json!("Player 3")]);
    borrower.client.get(&sequel).refused(401, "wrong_token");
    let ran = crate::support::run(&["verify", "-"], table.spectator.get("transcript").text);
    assert_eq!(ran.status, 0, "{}", ran.err);
}

#[test]
fn a_mute_outlasts_leaving_and_rejoining() {
    let mut rig = Rig::new();
    let table = Table::lobby(&rig.client, 4, slow());
    let mute = |seat: &serde_json::Value| {
        table.host.act(json!({"type": "mute", "room": "table", "seat": seat})).ok()
    };
    let join = |name| table.spectator.holding(&table.spectator.join(name).ok());

    // The same browser under another name, and then the same name from nowhere.
    let browser = table.spectator.through(rig.client.browser());
    mute(&browser.join("Troll").ok()["seat"]);
    browser.does("leave").ok();
    rig.restart_after(Span::seconds(1));
    join("Newcomer").say("table", "Hello").ok();
    browser.join("Goblin").ok();
    browser.say("table", "Boo").refused(403, "muted");
    browser.does("leave").ok();
    let again = join("gobLin");
    again.say("table", "Boo").refused(403, "muted");

    // In play, the seat that they left open is enough.
    table.host.does("start").ok();
    again.does("leave").ok();
    let third = join("Ogre");
    third.say("table", "Boo").refused(403, "muted");
    let loan = &third.post("loans", json!({})).ok()["invitation"];
    table
        .spectator
        .holding(&accept(&table.spectator, "Imp", loan).ok())
        .say("table", "Boo")
        .refused(403, "muted");
    third.does("reclaim_seat").ok();
    third.say("table", "Boo").refused(403, "muted");
    replace(&table, third.seat, "substitute").ok();
    join("Innocent").say("table", "Hello").ok();
}
