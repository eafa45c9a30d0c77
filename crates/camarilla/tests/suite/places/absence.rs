use camarilla_engine::Span;
use serde_json::json;

use super::{hosted_by_a_player, is_out, role, slow};
use crate::support::{Player, Rig, Table};

fn ask_to_replace(table: &Table, seat: u64) {
    table.host.act(json!({"type": "propose_replace", "seat": seat, "with": "bot"})).ok();
}

fn answer_the_claim(player: &Player, kind: &str) {
    player.act(json!({"type": kind, "claim": player.view()["claims"][0]["id"]})).ok();
}

#[test]
fn a_majority_of_the_others_replaces_a_silent_player_before_any_deadline() {
    let rig = Rig::new();
    let table = hosted_by_a_player(&rig.client, 6, slow());
    ask_to_replace(&table, 6);
    table.host.does("consent").refused(409, "not_asked");
    table.players[1].does("consent").ok();
    table.players[1].does("consent").refused(409, "not_asked");
    table.players[2].does("object").ok();
    table.players[3].does("consent").ok();
    assert_eq!(
        table.players[5].view()["motion"]["majority"],
        json!({"agreed": [2, 4], "undecided": [5], "needed": 3, "carries_at": null})
    );
    table.players[4].does("consent").ok();
    is_out(&table.players[5]);
    assert!(
        table
            .spectator
            .told()
            .contains("A majority of the other players agreed.\nThe host replaced Player 6")
    );
    assert_eq!(table.phase(), "day-1");
}

#[test]
fn a_player_who_has_just_moved_or_has_one_rival_is_given_time_to_refuse() {
    let rig = Rig::new();
    let [moved, refusing, few] = [0, 1, 2].map(|_| hosted_by_a_player(&rig.client, 4, slow()));
    few.players[2].does("leave").ok();
    for table in [&moved, &refusing] {
        table.players[3].vote(1).ok();
    }
    rig.wait(Span::hours(2));
    for (table, rivals) in [(&moved, 2), (&refusing, 2), (&few, 1)] {
        ask_to_replace(table, 4);
        table.players[1..=rivals].iter().for_each(|rival| _ = rival.does("consent").ok());
    }
    assert!(moved.spectator.told().contains("and Player 4 has 10 hours to refuse."));
    let are_in = || [&moved, &refusing, &few].map(|table| table.players[3].get("view").status == 200);
    rig.wait(Span::hours(10) + -Span(1));
    refusing.players[3].does("object").ok();
    assert_eq!(are_in(), [true, true, true]);
    rig.wait(Span(1));
    assert_eq!(are_in(), [false, true, true]);
    rig.wait(Span::hours(2));
    assert_eq!(are_in(), [false, true, false]);
}

#[test]
fn a_request_ends_when_its_player_answers_or_too_few_agree_or_it_is_withdrawn() {
    let rig = Rig::new();
    let table = hosted_by_a_player(&rig.client, 6, slow());
    table.host.does("withdraw_request").refused(409, "nothing_to_change");
    for (enders, kind, words) in [
        (vec![&table.players[5]], "object", "Player 6 refused"),
        (vec![&table.players[2], &table.players[3]], "object", "Too few"),
        (vec![&table.host], "withdraw_request", "The host withdrew the request."),
    ] {
        ask_to_replace(&table, 6);
        table.players[1].does("consent").ok();
        enders.iter().for_each(|player| _ = player.does(kind).ok());
        assert!(table.spectator.told().contains(words), "{words}");
        assert_eq!(table.players[5].view()["motion"], json!(null));
        table.players[4].does("consent").refused(409, "not_asked");
    }
}

