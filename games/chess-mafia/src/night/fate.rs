//! Whose action stands (C17 to C19).
//!
//! Every round is worked out from the one before it, for all players at once, so neither seat
//! order nor the order of submission can matter.

use std::collections::BTreeMap;

use camarilla_engine::{Seat, Seats};

use super::Orders;
use crate::{Pieces, Role};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fate {
    /// Their own action, or none.
    Own,
    Cancelled,
    Commanded,
}

pub(super) struct Settled {
    pub players: BTreeMap<Seat, Outcome>,
    /// Each circle, after the round in which it was found.
    pub circles: Vec<(usize, Seats)>,
}

#[derive(Clone, Copy)]
pub(super) struct Outcome {
    pub fate: Fate,
    /// Whom the player acts on in the end.
    pub aim: Option<Seat>,
    /// The round in which the fate became certain, which orders the explanation.
    pub round: usize,
}

/// The fates still possible, one set of players for each.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Possible {
    own: Seats,
    cancelled: Seats,
    commanded: Seats,
}

impl Possible {
    fn fates(self, player: Seat) -> impl Iterator<Item = Fate> {
        [(self.own, Fate::Own), (self.cancelled, Fate::Cancelled), (self.commanded, Fate::Commanded)]
            .into_iter()
            .filter_map(move |(players, fate)| players.contains(player).then_some(fate))
    }

    /// The players with more than one fate left.
    fn open(self) -> Seats {
        (self.own & self.cancelled) | (self.own & self.commanded) | (self.cancelled & self.commanded)
    }

    fn cancelling(self, players: Seats) -> Self {
        Self {
            own: self.own - players,
            cancelled: self.cancelled | players,
            commanded: self.commanded - players,
        }
    }
}

/// The players that someone may aim at, and those they must.
#[derive(Clone, Copy, Default)]
struct Reach {
    may: Seats,
    must: Seats,
}

struct Court<'a> {
    pieces: &'a Pieces,
    orders: &'a Orders,
}

impl Court<'_> {
    fn aim(&self, player: Seat, fate: Fate) -> Option<Seat> {
        match fate {
            Fate::Own => self.orders.get(&player).map(|order| order.target),
            Fate::Cancelled => None,
            Fate::Commanded => {
                let side = self.pieces[&player].side;
                let (king, _) =
                    self.pieces.iter().find(|(_, piece)| piece.side == side && piece.role == Role::King)?;
                self.orders.get(king).filter(|command| command.target == player)?.send_to
            }
        }
    }

    /// Whose fate a player can sway: a Pawn anyone's, a Rook or a King only their own side's.
    fn reach(&self, player: Seat, possible: Possible) -> Reach {
        let piece = self.pieces[&player];
        let sways = |target: &Seat| match piece.role {
            Role::Pawn => true,
            Role::Rook | Role::King => self.pieces[target].side == piece.side,
            Role::Queen | Role::Knight | Role::Bishop => false,
        };
        let aims = || possible.fates(player).map(|fate| self.aim(player, fate).filter(sways));
        let may: Seats = aims().flatten().collect();
        Reach { may, must: may.filter(|target| aims().all(|aim| aim == Some(target))) }
    }

    fn reach_of(&self, role: Role, possible: Possible) -> Reach {
        let players = self.pieces.iter().filter(|(_, piece)| piece.role == role);
        players
            .map(|(&player, _)| self.reach(player, possible))
            .fold(Reach::default(), |all, one| Reach { may: all.may | one.may, must: all.must | one.must })
    }

    /// C18, step 2: protection beats cancelling, which beats a command.
    fn narrow(&self, possible: Possible) -> Possible {
        let [rooks, pawns, kings] =
            [Role::Rook, Role::Pawn, Role::King].map(|role| self.reach_of(role, possible));
        Possible {
            own: possible.own - ((pawns.must | kings.must) - rooks.may),
            cancelled: possible.cancelled & (pawns.may - rooks.must),
            commanded: possible.commanded & (kings.may - rooks.must - pawns.must),
        }
    }

    /// C18, step 3: the groups that wait on each other and on nobody else.
    fn circles(&self, possible: Possible) -> Vec<Seats> {
        let open = possible.open();
        let doubtful = |player| {
            let reach = self.reach(player, possible);
            reach.may - reach.must
        };
        let awaited_by = |waiting: Seats| open.filter(|player| !(doubtful(player) & waiting).is_empty());
        let chain = |player: Seat| {
            let grow = |&group: &Seats| Some(group | awaited_by(group)).filter(|&grown| grown != group);
            std::iter::successors(Some(Seats::from(player)), grow).last().unwrap_or_default()
        };
        let chains: BTreeMap<Seat, Seats> = open.iter().map(|player| (player, chain(player))).collect();
        let is_circle = |player: Seat, group: Seats| {
            group.first() == Some(player) && group.iter().all(|other| chains[&other] == group)
        };
        chains.iter().filter(|&(&player, &group)| is_circle(player, group)).map(|(_, &group)| group).collect()
    }

    /// C19.
    fn duelling_kings(&self, possible: Possible) -> Seats {
        let protected = self.reach_of(Role::Rook, possible).must;
        let kings = (possible.own - protected).filter(|player| self.pieces[&player].role == Role::King);
        let at_a_king =
            kings.filter(|king| self.aim(king, Fate::Own).is_some_and(|target| kings.contains(target)));
        if at_a_king.len() == 2 { at_a_king } else { Seats::NONE }
    }
}

pub(super) fn settle(pieces: &Pieces, orders: &Orders) -> Settled {
    let court = Court { pieces, orders };
    let everyone: Seats = pieces.keys().copied().collect();
    let mut possible = Possible { own: everyone, cancelled: everyone, commanded: everyone };
    let (mut circles, mut encircled) = (Vec::new(), Seats::NONE);
    let mut open_after = Vec::new();

    while !possible.open().is_empty() {
        let narrowed = court.narrow(possible).cancelling(encircled);
        if narrowed == possible {
            for circle in court.circles(possible) {
                circles.push((open_after.len(), circle));
                encircled = encircled | circle;
            }
        }
        possible = narrowed.cancelling(encircled);
        open_after.push(possible.open());
    }
    let kings = court.duelling_kings(possible);
    if !kings.is_empty() {
        circles.push((open_after.len(), kings));
        possible = possible.cancelling(kings);
    }

    let outcome = |player| {
        let fate = possible.fates(player).next().expect("C17 leaves every player one fate");
        let round = open_after.iter().take_while(|open| open.contains(player)).count();
        (player, Outcome { fate, aim: court.aim(player, fate), round })
    };
    Settled { players: everyone.iter().map(outcome).collect(), circles }
}
