use camarilla_engine::{BotKind, BotRng};
use camarilla_harness::checks;

use super::*;
use crate::scene::{Attempt, Killing};

impl Court {
    /// Lets the purposeful bot play this role until it is content.
    fn leave_to_bot(&mut self, role: Role) {
        let (seat, mut rng) = (self.seat(role), BotRng::with_seed(1));
        self.0.bot_kind = BotKind::Purposeful;
        assert!((0..10).any(|_| !self.0.play_as_bot(seat, &mut rng)));
    }

    fn latest_attempt(&self) -> Option<Attempt> {
        self.game().attempts.last().copied()
    }
}

#[test]
fn the_purposeful_bot_beats_the_random_one() {
    checks::purposeful_beats_random::<Kremlin>(1000, 5, &json!({}));
}

#[test]
fn stalin_denounces_whoever_moved_against_him_and_has_the_confidant_take_the_card() {
    let mut court = Court::of(9);
    court.coup(&[Diplomat], &[Heir, General]);
    court.leave_to_bot(Stalin);
    assert_eq!(court.latest_attempt(), Some(Attempt::Denunciation(court.seat(Diplomat))));
    court.take_sides(&[Informer, Spymaster, Heir], &[]);
    court.leave_to_bot(Stalin);
    assert_eq!(
        court.game().killings(),
        [Killing { killer: court.seat(Spymaster), victim: court.seat(Diplomat) }]
    );
}

#[test]
fn stalin_s_suspicion_follows_a_traitor_s_card_to_the_killer() {
    let mut court = Court::of(9);
    court.coup(&[Diplomat], &[Heir, General]);
    court.kill(Diplomat, General);
    court.leave_to_bot(Stalin);
    assert_eq!(court.latest_attempt(), Some(Attempt::Denunciation(court.seat(General))));
}

#[test]
fn a_comrade_defends_a_ward_unless_it_is_hopeless_and_then_kills_to_be_rid_of_the_card() {
    let side_after = |killers: &[Role]| {
        let mut court = Court::of(6);
        court.stack(General, [red(Heir), red(Stalin)]);
        court.ok(Stalin, court.at("denounce", Heir));
        killers.iter().for_each(|&role| court.ok(role, declare("kill")));
        court.leave_to_bot(General);
        court.game().poll().unwrap().side_of(court.seat(General))
    };
    assert_eq!(side_after(&[Spymaster]), Some(crate::scene::Side::Defend));
    assert_eq!(side_after(&[Spymaster, Ideologue]), Some(crate::scene::Side::Kill));
}

#[test]
fn at_the_last_call_a_comrade_strikes_only_if_stalin_s_death_would_win() {
    let strikes = |hand| {
        let mut court = Court::of(5);
        court.stack(General, hand);
        court.ok(Stalin, does("declare_traitors_dead"));
        court.leave_to_bot(General);
        court.latest_attempt().is_some()
    };
    assert!(strikes([black(Stalin), red(Heir)]));
    assert!(!strikes([red(Stalin), black(Heir)]));
}

#[test]
fn a_closed_attempt_leaves_its_sides_and_killings_on_the_public_record() {
    let mut court = Court::of(5);
    court.kill(Heir, General);
    let records = View::new(court.game(), Viewer::Spectator).records;
    let (killer, victim) = (court.seat(General), court.seat(Heir));
    let kept: Vec<_> =
        records.iter().map(|record| (&record.poll.killers[..], &record.killings[..])).collect();
    assert_eq!(kept, [(&[killer][..], &[Killing { killer, victim }][..])]);
}
