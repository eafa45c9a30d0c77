//! Routes over the sea.

use crate::map::set::{Set, Slot};
use crate::{Map, Province, Terrain};

impl Map {
    pub(crate) fn are_shores(&self, from: Province, to: Province) -> bool {
        from != to && [from, to].iter().all(|&shore| self.region(shore).terrain == Terrain::Coastal)
    }

    /// The seas that a chain of these fleets leads to from a shore.
    pub(crate) fn chained(&self, fleets: Set, from: Province) -> Set {
        let mut chained = self.region(from).neighbours & fleets;
        let mut fresh = chained;
        while let Some(sea) = fresh.pop() {
            let next = (self.at(sea).neighbours & fleets) - chained;
            (chained, fresh) = (chained | next, fresh | next);
        }
        chained
    }

    pub(crate) fn connects(&self, fleets: Set, from: Province, to: Province) -> bool {
        self.are_shores(from, to) && !(self.chained(fleets, from) & self.region(to).neighbours).is_empty()
    }

    /// Whether some route cannot do without this fleet: one in which no fleet can be skipped.
    pub(crate) fn needs(&self, fleets: Set, from: Province, to: Province, fleet: Province) -> bool {
        self.are_shores(from, to)
            && self.leads_on(fleets, self.slot(from), self.slot(to), Some(self.slot(fleet)))
    }

    /// `free` holds the fleets that touch nothing earlier in the route than `here`.
    fn leads_on(&self, free: Set, here: Slot, goal: Slot, wanted: Option<Slot>) -> bool {
        let next = self.at(here).neighbours & free;
        let step = |sea: Slot| {
            let wanted = wanted.filter(|&wanted| wanted != sea);
            if self.at(sea).neighbours.has(goal) {
                wanted.is_none()
            } else {
                self.leads_on(free - next, sea, goal, wanted)
            }
        };
        match wanted {
            // Passing it by now would leave it out for good.
            Some(wanted) if next.has(wanted) => step(wanted),
            _ => next.iter().any(step),
        }
    }
}
