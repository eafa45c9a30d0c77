//! Every order that can be given now.

use crate::map::set::Set;
use crate::{Board, Command, Kind, Order, Piece, Power, Province, Stage, Terrain, Unit};

impl Board<'_> {
    /// The provinces where a power has something to order: its units, or in Winter its free sites.
    pub fn orderable(&self, power: Power) -> Vec<Province> {
        let position = self.position;
        let own = |unit: &Unit| (unit.power == power).then(|| unit.province());
        let mut provinces: Vec<Province> = match position.turn.stage {
            Stage::Spring | Stage::Fall => position.units.iter().filter_map(own).collect(),
            Stage::SpringRetreats | Stage::FallRetreats => {
                let able = position.dislodged.iter().filter(|dislodged| !dislodged.retreats.is_empty());
                able.filter_map(|dislodged| own(&dislodged.unit)).collect()
            }
            Stage::Winter => match position.surplus(self.map, power) {
                ..0 => position.units.iter().filter_map(own).collect(),
                0 => Vec::new(),
                1.. => {
                    position.sites.iter().copied().filter(|&site| self.is_free_site(power, site)).collect()
                }
            },
        };
        provinces.sort_unstable();
        provinces
    }

    /// How many orders make a full set.
    pub fn quota(&self, power: Power) -> usize {
        let places = self.orderable(power).len();
        match self.position.turn.stage {
            Stage::Winter => places.min(self.position.surplus(self.map, power).unsigned_abs()),
            _ => places,
        }
    }

    /// Whether the power's orders could change anything. With no centre left, every unit goes anyway.
    pub fn has_choice(&self, power: Power) -> bool {
        self.quota(power) > 0
            && (self.position.turn.stage != Stage::Winter
                || self.position.centres(self.map, power).next().is_some())
    }

    /// The legal orders for one of the provinces that [`orderable`](Self::orderable) gives.
    pub fn legal_orders(&self, province: Province) -> Vec<Order> {
        match (self.position.turn.stage, self.addressee(province)) {
            (Stage::Spring | Stage::Fall, Some(unit)) => self.movement_orders(unit.piece),
            (Stage::Winter, Some(unit)) => vec![unit.piece.order(Command::Disband)],
            (Stage::Winter, None) => {
                self.map.region(province).pieces().map(|piece| piece.order(Command::Build)).collect()
            }
            (_, Some(unit)) => {
                let retreats =
                    self.dislodged_at(province).into_iter().flat_map(|dislodged| &dislodged.retreats);
                let commands = retreats.map(|&to| Command::Retreat { to }).chain([Command::Disband]);
                commands.map(|command| unit.piece.order(command)).collect()
            }
            (_, None) => Vec::new(),
        }
    }

    /// Where the fleets now at sea could carry a unit.
    pub fn shores(&self, piece: Piece) -> Vec<Province> {
        let (map, from) = (self.map, piece.province());
        if piece.kind == Kind::Fleet {
            return Vec::new();
        }
        let beside = map
            .chained(self.afloat, from)
            .iter()
            .fold(Set::default(), |all, sea| all | map.at(sea).neighbours);
        let shores =
            beside.iter().map(|slot| map.at(slot)).filter(|region| region.terrain == Terrain::Coastal);
        shores.map(|region| region.province).filter(|&to| to != from).collect()
    }

    fn movement_orders(&self, piece: Piece) -> Vec<Order> {
        let (map, here) = (self.map, piece.province());
        let mut commands = vec![Command::Hold];
        commands.extend(map.exits(piece).iter().map(|&to| Command::Move { to, by_convoy: false }));
        commands.extend(
            self.shores(piece).into_iter().map(|to| Command::Move { to: to.into(), by_convoy: true }),
        );
        for of in self.position.units.iter().map(|unit| unit.piece).filter(|&of| of != piece) {
            if map.reaches(piece, of.province()) {
                commands.push(Command::Support { of, to: None });
            }
            let shores = self.shores(of);
            let targets = map.exits(of).iter().map(|exit| exit.province).chain(shores.iter().copied());
            let supportable =
                targets.filter(|&to| map.reaches(piece, to) && self.could_arrive(of, to.into(), here));
            commands.extend(supportable.map(|to| Command::Support { of, to: Some(to.into()) }));
            if self.afloat.has(map.slot(here)) {
                let carried =
                    shores.into_iter().filter(|&to| map.needs(self.afloat, of.province(), to, here));
                commands.extend(carried.map(|to| Command::Convoy { from: of.province(), to }));
            }
        }
        commands.sort_unstable();
        commands.dedup();
        commands.into_iter().map(|command| piece.order(command)).collect()
    }
}
