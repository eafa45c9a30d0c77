use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::Stat::{Art, Commerce, Faith, Industry, Military};
use crate::ballot::{Ballots, Tally};
use crate::ending::Cause;
use crate::week::Enactment;
use crate::{Aim, ProposalId, Stats};

fn passed(ballots: &[&[(u32, u32)]]) -> Vec<u32> {
    let ballots: Ballots = (0..)
        .map(CharacterId)
        .zip(ballots.iter().map(|votes| votes.iter().map(|&(id, points)| (ProposalId(id), points)).collect()))
        .collect();
    Tally::of((1..=3).map(ProposalId), &ballots).passed.iter().map(|id| id.0).collect()
}

fn enact(levels: &[(Stat, u8)], laws: &[(Stat, Stat, u8)]) -> Enactment {
    let stats = Stats::from(levels.iter().copied().collect::<std::collections::BTreeMap<_, _>>());
    let aims: Vec<_> = laws
        .iter()
        .map(|&(raise, lower, roll)| (Aim::new(vec![raise], vec![lower]).unwrap(), roll))
        .collect();
    Enactment::of(stats, aims.iter().map(|(aim, roll)| (ProposalId(1), aim, *roll)))
}

/// Plays week 1 so that Art rises from 7 to 8.
fn art_peaks(prepare: impl Fn(&mut House), in_week_1: impl Fn(&mut House)) -> House {
    lucky(|seed| {
        let mut house = House::seeded(seed, "nnnnnnn", json!({}));
        prepare(&mut house);
        house.next();
        house.set_stat(Art, 7);
        in_week_1(&mut house);
        house.pass(Art, Faith);
        (house.game().stats[Art] == 8).then_some(house)
    })
}

fn winners(house: &House) -> Option<Vec<u32>> {
    house.game().ending.as_ref().map(|ending| ending.winners.iter().map(|id| id.0).collect())
}

#[test]
fn p17_one_secret_final_ballot_of_up_to_the_voter_s_whole_prestige() {
    let mut house = House::sitting("ndnnn");
    let (a, b) = (house.table(1, Art, Faith), house.table(3, Faith, Art));
    house.refused(2, ballot(&[(a, 1)]), "not_voting");
    house.next();
    house.set_prestige(2, 2.5);
    assert_eq!(
        house.refused(2, ballot(&[(a, 2), (b, 1)]), "overspent"),
        "That ballot spends 3 points, and a Prestige of 2½ gives only 2 (P17)."
    );
    house.refused(2, ballot(&[(a, u32::MAX), (b, 2)]), "overspent");
    for points in [json!(0.5), json!(-1)] {
        house.refused(2, json!({"type": "vote", "votes": {"1": points}}), "bad_field");
    }
    let before = (json!(house.view(1)), house.told(1));
    house.vote(2, &[(a, 1), (b, 1)]);
    let again = merged(ballot(&[(a, 1)]), json!({"prompt": "week-1-voting/vote"}));
    assert!(house.refused(2, again, "already_voted").contains("one ballot a week"));
    assert_eq!((house.prestige(2), (json!(house.view(1)), house.told(1))), (2.5, before));
}

#[test]
fn p17_a_ballot_stands_whatever_becomes_of_its_voter() {
    let mut house = House::sitting("nnnnn");
    let bill = house.table(1, Art, Faith);
    house.next();
    [2, 3].into_iter().for_each(|who| house.vote(who, &[(bill, 3)]));
    house.set_prestige(2, 1.0);
    house.desk(json!({"type": "remove_character", "character": 3})).unwrap();
    house.next();
    assert_eq!(house.game().sittings[0].tally.totals[&ProposalId(bill)], 6);
}

#[test]
fn p17_only_those_who_have_not_voted_are_reminded_and_nobody_else_learns_who() {
    let mut house = House::sitting("nnnnn");
    let bill = house.table(1, Art, Faith);
    house.next();
    house.vote(1, &[(bill, 1)]);
    house.0.wait(Span::minutes(8));
    assert_eq!([1, 2].map(|who| house.told(who).contains("not cast your ballot")), [false, true]);
    house.0.wait(Span::minutes(1));
    let public = house.0.table.view(Viewer::Spectator);
    assert!(house.game().stage == Stage::Results && public.owing.is_empty() && public.missed.is_empty());
}

#[test]
fn p18_the_two_highest_pass_with_ties_to_more_voters_and_then_the_earlier() {
    assert_eq!(passed(&[&[(1, 1), (2, 2), (3, 3)]]), [3, 2]);
    assert_eq!(passed(&[&[(1, 2)], &[(2, 2)], &[(3, 1)], &[(3, 1)]]), [3, 1]);
    assert_eq!(passed(&[&[(2, 1)]]), [2]);
    assert_eq!(passed(&[&[]]), [0; 0]);
}

