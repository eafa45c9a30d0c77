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

    fn room(self, faction: Faction) -> Room {
        let nobles = self.for_kind(Kind::Bishop, faction);
        let for_kind = |kind| nobles.iter().filter(|&&noble| self.position.has_room(noble, kind)).count();
        Room { nobles: nobles.len(), titles: for_kind(Kind::Title), offices: for_kind(Kind::Office) }
    }

    /// Each faction's, counted once for those who weigh many proposals.
    pub fn rooms(self) -> Vec<Room> {
        self.position.factions().map(|faction| self.room(faction)).collect()
    }

    /// The kinds of the cards that a proposal gives one faction.
    pub fn share(self, proposal: &Proposal, faction: Faction) -> Vec<Kind> {
        let cards = proposal.iter().filter(|(_, to)| **to == faction);
        cards.filter_map(|(&card, _)| self.position.kind(card)).collect()
    }

    /// Whether [`check`](Self::check) would pass, given the [`rooms`](Self::rooms).
    pub fn fits(self, rooms: &[Room], proposal: &Proposal) -> bool {
        self.position.factions().zip(rooms).all(|(faction, room)| room.holds(&self.share(proposal, faction)))
    }

    pub fn check(self, proposal: &Proposal) -> Kept {
        for faction in BTreeSet::from_iter(proposal.values().copied()) {
            let Some(Limit { room, of, rule }) = self.room(faction).exceeded(&self.share(proposal, faction))
            else {
                continue;
            };
            let words = {
                let cards =
                    proposal.iter().filter(|&(&card, &to)| to == faction && self.position.is(card, of));
                let barred = self.position.nobles(faction).any(|noble| self.barred.contains(&noble));
                let aside = if barred { " Absent nobles at sea or besieged are barred." } else { "" };
                say![
                    "That faction could not place ",
                    self.position.list(cards.map(|(&card, _)| card)),
                    format!(": it has room for {room}. "),
                    rule,
                    " (K8).",
                    aside
                ]
            };
            return keep(false, "cannot_be_placed", || words);
        }
        Ok(())
    }
}

/// How many of a faction's nobles can take clergy, a title and an office.
#[derive(Clone, Copy)]
pub(crate) struct Room {
    nobles: usize,
    titles: usize,
    offices: usize,
}

struct Limit {
    room: usize,
    of: fn(Kind) -> bool,
    rule: &'static str,
}

impl Room {
    pub fn holds(self, share: &[Kind]) -> bool {
        self.exceeded(share).is_none()
    }

    /// Counting is enough. An untitled noble has no office, so each new title makes room for one.
    fn exceeded(self, share: &[Kind]) -> Option<Limit> {
        let given = |of: fn(Kind) -> bool| share.iter().filter(|&&kind| of(kind)).count();
        let is_title = |kind| kind == Kind::Title;
        let limits = [
            Limit {
                room: self.offices + given(is_title),
                of: Kind::is_office,
                rule: "Each office needs a titled noble with no office, and a title in the same proposal counts",
            },
            Limit { room: self.titles, of: is_title, rule: "Each title needs an untitled noble" },
            Limit {
                room: if self.nobles > 0 { usize::MAX } else { 0 },
                of: Kind::is_clergy,
                rule: "Clergy need a noble",
            },
        ];
        limits.into_iter().find(|limit| given(limit.of) > limit.room)
    }
}
