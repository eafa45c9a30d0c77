//! A movement turn.
//!
//! Only two things are ever decided: whether a move succeeds, and whether a convoy holds. Each is
//! settled as soon as it comes out the same whatever becomes of those still open, so the order of
//! the orders cannot matter. What is left then waits in a circle, and [`deadlock`] breaks it.

mod deadlock;
mod explain;
mod judge;
mod truth;

use self::truth::Truth;
use crate::board::NONE;
use crate::map::set::Slot;
use crate::{Board, Command, Order, Power, Report, Strength};

/// A unit's part in the turn. Lists of units are linked through these, so that nothing else is allocated.
#[derive(Clone, Copy)]
struct Part {
    order: Order,
    ordered: bool,
    power: Power,
    strength: Strength,
    here: Slot,
    /// Where it moves, or the province into which it supports a move.
    goal: Slot,
    moves: bool,
    by_convoy: bool,
    /// The unit that its support or convoy matches.
    helps: u8,
    first_supporter: u8,
    first_convoyer: u8,
    /// The next unit in the one list that this unit is in: of supporters, convoyers or moves to one province.
    next: u8,
    succeeds: Truth,
    has_path: Truth,
    paradox: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Question {
    Move(u8),
    Path(u8),
}

struct Field<'a> {
    board: &'a Board<'a>,
    parts: Vec<Part>,
    /// The first of the moves to each province.
    first_into: [u8; 256],
    /// The questions not yet answered.
    open: Vec<Question>,
}

impl Board<'_> {
    pub(crate) fn resolve_movement(&self, orders: &[(Power, Order)]) -> Report {
        let (legal, ignored) =
            self.sort_out(orders, self.position.units.len(), |at| self.index_at(at).into());
        let mut field = Field::new(self, &legal);
        while !field.settle() {
            field.break_deadlock();
        }
        Report { ignored, ..field.explain() }
    }
}

impl<'a> Field<'a> {
    fn new(board: &'a Board<'a>, legal: &[Option<Order>]) -> Self {
        let map = board.map;
        let parts = board.position.units.iter().zip(legal).map(|(unit, given)| {
            let order = given.unwrap_or(unit.piece.order(Command::Hold));
            let (goal, moves, by_convoy) = match order.command {
                Command::Move { to, by_convoy } => (map.slot(to.province), true, by_convoy),
                Command::Support { to: Some(to), .. } => (map.slot(to.province), false, false),
                _ => (0, false, false),
            };
            Part {
                order,
                ordered: given.is_some(),
                power: unit.power,
                strength: unit.strength,
                here: map.slot(unit.province()),
                goal,
                moves,
                by_convoy,
                helps: NONE,
                first_supporter: NONE,
                first_convoyer: NONE,
                next: NONE,
                succeeds: if moves { Truth::Open } else { Truth::No },
                has_path: Truth::Yes,
                paradox: false,
            }
        });
        let mut field = Self {
            board,
            parts: parts.collect(),
            first_into: [NONE; 256],
            open: Vec::with_capacity(legal.len()),
        };
        field.units().for_each(|unit| field.link(unit));
        for (unit, part) in (0..).zip(&mut field.parts).filter(|(_, part)| part.moves) {
            if part.by_convoy {
                part.has_path = Truth::Open;
                field.open.push(Question::Path(unit));
            }
            field.open.push(Question::Move(unit));
        }
        field
    }

    fn link(&mut self, unit: u8) {
        let Part { order, power, goal, .. } = *self.part(unit);
        let helped = match order.command {
            Command::Support { of, .. } => self.board.index_at(of.province()),
            Command::Convoy { from, .. } => self.board.index_at(from),
            Command::Move { .. } => {
                self.part_mut(unit).next = std::mem::replace(&mut self.first_into[usize::from(goal)], unit);
                return;
            }
            _ => return,
        };
        let other = self.part_mut(helped);
        if !order.matches(other.order) {
            return;
        }
        let first = if matches!(order.command, Command::Convoy { .. }) {
            // A move to a neighbour goes by sea once a fleet of its own power offers to carry it.
            other.by_convoy |= other.power == power;
            &mut other.first_convoyer
        } else {
            &mut other.first_supporter
        };
        let next = std::mem::replace(first, unit);
        (self.part_mut(unit).next, self.part_mut(unit).helps) = (next, helped);
    }

    /// Answers every question that can be answered, and says whether that was all of them.
    fn settle(&mut self) -> bool {
        loop {
            let (before, mut still_open) = (self.open.len(), 0);
            for index in 0..before {
                let question = self.open[index];
                if *self.answer(question) == Truth::Open {
                    *self.answer(question) = self.judge().ask(question);
                }
                self.open[still_open] = question;
                still_open += usize::from(*self.answer(question) == Truth::Open);
            }
            self.open.truncate(still_open);
            if still_open == 0 || still_open == before {
                return still_open == 0;
            }
        }
    }

    fn answer(&mut self, question: Question) -> &mut Truth {
        match question {
            Question::Move(unit) => &mut self.part_mut(unit).succeeds,
            Question::Path(unit) => &mut self.part_mut(unit).has_path,
        }
    }

    fn units(&self) -> std::ops::Range<u8> {
        0..self.parts.len() as u8
    }

    fn part(&self, unit: u8) -> &Part {
        &self.parts[usize::from(unit)]
    }

    fn part_mut(&mut self, unit: u8) -> &mut Part {
        &mut self.parts[usize::from(unit)]
    }

    fn list(&self, first: u8) -> impl Iterator<Item = u8> {
        let some = |unit| (unit != NONE).then_some(unit);
        std::iter::successors(some(first), move |&unit| some(self.part(unit).next))
    }

    fn moves_into(&self, slot: Slot) -> impl Iterator<Item = u8> {
        self.list(self.first_into[usize::from(slot)])
    }

    /// The unit that began the turn where this one is going.
    fn defender(&self, unit: u8) -> Option<u8> {
        Some(self.board.index_in(self.part(unit).goal)).filter(|&defender| defender != NONE)
    }

    /// The unit that this one meets on the way, when both go over land.
    fn opponent(&self, unit: u8) -> Option<u8> {
        let part = self.part(unit);
        self.defender(unit).filter(|&other| {
            let other = self.part(other);
            other.moves && other.goal == part.here && !other.by_convoy && !part.by_convoy
        })
    }
}
