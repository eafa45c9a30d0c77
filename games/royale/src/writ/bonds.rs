//! What the writs in force demand of one turn's orders, and which terms give way (R13, R15).

use std::collections::BTreeSet;

use camarilla_diplomacy::{Command, Order, Position, Power, Province, Stage, Turn};

use super::{Clause, Ground, Term};
use crate::flow::Script;
use crate::{Event, Royale};

/// A term, by its writ's place among all writs and its own place in that one. Earlier sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cited {
    pub writ: usize,
    pub term: usize,
}

/// A term as it binds one side.
struct Bond<'a> {
    cited: Cited,
    side: Power,
    other: Power,
    term: &'a Term,
}

pub(crate) struct Bonds<'a> {
    game: &'a Royale,
    /// Earliest first.
    bonds: Vec<Bond<'a>>,
    required: Vec<(Order, Cited)>,
    /// Where each entrusted unit stands, and who orders it.
    proxies: Vec<(Province, Power, Cited)>,
    yielding: BTreeSet<Cited>,
}

/// The province that an order puts a unit into, or helps one into.
pub(super) fn enters(order: Order) -> Option<Province> {
    let built = (order.command == Command::Build).then(|| order.province());
    order.destination().map(|to| to.province).or(order.helps().map(|(_, to)| to)).or(built)
}

impl Bond<'_> {
    fn forbids(&self, game: &Royale, order: Order) -> bool {
        let position = &game.position;
        let Some(into) = enters(order) else { return false };
        let is_theirs =
            |at| position.units.iter().any(|unit| unit.province() == at && unit.power == self.other);
        match &self.term.clause {
            Clause::Zone { provinces } => provinces.contains(&into),
            Clause::NonAggression { except } => {
                let helps_them = order.helps().is_some_and(|(from, _)| is_theirs(from));
                !except.contains(&into)
                    && !helps_them
                    && (is_theirs(into)
                        || (game.map().region(into).centre && position.owner(into) == Some(self.other)))
            }
            _ => false,
        }
    }
}

impl<'a> Bonds<'a> {
    /// For a turn of this cycle, with the units where they are now.
    pub fn of(game: &'a Royale, stage: Stage) -> Self {
        let mut bonds = Self {
            game,
            bonds: Vec::new(),
            required: Vec::new(),
            proxies: Vec::new(),
            yielding: BTreeSet::new(),
        };
        let Some(realm) = &game.realm else { return bonds };
        for (number, writ) in game.writs.iter().enumerate().filter(|(_, writ)| writ.is_in_force(realm)) {
            for (place, term) in writ.terms.iter().enumerate().filter(|(_, term)| term.runs_in(game.cycle)) {
                for (side, other) in term.bound(realm.sides(writ.couple)) {
                    let bond = Bond { cited: Cited { writ: number, term: place }, side, other, term };
                    if stage.is_movement() {
                        bonds.weigh(&bond, stage);
                    }
                    bonds.bonds.push(bond);
                }
            }
        }
        bonds
    }

