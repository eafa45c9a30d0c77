//! The table's schedule, tested through this game's 24-hour night and 48-hour day.
//!
//! In 2027 New York's clocks go forward on Sunday 14 March, and back on Sunday 7 November.

mod extensions;
mod holidays;

use camarilla_engine::{Action, Actor, Caller, Chore, Status};
use camarilla_harness::moment;

use super::*;

/// Deadlines are at 20:00 in New York, with weekends off, unless the options say otherwise.
fn lobby(now: &str, more: &Value) -> Court {
    let mut options = json!({"time_zone": "America/New_York", "deadline_time": "20:00", "days_off": ["saturday", "sunday"]});
    options.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    let mut court = Court::open(1, &options, false);
    court.wait_until(now);
    court
}

fn begun(now: &str, more: &Value) -> Court {
    lobby(now, more).started(4)
}

fn control(court: &mut Court, action: Value) {
    court.send(court.host(), action).unwrap();
}

fn told(court: &Court, viewer: Viewer) -> String {
    court.told(viewer).join("\n")
}

fn seat(number: u64) -> Seat {
    Seat::new(number).unwrap()
}

fn outage(court: &mut Court, until: &str) {
    let (from, to) = (court.now, moment(until));
    court.now = to;
    court.submit(Actor::Clock, &Action::Chore(Chore::Outage { from, to })).unwrap();
}

#[test]
fn a_phase_that_ends_early_gives_the_next_its_hour_and_half_its_length() {
    // Fewer than 12 hours are left of Tuesday in the second case.
    for (ready_at, ends) in
        [("2027-03-09T07:59-05", "2027-03-09T20:00-05"), ("2027-03-09T08:01-05", "2027-03-10T20:00-05")]
    {
        let mut court = begun("2027-03-08T20:00-05", &json!({"day_seconds": 86_400}));
        court.wait_until(ready_at);
        (1..=4).for_each(|n| court.play(seat(n), json!({"type": "ready"})).unwrap());
        assert_eq!(phase(&court), "day-1");
        court.assert_ends(ends);
    }
}

#[test]
fn a_day_runs_over_the_weekend_and_either_clock_change() {
    for (start, ends) in
        [("2027-03-10T20:00-05", "2027-03-15T20:00-04"), ("2027-11-03T20:00-04", "2027-11-08T20:00-05")]
    {
        let mut court = begun(start, &json!({}));
        court.wait(Span::hours(24));
        court.assert_ends(ends);
    }
}

#[test]
fn a_pause_keeps_the_playing_time_that_was_left_and_then_finds_the_hour() {
    for (paused, resumed, ends) in [
        // A short one is absorbed, unless the deadline is near.
        ("2027-03-11T09:00-05", "2027-03-11T09:30-05", "2027-03-11T20:00-05"),
        ("2027-03-11T19:00-05", "2027-03-11T19:30-05", "2027-03-12T20:00-05"),
        ("2027-03-11T09:00-05", "2027-03-11T12:00-05", "2027-03-12T20:00-05"),
        ("2027-03-11T09:00-05", "2027-03-12T15:00-05", "2027-03-15T20:00-04"),
        ("2027-03-11T19:00-05", "2027-03-14T19:00-04", "2027-03-15T20:00-04"),
        ("2027-03-11T09:00-05", "2027-11-05T15:00-04", "2027-11-08T20:00-05"),
    ] {
        let mut court = begun("2027-03-10T20:00-05", &json!({}));
        court.wait_until(paused);
        control(&mut court, json!({"type": "pause"}));
        court.wait_until(resumed);
        control(&mut court, json!({"type": "resume"}));
        court.assert_ends(ends);
    }
}

fn pause_for(court: &mut Court, span: Span) {
    control(court, json!({"type": "pause"}));
    court.wait(span);
    control(court, json!({"type": "resume"}));
}

#[test]
fn a_pause_on_a_day_off_does_not_end_a_phase_that_has_only_days_off_left() {
    for (time, hours, ends) in [
        (json!("00:00"), 0, "2027-03-08T00:00-05"),
        (json!("00:00"), 48, "2027-03-09T00:00-05"),
        (json!(null), 1, "2027-03-08T00:00-05"),
        (json!(null), 48, "2027-03-08T11:00-05"),
    ] {
        let mut court = begun("2027-03-05T00:00-05", &json!({"deadline_time": time}));
        court.wait_until("2027-03-06T10:00-05");
        pause_for(&mut court, Span::hours(hours));
        assert_eq!(phase(&court), "night-1");
        court.assert_ends(ends);
    }
}

#[test]
fn a_deadline_gives_up_one_hour_to_all_its_pauses_together() {
    let mut court = begun("2027-03-08T20:00-05", &json!({}));
    (0..3).for_each(|_| pause_for(&mut court, Span::minutes(19)));
    court.assert_ends("2027-03-09T20:00-05");
    pause_for(&mut court, Span::minutes(19));
    court.assert_ends("2027-03-10T20:00-05");
    // That has paid back what it gave up.
    pause_for(&mut court, Span::minutes(59));
    court.assert_ends("2027-03-10T20:00-05");
    pause_for(&mut court, Span::minutes(59));
    court.assert_ends("2027-03-11T20:00-05");
}