#[test]
fn p19_one_die_raises_above_the_stat_and_lowers_at_or_below_it() {
    for (roll, art, faith) in [(3, 3, 4), (4, 4, 4), (5, 4, 4), (6, 4, 5)] {
        let after = enact(&[(Faith, 5)], &[(Art, Faith, roll)]).after;
        assert_eq!((after[Art], after[Faith]), (art, faith), "{roll}");
    }
    assert_eq!(enact(&[], &[(Art, Faith, 4), (Art, Faith, 4)]).after[Art], 4);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn p1_p19_no_roll_takes_a_stat_out_of_range(art in 1..=8_u8, faith in 1..=8_u8, rolls in [1..=8_u8, 1..=8_u8]) {
        let after = enact(&[(Art, art), (Faith, faith)], &rolls.map(|roll| (Art, Faith, roll))).after;
        prop_assert!((art..=8).contains(&after[Art]) && (1..=faith).contains(&after[Faith]));
    }
}

#[test]
fn p9_p20_proposers_gain_2_and_voters_1_or_a_half_for_reasons_that_only_they_see() {
    let mut house = House::sitting("nndnn");
    let bills = [house.table(1, Art, Faith), house.table(2, Faith, Art), house.table(4, Commerce, Art)];
    house.next();
    house.vote(1, &[(bills[0], 2), (bills[1], 1)]);
    house.vote(3, &[(bills[1], 2)]);
    house.vote(5, &[(bills[0], 0), (bills[2], 1)]);
    house.next();
    assert_eq!([1, 2, 3, 4, 5].map(|id| house.prestige(id)), [7.0, 5.0, 2.5, 3.0, 3.0]);
    let (view, reasons) = (house.view(3), |view: &View| {
        view.ledgers
            .values()
            .flat_map(|ledger| ledger.iter())
            .map(|line| line.why.spell(&house.0))
            .collect::<Vec<_>>()
    });
    assert_eq!(reasons(&view), ["Took a seat as a Dreamer", "Voted for “Bill 2”"]);
    assert!(house.view(4).ballots.is_empty() && !house.told(4).contains("Voted for"));
    assert!(house.told(4).contains("The totals: “Bill 1” 2, “Bill 2” 3 and “Bill 3” 1."));
}

#[test]
fn p22_a_crisis_is_judged_once_both_proposals_are_applied() {
    let dip = enact(&[(Art, 2)], &[(Faith, Art, 1), (Art, Faith, 8)]);
    assert!(dip.after.in_crisis().is_empty());
    let relapse = enact(&[(Art, 1)], &[(Art, Faith, 8), (Faith, Art, 1)]);
    assert_eq!(relapse.collapsed(), [Art]);
    assert_eq!(
        (enact(&[(Art, 2)], &[(Faith, Art, 2)]).collapsed(), enact(&[(Art, 1)], &[]).collapsed()),
        (vec![], vec![Art])
    );
}

#[test]
fn p23_every_party_of_the_stat_wins_but_only_members_since_the_week_began_and_two_at_least() {
    let parties =
        |house: &mut House| _ = [house.party(Art, [1, 2]), house.party(Art, [3, 4]), house.party(Art, [5])];
    let house = art_peaks(parties, |house| {
        house.enrol(6, 1);
        house.enrol(7, 5);
    });
    assert_eq!(winners(&house), Some(vec![1, 2, 3, 4]));
    assert_eq!(house.0.table.outcome().unwrap().winners.len(), 4);
}

#[test]
fn p23_a_stat_that_was_already_at_8_wins_nothing() {
    let mut house = art_peaks(|_| {}, |house| _ = house.party(Art, [1, 2]));
    assert_eq!(winners(&house), None);
    house.next();
    house.pass(Art, Military);
    assert_eq!((house.game().stats[Art], winners(&house)), (8, None));
}

#[test]
fn p23_merging_into_the_winners_at_the_last_moment_shares_nothing() {
    let house = art_peaks(
        |house| _ = [house.party(Art, [1, 2]), house.party(Industry, [3]), house.party(Art, [4])],
        |house| {
            for (who, party) in [(1, 2), (2, 2), (3, 1), (1, 3), (2, 3), (4, 1)] {
                house.ok(who, json!({"type": "back_merger", "party": party}));
            }
        },
    );
    assert_eq!((house.party_of(3), winners(&house)), (Some(1), Some(vec![1, 2, 4])));
}

#[test]
fn p23_a_collapse_beats_a_win_in_the_same_week() {
    let house = art_peaks(|house| _ = house.party(Art, [1, 2]), |house| house.set_stat(Military, 1));
    assert_eq!(
        (house.game().ending.as_ref().unwrap().cause, winners(&house)),
        (Cause::Collapse, Some(vec![]))
    );
}

#[test]
fn p23_after_the_last_week_the_parties_with_the_highest_stat_win() {
    for (options, weeks) in [(json!({"last_week": 2}), 2), (json!({"last_week": null}), 6)] {
        let mut house = House::recess("nnnnnn", options);
        let _ = [house.party(Art, [1, 2]), house.party(Faith, [3, 4]), house.party(Industry, [5, 6])];
        [(Art, 4), (Faith, 5), (Industry, 5), (Military, 7)]
            .into_iter()
            .for_each(|(stat, level)| house.set_stat(stat, level));
        while house.game().ending.is_none() {
            house.next();
        }
        assert_eq!((house.game().week, winners(&house)), (weeks, Some(vec![3, 4, 5, 6])));
    }
}
