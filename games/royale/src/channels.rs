//! The game on a chat server.

use camarilla_engine::{ChatLayout, Sentence, StandingMessage, counted, say};

use crate::view::{Slip, Standing, SuitView, TermView};
use crate::{Royale, View};

const MAP: &str = "Map";

impl ChatLayout for Royale {
    fn standing_messages(view: &View) -> Vec<StandingMessage> {
        let power = |one: &Standing| {
            let player =
                one.seat.filter(|_| !view.is_anonymous).map(|seat| say![" (", seat, ")"]).unwrap_or_default();
            say![one.name, player, ": ", counted(one.centres, "centre"), ", ", counted(one.units, "unit")]
        };
        let map = StandingMessage::new(MAP, "map", view.position.turn.to_string())
            .saying(view.powers.iter().map(power));
        let results = view.last_turn.iter().map(|last| {
            let turn = last.before.turn;
            let message =
                StandingMessage::new("Results", format!("results-{turn}"), format!("The orders of {turn}"));
            StandingMessage { lasting: true, ..message.drawing("results") }
        });
        [map.drawing("map")].into_iter().chain(results).collect()
    }

    fn briefing(view: &View) -> Vec<Sentence> {
        let (Some(me), map) = (view.me, view.map()) else { return Vec::new() };
        let slip = |slip: &Slip| {
            let order = slip
                .order
                .map_or_else(|| format!("{}: no order", map.name(slip.province)), |order| order.words(map));
            let locked = slip.locked.as_ref().map(|why| say![". ", why]).unwrap_or_default();
            say![
                order,
                locked,
                slip.warning.as_ref().map(|warning| format!(". {warning}")).unwrap_or_default()
            ]
        };
        let writ = |kind: &str, suit: &SuitView, terms: &[TermView]| {
            let couple = view.ground()?.couple_words(suit.couple);
            let mut words = say![format!("{kind} for {couple}.")];
            terms.iter().for_each(|term| words.push(say![" ", &term.words]));
            Some(words)
        };
        let suit = |suit: &SuitView| {
            let offer =
                suit.answer.filter(|answer| answer.is_open()).and_then(|_| writ("Offer", suit, &suit.offer));
            offer.into_iter().chain(suit.draft_by.and_then(|_| writ("Draft", suit, &suit.draft)))
        };
        let own = say![format!("You play {}.", map.power_name(me))];
        [own]
            .into_iter()
            .chain(view.orders.iter().map(slip))
            .chain(view.suits.iter().flat_map(suit))
            .collect()
    }
}
