//! Time passing, with the server running and without.

use std::time::Duration;

use camarilla_engine::Span;
use camarilla_harness::moment;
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

#[test]
fn civil_hours_hold_through_a_pause_extensions_an_outage_a_holiday_and_both_clock_changes() {
    let mut rig = Rig::new();
    let until = |rig: &Rig, time: &str| moment(time) - rig.now();
    rig.wait(until(&rig, "2027-03-08T17:13-05"));
    let hours = json!({"time_zone": "America/New_York", "deadline_time": "20:00", "days_off": ["saturday", "sunday"], "extensions": 1});
    let table = Table::started(&rig.client, 4, hours);
    let ends = |phase: &str, time: &str| {
        let view = table.spectator.view();
        assert_eq!(
            (&view["phase"], moment(view["deadlines"][0]["due"].as_str().unwrap())),
            (&json!(phase), moment(time)),
            "{time}"
        );
    };
    ends("night-1", "2027-03-09T20:00-05");

    table.host.does("pause").ok();
    rig.wait(Span::hours(5));
    table.host.does("resume").ok();
    ends("night-1", "2027-03-10T20:00-05");
    table.host.act(json!({"type": "extend_deadline", "minutes": 90})).ok();
    ends("night-1", "2027-03-11T20:00-05");
    rig.restart_after(until(&rig, "2027-03-12T04:00-05"));
    ends("night-1", "2027-03-12T20:00-05");
    rig.wait(until(&rig, "2027-03-12T20:00-05"));
    ends("night-1", "2027-03-15T20:00-04");
    assert_eq!(table.players[0].view()["you"]["extensions"], json!({"open": 1, "secret": 0}));

    table.host.act(json!({"type": "add_holiday", "first_day": "2027-03-15", "last_day": "2027-03-21"})).ok();
    ends("night-1", "2027-03-22T20:00-04");
    let holidays = || table.spectator.view()["schedule"]["holidays"].clone();
    assert_eq!(holidays(), json!([{"first_day": "2027-03-15", "last_day": "2027-03-21"}]));
    let feed = table.spectator.get("calendar.ics").text;
    for line in ["DTSTART;VALUE=DATE:20270315", "DTEND;VALUE=DATE:20270322", "DTSTART:20270323T000000Z"] {
        assert!(feed.contains(line), "{feed}");
    }
    rig.wait(until(&rig, "2027-03-22T20:00-04"));
    ends("day-1", "2027-03-24T20:00-04");
    assert_eq!(holidays(), json!([]));

    table.host.does("pause").ok();
    rig.wait(until(&rig, "2027-11-04T12:00-04"));
    table.host.does("resume").ok();
    ends("day-1", "2027-11-08T20:00-05");
}

#[test]
fn twin_servers_send_the_same_whoever_used_an_extension_at_night() {
    let sent = [1, 2].map(|late| {
        let rig = Rig::new();
        let table = Table::started(&rig.client, 4, json!({"extensions": 1}));
        for (_, player) in table.players.iter().enumerate().filter(|&(place, _)| place != late) {
            player.act(json!({"type": "act", "target": player.seat % 4 + 1})).ok();
        }
        rig.wait(Span::hours(24));
        assert!(table.players[late].told().contains("one of your automatic extensions was used"));
        assert!(table.spectator.told().contains("The deadline for Night 1 is extended"));
        let port = rig.client.address.to_string();
        [&table.spectator, &table.host, &table.players[0], &table.players[3]].map(|viewer| {
            ["view", "history", "export"].map(|route| viewer.get(route).text.replace(&port, ""))
        })
    });
    assert_eq!(sent[0], sent[1]);
}

#[test]
fn every_game_refuses_an_unknown_zone_and_a_week_with_no_playing_day_by_name() {
    let rig = Rig::new();
    let week = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
    for game in ["chess-mafia", "royale", "kingmaker", "comrade-stalin", "parliament-of-knives"] {
        for (options, words) in [
            (
                json!({"time_zone": "Europe/Lundon"}),
                "“Europe/Lundon” is not a time zone. Did you mean Europe/London?",
            ),
            (json!({"days_off": week}), "“days_off” will not do. That is a week with no playing day."),
        ] {
            let answer = rig.client.post("/api/v1/tables", json!({"game": game, "options": options}));
            assert!(answer.refused(400, "bad_option").contains(words), "{}", answer.text);
        }
    }
}
