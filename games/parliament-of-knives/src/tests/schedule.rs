use camarilla_engine::{Schedule, Status, Table};
use camarilla_harness::moment as at;
use serde_json::json;

use super::*;

/// The deadlines of a run of stages, each beginning as the one before it ends.
fn deadlines(options: Value, start: &str, stages: &[Stage]) -> Vec<String> {
    let options = Table::<Parliament>::read_options(options.as_object().unwrap()).unwrap();
    let ends = stages.iter().scan(at(start), |now, &stage| {
        *now = options.deadline(
            stage,
            &Schedule { hours: options.hours(), holidays: Vec::new() },
            *now + Span(250),
        );
        Some(jiff::Timestamp::from_millisecond(now.0).unwrap().strftime("%a %m-%d %H:%M").to_string())
    });
    ends.collect()
}

const WEEK: [Stage; 3] = [Stage::Proposals, Stage::Voting, Stage::Results];

#[test]
fn p13_a_recess_and_then_three_days_of_proposals_three_of_voting_and_one_of_results() {
    let mut house = House::recess("nnnnn", json!({}));
    let mut phases = Vec::new();
    for _ in 0..11 {
        phases.push(house.0.table.phase().to_string().replace("week-", ""));
        house.0.wait(DAY);
    }
    let expected = [("recess", 3), ("1-proposals", 3), ("1-voting", 3), ("1-results", 1), ("2-proposals", 1)];
    assert_eq!(phases, expected.iter().flat_map(|&(phase, days)| vec![phase; days]).collect::<Vec<_>>());
}

#[test]
fn p13_sundays_at_18_in_london_holds_across_both_clock_changes() {
    let london = json!({"time_zone": "europe/london", "week_starts": "Sunday", "start_time": "18:00"});
    let stages = [&[Stage::Recess][..], &WEEK].concat();
    assert_eq!(
        deadlines(london.clone(), "2027-03-16T09:00Z", &stages),
        ["Sun 03-21 18:00", "Wed 03-24 18:00", "Sat 03-27 18:00", "Sun 03-28 17:00"]
    );
    assert_eq!(
        deadlines(london, "2027-10-24T17:00Z", &WEEK),
        ["Wed 10-27 17:00", "Sat 10-30 17:00", "Sun 10-31 18:00"]
    );
}

#[test]
fn p13_a_start_time_that_the_clocks_skip_moves_on_by_the_hour_that_day_alone() {
    let options = json!({"time_zone": "America/New_York", "week_starts": "sunday", "start_time": "02:30"});
    let stages = [Stage::Results, Stage::Proposals];
    assert_eq!(deadlines(options, "2027-03-13T07:30Z", &stages), ["Sun 03-14 07:30", "Wed 03-17 06:30"]);
}

#[test]
fn p13_wherever_a_stage_begins_the_next_week_s_voting_is_back_on_its_day() {
    for hour in (0..7 * 24).step_by(5) {
        let start = jiff::Timestamp::from_millisecond((at("2027-01-04T00:00Z") + Span::hours(hour)).0)
            .unwrap()
            .to_string();
        let ends = deadlines(json!({}), &start, &[&WEEK[1..], &WEEK].concat());
        assert_eq!(
            ends[2..].iter().map(|end| (&end[..3], &end[10..])).collect::<Vec<_>>(),
            [("Thu", "18:00"), ("Sun", "18:00"), ("Mon", "18:00")],
            "{start}"
        );
    }
}

#[test]
fn p13_lengths_are_settings_and_a_wrong_zone_is_refused() {
    let short = json!({"proposal_days": 2, "voting_days": 1});
    assert_eq!(
        deadlines(short, "2027-01-04T18:00Z", &WEEK),
        ["Wed 01-06 18:00", "Thu 01-07 18:00", "Fri 01-08 18:00"]
    );
    let refusal =
        Table::<Parliament>::read_options(json!({"time_zone": "Europe/Atlantis"}).as_object().unwrap())
            .unwrap_err();
    assert!(refusal.detail.contains("time_zone") && refusal.detail.len() < 200, "{refusal}");
}

#[test]
fn p13_a_weekly_table_pauses_after_a_silent_week_and_an_evening_fits_an_evening() {
    let mut weekly = House::recess("nnnnn", json!({"pace": "weekly"}));
    weekly.0.wait(Span::hours(24 * 60));
    assert_eq!((weekly.0.table.status(), weekly.game().week), (Status::Paused, 1));
    let mut evening = House::recess("nnnnn", json!({"last_week": null}));
    evening.0.wait(Span::minutes(135));
    assert_eq!((evening.0.table.status(), evening.game().week), (Status::Finished, 6));
}

