use std::convert::Infallible;

use serde_json::json;

use super::*;
use crate::Prestige;
use crate::duel::Corner::{Challenger, Defender};
use crate::duel::{Bout, Defeat, Duel, Plight, Step, Verdict};

fn challenge(target: u32, second: u32) -> Value {
    json!({"type": "challenge", "target": target, "second": second})
}

fn latest(house: &House) -> &Duel {
    house.game().duels.last().unwrap()
}

/// Character 1 has 5 Prestige and character 2 has 10.
fn rivals(seed: u64, cast: &str) -> House {
    let mut house = House::seeded(seed, cast, json!({}));
    house.next();
    house.set_prestige(1, 5.0);
    house.set_prestige(2, 10.0);
    house
}

/// Character 2 has yielded to character 1. Their seconds were 4 and 3.
fn defender_yielded() -> House {
    lucky(|seed| {
        let mut house = rivals(seed, "rrrrrr");
        house.duel([1, 2], [3, 4]);
        house.act(2, does("yield")).ok().map(|()| house)
    })
}

/// The first group of digits is the opening rolls, and each of the others an escalation.
fn bout(script: &str) -> Bout {
    let mut dice = script.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0');
    let Ok(mut bout) = Bout::open(|| Ok::<_, Infallible>(dice.next().unwrap()));
    for _ in script.split(' ').skip(1) {
        let Ok(()) = bout.escalate(|| Ok::<_, Infallible>(dice.next().unwrap()));
    }
    assert_eq!(dice.next(), None);
    bout
}

#[test]
fn p10_p28_only_a_higher_prestige_can_be_challenged_and_halves_count() {
    let mut house = House::sitting("rdrrn");
    assert!(house.refused(1, challenge(2, 3), "not_higher").contains("never an equal"));
    house.refused(5, challenge(2, 3), "not_higher");
    house.set_prestige(2, 2.5);
    [1, 2].into_iter().for_each(|second| _ = house.refused(1, challenge(2, second), "bad_second"));
    house.ok(1, challenge(2, 3));
}

#[test]
fn p28_one_duel_at_a_time_and_one_challenge_a_week() {
    let mut house = rivals(1, "rrrrnn");
    house.ok(3, challenge(1, 4));
    house.refused(4, challenge(1, 5), "duelling");
    house.refused(1, challenge(2, 5), "duelling");
    house.refused(1, does("refuse_challenge"), "cannot_refuse");
    house.ok(3, does("withdraw_challenge"));
    house.refused(3, challenge(2, 4), "already_challenged");
    house.next_week();
    house.ok(3, challenge(2, 4));
}

#[test]
fn p28_seconds_must_agree_and_a_challenger_who_finds_none_withdraws() {
    let mut house = rivals(1, "rrrrr");
    house.ok(1, challenge(2, 3));
    house.refused(4, json!({"type": "stand_second", "duel": 1}), "not_your_move");
    house.ok(3, json!({"type": "refuse_second", "duel": 1}));
    house.ok(1, json!({"type": "name_second", "second": 4}));
    house.0.wait(DAY);
    assert_eq!((latest(&house).verdict, latest(&house).truce), (Some(Verdict::Withdrawn), None));
}

#[test]
fn p9_p28_a_dreamer_fights_only_by_consent() {
    for (answer, step) in [
        (Some("accept_challenge"), Step::Seconding(Defender)),
        (Some("refuse_challenge"), Step::Over),
        (None, Step::Over),
    ] {
        let mut house = rivals(1, "rdrrr");
        house.ok(1, challenge(2, 3));
        house.ok(3, json!({"type": "stand_second", "duel": 1}));
        match answer {
            Some(answer) => house.ok(2, does(answer)),
            None => house.0.wait(DAY),
        }
        assert_eq!((latest(&house).step, house.prestige(2)), (step, 10.0));
    }
}

#[test]
fn p28_a_duel_is_void_if_a_duellist_leaves_the_game() {
    let mut house = rivals(1, "rrrrr");
    house.duel([1, 2], [3, 4]);
    house.desk(json!({"type": "remove_character", "character": 1})).unwrap();
    house.0.wait(DAY);
    assert_eq!((latest(&house).verdict, house.prestige(2)), (Some(Verdict::Void), 10.0));
}

#[test]
fn p29_equal_hits_are_rolled_again_and_fewer_hits_is_losing() {
    let bout = bout("41111/61111/45123/12336");
    assert_eq!((bout.ties.len(), bout.losing, bout.hand(Challenger).hits()), (1, Defender, 2));
}

#[test]
fn p30_yielding_costs_the_opponent_s_hits_down_to_starting_prestige_and_never_up_to_it() {
    let (bout, whole) = (bout("11111/44411"), Prestige::whole);
    let left = [10, 4, 2, 1].map(|prestige| bout.aftermath(Defeat::Yield, whole(prestige), whole(2)));
    assert_eq!(left, [7, 2, 2, 1].map(|prestige| Some(whole(prestige))));
    assert_eq!(
        [9, 1].map(|prestige| bout.aftermath(Defeat::Fall, whole(prestige), whole(3))),
        [Some(whole(3)), Some(whole(1))]
    );
}

