use serde_json::{Value, json};

use super::*;
use crate::form::settle;

fn read(options: &Value) -> Result<Schedule, String> {
    let settled = settle(&Hours::settings(&[]), options.as_object().unwrap()).map_err(|why| why.detail)?;
    Ok(Schedule { hours: serde_json::from_value(settled.into()).unwrap(), holidays: Vec::new() })
}

fn new_york(time: &str, days_off: &str) -> Schedule {
    read(&json!({"time_zone": "America/New_York", "deadline_time": time, "days_off": days_off})).unwrap()
}

fn at(time: &str) -> Moment {
    Moment(time.parse::<Timestamp>().unwrap().as_millisecond())
}

/// The ends of a run of phases, each beginning a moment after the last, with their offsets from UTC.
fn run(schedule: &Schedule, start: &str, hours: &[i64]) -> Vec<String> {
    let ends = hours.iter().scan(at(start), |now, &hours| {
        *now = schedule.deadline(*now + Span(250), Span::hours(hours));
        let offset = schedule.zone().to_offset(Timestamp::from_millisecond(now.0).unwrap()).seconds() / 3600;
        Some(format!("{}{offset:+03}00", local(&schedule.zone(), *now).strftime("%a %d %H:%M")))
    });
    ends.collect()
}

#[test]
fn a_zone_alone_moves_nothing() {
    let (schedule, now) = (read(&json!({"time_zone": "Europe/London"})).unwrap(), at("2027-03-27T13:07Z"));
    assert_eq!(schedule.deadline(now, DAY), now + DAY);
}

#[test]
fn the_hour_holds_through_both_clock_changes() {
    let schedule = new_york("20:00", "");
    assert_eq!(
        run(&schedule, "2027-03-12T20:00-05", &[24, 24, 48]),
        ["Sat 13 20:00-0500", "Sun 14 20:00-0400", "Tue 16 20:00-0400"]
    );
    assert_eq!(
        run(&schedule, "2027-11-05T20:00-04", &[24, 24, 48]),
        ["Sat 06 20:00-0400", "Sun 07 20:00-0500", "Tue 09 20:00-0500"]
    );
}

#[test]
fn an_hour_that_is_skipped_comes_late_that_day_and_one_that_is_repeated_counts_once() {
    assert_eq!(
        run(&new_york("02:30", ""), "2027-03-13T02:30-05", &[24, 24]),
        ["Sun 14 03:30-0400", "Mon 15 02:30-0400"]
    );
    assert_eq!(
        run(&new_york("01:30", ""), "2027-11-06T01:30-04", &[24, 1]),
        ["Sun 07 01:30-0400", "Mon 08 01:30-0500"]
    );
}

#[test]
fn days_off_are_not_counted() {
    assert_eq!(
        run(&new_york("20:00", "saturday+sunday"), "2027-03-11T20:00-05", &[48, 72, 24, 24]),
        ["Mon 15 20:00-0400", "Thu 18 20:00-0400", "Fri 19 20:00-0400", "Mon 22 20:00-0400"]
    );
    // With no fixed hour, the eight hours from Friday evening end on Monday morning.
    assert_eq!(run(&new_york("", "saturday+sunday"), "2027-11-05T22:00-04", &[8]), ["Mon 08 06:00-0500"]);
}

#[test]
fn a_phase_shorter_than_a_day_runs_to_the_next_fixed_hour() {
    assert_eq!(
        run(&new_york("20:00", ""), "2027-01-04T20:00-05", &[12, 24, 1]),
        ["Tue 05 20:00-0500", "Wed 06 20:00-0500", "Thu 07 20:00-0500"]
    );
    assert_eq!(run(&new_york("20:00", ""), "2027-01-04T13:59-05", &[12]), ["Mon 04 20:00-0500"]);
    assert_eq!(run(&new_york("20:00", ""), "2027-01-04T14:01-05", &[12]), ["Tue 05 20:00-0500"]);
}

#[test]
fn whenever_a_phase_begins_it_ends_at_the_hour_on_a_playing_day_with_half_its_length() {
    // These change their clocks at midnight, by half an hour, and in a day's last hour.
    for zone in ["America/New_York", "America/Santiago", "Australia/Lord_Howe", "America/Nuuk"] {
        for (time, off) in
            [("20:00", "saturday+sunday"), ("00:00", "monday"), ("23:30", "sunday"), ("02:15", "")]
        {
            let schedule = read(&json!({"time_zone": zone, "deadline_time": time, "days_off": off})).unwrap();
            let usual = schedule.hours.deadline_time.unwrap().0;
            for step in 0..365 * 24 / 7 {
                let now = at("2027-01-01T00:10Z") + Span::hours(7 * step);
                let length = Span::hours([8, 12, 24, 48, 72][step as usize % 5]);
                let due = schedule.deadline(now, length);
                let (ends, given) = (local(&schedule.zone(), due), schedule.playing_time(now, due));
                let case = format!("{length} from {} ends {ends} in {zone}", local(&schedule.zone(), now));
                let on_the_day = schedule.zone().to_timestamp(ends.date().to_datetime(usual)).unwrap();
                assert_eq!(Moment(on_the_day.as_millisecond()), due, "{case}");
                assert!(!schedule.hours.days_off.contains(&Weekday::of(ends.date())), "{case}");
                assert!(given.0 >= length.0 / 2, "{case}");
                // Nuuk's last hour of a Saturday in March does not exist, so that day has no deadline.
                assert!(given <= length + DAY || (zone, time) == ("America/Nuuk", "23:30"), "{case}");
            }
        }
    }
}

#[test]
fn options_are_read_as_people_write_them_and_refused_by_name() {
    let typed =
        read(&json!({"time_zone": "new york", "deadline_time": "8:05", "days_off": "Sunday, saturday"}));
    assert_eq!(
        typed.unwrap().in_words(),
        "Deadlines fall at 08:05, New York time, and the clock stands still on Saturdays and Sundays."
    );
    let week = "monday+tuesday+wednesday+thursday+friday+saturday+sunday";
    for (options, words) in [
        (
            json!({"time_zone": "America/New_Yrok"}),
            "“America/New_Yrok” is not a time zone. Did you mean America/New_York?",
        ),
        (json!({"time_zone": "America/London"}), "Did you mean Europe/London?"),
        (json!({"time_zone": "Pacific"}), "“Pacific” is not a time zone."),
        (json!({"time_zone": 5}), "“5” is not a time zone."),
        (json!({"deadline_time": "24:00"}), "“24:00” is not a time of day."),
        (json!({"deadline_time": "8pm"}), "“8pm” is not a time of day."),
        (json!({"days_off": week}), "a week with no playing day"),
        (json!({"days_off": ["caturday"]}), "caturday"),
    ] {
        let (name, detail) =
            (options.as_object().unwrap().keys().next().unwrap(), read(&options).unwrap_err());
        assert!(detail.contains(words) && detail.contains(name), "{detail}");
    }
}

#[test]
fn a_zone_is_suggested_only_if_it_is_close_and_an_offset_is_explained() {
    let zone = |typed| read(&json!({"time_zone": typed})).map(|schedule| schedule.hours.time_zone.unwrap());
    assert_eq!(zone("São Paulo").unwrap(), "America/Sao_Paulo");
    for typed in ["EST", "East", "Mars/Olympus", "+02:00", "UTC+2", "GMT-5", "UTC−3"] {
        let detail = zone(typed).unwrap_err();
        assert!(!detail.contains("Did you mean"), "{detail}");
        assert_eq!(detail.contains("clock changes"), typed.ends_with(char::is_numeric), "{detail}");
    }
}
