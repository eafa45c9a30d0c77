use camarilla_engine::{Moment, Schedule, Status, Table};
use serde_json::json;

use super::*;

fn at(time: &str) -> Moment {
    Moment(time.parse::<jiff::Timestamp>().unwrap().as_millisecond())
}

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