    /// Sets a term against all earlier ones.
    fn weigh(&mut self, bond: &Bond<'_>, stage: Stage) {
        let (game, cited) = (self.game, bond.cited);
        let yields = match bond.term.clause {
            Clause::RequiredOrder { order, season } if season.stage() == stage => {
                let position = Position {
                    turn: Turn { stage, ..game.position.turn },
                    ..Position::clone(&game.position)
                };
                let legal = position.on(game.map()).check(bond.side, order).ok();
                match (legal, self.required(order.province())) {
                    (Some(order), Some((earlier, _))) => {
                        // A proxy must find it under their own writ, whatever another says.
                        self.required.extend((order == earlier).then_some((order, cited)));
                        order != earlier
                    }
                    // An order that cannot be given conflicts with nothing. Weighing it would let a writ probe for others.
                    (None, _) => false,
                    (Some(order), None) if self.prohibition(bond.side, order, None).is_some() => true,
                    (Some(order), None) => {
                        self.required.push((order, cited));
                        false
                    }
                }
            }
            Clause::Proxy { unit } => match game.position.unit(unit).filter(|unit| unit.power == bond.side) {
                Some(unit) if self.proxy(unit.province()).is_none() => {
                    self.proxies.push((unit.province(), bond.other, cited));
                    false
                }
                unit => unit
                    .and_then(|unit| self.proxy(unit.province()))
                    .is_some_and(|(proxy, _)| proxy != bond.other),
            },
            _ => self.required.iter().any(|&(order, _)| {
                let is_sides = game
                    .position
                    .units
                    .iter()
                    .any(|unit| unit.province() == order.province() && unit.power == bond.side);
                is_sides && bond.forbids(game, order)
            }),
        };
        if yields {
            self.yielding.insert(cited);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.bonds.is_empty()
    }

    pub fn required(&self, province: Province) -> Option<(Order, Cited)> {
        self.required_by(province, None)
    }

    /// Looking at one writ, or at all.
    pub fn required_by(&self, province: Province, only: Option<usize>) -> Option<(Order, Cited)> {
        self.required
            .iter()
            .copied()
            .find(|(order, cited)| order.province() == province && only.is_none_or(|writ| writ == cited.writ))
    }

    pub fn proxy(&self, province: Province) -> Option<(Power, Cited)> {
        self.proxies.iter().find(|(at, ..)| *at == province).map(|&(_, proxy, cited)| (proxy, cited))
    }

    pub fn entrusted_to(&self, proxy: Power) -> impl Iterator<Item = Province> {
        self.proxies.iter().filter(move |(_, its, _)| *its == proxy).map(|(at, ..)| *at)
    }

    fn prohibition(&self, side: Power, order: Order, only: Option<usize>) -> Option<Cited> {
        let mut bonds = self
            .bonds
            .iter()
            .filter(|bond| bond.side == side && only.is_none_or(|writ| writ == bond.cited.writ));
        bonds.find(|bond| bond.forbids(self.game, order)).map(|bond| bond.cited)
    }

    /// The term that a legal order would break, looking at one writ or at all.
    pub fn breach(&self, side: Power, order: Order, only: Option<usize>) -> Option<Cited> {
        match self.required_by(order.province(), only) {
            Some((required, cited)) => (required != order).then_some(cited),
            None => self.prohibition(side, order, only),
        }
    }

    pub fn parole(&self, captor: Power, of: Power) -> Option<Cited> {
        let mut bonds = self.bonds.iter().filter(|bond| (bond.side, bond.other) == (captor, of));
        bonds.find(|bond| bond.term.clause == Clause::Prisoners).map(|bond| bond.cited)
    }

    /// "the writ of A and B: “…”"
    pub fn quote(&self, cited: Cited) -> String {
        let writ = &self.game.writs[cited.writ];
        let words = |ground: Ground<'_>| {
            format!(
                "the writ of {}: “{}”",
                ground.couple_words(writ.couple),
                ground.term_words(writ.couple, &writ.terms[cited.term])
            )
        };
        self.game.ground().map(words).unwrap_or_default()
    }
}

impl Script<'_, '_> {
    /// Tells the parties to a later writ which of its terms give way in the moves left of this cycle.
    pub fn review_writs(&mut self) {
        let Some(realm) = self.realm.clone().filter(|_| self.position.turn.stage.is_movement()) else {
            return;
        };
        let ahead =
            [Stage::Spring, Stage::Fall].into_iter().filter(|&stage| stage >= self.position.turn.stage);
        let mut yielding: BTreeSet<Cited> = ahead.flat_map(|stage| Bonds::of(self, stage).yielding).collect();
        yielding.extend(self.promises().iter().filter(|promise| !promise.holds).map(|promise| promise.cited));
        for (number, writ) in
            self.writs.clone().iter().enumerate().filter(|(_, writ)| writ.is_in_force(&realm))
        {
            for term in 0..writ.terms.len() {
                let yields = yielding.contains(&Cited { writ: number, term });
                if yields != writ.yielding.contains(&term) {
                    self.emit(Event::Yielded { writ: number, term, yields });
                }
            }
        }
    }
}
