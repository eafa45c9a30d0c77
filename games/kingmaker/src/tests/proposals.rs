//! K8's count, against trying every way to place the cards.

use std::collections::BTreeSet;

use camarilla_engine::BotRng;

use crate::change::Change;
use crate::proposal::Receivers;
use crate::roster::Kind;
use crate::session::Proposal;
use crate::{Card, Faction, Position};

/// Every card on every noble, in every order, under K1 alone.
fn can_be_placed(position: &Position, barred: &BTreeSet<Card>, cards: &Proposal) -> bool {
    cards.is_empty()
        || cards.iter().any(|(&card, &faction)| {
            position.nobles(faction).filter(|noble| !barred.contains(noble)).any(|noble| {
                let (mut after, mut rest) = (position.clone(), cards.clone());
                rest.remove(&card);
                after.make(&Change::Bestow { card, noble }).is_ok() && can_be_placed(&after, barred, &rest)
            })
        })
}

#[test]
fn k8_validity_agrees_with_a_brute_force_search() {
    let (mut valid, mut invalid, mut title_and_office) = (0, 0, 0);
    for seed in 0..1000 * camarilla_harness::soak_factor() {
        let (mut rng, mut position) = (BotRng::with_seed(seed), Position::empty(2, true));
        let (nobles, honours) = (rng.usize(1..7), rng.usize(..6));
        let nobles = rng.choose_multiple(position.cards(Kind::is_noble), nobles);
        for &noble in &nobles {
            position.apply(&Change::Enter { noble, faction: Faction::at(rng.usize(..3) / 2) });
        }
        for card in rng.choose_multiple(position.cards(Kind::is_honour), honours) {
            let _ = position.make(&Change::Bestow { card, noble: nobles[rng.usize(..nobles.len())] });
        }
        let barred = nobles.iter().copied().filter(|_| rng.u8(..6) == 0).collect();
        let size = rng.usize(1..5);
        let cards = rng.choose_multiple(
            position.cards(Kind::is_honour).filter(|&card| position.place(card).is_none()),
            size,
        );
        let proposal: Proposal =
            cards.into_iter().map(|card| (card, Faction::at(rng.usize(..5) / 4))).collect();

        let check =
            |proposal: &Proposal| Receivers { position: &position, barred: &barred }.check(proposal).is_ok();
        assert_eq!(check(&proposal), can_be_placed(&position, &barred, &proposal), "seed {seed}");
        let untitled = proposal
            .iter()
            .filter(|(card, _)| position.kind(**card) != Some(Kind::Title))
            .map(|(&card, &to)| (card, to))
            .collect();
        *(if check(&proposal) { &mut valid } else { &mut invalid }) += 1;
        title_and_office += usize::from(check(&proposal) && !check(&untitled));
    }
    assert!(valid > 100 && invalid > 100 && title_and_office > 10, "{valid} {invalid} {title_and_office}");
}
