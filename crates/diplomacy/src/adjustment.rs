//! Winter's builds and removals.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use crate::{Board, Command, Ignored, Illegal, Kind, Line, Order, Outcome, Power, Province, Report, Unit};

impl<'a> Board<'a> {
    fn is_site(&self, power: Power, province: Province) -> bool {
        self.position.sites.contains(&province) && self.position.owner(province) == Some(power)
    }

    pub(crate) fn is_free_site(&self, power: Power, province: Province) -> bool {
        self.is_site(power, province) && self.unit_at(province).is_none()
    }

    pub(crate) fn check_adjustment(&self, power: Power, order: Order) -> Result<Order, Illegal> {
        let (province, surplus) = (order.province(), self.position.surplus(self.map, power));
        let piece = order.piece.kind.at(self.map.relevant(order.piece.kind, order.piece.place));
        match order.command {
            Command::Build if surplus <= 0 => Err(Illegal::NoBuilds),
            Command::Build if !self.is_site(power, province) => Err(Illegal::NotASite),
            Command::Build if self.unit_at(province).is_some() => Err(Illegal::Occupied),
            Command::Build if self.map.can_stand(piece) => Ok(piece.order(Command::Build)),
            Command::Build
                if piece.place.coast.is_none() && self.map.region(province).coasts().next().is_some() =>
            {
                Err(Illegal::CoastNeeded(province))
            }
            Command::Build => Err(Illegal::CannotStand),
            Command::Disband if surplus >= 0 => Err(Illegal::NoRemovals),
            Command::Disband => Ok(self.own_unit(power, province)?.piece.order(Command::Disband)),
            _ => Err(Illegal::WrongTurn),
        }
    }

    /// Orders are read from the top, until a power has none left to give.
    pub(crate) fn resolve_adjustments(&self, orders: &[(Power, Order)]) -> Report {
        let mut report = Report::default();
        let left = |report: &Report, power| {
            let used = report.lines.iter().filter(|line| line.power == power).count();
            self.position.surplus(self.map, power).unsigned_abs() - used
        };
        let is_done =
            |report: &Report, province| report.lines.iter().any(|line| line.order.province() == province);
        for &(power, given) in orders {
            let checked = self.check_adjustment(power, given).and_then(|order| {
                match (order.command, is_done(&report, order.province()), left(&report, power)) {
                    (Command::Build, true, _) => Err(Illegal::Occupied),
                    (Command::Build, _, 0) => Err(Illegal::NoBuilds),
                    (Command::Build, ..) => Ok((order, Outcome::Built)),
                    (_, true, _) => Err(Illegal::NoUnit(order.province())),
                    (_, _, 0) => Err(Illegal::NoRemovals),
                    _ => Ok((order, Outcome::Disbanded)),
                }
            });
            match checked {
                Ok((order, outcome)) => {
                    let unit = self.unit_at(order.province()).map(|unit| unit.id);
                    report.lines.push(Line::new(unit, power, order, outcome));
                }
                Err(why) => report.ignored.push(Ignored { power, order: given, why }),
            }
        }
        let powers: BTreeSet<Power> = self.position.units.iter().map(|unit| unit.power).collect();
        for power in powers.into_iter().filter(|&power| self.position.surplus(self.map, power) < 0) {
            let mut spare = self.removal_order(power);
            spare.retain(|unit| !is_done(&report, unit.province()));
            for unit in spare.into_iter().take(left(&report, power)) {
                report.lines.push(Line::new(
                    Some(unit.id),
                    power,
                    unit.piece.order(Command::Disband),
                    Outcome::Forfeited,
                ));
            }
        }
        report
    }

    /// Farthest from an owned centre first, then fleets, then by name.
    pub fn removal_order(&self, power: Power) -> Vec<&'a Unit> {
        let (map, position) = (self.map, self.position);
        let mut units: Vec<&Unit> = position.units.iter().filter(|unit| unit.power == power).collect();
        units.sort_by_cached_key(|unit| {
            let distance =
                position.centres(map, power).map(|centre| map.distance(unit.province(), centre)).min();
            (Reverse(distance), unit.piece.kind == Kind::Army, map.name(unit.province()))
        });
        units
    }
}