#[test]
fn an_extension_in_a_pause_that_costs_no_playing_time_still_finds_the_hour() {
    let mut court = begun("2027-03-06T10:00-05", &json!({}));
    control(&mut court, json!({"type": "pause"}));
    control(&mut court, json!({"type": "extend_deadline", "minutes": 90}));
    court.wait(Span::hours(2));
    control(&mut court, json!({"type": "resume"}));
    court.assert_ends("2027-03-09T20:00-05");
}

#[test]
fn the_host_s_extension_goes_on_to_the_next_hour_on_a_playing_day() {
    let every_day = |time| json!({"days_off": [], "deadline_time": time});
    for (start, options, minutes, ends) in [
        ("2027-03-10T20:00-05", json!({}), 1, "2027-03-12T20:00-05"),
        ("2027-03-08T20:00-05", json!({}), 25 * 60, "2027-03-11T20:00-05"),
        ("2027-03-11T20:00-05", json!({}), 6 * 60, "2027-03-15T20:00-04"),
        ("2027-03-11T20:00-05", json!({"deadline_time": null}), 6 * 60, "2027-03-15T02:00-04"),
        // A day is a day, though it has 23 hours or 25, and whether its hour is skipped or repeated.
        ("2027-03-12T20:00-05", every_day("20:00"), 24 * 60, "2027-03-14T20:00-04"),
        ("2027-11-05T20:00-04", every_day("20:00"), 24 * 60, "2027-11-07T20:00-05"),
        ("2027-03-12T02:30-05", every_day("02:30"), 24 * 60, "2027-03-14T03:30-04"),
        ("2027-11-06T01:30-04", every_day("01:30"), 30, "2027-11-08T01:30-05"),
    ] {
        let mut court = begun(start, &options);
        control(&mut court, json!({"type": "extend_deadline", "minutes": minutes}));
        court.assert_ends(ends);
    }
}

#[test]
fn shortening_takes_playing_time_and_the_next_phase_is_back_on_the_hour() {
    let mut court = begun("2027-03-12T20:00-05", &json!({}));
    control(&mut court, json!({"type": "shorten_deadline", "minutes": 21 * 60}));
    court.assert_ends("2027-03-12T23:00-05");
    court.wait(Span::hours(3));
    court.assert_ends("2027-03-16T20:00-04");
}

#[test]
fn after_an_outage_an_overdue_deadline_waits_for_the_hour_on_a_playing_day() {
    for (back, ends) in [
        ("2027-11-04T19:00-04", "2027-11-04T20:00-04"),
        ("2027-11-05T03:00-04", "2027-11-05T20:00-04"),
        ("2027-11-05T19:30-04", "2027-11-08T20:00-05"),
        ("2027-11-07T01:30-05", "2027-11-08T20:00-05"),
    ] {
        let mut court = begun("2027-11-03T20:00-04", &json!({}));
        outage(&mut court, back);
        assert_eq!(phase(&court), "night-1");
        court.assert_ends(ends);
    }
}

#[test]
fn a_silent_table_pauses_after_a_whole_day_and_night_of_playing_time_and_wakes_on_the_hour() {
    // The fixed hour leaves the first night only 14 hours, and the second case a night and a day of two each.
    for (options, pauses) in [
        (json!({}), "2027-03-16T20:00-04"),
        (json!({"day_seconds": 7200, "night_seconds": 7200}), "2027-03-15T20:00-04"),
    ] {
        let mut court = begun("2027-03-12T06:00-05", &options);
        court.wait_until("2027-03-19T21:00-04");
        let pause = court.table.view(Viewer::Spectator).pause.unwrap();
        assert_eq!((phase(&court).as_str(), pause.since), ("day-1", moment(pauses)));
        court.play(seat(2), json!({"type": "wake"})).unwrap();
        court.assert_ends("2027-03-23T20:00-04");
    }
}

#[test]
fn days_off_do_not_count_towards_a_lull() {
    let mut court = begun("2027-03-12T20:00-05", &json!({}));
    court.wait_until("2027-03-15T20:00-04");
    assert_eq!((court.table.status(), phase(&court).as_str()), (Status::Playing, "day-1"));
}

#[test]
fn a_live_game_ignores_the_hours_and_refuses_a_holiday() {
    let mut court = begun("2027-03-13T12:00-05", &json!({"pace": "live", "extensions": 3}));
    assert_eq!((time_left(&court), court.table.view(Viewer::Spectator).schedule), (Span::seconds(90), None));
    assert_eq!(
        code(court.send(court.host(), json!({"type": "add_holiday", "first_day": "2027-03-20"}))),
        "live_game"
    );
    court.wait(Span::seconds(90));
    assert_eq!(phase(&court), "day-1");
}
