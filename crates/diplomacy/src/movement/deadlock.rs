//! Breaks a circle of questions that each wait on the next.

use std::cell::RefCell;

use super::judge::Judge;
use super::truth::Truth;
use super::{Field, Question};
use crate::Command;

impl Field<'_> {
    pub(super) fn break_deadlock(&mut self) {
        let circle = self.innermost_circle();
        let those =
            |keep: &dyn Fn(Question) -> bool| circle.iter().copied().filter(|&q| keep(q)).collect::<Vec<_>>();
        // Szykman's rule: the convoys at the heart of a paradox fail.
        let convoys = those(&|question| matches!(question, Question::Path(_)));
        // Weak units can each dislodge a supporter of the other (R19). They fail in the same way.
        let sieges = those(&|question| {
            let Question::Move(unit) = question else { return false };
            self.defender(unit)
                .is_some_and(|target| matches!(self.part(target).order.command, Command::Support { .. }))
        });
        match [convoys, sieges].into_iter().find(|failing| !failing.is_empty()) {
            Some(failing) => {
                for question @ (Question::Move(unit) | Question::Path(unit)) in failing {
                    *self.answer(question) = Truth::No;
                    self.part_mut(unit).paradox = true;
                }
            }
            // Nothing but a ring of moves is left, and a ring turns.
            None => circle.into_iter().for_each(|question| *self.answer(question) = Truth::Yes),
        }
    }

    /// Open questions that wait only on each other. Whatever waits on the fewest is among them.
    fn innermost_circle(&self) -> Vec<Question> {
        self.open.iter().map(|&question| self.awaited_by(question)).min_by_key(Vec::len).unwrap_or_default()
    }

    /// A question, and all that it waits on at any remove.
    fn awaited_by(&self, question: Question) -> Vec<Question> {
        let (mut found, mut asked) = (vec![question], 0);
        while let Some(&next) = found.get(asked) {
            let judge = Judge { field: self, listener: RefCell::new(Vec::new()) };
            judge.ask(next);
            for awaited in judge.listener.into_inner() {
                if !found.contains(&awaited) {
                    found.push(awaited);
                }
            }
            asked += 1;
        }
        found
    }
}
