//! A bot that plays from its own view: at random, but never against a known friend.

use camarilla_engine::{BotRng, Seat, Seats};

use crate::{Action, Role, View};

pub(crate) fn random(view: &View, rng: &mut BotRng) -> Option<Action> {
    let (seat, me) = (view.seat?, view.me?);
    let has_voted = view.day.as_ref().is_none_or(|day| day.tally.choice_of(seat).is_some());
    let has_acted = view.night.as_ref().is_none_or(|night| night.orders.contains_key(&seat));
    if has_voted && has_acted {
        return None;
    }
    let others = view.living().without(seat);
    let own_side = view.players.iter().filter(|player| player.side == Some(me.side));
    let friends = others & own_side.map(|player| player.seat).collect();
    let strangers = others - friends;

    if let Some(day) = &view.day {
        // Joining the lead now and then keeps days from ending in a tie.
        let bandwagon = if rng.u8(..3) == 0 { day.forecast.leaders & strangers } else { Seats::NONE };
        return pick(rng, [bandwagon, strangers, others]).map(|target| Action::Vote { target });
    }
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
