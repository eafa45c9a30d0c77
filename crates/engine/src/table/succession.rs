//! A seat passes to somebody else, without the votes and consents of whoever sat there.

use super::{Event, Measure, Occupant, Table};
use crate::{Context, Game, Seat};

impl<G: Game> Table<G> {
    pub(super) fn hand_over(&self, seat: Seat, to: Occupant, cx: &mut Context<'_>) -> Vec<Event<G>> {
        let mut events = vec![Event::HandedOver { seat, to }];
        if let Some(play) = self.play.as_ref().filter(|_| cx.revision >= G::WITHDRAWS_CONSENT_FROM) {
            let mut game = play.game.clone();
            cx.now = play.game_time(cx.now);
            game.hand_over(seat);
            cx.bots = if to.is_person() { cx.bots.without(seat) } else { cx.bots.with(seat) };
            cx.stand_ins = if to.is_open() { cx.stand_ins.with(seat) } else { cx.stand_ins.without(seat) };
            events.extend(Event::of_game(game.change_of_hands(seat, cx)));
            if to.is_person() && game.active().contains(seat) {
                events.extend(self.ask_newcomer(seat, cx));
            }
        }
        events
    }

    /// Whoever had lent the seat loses it too.
    pub(super) fn replace(&self, seat: Seat, to: Occupant, cx: &mut Context<'_>) -> Vec<Event<G>> {
        let ended = self.loan(seat).map(|_| Event::LoanEnded { seat, returned: false });
        ended.into_iter().chain(self.hand_over(seat, to, cx)).collect()
    }

    /// Those who agreed to cut a deadline short did not speak for somebody who came later.
    pub(super) fn ask_newcomer(&self, seat: Seat, cx: &Context<'_>) -> Option<Event<G>> {
        let motion = self.play.as_ref()?.motion.as_ref()?;
        let is_haste = !matches!(motion.measure, Measure::Replace { .. });
        (is_haste && cx.revision >= G::WITHDRAWS_CONSENT_FROM).then_some(Event::Asked { seat })
    }
}
