//! The powers that are used, and used up (S15 to S26).

use camarilla_engine::{Context, Refusal, Seat, ensure};

use crate::card::{Position, Slot};
use crate::scene::Attempt;
use crate::state::{Allowed, Decided, Member};
use crate::{Event, Kremlin, Power, Role, Scene};

impl Kremlin {
    pub(crate) fn may_use(&self, me: &Member, power: Power) -> Allowed {
        let name = power.words().0;
        if !me.has(power) {
            return Err(Refusal::illegal("no_such_power", format!("“{name}” is not one of your powers.")));
        }
        if me.spent.contains(&power) {
            return Err(Refusal::illegal("power_spent", format!("You have used “{name}”, and it is spent.")));
        }
        self.in_session()
    }

    fn is_face_down(&self, slot: Slot) -> Allowed {
        let holder = self.member(slot.seat)?;
        ensure(holder.role != Role::Stalin, "no_cards", "Stalin has no goal cards (S2).")?;
        ensure(holder.alive, "target_dead", "The cards of the dead cannot be spied on, exposed or taken.")?;
        ensure(
            self.card_at(slot).is_some_and(|card| !self.cards[card].exposed),
            "face_up",
            "That card is face up already.",
        )
    }

    /// Spying, exposing or swapping.
    pub(crate) fn may_aim(&self, me: &Member, power: Power, slot: Slot) -> Allowed {
        self.may_use(me, power)?;
        self.is_face_down(slot)?;
        ensure(
            slot.seat != me.seat || power == Power::Expose,
            "target_self",
            "Pick another comrade's card.",
        )?;
        let rule = "No cards are swapped while a killing is under way. Wait until it is done (S21).";
        ensure(power != Power::Swap || self.killings().is_empty(), "killing", rule)
    }

    pub(crate) fn spy(&self, me: &Member, slot: Slot, cx: &Context<'_>) -> Decided {
        self.may_aim(me, Power::Spy, slot)?;
        let blocked = self.shielded == Some(slot.seat);
        let tip_due = (me.has(Power::Inform) && !blocked).then(|| cx.secretly_due_in(self.options.window()));
        Ok(vec![Event::Spied { by: me.seat, slot, blocked, tip_due }])
    }

    /// S21. Nobody is held to a pass that they gave with another card in their hand (S12).
    pub(crate) fn swap(&self, me: &Member, own: Position, other: Slot) -> Decided {
        self.may_aim(me, Power::Swap, other)?;
        let had_passed = matches!(self.scene, Scene::LastCall { passed } if passed.contains(other.seat));
        let swapped = Event::Swapped { own: Slot { seat: me.seat, position: own }, other };
        Ok([swapped].into_iter().chain(had_passed.then_some(Event::AskedAgain(other.seat))).collect())
    }

    /// S22.
    pub(crate) fn may_inform(&self, me: &Member) -> Allowed {
        ensure(
            self.tip.is_some_and(|tip| tip.sighting.by == me.seat),
            "nothing_to_show",
            "You have no freshly spied card to show Stalin (S22).",
        )?;
        self.in_session()
    }

    /// S17.
    pub(crate) fn may_shield(&self, me: &Member, target: Seat) -> Allowed {
        self.may_use(me, Power::Shield)?;
        ensure(self.comrades().contains(target), "no_cards", "Shield a living comrade, or yourself (S17).")
    }

    /// S19.
    pub(crate) fn may_call_up(&self, me: &Member, target: Seat) -> Allowed {
        self.may_use(me, Power::Seance)?;
        ensure(!self.member(target)?.alive, "target_alive", "A séance is for the dead (S19).")
    }

    /// S25.
    pub(crate) fn may_bargain(&self, me: &Member) -> Result<Attempt, Refusal> {
        self.may_use(me, Power::Bargain)?;
        let attempt = self.denunciation()?;
        ensure(
            attempt.subject() == me.seat,
            "not_accused",
            "You can end only a denunciation of yourself (S25).",
        )
        .map(|()| attempt)
    }

    /// S26.
    pub(crate) fn may_read_archives(&self, me: &Member) -> Allowed {
        self.may_use(me, Power::Archives)?;
        ensure(
            self.cards.iter().any(|card| card.discarded),
            "archives_empty",
            "No card has been discarded yet, so keep your power for later (S26).",
        )
    }
}