#[test]
fn the_players_take_over_from_a_host_who_paused_and_vanished() {
    let mut rig = Rig::new();
    let with_a_master = json!({"game": "chess-mafia", "game_master": true, "options": slow()});
    let tables = [
        hosted_by_a_player(&rig.client, 6, slow()),
        Table::started(&rig.client, 6, slow()),
        Table::open(&rig.client, with_a_master, 6).start(),
    ];
    for table in &tables {
        table.host.does("pause").ok();
        let (heir, game) = (&table.players[1], table.players[1].view()["game"].clone());
        heir.does("ask_to_host").ok();
        table.players[2].does("ask_to_host").refused(409, "not_offered");
        let needed = heir.view()["claims"][0]["needed"].as_u64().unwrap() as usize;
        assert_eq!(needed, if heir.view()["host_seat"] == 1 { 3 } else { 4 });
        table.players[2..needed].iter().for_each(|player| answer_the_claim(player, "vouch"));
        rig.wait(Span::hours(12));
        heir.does("resume").refused(403, "not_allowed");
        answer_the_claim(&table.players[5], "vouch");
        rig.restart_after(Span::ZERO);

        assert_eq!(heir.view()["game"], game);
        heir.does("resume").ok();
        heir.does("advance").refused(409, "consent_needed");
        assert!(heir.told().contains("The players have made Player 2 the host"));
    }
    // A host who played keeps their seat, and nothing else.
    assert_eq!(role(&tables[0].host), role(&tables[0].players[0]));
    tables[0].host.does("pause").refused(403, "not_allowed");
    tables[1..].iter().for_each(|table| is_out(&table.host));
}

#[test]
fn a_host_who_is_still_there_ends_an_offer_to_take_over() {
    let rig = Rig::new();
    let table = hosted_by_a_player(&rig.client, 4, slow());
    table.players[1].does("ask_to_host").ok();
    table.players[2..].iter().for_each(|player| answer_the_claim(player, "vouch"));
    answer_the_claim(&table.host, "deny");
    rig.wait(Span::hours(13));
    assert_eq!(table.spectator.view()["host_seat"], 1);
}

#[test]
fn a_host_hands_over_without_the_complaints_and_the_game_still_verifies() {
    let rig = Rig::new();
    let table = Table::parliament(&rig.client, 5, false);
    table.players[0].act(json!({"type": "complain", "text": "Player 2 is rude"})).ok();
    table.host.act(json!({"type": "pass_controls", "seat": 9})).refused(409, "not_a_player");
    table.host.act(json!({"type": "pass_controls", "seat": 2})).ok();
    is_out(&table.host);
    let heir = table.players[1].view();
    assert_eq!([&heir["you"]["host"], &heir["complaints"]], [&json!(true), &json!([])]);
    assert_eq!(table.players[0].view()["complaints"][0]["text"], "Player 2 is rude");

    for _ in 0..20 {
        rig.wait(Span::hours(1));
        table.spectator.view();
    }
    let ran = crate::support::run(&["verify", "-"], table.spectator.get("transcript").text);
    assert_eq!(ran.status, 0, "{}", ran.err);
}

#[test]
fn p4_a_parliament_whose_facilitator_is_gone_waits_for_no_approval() {
    let rig = Rig::new();
    let request = json!({"game": "parliament-of-knives", "game_master": true, "options": {"approval": "on"}});
    let table = Table::open(&rig.client, request, 5).start();
    table.host.act(json!({"type": "pass_controls", "seat": 1})).refused(409, "game_master_table");
    table.players[2].create("Lord Waiting").ok();
    assert!(!table.spectator.get("view").text.contains("Lord Waiting"));
    table.host.does("pause").ok();
    table.players[0].does("ask_to_host").ok();
    table.players[1..3].iter().for_each(|player| answer_the_claim(player, "vouch"));
    rig.wait(Span::hours(12));
    table.players[0].does("resume").ok();
    table.players[1].create("Lady Orrery").ok();
    let view = table.spectator.get("view");
    assert!(view.text.contains("Lady Orrery") && view.text.contains("Lord Waiting"));
    assert_eq!(view.ok()["game"]["facilitated"], false);
}
