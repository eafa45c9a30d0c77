//! Gives the reason for each result, once every question is answered.

use std::cmp::Reverse;

use super::Field;
use super::truth::Truth;
use crate::board::NONE;
use crate::map::set::{Set, Slot};
use crate::{Clash, Command, Dislodgement, Line, Outcome, Power, Province, Report};

impl Field<'_> {
    pub(super) fn explain(&self) -> Report {
        let (mut stayed, mut entered, mut contested) = (Set::default(), Set::default(), Set::default());
        let mut lines = Vec::with_capacity(self.parts.len());
        for (unit, standing) in self.units().zip(&self.board.position.units) {
            let part = self.part(unit);
            if self.moved(unit) {
                entered.add(part.goal);
            } else {
                stayed.add(part.here);
                if part.moves && self.judge().contests(unit) == Truth::Yes {
                    contested.add(part.goal);
                }
            }
            let mut order = part.order;
            if let Command::Move { by_convoy, .. } = &mut order.command {
                *by_convoy = part.by_convoy;
            }
            lines.push(Line::new(Some(standing.id), part.power, order, self.outcome(unit)));
        }
        let occupied = stayed | entered;
        for slot in (stayed & entered).iter() {
            let unit = self.board.index_in(slot);
            lines[usize::from(unit)].dislodged = self
                .victor_in(slot)
                .map(|victor| Box::new(self.dislodgement(unit, victor, occupied | contested)));
        }
        let standoffs = (contested - occupied).iter().map(|slot| self.board.map.at(slot).province).collect();
        Report { lines, ignored: Vec::new(), standoffs }
    }

    fn moved(&self, unit: u8) -> bool {
        self.part(unit).succeeds == Truth::Yes
    }

    fn victor_in(&self, slot: Slot) -> Option<u8> {
        self.moves_into(slot).find(|&unit| self.moved(unit))
    }

    fn origin(&self, unit: u8) -> Province {
        self.part(unit).order.province()
    }

    /// The unit in a move's way, unless it left.
    fn obstacle(&self, unit: u8) -> Option<u8> {
        self.defender(unit).filter(|&defender| !self.moved(defender) || self.opponent(unit).is_some())
    }

    fn outcome(&self, unit: u8) -> Outcome {
        let part = self.part(unit);
        match part.order.command {
            Command::Move { .. } if self.moved(unit) => Outcome::Moved,
            Command::Move { .. } if part.paradox => Outcome::Paradox,
            Command::Move { .. } if part.has_path == Truth::No => self.lost_convoy(unit),
            Command::Move { .. } => self.bounce(unit),
            Command::Support { .. } | Command::Convoy { .. } if part.helps == NONE => Outcome::Unmatched,
            Command::Support { .. } => self.support(unit),
            Command::Convoy { .. } => match self.part(part.helps) {
                army if !army.by_convoy => Outcome::Unmatched,
                army if army.has_path == Truth::No => Outcome::Stranded,
                _ => Outcome::Convoyed,
            },
            _ if part.ordered => Outcome::Held,
            _ => Outcome::Unordered,
        }
    }

    fn lost_convoy(&self, army: u8) -> Outcome {
        let (map, part) = (self.board.map, self.part(army));
        let seas = || self.list(part.first_convoyer).map(|fleet| self.part(fleet).here);
        let was_whole = map.connects(seas().collect(), self.origin(army), map.at(part.goal).province);
        match seas().filter(|&sea| self.victor_in(sea).is_some()).min() {
            Some(sea) if was_whole => Outcome::ConvoyBroken { at: map.at(sea).province },
            _ => Outcome::NoConvoy,
        }
    }

    /// Names the strongest thing in the way.
    fn bounce(&self, unit: u8) -> Outcome {
        let (judge, part, obstacle) = (self.judge(), self.part(unit), self.obstacle(unit));
        let held_by: Option<Power> = obstacle.map(|defender| self.part(defender).power);
        if held_by == Some(part.power) {
            return Outcome::OwnUnit;
        }
        let defence = obstacle.map(|defender| {
            let clash = if self.opponent(unit).is_some() { Clash::HeadToHead } else { Clash::Defender };
            (judge.resistance(unit, defender).least, self.origin(defender), clash)
        });
        let rivals = (self
            .moves_into(part.goal)
            .filter(|&rival| rival != unit && judge.contests(rival) == Truth::Yes))
        .map(|rival| (judge.moving_force(rival, None).least, self.origin(rival), Clash::Rival));
        let strongest = defence
            .into_iter()
            .chain(rivals)
            .max_by_key(|&(force, by, clash)| (force, clash != Clash::Rival, Reverse(by)));
        let strength = judge.moving_force(unit, held_by).least;
        strongest.map_or(Outcome::Paradox, |(against, by, clash)| Outcome::Bounced {
            strength,
            against,
            by,
            clash,
        })
    }

    fn support(&self, unit: u8) -> Outcome {
        let part = self.part(unit);
        let cutters =
            self.moves_into(part.here).filter(|&attack| self.judge().cuts(attack, unit) == Truth::Yes);
        if let Some(from) = cutters.map(|attack| self.origin(attack)).min() {
            return Outcome::Cut { from };
        }
        let victim = self.part(part.helps).moves.then(|| self.obstacle(part.helps)).flatten();
        match victim {
            Some(victim)
                if self.part(victim).power == part.power && self.part(part.helps).power != part.power =>
            {
                Outcome::AgainstOwn
            }
            _ => Outcome::Supported,
        }
    }

    fn dislodgement(&self, unit: u8, victor: u8, closed: Set) -> Dislodgement {
        let (map, judge, part, attacker) = (self.board.map, self.judge(), self.part(unit), self.part(victor));
        // A unit may retreat to where a convoyed attacker came from.
        let is_open = |slot| !closed.has(slot) && (slot != attacker.here || attacker.by_convoy);
        Dislodgement {
            from: self.origin(victor),
            by: attacker.power,
            strength: judge.moving_force(victor, Some(part.power)).least,
            against: judge.resistance(victor, unit).least,
            retreats: map
                .exits(part.order.piece)
                .iter()
                .copied()
                .filter(|to| is_open(map.slot(to.province)))
                .collect(),
        }
    }
}
