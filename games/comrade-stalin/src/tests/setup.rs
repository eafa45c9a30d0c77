use std::collections::BTreeSet;

use camarilla_engine::Status;

use super::*;
use crate::Power;

#[test]
fn s1_s2_every_deal_has_the_top_roles_two_of_stalin_s_cards_and_two_cards_per_comrade() {
    let (mut stalins, mut aces) = (BTreeSet::new(), BTreeSet::new());
    for (players, seed) in (5..=13)
        .flat_map(|players| (0..40 * camarilla_harness::soak_factor()).map(move |seed| (players, seed)))
    {
        let court = Court::dealt(seed, players, json!({}));
        let (roles, faces) = (&Role::ALL[..players], court.game().cards.iter().map(|card| card.face));
        assert!(court.game().members.iter().map(|member| member.role).eq(roles.iter().copied()));
        assert!(roles.iter().all(|&role| court.hand(role).len() == if role == Stalin { 0 } else { 2 }));
        assert!(faces.clone().all(|face| roles.contains(&face.role)));
        assert_eq!(
            faces.clone().map(|face| face.to_string()).collect::<BTreeSet<_>>().len(),
            2 * (players - 1)
        );
        let stalin_s: BTreeSet<_> =
            faces.filter(|face| face.role == Stalin).map(|face| face.to_string()).collect();
        assert_eq!(stalin_s.len(), 2);
        aces.insert(stalin_s);
        stalins.insert(court.seat(Stalin));
    }
    assert_eq!((stalins.len(), aces.len()), (13, 3));
}

#[test]
fn s1_s2_roles_are_public_and_goal_cards_are_their_holder_s_alone() {
    let court = Court::of(5);
    assert_eq!(
        View::new(court.game(), Viewer::Spectator)
            .players
            .iter()
            .map(|player| player.role)
            .collect::<Vec<_>>(),
        Role::ALL[..5]
    );
    assert_eq!(
        [Heir, General, Stalin].map(|viewer| court.sees(viewer, Heir).iter().flatten().count()),
        [2, 0, 0]
    );
}

#[test]
fn s4_s14_s23_stalin_sets_the_alarm_and_only_he_and_the_doctor_see_it() {
    let mut court = Court::dealt(1, 10, json!({}));
    let alarm = |minutes| json!({"type": "set_alarm", "minutes": minutes});
    court.refused(Heir, alarm(20), "not_stalin");
    court.refused(Stalin, court.at("denounce", Heir), "alarm_not_set");
    [14, 31].into_iter().for_each(|minutes| _ = court.refused(Stalin, alarm(minutes), "bad_alarm"));
    court.ok(Stalin, alarm(17));
    court.refused(Stalin, alarm(20), "alarm_set");
    let knows = |role: &Role| {
        !court.0.table.view(Viewer::Seat(court.seat(*role))).deadlines.is_empty()
            || court.told(*role).contains("17")
    };
    assert_eq!(Role::ALL[..10].iter().copied().filter(knows).collect::<Vec<_>>(), [Stalin, Doctor]);
    assert_eq!(court.0.send(court.0.host(), does("advance")).unwrap_err().code, "no_such_deadline");
    court.0.wait(Span::minutes(17) + Span(-1));
    assert_eq!(court.ending(), None);
    court.0.wait(Span(1));
    assert_eq!(court.ending(), Some("alarm"));
}

#[test]
fn s4_s6_a_silent_stalin_s_alarm_is_set_at_random_within_the_limits() {
    let minutes = (0..200).map(|seed| {
        let mut court = Court::dealt(seed, 5, json!({}));
        court.0.wait(WINDOW);
        (court.game().alarm.unwrap() - court.0.now).0 / 60_000
    });
    assert_eq!(minutes.collect::<BTreeSet<_>>(), (15..=30).collect());
}