#[test]
fn p13_with_weekends_off_a_round_of_five_days_keeps_to_the_week() {
    let options = json!({"time_zone": "Europe/London", "days_off": "saturday+sunday", "proposal_days": 2, "voting_days": 2});
    assert_eq!(
        deadlines(options.clone(), "2027-03-22T18:00Z", &WEEK),
        ["Wed 03-24 18:00", "Fri 03-26 18:00", "Mon 03-29 17:00"]
    );
    // After an early end, the proposals take up the slack.
    assert_eq!(deadlines(options, "2027-03-26T09:00Z", &WEEK[..2]), ["Wed 03-31 17:00", "Fri 04-02 17:00"]);
    let refusal = Table::<Parliament>::read_options(json!({"days_off": "monday"}).as_object().unwrap());
    has(&refusal.unwrap_err().detail, "A week cannot start on Monday");
}

#[test]
fn p13_a_pause_leaves_a_stage_off_its_hour_unless_the_hour_is_fixed() {
    for (fixed_hour, ends) in [("off", "2027-01-18T21:00Z"), ("on", "2027-01-19T18:00Z")] {
        let mut house = House::recess("nnnnn", json!({"pace": "weekly", "fixed_hour": fixed_hour}));
        house.0.assert_ends("2027-01-18T18:00Z");
        house.0.send(house.0.host(), does("pause")).unwrap();
        house.0.wait(Span::hours(3));
        house.0.send(house.0.host(), does("resume")).unwrap();
        house.0.assert_ends(ends);
    }
}

#[test]
fn p13_a_week_s_holiday_moves_the_stage_and_a_duel_alike() {
    let mut house = House::recess("nnnnn", json!({"pace": "weekly", "fixed_hour": "on"}));
    house.0.wait_until("2027-01-18T21:00Z");
    house.set_prestige(2, 5.0);
    house.ok(1, json!({"type": "challenge", "target": 2, "second": 3}));
    let holiday = json!({"type": "add_holiday", "first_day": "2027-01-19", "last_day": "2027-01-25"});
    house.0.send(house.0.host(), holiday).unwrap();
    let ends = Vec::from_iter(house.0.table.view(Viewer::Spectator).deadlines.iter().map(|one| one.due));
    assert_eq!(ends, ["2027-01-28T18:00Z", "2027-01-26T18:00Z"].map(at));
}

#[test]
fn p17_an_extension_for_a_missing_ballot_names_nobody() {
    let mut house = House::recess("nnnnn", json!({"pace": "weekly", "extensions": 1}));
    house.0.wait_until("2027-01-18T18:00Z");
    let bill = house.table(1, Stat::Art, Stat::Faith);
    house.0.wait_until("2027-01-21T18:00Z");
    (1..=4).for_each(|who| house.vote(who, &[(bill, 1)]));
    house.0.wait_until("2027-01-24T18:00Z");
    assert!(house.told(1).ends_with("Week 1 voting is extended to Monday 25 January at 18:00, UTC."));
    has(&house.told(5), "You have none left for ballots.");
}

#[test]
fn p13_whole_days_keep_a_stage_at_its_hour_through_a_clock_change_though_the_hour_is_not_fixed() {
    let holiday = json!({"type": "add_holiday", "first_day": "2027-03-27", "last_day": "2027-03-27"});
    let two_days = json!({"type": "extend_deadline", "minutes": 2 * 1440});
    for (option, value, control, ends) in [
        ("extensions", json!(1), None, "2027-03-28T18:00+01"),
        ("extensions", json!(0), Some(holiday), "2027-03-28T18:00+01"),
        ("days_off", json!("monday"), Some(two_days.clone()), "2027-03-30T18:00+01"),
        // As old logs were decided.
        ("extensions", json!(0), Some(two_days), "2027-03-29T19:00+01"),
    ] {
        let options = json!({"time_zone": "Europe/London", "week_starts": "saturday", option: value});
        let mut table = camarilla_harness::Bench::<Parliament>::open(1, &options, false);
        table.wait_until("2027-03-23T12:00Z");
        let mut table = table.started(5);
        table.assert_ends("2027-03-27T18:00Z");
        control.into_iter().for_each(|control| table.send(table.host(), control).unwrap());
        table.wait_until("2027-03-27T18:00Z");
        table.assert_ends(ends);
        let said = table.table.view(Viewer::Spectator).schedule.unwrap().in_words();
        has(&said, "Phases end at 18:00, London time");
    }
}

#[test]
fn p13_deadline_time_is_a_fixed_start_time() {
    let read = |options: Value| {
        let given =
            <Parliament as camarilla_engine::Game>::interpret_options(options.as_object().unwrap().clone());
        Table::<Parliament>::read_options(&given?)
    };
    assert_eq!(
        read(json!({"deadline_time": "8:30"})).unwrap(),
        read(json!({"start_time": "08:30", "fixed_hour": "on"})).unwrap()
    );
    for (options, words) in [
        (json!({"deadline_time": "20:00", "start_time": "18:00"}), "Give only one"),
        (json!({"deadline_time": "20:00", "fixed_hour": "off"}), "Give only one"),
        (json!({"deadline_time": "20:15"}), "on the hour or the half hour"),
        (json!({"deadline_time": "8pm"}), "“8pm” is not a time of day"),
    ] {
        has(&read(options).unwrap_err().detail, words);
    }
}
