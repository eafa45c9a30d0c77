//! What the actions that stand do (C11 to C16), and who is told what (C20 to C22).

use camarilla_engine::{Seat, Seats};

use super::fate::{Fate, Settled};
use super::{Command, Effect, Orders, Report, Resolution, Step, Told};
use crate::{Pieces, Role};

pub(super) fn carry_out(pieces: &Pieces, orders: &Orders, settled: &Settled) -> Resolution {
    let aims = || settled.players.iter().filter_map(|(&player, outcome)| Some((player, outcome.aim?)));
    let allied = |a: Seat, b: Seat| pieces[&a].side == pieces[&b].side;
    let protected: Seats = aims()
        .filter(|&(by, target)| pieces[&by].role == Role::Rook && allied(by, target))
        .map(|(_, target)| target)
        .collect();

    let effect = |by: Seat, target: Seat| match pieces[&by].role {
        Role::Rook | Role::King if !allied(by, target) => Effect::WrongSide,
        Role::Rook => Effect::Protects,
        _ if protected.contains(target) => Effect::StoppedByRook,
        Role::Pawn => Effect::Cancels,
        Role::King if settled.players[&target].fate == Fate::Cancelled => Effect::AlreadyCancelled,
        Role::King => Effect::Commands(Command { sent_to: settled.players[&target].aim }),
        Role::Queen if pieces[&target].role == Role::King => Effect::RoyalGuard,
        Role::Queen => Effect::Kills,
        Role::Knight => Effect::Sees(
            aims().filter(|&(other, at)| at == target && other != by).map(|(other, _)| other).collect(),
        ),
        Role::Bishop => Effect::Finds(pieces[&target].role.appearance()),
    };

    let mut resolution = Resolution::default();
    let mut steps: Vec<_> =
        settled.circles.iter().map(|&(round, players)| ((round, None), Step::Circle { players })).collect();
    for (&player, outcome) in &settled.players {
        let role = pieces[&player].role;
        let commanded = (outcome.fate == Fate::Commanded).then_some(Command { sent_to: outcome.aim });
        let mut told = Told {
            commanded,
            blocked: outcome.fate == Fate::Cancelled && orders.contains_key(&player),
            report: None,
        };
        if let Some(target) = outcome.aim {
            let effect = effect(player, target);
            match effect {
                Effect::Kills => resolution.killed.insert(target),
                Effect::Sees(visitors) => told.report = Some(Report::Watch { target, visitors }),
                Effect::Finds(role) => told.report = Some(Report::Census { target, role }),
                Effect::StoppedByRook => told.blocked = matches!(role, Role::Knight | Role::Bishop),
                _ => {}
            }
            // Those who sway others are explained as their own fates become certain; the rest last.
            let round = if role <= Role::King { outcome.round } else { usize::MAX };
            steps.push((
                (round, Some(role)),
                Step::Act { by: player, sent: commanded.is_some(), target, effect },
            ));
        }
        if told != Told::default() {
            resolution.told.insert(player, told);
        }
    }
    let killed = resolution.killed;
    resolution.told.retain(|&player, _| !killed.contains(player));
    steps.sort_by_key(|(order, _)| *order);
    resolution.steps = steps.into_iter().map(|(_, step)| step).collect();
    resolution
}
