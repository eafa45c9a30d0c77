//! Retreats.

use crate::{Board, Command, Dislodged, Illegal, Line, Order, Outcome, Power, Province, Report};

impl<'a> Board<'a> {
    pub fn dislodged_at(&self, province: Province) -> Option<&'a Dislodged> {
        self.position.dislodged.iter().find(|dislodged| dislodged.unit.province() == province)
    }

    pub(crate) fn check_retreat(&self, power: Power, order: Order) -> Result<Order, Illegal> {
        let Some(Dislodged { unit, retreats }) = self.dislodged_at(order.province()) else {
            return self.own_unit(power, order.province()).and(Err(Illegal::NotDislodged));
        };
        if unit.power != power {
            return Err(Illegal::Foreign(unit.power));
        }
        match order.command {
            Command::Retreat { to } | Command::Move { to, by_convoy: false } => {
                match self.map.landing(unit.piece, to)? {
                    to if retreats.contains(&to) && self.unit_at(to.province).is_none() => {
                        Ok(unit.piece.order(Command::Retreat { to }))
                    }
                    to => Err(Illegal::ClosedToRetreat(to.province)),
                }
            }
            Command::Disband => Ok(unit.piece.order(Command::Disband)),
            _ => Err(Illegal::WrongTurn),
        }
    }

    pub(crate) fn resolve_retreats(&self, orders: &[(Power, Order)]) -> Report {
        let all = &self.position.dislodged;
        let index_of =
            |province| all.iter().take_while(|dislodged| dislodged.unit.province() != province).count();
        let (legal, ignored) = self.sort_out(orders, all.len(), index_of);
        let goal = |order: &Order| order.destination().map(|to| to.province);
        let line = |(Dislodged { unit, retreats }, order): (&Dislodged, &Option<Order>)| {
            let outcome = match order {
                None if retreats.is_empty() => Outcome::Trapped,
                None => Outcome::Abandoned,
                Some(order) if order.command == Command::Disband => Outcome::Disbanded,
                Some(order) => {
                    let rivals =
                        legal.iter().flatten().filter(|other| *other != order && goal(other) == goal(order));
                    let with = rivals.map(|rival| rival.province()).min();
                    with.map_or(Outcome::Retreated, |with| Outcome::Collided { with })
                }
            };
            Line::new(Some(unit.id), unit.power, order.unwrap_or(unit.piece.order(Command::Disband)), outcome)
        };
        Report { lines: all.iter().zip(&legal).map(line).collect(), ignored, standoffs: Vec::new() }
    }
}