#[test]
fn s4_the_slow_pace_stretches_everything_and_a_silent_table_pauses_whatever_the_alarm() {
    for minutes in [15, 30] {
        let mut court = Court::dealt(1, 5, json!({"pace": "slow"}));
        court.0.wait(Span::hours(7));
        court.ok(Stalin, json!({"type": "set_alarm", "minutes": minutes}));
        let set_at = court.0.now;
        assert_eq!(court.game().alarm.unwrap() - set_at, Span::hours(16 * minutes));
        court.0.wait(Span::hours(30 * 24));
        assert_eq!(
            (court.0.table.status(), court.0.table.view(Viewer::Spectator).pause.unwrap().since - set_at),
            (Status::Paused, Span::hours(48))
        );
    }
}

#[test]
fn s27_shuffled_powers_are_whole_sets_with_the_confidant_among_them_and_names_can_be_historical() {
    let confidants = (0..40).map(|seed| {
        let court = Court::dealt(seed, 6, json!({"powers": "shuffled", "names": "historical"}));
        let powers: Vec<_> = court.game().members.iter().map(|member| member.powers.all()).collect();
        assert_eq!(
            (powers[0], powers.iter().copied().collect::<BTreeSet<_>>()),
            (Stalin.powers(), Role::ALL[..6].iter().map(|role| role.powers()).collect())
        );
        assert!(court.told(Heir).contains("(Beria)") && !court.told(Heir).contains("Spymaster"));
        View::new(court.game(), Viewer::Spectator)
            .players
            .iter()
            .find(|player| player.powers.contains(&Power::Confidant))
            .unwrap()
            .role
    });
    assert_eq!(confidants.collect::<BTreeSet<_>>().len(), 5);
}

#[test]
fn s4_the_alarm_skips_days_off_keeps_to_no_hour_and_waits_out_an_extension() {
    use camarilla_harness::moment;
    let hours =
        json!({"pace": "slow", "deadline_time": "20:00", "days_off": "saturday+sunday", "extensions": 1});
    let mut court = Court::dealt(1, 5, hours);
    let alarm = |court: &Court| court.0.table.view(Viewer::Seat(court.seat(Stalin))).deadlines[0].due;
    court.0.assert_ends("2027-01-15T20:00Z");
    court.ok(Stalin, json!({"type": "set_alarm", "minutes": 15}));
    assert_eq!(alarm(&court), moment("2027-01-29T08:00Z"));
    court.ok(Stalin, court.at("denounce", Heir));
    court.0.wait_until("2027-01-15T20:00Z");
    assert!(matches!(court.scene(), Scene::Declaring(_)));
    assert_eq!(alarm(&court), moment("2027-02-01T08:00Z"));
    court.0.send(court.0.host(), json!({"type": "add_holiday", "first_day": "2027-01-27"})).unwrap();
    assert_eq!(alarm(&court), moment("2027-02-02T08:00Z"));
    assert!(!court.0.told(Viewer::Host).concat().contains("February"));
}

#[test]
fn s6_a_declaration_does_not_undo_an_extension_and_the_time_gained_is_no_lull() {
    let due = |court: &Court| court.0.table.view(Viewer::Spectator).deadlines[0].due;
    for by_the_host in [true, false] {
        let mut court = Court::dealt(1, 5, json!({"pace": "slow", "extensions": 3}));
        court.ok(Stalin, json!({"type": "set_alarm", "minutes": 30}));
        court.ok(Stalin, court.at("denounce", Heir));
        if by_the_host {
            court.0.send(court.0.host(), json!({"type": "extend_deadline", "minutes": 1440})).unwrap();
        } else {
            court.0.wait(camarilla_engine::Span::hours(8 + 48));
        }
        let announced = due(&court);
        let seat = court.game().undecided().first().unwrap();
        court.0.play(seat, json!({"type": "declare", "side": "kill"})).unwrap();
        assert_eq!(due(&court), announced);
    }
}
