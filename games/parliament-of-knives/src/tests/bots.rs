//! The purposeful bot, and what the lab learns.

use camarilla_engine::{BotKind, BotRng, Finding, Playtest};

use super::*;
use crate::ProposalId;

impl House {
    /// In week 1, with 1 to 4 for Art and 5 to 7 for Faith.
    fn divided() -> Self {
        let mut house = Self::recess("rrrrrrr", json!({}));
        house.party(Stat::Art, 1..=4);
        house.party(Stat::Faith, 5..=7);
        house.next();
        house
    }

    /// Plays these seats with the purposeful bot until all are content.
    fn delegate(&mut self, seats: &[u32]) {
        self.0.bot_kind = BotKind::Purposeful;
        let mut rng = BotRng::with_seed(1);
        let mut round = || seats.iter().filter(|&&who| self.0.play_as_bot(seat(who), &mut rng)).count();
        assert!((0..50).any(|_| round() == 0));
    }
}

#[test]
fn the_purposeful_bot_beats_the_random_one() {
    camarilla_harness::checks::purposeful_beats_random::<Parliament>(450, 5, &json!({"last_week": 2}));
}

#[test]
fn it_proposes_to_raise_its_objective_at_a_rivals_expense() {
    let mut house = House::divided();
    house.delegate(&[1]);
    let aim = &house.game().proposals[0].bill.aim;
    assert_eq!((aim.raise[0], aim.lower[0]), (Stat::Art, Stat::Faith));
}

#[test]
fn it_votes_to_mend_a_crisis_before_its_own_objective() {
    for (level, favourite) in [(3, 1), (1, 2)] {
        let mut house = House::divided();
        house.set_stat(Stat::Military, level);
        house.set_prestige(1, 1.0);
        house.table(2, Stat::Art, Stat::Commerce);
        house.table(5, Stat::Military, Stat::Commerce);
        house.next();
        house.delegate(&[1]);
        assert_eq!(house.game().ballots_of(1)[&CharacterId(1)], [(ProposalId(favourite), 1)].into());
    }
}

#[test]
fn it_challenges_a_rival_with_more_to_lose_and_never_an_ally() {
    let mut house = House::divided();
    house.set_prestige(2, 9.0);
    house.delegate(&[1]);
    assert!(house.game().duels.is_empty());
    house.set_prestige(5, 5.0);
    house.delegate(&[1]);
    assert_eq!(house.game().duels[0].duellists, [CharacterId(1), CharacterId(5)]);
}

#[test]
fn a_party_that_is_behind_strikes_at_the_strongest_rival() {
    let mut house = House::divided();
    (1..=4).for_each(|member| house.set_prestige(member, 5.0));
    [(5, 9.0), (6, 8.0), (7, 8.0)]
        .into_iter()
        .for_each(|(rival, prestige)| house.set_prestige(rival, prestige));
    house.delegate(&[1, 2, 3, 4]);
    assert!(house.game().plots.is_empty());
    house.set_stat(Stat::Faith, 6);
    house.delegate(&[1, 2, 3, 4]);
    assert!(house.game().plots[0].has_struck());
    assert_eq!(house.game().plots[0].target, CharacterId(5));
}

#[test]
fn findings_tell_of_a_murder_and_a_collapse() {
    let mut house = House::divided();
    house.set_prestige(5, 6.0);
    let plot = house.plot(5, "violent", &[1, 2, 3, 4]);
    [1, 2].into_iter().for_each(|who| house.ok(who, json!({"type": "pledge", "plot": plot, "prestige": 1})));
    house.ok(1, json!({"type": "strike", "plot": plot}));
    house.ok(5, does("close_scene"));
    house.next_week();
    house.set_stat(Stat::Military, 1);
    house.next_week();
    let findings = house.game().findings();
    let measure = |name: &str| findings.measures.iter().find(|(key, _)| key == name).unwrap().1;
    assert_eq!((findings.length, measure("the nation collapses")), ((2, "weeks"), Finding::Whether(true)));
    let counts = ["conspiracies that strike", "deaths", "duels fought"].map(measure);
    assert_eq!(counts, [1.0, 1.0, 0.0].map(Finding::Amount));
    let labels =
        |who| findings.labels.iter().filter(move |label| label.0 == seat(who)).map(|label| &*label.2);
    assert_eq!(Vec::from_iter(labels(1).chain(labels(5))), ["Rascal", "Art", "Rascal", "no party"]);
}
