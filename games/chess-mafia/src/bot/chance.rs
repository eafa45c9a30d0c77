//! A bot that plays from its own view: at random, but never against a known friend.

use camarilla_engine::{BotRng, Seat, Seats};

use crate::{Action, Role, View};

pub(crate) fn random(view: &View, rng: &mut BotRng) -> Option<Action> {
    let (seat, me) = (view.seat?, view.me?);
    let others = view.living().without(seat);
    let friends =
        others.filter(|other| view.player(other).is_some_and(|player| player.side == Some(me.side)));
    let strangers = others - friends;

    if let Some(day) = view.day.as_ref().filter(|day| day.tally.choice_of(seat).is_none()) {
        // Joining the lead now and then keeps days from ending in a tie.
        let bandwagon = if rng.u8(..3) == 0 { day.forecast.leaders & strangers } else { Seats::NONE };
        return pick(rng, [bandwagon, strangers, others]).map(|target| Action::Vote { target });
    }
    view.night.as_ref().filter(|night| !night.orders.contains_key(&seat))?;
    let wanted = if matches!(me.role, Role::King | Role::Rook) { friends } else { strangers };
    let target = pick(rng, [wanted, others])?;
    let send_to = if me.role == Role::King { pick(rng, [strangers.without(target)]) } else { None };
    Some(Action::Act { target, send_to })
}

/// Anyone from the first group that is not empty.
fn pick<const N: usize>(rng: &mut BotRng, groups: [Seats; N]) -> Option<Seat> {
    let group = groups.into_iter().find(|group| !group.is_empty())?;
    group.iter().nth(rng.u32(..group.len() as u32) as usize)
}
