//! Whole games, with no correction and no choosing of the dice within a game.

use serde_json::json;

use super::*;
use crate::Stat::{Art, Commerce, Faith, Industry, Military};
use crate::character::{Exit, Standing};
use crate::ending::Cause;

impl House {
    /// Two proposals with one aim, and everyone who can vote backs both.
    fn push(&mut self, proposers: [u32; 2], raise: Stat, lower: Stat) {
        let bills = proposers.map(|who| self.table(who, raise, lower));
        self.next();
        for who in self
            .game()
            .yet_to_vote()
            .map(|voter| (voter.seat.number().into(), voter.prestige.points()))
            .collect::<Vec<_>>()
        {
            self.vote(who.0, &[(bills[0], 1), (bills[1], who.1 - 1)]);
        }
        self.next_week();
    }

    fn thirty(seed: u64) -> Self {
        let mut house = Self(Bench::open(seed, &json!({"time_zone": "Europe/London"}), false).started(30));
        (1..=30).for_each(|who| {
            house.ok(
                who,
                sheet(
                    &format!("C{who}"),
                    ["noble", "rascal", "soldier", "noble", "dreamer"][(who as usize - 1) % 5],
                ),
            )
        });
        let _ = [house.party(Industry, 1..=12), house.party(Art, 13..=22), house.party(Faith, 23..=30)];
        house.next();
        house
    }

    /// Attacks Faith until it is in Crisis, by way of a stat that no party wants.
    fn provoke_a_crisis(&mut self) {
        while self.game().stats[Faith] > Stat::CRISIS {
            self.push([13, 23], Commerce, Faith);
        }
    }
}

#[test]
fn thirty_characters_play_to_a_party_s_victory() {
    let mut house = House::thirty(3);
    house.push([13, 23], Commerce, Faith);

    house.ok(
        9,
        json!({"type": "plan_schism", "name": "Hawks", "objective": "military", "invite": [10, 11, 12]}),
    );
    [10, 11, 12].into_iter().for_each(|who| house.ok(who, json!({"type": "sign_schism", "leader": 9})));
    house.ok(9, does("declare_schism"));

    let late = house.0.join(Caller::Spectator).unwrap();
    house.0.send(house.0.host(), json!({"type": "admit", "seat": late})).unwrap();
    house.ok(31, sheet("Latecomer", "soldier"));

    let duel = house.duel([2, 23], [3, 24]);
    house.ok(house.on_guard(), does("yield"));
    house.ok(house.on_guard(), json!({"type": "follow_up", "duel": duel}));
    house.ok(house.on_guard(), does("yield"));

    house.provoke_a_crisis();
    assert!(house.told(1).contains("Faith in Crisis"));
    house.push([23, 24], Faith, Commerce);
    assert!(house.game().ending.is_none() && house.told(1).contains("Faith steps back from the brink"));
    house.enrol(31, 1);

    let plotters: Vec<u32> = (1..=8).collect();
    let plot = house.plot(13, "violent", &plotters);
    for who in plotters {
        house.ok(
            who,
            json!({"type": "pledge", "plot": plot, "prestige": house.character(who).prestige.spare()}),
        );
    }
    house.ok(4, json!({"type": "strike", "plot": plot}));
    house.ok(13, does("close_scene"));

    while house.game().ending.is_none() {
        let stats = house.game().stats;
        let (weakest, strongest) = (
            [Art, Commerce, Faith, Military].into_iter().min_by_key(|&stat| stats[stat]),
            Stat::ALL.into_iter().filter(|&stat| stat != Industry).max_by_key(|&stat| stats[stat]),
        );
        house.push([1, 2], weakest.filter(|&stat| stats[stat] <= 2).unwrap_or(Industry), strongest.unwrap());
    }

    let (game, outcome) = (house.game(), house.0.table.outcome().unwrap());
    assert_eq!((outcome.ending, game.stats[Industry]), ("victory", 8));
    assert_eq!(outcome.winners, (1..=8).chain([31]).map(seat).collect());
    assert!(matches!(house.character(13).standing, Standing::Gone { how: Exit::Assassinated, .. }));
    assert_eq!((house.party_of(12), game.duels[1].follows.map(|duel| duel.0)), (Some(4), Some(duel)));
    let verified = house.0.transcript().verify::<Parliament>().unwrap();
    assert_eq!((verified.decided, verified.outcome), (house.0.log.len(), outcome));
}

#[test]
fn thirty_characters_neglect_a_crisis_and_the_nation_collapses() {
    let mut house = House::thirty(3);
    house.provoke_a_crisis();
    assert!(house.game().ending.is_none());
    house.push([1, 2], Industry, Art);
    let ending = house.game().ending.clone().unwrap();
    assert_eq!((ending.cause, ending.stats), (Cause::Collapse, vec![Faith]));
    assert!(
        house.0.table.outcome().unwrap().winners.is_empty() && house.told(30).contains("The fall of Bysmia")
    );
    house.refused(1, does("leave_party"), "game_over");
}
