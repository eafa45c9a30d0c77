use super::*;

fn holiday(first: &str, last: &str) -> Value {
    json!({"type": "add_holiday", "first_day": first, "last_day": last})
}

fn cancel(first: &str) -> Value {
    json!({"type": "cancel_holiday", "first_day": first})
}

fn holidays(court: &Court) -> usize {
    court.table.view(Viewer::Spectator).schedule.unwrap().holidays.len()
}

#[test]
fn one_from_the_lobby_moves_later_deadlines_is_no_lull_and_is_forgotten_when_over() {
    let mut court = lobby("2027-03-08T20:00-05", &json!({}));
    control(&mut court, holiday("2027-03-09", "2027-03-22"));
    let mut court = court.started(4);
    court.assert_ends("2027-03-23T20:00-04");
    court.wait_until("2027-03-22T23:59-04");
    assert_eq!(holidays(&court), 1);
    court.wait_until("2027-03-23T20:00-04");
    assert_eq!(
        (court.table.status(), phase(&court).as_str(), holidays(&court)),
        (Status::Playing, "day-1", 0)
    );
    assert!(told(&court, Viewer::Spectator).contains("The holiday is over."));
}

#[test]
fn one_in_play_is_announced_and_moves_the_running_deadline_through_a_clock_change() {
    let mut court = begun("2027-03-11T20:00-05", &json!({"days_off": [], "first_phase": "day"}));
    control(&mut court, holiday("2027-04-01", "2027-04-01"));
    court.assert_ends("2027-03-13T20:00-05");
    court.wait_until("2027-03-13T19:00-05");
    control(&mut court, holiday("2027-03-13", "2027-03-16"));
    court.assert_ends("2027-03-17T20:00-04");
    let said = "Holiday announced: 13 March to 16 March.\n\
                The deadline for Day 1 is now Wednesday 17 March at 20:00, New York time.";
    assert!(told(&court, Viewer::Spectator).ends_with(said), "{}", told(&court, Viewer::Spectator));
    // The first warning was for a deadline that has gone.
    court.wait_until("2027-03-17T19:00-04");
    assert_eq!(told(&court, Viewer::Seat(seat(1))).matches("You have not voted").count(), 2);
}

#[test]
fn one_that_passes_during_a_pause_gives_no_extra_time() {
    let mut court = begun("2027-03-08T20:00-05", &json!({}));
    control(&mut court, json!({"type": "pause"}));
    control(&mut court, holiday("2027-03-09", "2027-03-12"));
    court.wait_until("2027-03-16T20:00-04");
    control(&mut court, json!({"type": "resume"}));
    court.assert_ends("2027-03-17T20:00-04");
    assert_eq!(holidays(&court), 0);
}

#[test]
fn cancelling_brings_a_deadline_back_with_a_day_s_notice_but_never_for_a_host_who_plays() {
    for (host_plays, cancelled, ends) in [
        (false, "2027-03-08T20:00-05", "2027-03-09T20:00-05"),
        (false, "2027-03-10T19:00-05", "2027-03-11T20:00-05"),
        (false, "2027-03-10T20:30-05", "2027-03-12T20:00-05"),
        (true, "2027-03-08T20:00-05", "2027-03-22T20:00-04"),
    ] {
        let mut court = lobby("2027-03-08T20:00-05", &json!({}));
        court.join(if host_plays { court.host() } else { Caller::Spectator }).unwrap();
        let mut court = court.started(3);
        control(&mut court, holiday("2027-03-09", "2027-03-19"));
        court.assert_ends("2027-03-22T20:00-04");
        court.wait_until(cancelled);
        control(&mut court, cancel("2027-03-09"));
        court.assert_ends(ends);
        assert!(told(&court, Viewer::Spectator).contains("Holiday cancelled: 9 March to 19 March."));
    }
}

#[test]
fn cancelling_one_that_began_today_undoes_it_however_often() {
    for (time, now, ends) in [
        (json!("20:00"), "2027-03-09T10:00-05", "2027-03-11T20:00-05"),
        (json!("20:00"), "2027-03-09T23:30-05", "2027-03-11T20:00-05"),
        (json!(null), "2027-03-09T10:00-05", "2027-03-11T09:00-05"),
    ] {
        let mut court = begun("2027-03-09T09:00-05", &json!({"first_phase": "day", "deadline_time": time}));
        court.wait_until(now);
        for _ in 0..3 {
            let left = time_left(&court);
            control(&mut court, holiday("2027-03-09", "2027-03-09"));
            assert!(time_left(&court) > left);
            control(&mut court, cancel("2027-03-09"));
            court.assert_ends(ends);
        }
    }
}

#[test]
fn bad_ones_are_refused_by_name() {
    // It is already the 9th in UTC.
    let mut court = begun("2027-03-08T20:00-05", &json!({}));
    control(&mut court, holiday("2027-03-08", "2027-03-08"));
    for (action, words) in [
        (holiday("2027-03-07", "2027-03-07"), "Today is Monday 8 March 2027, New York time."),
        (holiday("2028-03-10", "2028-03-11"), "within a year"),
        (holiday("2027-04-02", "2027-04-01"), "cannot come before"),
        (holiday("2027-04-01", "2027-05-02"), "at most 31 days"),
        (holiday("2027-03-08", "2027-03-10"), "already a holiday on Monday 8 March 2027"),
        (holiday("2027-02-30", "2027-03-10"), "“2027-02-30” is not a date"),
        (holiday("2027-04-01", "Easter"), "“Easter” is not a date"),
        (json!({"type": "add_holiday"}), "“first_day” is missing"),
        (cancel("2027-04-01"), "No holiday begins on Thursday 1 April 2027."),
    ] {
        let detail = court.send(court.host(), action).unwrap_err().detail;
        assert!(detail.contains(words), "{detail}");
    }
    assert_eq!(code(court.play(seat(1), holiday("2027-04-01", "2027-04-01"))), "not_allowed");
    (10..21).for_each(|day| {
        control(&mut court, json!({"type": "add_holiday", "first_day": format!("2027-06-{day}")}))
    });
    assert_eq!(code(court.send(court.host(), holiday("2027-07-01", "2027-07-01"))), "too_many_holidays");
}
