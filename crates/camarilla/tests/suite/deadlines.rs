//! Time passing, with the server running and without.

use std::time::Duration;

use camarilla_engine::Span;
use serde_json::json;

use crate::support::{Rig, Table, eventually};

#[test]
fn a_deadline_passes_with_nobody_asking_and_a_late_action_is_refused() {
    let rig = Rig::new();
    let table = Table::started(&rig.client, 4, json!({"pace": "live"}));
    let mut socket = table.spectator.follow();
    rig.wait(Span::seconds(90));
    socket.until("Nobody died in the night.");
    table.players[0]
        .act(json!({"type": "act", "target": 2, "phase": "night-1"}))
        .refused(409, "phase_closed");
}

#[test]
fn a_phase_ends_early_once_everyone_is_ready_and_not_for_a_changed_action() {
    let rig = Rig::new();
    let table = Table::started(&rig.client, 4, json!({}));
    table.players[1..].iter().for_each(|player| _ = player.does("ready").ok());
    for target in [2, 3, 4, 2] {
        table.players[0].act(json!({"type": "act", "target": target})).ok();
    }
    assert_eq!(table.phase(), "night-1");
    table.players[0].does("ready").ok();
    assert_eq!(table.phase(), "day-1");
}

#[test]
fn a_live_table_stands_still_through_an_outage() {
    let mut rig = Rig::new();
    let table = Table::started(&rig.client, 4, json!({"pace": "live"}));
    rig.wait(Span::seconds(30));
    rig.restart_after(Span::hours(3));
    // Twice, before the table has even been loaded.
    rig.restart_after(Span::hours(1));
    rig.wait(Span::seconds(59));
    assert_eq!(table.phase(), "night-1");
    assert!(
        table.spectator.told().contains("The server was down for 3 hours. The clock stood still meanwhile.")
    );
    rig.wait(Span::seconds(1));
    assert_eq!(table.phase(), "day-1");
}

#[test]
fn a_slow_table_s_overdue_deadline_gets_its_grace_and_resumes_unattended() {
    let mut rig = Rig::new();
    let table = Table::started(&rig.client, 4, json!({}));
    rig.restart_after(Span::hours(30));
    eventually("the stored deadline waking the table", || rig.tables_in_memory() == 1);
    let mut socket = table.spectator.follow();
    assert_eq!(socket.next().unwrap()["view"]["phase"], "night-1");
    assert!(table.spectator.told().contains("Deadlines that passed meanwhile have 1 hour of grace."));
    rig.wait(Span::hours(1));
    socket.until("Day 1");
}

#[test]
fn an_idle_table_leaves_memory_and_its_deadline_still_passes() {
    let rig = Rig::with(|rigging| rigging.settings.idle = Duration::from_millis(300));
    let table = Table::started(&rig.client, 4, json!({}));
    eventually("the table leaving memory", || rig.tables_in_memory() == 0);
    rig.wait(Span::hours(24));
    eventually("the table waking", || rig.tables_in_memory() == 1);
    eventually("the table leaving again", || rig.tables_in_memory() == 0);
    rig.wait(Span::hours(1));
    // The day began when the table woke, and not at this request.
    assert_eq!(table.spectator.view()["deadlines"][0]["due"], "2027-01-18T08:00:00.000Z");
}

#[test]
fn a_silent_slow_table_pauses_and_any_player_wakes_it() {
    let rig = Rig::new();
    let table = Table::started(&rig.client, 4, json!({}));
    for hours in [24, 48] {
        rig.wait(Span::hours(hours));
        table.spectator.view();
    }
    assert_eq!(table.spectator.view()["pause"]["by_host"], false);
    table.players[2].does("wake").ok();
    assert_eq!([&table.spectator.view()["status"], &table.spectator.view()["phase"]], ["playing", "day-1"]);
}

#[test]
fn bots_finish_a_game_on_the_server_with_no_deadline_passing() {
    let rig = Rig::with(|rigging| rigging.settings.bot_beat = Span(1));
    let table = Table::lobby(&rig.client, 0, json!({}));
    table.host.act(json!({"type": "add_bot", "count": 4})).ok();
    let table = table.start();
    eventually("the end", || {
        rig.wait(Span::seconds(1));
        table.phase() == "over"
    });
    assert!(!table.spectator.told().contains("for not voting"));
}
