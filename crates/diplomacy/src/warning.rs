//! Legal orders that cannot work, judging by the orders beside them.

use crate::map::set::Set;
use crate::{Board, Command, Order, Province};

impl Board<'_> {
    /// `is_known` says whether `orders` speak for the unit in a province: a known unit with no order holds.
    pub fn warning(
        &self,
        order: Order,
        orders: &[Order],
        is_known: impl Fn(Province) -> bool,
    ) -> Option<String> {
        let map = self.map;
        let order_at = |at| orders.iter().copied().find(|order| order.province() == at);
        let helped = match order.command {
            Command::Support { of, .. } => of.province(),
            Command::Convoy { from, .. } => from,
            Command::Move { to, by_convoy: true } => {
                let may_carry = |sea: Province| {
                    let convoy = Command::Convoy { from: order.province(), to: to.province };
                    !is_known(sea) || order_at(sea).is_some_and(|order| order.command == convoy)
                };
                let fleets: Set = self.afloat.iter().filter(|&sea| may_carry(map.at(sea).province)).collect();
                let stranded = !map.connects(fleets, order.province(), to.province);
                return stranded.then(|| "No chain of fleets is ordered to convoy it.".to_owned());
            }
            _ => return None,
        };
        let its = order_at(helped).unwrap_or(self.unit_at(helped)?.piece.order(Command::Hold));
        (is_known(helped) && !order.matches(its)).then(|| match order.helps() {
            Some((_, to)) => format!("The unit in {} is not ordered to {}.", map.name(helped), map.name(to)),
            None => format!(
                "The unit in {} is ordered to move, so it cannot be supported to hold.",
                map.name(helped)
            ),
        })
    }
}
