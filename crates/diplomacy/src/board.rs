//! A position on its map: the one place that says whether an order is legal.

use crate::map::set::{Set, Slot};
use crate::{
    Command, Ignored, Illegal, Kind, Map, Order, Piece, Place, Position, Power, Province, Report, Stage,
    Terrain, Unit,
};

/// Stands for no unit, where units are counted by their place in the position's list.
pub(crate) const NONE: u8 = u8::MAX;

pub struct Board<'a> {
    pub map: &'a Map,
    pub position: &'a Position,
    occupants: [u8; 256],
    /// The seas that hold a fleet.
    pub(crate) afloat: Set,
}

impl<'a> Board<'a> {
    pub(crate) fn new(map: &'a Map, position: &'a Position) -> Self {
        let (mut occupants, mut afloat) = ([NONE; 256], Set::default());
        for (index, unit) in (0..NONE).zip(&position.units) {
            let slot = map.slot(unit.province());
            occupants[usize::from(slot)] = index;
            if map.at(slot).terrain == Terrain::Sea {
                afloat.add(slot);
            }
        }
        Self { map, position, occupants, afloat }
    }

    pub(crate) fn index_in(&self, slot: Slot) -> u8 {
        self.occupants[usize::from(slot)]
    }

    pub(crate) fn index_at(&self, province: Province) -> u8 {
        self.index_in(self.map.slot(province))
    }

