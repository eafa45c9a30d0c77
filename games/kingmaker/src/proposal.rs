//! Whether a proposal's cards can be placed (K8).

use std::collections::BTreeSet;

use camarilla_engine::say;

use crate::change::{Kept, keep};
use crate::roster::Kind;
use crate::session::Proposal;
use crate::{Card, Faction, Position};

/// The nobles who can be given cards at one Parliament.
#[derive(Clone, Copy)]
pub(crate) struct Receivers<'a> {
    pub position: &'a Position,
    /// Those who are absent, and at sea or besieged.
    pub barred: &'a BTreeSet<Card>,
}

impl Receivers<'_> {
    /// Those who could take this card now.
    pub fn for_card(self, card: Card, faction: Faction) -> Vec<Card> {
        self.position.kind(card).map(|kind| self.for_kind(kind, faction)).unwrap_or_default()
    }

    fn for_kind(self, kind: Kind, faction: Faction) -> Vec<Card> {
        self.position
            .nobles(faction)
            .filter(|&noble| !self.barred.contains(&noble) && self.position.has_room(noble, kind))
            .collect()
    }

    /// Counting is enough. An untitled noble has no office, so each new title makes room for one.
    pub fn check(self, proposal: &Proposal) -> Kept {
        for faction in BTreeSet::from_iter(proposal.values().copied()) {
            let given = |wanted: fn(Kind) -> bool| {
                Vec::from_iter(
                    proposal
                        .iter()
                        .filter(|&(&card, &to)| to == faction && self.position.is(card, wanted))
                        .map(|(&card, _)| card),
                )
            };
            let (titles, room) =
                (given(|kind| kind == Kind::Title), |kind| self.for_kind(kind, faction).len());
            let needs = [
                (
                    room(Kind::Office) + titles.len(),
                    given(Kind::is_office),
                    "Each office needs a titled noble with no office, and a title in the same proposal counts",
                ),
                (room(Kind::Title), titles, "Each title needs an untitled noble"),
                (
                    if room(Kind::Bishop) > 0 { usize::MAX } else { 0 },
                    given(Kind::is_clergy),
                    "Clergy need a noble",
                ),
            ];
            for (room, cards, rule) in needs {
                keep(cards.len() <= room, "cannot_be_placed", || {
                    let barred = self.position.nobles(faction).any(|noble| self.barred.contains(&noble));
                    let aside = if barred { " Absent nobles at sea or besieged are barred." } else { "" };
                    say![
                        "That faction could not place ",
                        self.position.list(cards),
                        format!(": it has room for {room}. "),
                        rule,
                        " (K8).",
                        aside
                    ]
                })?;
            }
        }
        Ok(())
    }
}
