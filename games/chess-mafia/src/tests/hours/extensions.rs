use super::*;

/// Everyone but these has made their move, which is the same whoever they are.
fn all_move_but(court: &mut Court, kind: &str, late: &[u64]) {
    for n in (1..=4).filter(|n| !late.contains(n)) {
        court.play(seat(n), json!({"type": kind, "target": n % 4 + 1})).unwrap();
    }
}

#[test]
fn a_missing_vote_gains_the_day_a_day_until_its_owner_has_none_left() {
    let mut court = begun("2027-03-09T20:00-05", &json!({"first_phase": "day", "extensions": 2}));
    court.wait_until("2027-03-11T19:00-05");
    all_move_but(&mut court, "vote", &[3]);
    court.wait_until("2027-03-11T20:00-05");
    court.assert_ends("2027-03-12T20:00-05");
    assert!(
        told(&court, Viewer::Spectator)
            .ends_with("extended to Friday 12 March at 20:00, New York time, for P3.")
    );
    assert!(told(&court, Viewer::Seat(seat(3))).ends_with("You have 1 left."));
    assert!(court.table.view(Viewer::Spectator).missed.is_empty());
    court.wait_until("2027-03-15T19:00-04");
    court.assert_ends("2027-03-15T20:00-04");
    let left = |n| court.table.view(Viewer::Seat(seat(n))).extensions.map(|left| (left.open, left.secret));
    assert_eq!([left(1), left(3)], [Some((2, Some(2))), Some((0, Some(2)))]);
    court.play(seat(1), json!({"type": "ready"})).unwrap();
    court.wait(Span::hours(1));
    assert!(!living(&court).contains(seat(3)));
}

#[test]
fn none_is_used_for_a_bot_for_someone_ready_or_when_the_host_ends_the_phase() {
    let mut court = lobby("2027-03-08T20:00-05", &json!({"extensions": 1}));
    control(&mut court, json!({"type": "add_bot"}));
    let mut court = court.started(3);
    let mut ended = court.clone();
    control(&mut ended, json!({"type": "advance"}));
    all_move_but(&mut court, "act", &[1, 2]);
    court.play(seat(2), json!({"type": "ready"})).unwrap();
    court.wait(Span::hours(24));
    assert!(![court, ended].iter().any(|court| phase(court) == "night-1"));
}

#[test]
fn nothing_shows_who_used_one_at_night_even_once_they_are_late_by_day() {
    let twins = [2, 3].map(|late| {
        let mut court = begun("2027-11-04T20:00-04", &json!({"extensions": 1}));
        all_move_but(&mut court, "act", &[late]);
        court.wait(Span::hours(24));
        court.assert_ends("2027-11-08T20:00-05");
        assert!(told(&court, Viewer::Seat(seat(late))).ends_with("You have none left for nights."));
        // So that both nights have the same result.
        (1..=4).filter(|&n| n != late).for_each(|n| court.play(seat(n), json!({"type": "rest"})).unwrap());
        (1..=4).for_each(|n| court.play(seat(n), json!({"type": "ready"})).unwrap());
        court.wait_until("2027-11-09T12:00-05");
        all_move_but(&mut court, "vote", &[2]);
        court.wait_until("2027-11-09T20:00-05");
        court.assert_ends("2027-11-10T20:00-05");
        court
    });
    for viewer in [Viewer::Spectator, Viewer::Host, Viewer::Seat(seat(1)), Viewer::Seat(seat(4))] {
        let [one, other] = twins.each_ref().map(|court| (court.table.view(viewer), court.told(viewer)));
        assert_eq!(one, other);
    }
}

#[test]
fn the_time_gained_is_no_lull_but_silence_after_it_is() {
    let mut court =
        begun("2027-03-08T20:00-05", &json!({"first_phase": "day", "days_off": [], "extensions": 2}));
    all_move_but(&mut court, "vote", &[3]);
    court.wait_until("2027-03-12T20:00-05");
    assert_eq!(court.table.view(Viewer::Spectator).pause, None);
    assert!(!living(&court).contains(seat(3)));

    let mut court = begun("2027-03-08T20:00-05", &json!({"days_off": [], "extensions": 2}));
    court.wait_until("2027-03-20T20:00-04");
    let pause = court.table.view(Viewer::Spectator).pause.unwrap();
    assert_eq!((phase(&court).as_str(), pause.since), ("day-1", moment("2027-03-13T20:00-05")));
}

#[test]
fn a_seat_that_is_held_for_a_guest_uses_its_own() {
    let mut court = begun("2027-03-08T20:00-05", &json!({"first_phase": "day", "extensions": 1}));
    control(&mut court, json!({"type": "replace", "seat": 3, "with": "guest"}));
    all_move_but(&mut court, "vote", &[3]);
    court.wait_until("2027-03-10T20:00-05");
    assert_eq!(phase(&court), "day-1");
    court.wait(Span::hours(24));
    assert!(!living(&court).contains(seat(3)));
}