    /// The unit standing there. A dislodged unit no longer stands anywhere.
    pub fn unit_at(&self, province: Province) -> Option<&'a Unit> {
        self.position.units.get(usize::from(self.index_at(province)))
    }

    /// The unit that an order for this province is meant for: in retreats, the dislodged one.
    pub fn addressee(&self, province: Province) -> Option<&'a Unit> {
        if self.position.turn.stage.is_retreat() {
            self.dislodged_at(province).map(|dislodged| &dislodged.unit)
        } else {
            self.unit_at(province)
        }
    }

    /// The order with its unit letters and coasts put right, or why it is illegal. In Winter it
    /// does not count how many builds or removals the power's other orders have used.
    #[inline]
    pub fn check(&self, power: Power, order: Order) -> Result<Order, Illegal> {
        match self.position.turn.stage {
            Stage::Spring | Stage::Fall => self.check_movement(power, order),
            Stage::SpringRetreats | Stage::FallRetreats => self.check_retreat(power, order),
            Stage::Winter => self.check_adjustment(power, order),
        }
    }

    /// Resolves the turn. Illegal orders are ignored, and the report says why.
    pub fn resolve(&self, orders: &[(Power, Order)]) -> Report {
        match self.position.turn.stage {
            Stage::Spring | Stage::Fall => self.resolve_movement(orders),
            Stage::SpringRetreats | Stage::FallRetreats => self.resolve_retreats(orders),
            Stage::Winter => self.resolve_adjustments(orders),
        }
    }

    /// Each unit's one legal order, by the index that `index_of` gives it. Two that differ cancel out.
    pub(crate) fn sort_out(
        &self,
        orders: &[(Power, Order)],
        units: usize,
        index_of: impl Fn(Province) -> usize,
    ) -> (Vec<Option<Order>>, Vec<Ignored>) {
        let (mut legal, mut ignored) = (vec![None; units], Vec::<Ignored>::new());
        for &(power, given) in orders {
            match self.check(power, given) {
                Err(why) => ignored.push(Ignored { power, order: given, why }),
                Ok(order) => match legal[index_of(order.province())].replace(order) {
                    Some(other) if other != order => {
                        ignored.extend([other, order].map(|order| Ignored {
                            power,
                            order,
                            why: Illegal::Contradicted,
                        }));
                    }
                    _ => {}
                },
            }
        }
        for contradicted in ignored.iter().filter(|ignored| ignored.why == Illegal::Contradicted) {
            legal[index_of(contradicted.order.province())] = None;
        }
        ignored.sort_unstable();
        ignored.dedup();
        (legal, ignored)
    }

    pub(crate) fn own_unit(&self, power: Power, province: Province) -> Result<&'a Unit, Illegal> {
        match self.unit_at(province) {
            None => Err(Illegal::NoUnit(province)),
            Some(unit) if unit.power != power => Err(Illegal::Foreign(unit.power)),
            Some(unit) => Ok(unit),
        }
    }

    #[inline]
    fn check_movement(&self, power: Power, order: Order) -> Result<Order, Illegal> {
        let piece = self.own_unit(power, order.province())?.piece;
        let other = |province| self.unit_at(province).map(|unit| unit.piece).ok_or(Illegal::NoUnit(province));
        let command = match order.command {
            Command::Hold => Command::Hold,
            Command::Move { to, by_convoy } => self.check_move(piece, to, by_convoy)?,
            Command::Support { of, to } => self.check_support(piece, other(of.province())?, to)?,
            Command::Convoy { .. } if !self.afloat.has(self.map.slot(piece.province())) => {
                return Err(Illegal::NotAtSea);
            }
            Command::Convoy { from, .. } if other(from)?.kind != Kind::Army => {
                return Err(Illegal::NotAnArmy(from));
            }
            Command::Convoy { from, to } if self.map.needs(self.afloat, from, to, piece.province()) => {
                order.command
            }
            Command::Convoy { from, to } if self.map.connects(self.afloat, from, to) => {
                return Err(Illegal::NotNeeded);
            }
            Command::Convoy { .. } => return Err(Illegal::NoRoute),
            Command::Retreat { .. } | Command::Disband | Command::Build => return Err(Illegal::WrongTurn),
        };
        Ok(piece.order(command))
    }

    fn check_move(&self, piece: Piece, to: Place, by_convoy: bool) -> Result<Command, Illegal> {
        let map = self.map;
        if !by_convoy && map.reaches(piece, to.province) {
            return map.landing(piece, to).map(|to| Command::Move { to, by_convoy });
        }
        match piece.kind {
            Kind::Fleet if by_convoy => Err(Illegal::NotAnArmy(piece.province())),
            Kind::Army if map.connects(self.afloat, piece.province(), to.province) => {
                Ok(Command::Move { to: to.province.into(), by_convoy: true })
            }
            Kind::Army if map.are_shores(piece.province(), to.province) => Err(Illegal::NoRoute),
            _ => Err(Illegal::Unreachable(to.province.into())),
        }
    }

    fn check_support(&self, piece: Piece, of: Piece, to: Option<Place>) -> Result<Command, Illegal> {
        let into = to.map_or(of.province(), |to| to.province);
        if of == piece {
            return Err(Illegal::SupportsItself);
        }
        if !self.map.reaches(piece, into) {
            return Err(Illegal::Unreachable(into.into()));
        }
        let to = to.map(|to| self.map.relevant(of.kind, to));
        match to {
            Some(to) if !self.could_arrive(of, to, piece.province()) => Err(Illegal::Hopeless),
            _ => Ok(Command::Support { of, to }),
        }
    }

    /// Whether a unit could get there while another, which is supporting it, convoys nothing.
    pub(crate) fn could_arrive(&self, piece: Piece, to: Place, supporter: Province) -> bool {
        if self.map.reaches(piece, to.province) {
            return to.coast.is_none() || self.map.exits(piece).contains(&to);
        }
        let free = self.afloat - Set::from_iter([self.map.slot(supporter)]);
        piece.kind == Kind::Army && self.map.connects(free, piece.province(), to.province)
    }
}

impl Map {
    /// The place that a unit means by a neighbouring one. A coast is inferred when only one is in reach.
    #[inline]
    pub(crate) fn landing(&self, piece: Piece, to: Place) -> Result<Place, Illegal> {
        if (piece.kind == Kind::Army || !self.region(to.province).has_coasts)
            && self.reaches(piece, to.province)
        {
            return Ok(to.province.into());
        }
        let to = self.relevant(piece.kind, to);
        let mut fitting = (self.exits(piece).iter())
            .filter(|exit| exit.province == to.province && (to.coast.is_none() || exit.coast == to.coast));
        match (fitting.next(), fitting.next()) {
            (Some(&exit), None) => Ok(exit),
            (Some(_), Some(_)) => Err(Illegal::CoastNeeded(to.province)),
            (None, _) => Err(Illegal::Unreachable(to)),
        }
    }
}