/// The source's example, step by step.
#[test]
fn p31_catching_up_to_a_tie_turns_the_duel_and_staying_at_one_does_not() {
    let steps = ["54311/31116", "54311/31116 2234", "54311/31116 2234 331", "54311/31116 2234 331 462"];
    assert_eq!(steps.map(|script| bout(script).losing), [Defender, Challenger, Challenger, Defender]);
    assert_eq!(
        bout(steps[3]).aftermath(Defeat::Yield, Prestige::whole(10), Prestige::whole(2)),
        Some(Prestige::whole(6))
    );
}

#[test]
fn p32_a_second_failed_escalation_is_fall_or_die_and_one_who_cannot_escalate_yields() {
    assert_eq!(bout("11111/41111 11111").plight(), Plight::YieldOrEscalate);
    assert_eq!(bout("11111/41111 11111 11111").plight(), Plight::FallOrDie);
    assert_eq!(bout("11111/41111 11111 44111 4111").plight(), Plight::MustYield);
    assert_eq!(bout("44441/44444 4").plight(), Plight::MustYield);
}

fn last_stand() -> House {
    lucky(|seed| {
        let mut house = rivals(seed, "rrrrr");
        house.duel([1, 2], [3, 4]);
        let escalated = (0..2).all(|_| house.act(2, does("escalate")).is_ok());
        (escalated && latest(&house).bout.as_ref()?.plight() == Plight::FallOrDie).then_some(house)
    })
}

#[test]
fn p32_p34_the_loser_of_a_last_stand_chooses_and_silence_never_kills() {
    let mut house = last_stand();
    ["yield", "escalate"].into_iter().for_each(|kind| _ = house.refused(2, does(kind), "last_stand"));
    let mut silent = house.clone();
    silent.0.wait(DAY);
    assert_eq!((silent.character(2).is_present(), silent.prestige(2)), (true, 2.0));
    house.ok(2, does("die"));
    assert_eq!((house.character(2).is_present(), house.on_guard()), (false, 4));
}

#[test]
fn p32_a_double_tap_escalates_once() {
    let mut house = lucky(|seed| {
        let mut house = rivals(seed, "rrrrr");
        house.duel([1, 2], [3, 4]);
        let mut trial = house.clone();
        (trial.act(2, does("escalate")).is_ok() && latest(&trial).waits_for() == Some(CharacterId(2)))
            .then_some(house)
    });
    let tap = json!({"type": "escalate", "prompt": format!("{}/escalate", latest(&house).scene())});
    house.ok(2, tap.clone());
    house.refused(2, tap, "prompt_closed");
}

#[test]
fn p33_the_loser_s_second_may_follow_up_whatever_their_prestige_with_no_seconds_or_follow_up() {
    let mut house = defender_yielded();
    house.set_prestige(4, 20.0);
    house.refused(3, json!({"type": "follow_up", "duel": 1}), "no_follow_up");
    house.ok(4, json!({"type": "follow_up", "duel": 1}));
    assert_eq!(
        (latest(&house).step, latest(&house).duellists),
        (Step::Fighting, [CharacterId(4), CharacterId(1)])
    );
    house.ok(house.on_guard(), does("yield"));
    assert_eq!(latest(&house).step, Step::Over);
}

#[test]
fn p33_the_follow_up_lapses_after_a_day() {
    let mut house = defender_yielded();
    house.0.wait(DAY);
    house.refused(4, json!({"type": "follow_up", "duel": 1}), "no_follow_up");
}

#[test]
fn p33_nobody_else_can_challenge_either_duellist_for_seven_game_days_not_counting_a_pause() {
    let mut house = defender_yielded();
    house.desk(does("pause")).unwrap();
    house.0.wait(Span::hours(5));
    house.desk(does("resume")).unwrap();
    house.0.wait(Span(7 * DAY.0 - 1));
    [1, 2].into_iter().for_each(|target| {
        assert!(house.refused(5, challenge(target, 6), "protected").contains("seven days"))
    });
    house.0.wait(Span(1));
    house.ok(5, challenge(1, 6));
}

#[test]
fn p33_game_days_that_are_cut_short_still_count_towards_the_truce() {
    let mut house = defender_yielded();
    house.next_week();
    house.refused(5, challenge(1, 6), "protected");
    house.next();
    house.ok(5, challenge(1, 6));
}

#[test]
fn p34_a_silent_defender_fights_alone_and_a_silent_loser_yields() {
    let mut house = rivals(1, "rrrrr");
    house.ok(1, challenge(2, 3));
    house.ok(3, json!({"type": "stand_second", "duel": 1}));
    house.0.wait(DAY);
    assert_eq!(latest(&house).step, Step::Fighting);
    house.0.wait(DAY);
    assert!(matches!(latest(&house).verdict, Some(Verdict::Lost { how: Defeat::Yield, .. })));
}

#[test]
fn p28_the_challenge_form_gives_each_character_s_prestige_and_party() {
    let mut house = House::sitting("rnnrr");
    house.party(Stat::Art, [2]);
    assert_eq!(
        house.choices(1, "challenge", "target"),
        ["C2 (Prestige 3, Party 1)", "C3 (Prestige 3, independent)"]
    );
}

#[test]
fn p33_a_follow_up_names_the_opponent_and_the_duel_that_led_to_it() {
    let mut house = defender_yielded();
    house.ok(4, json!({"type": "follow_up", "duel": 1}));
    assert!(house.told(1).contains("C4 challenges C1, who beat C2, to a follow-up duel."));
    let (loser, winner) = if house.on_guard() == 1 { (1, 4) } else { (4, 1) };
    assert!(house.told(loser).contains(&format!("You are losing your follow-up duel with C{winner}.")));
}
