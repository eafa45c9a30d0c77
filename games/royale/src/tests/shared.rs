//! Royale's part in the tests that every game shares.

use std::sync::Arc;

use camarilla_engine::{BotRng, Id, Text, Viewer};
use camarilla_harness::Subject;
use serde_json::{Value, json};

use crate::Royale;
use crate::writ::{Clause, Term};

camarilla_harness::shared_tests!(Royale);

impl Subject for Royale {
    const STORED: &'static [&'static str] =
        &[include_str!("../../stored/royale-1.json"), include_str!("../../stored/royale-1-plain.json")];
    const FILES: &'static [&'static str] = &["turns.json", "position.txt"];
    const JUDGED: &'static [&'static str] = &["orders", "overrule", "draft", "offer"];

    fn tables() -> Vec<(usize, Value)> {
        vec![
            (7, json!({"last_cycle": 3, "pace": "live"})),
            (
                4,
                json!({"last_cycle": 2, "years_per_cycle": 10, "families": "mirrored", "powers": "picked", "survival_roll": 6}),
            ),
            (7, json!({"last_cycle": 2, "families": "off", "press": "none"})),
        ]
    }

    fn redraw(&self, viewer: Viewer, _: &mut BotRng) -> Self {
        let (mut twin, me) = (self.clone(), self.power_of(viewer));
        twin.favourites.retain(|&seat, _| viewer.seat() == Some(seat));
        twin.orders.retain(|(by, _)| Some(*by) == me);
        twin.overruled.retain(|(order, _)| self.desk().is_ok_and(|desk| desk.owner(order.province()) == me));
        twin.groups.retain(|group| me.is_some_and(|me| group.contains(&me)));
        let Some(realm) = &self.realm else { return twin };
        let is_mine = |couple| realm.sides(couple).iter().any(|&side| Some(side) == me);
        twin.suits.retain(|suit| is_mine(suit.couple));
        twin.suits.reverse();
        twin.fates.retain(|&man, _| realm.person(man).captor == me);
        // R15 lets someone whose own term yields know that some earlier one exists.
        if !self.writs.iter().any(|writ| is_mine(writ.couple) && !writ.yielding.is_empty()) {
            let clause = Clause::FreeText { text: Text { text_id: Id([1; 8]) } };
            let other = Term { clause, binds: None, from: None, until: None, public: false };
            for writ in Arc::make_mut(&mut twin.writs).iter_mut().filter(|writ| !is_mine(writ.couple)) {
                writ.terms = writ
                    .terms
                    .iter()
                    .map(|term| term.for_outsiders().unwrap_or(other.clone()))
                    .chain([other.clone()])
                    .collect();
                writ.yielding.clear();
            }
        }
        twin
    }
}

#[test]
fn the_purposeful_bot_beats_the_random_one() {
    camarilla_harness::checks::purposeful_beats_random::<Royale>(16, 7, &json!({"last_cycle": 6}));
}
