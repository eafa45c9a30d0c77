//! The Court: leaders, titles and prisoners. Marriages are in [`crate::suit`].

mod leaders;
mod prisoners;
mod titles;

use camarilla_diplomacy::Power;
use camarilla_engine::{Refusal, ensure};

pub use self::prisoners::Fate;
use crate::flow::Script;
use crate::realm::{Person, PersonId};
use crate::writ::Ground;
use crate::{Royale, Step};

impl Royale {
    pub(crate) fn at_court(&self) -> Result<Ground<'_>, Refusal> {
        let ground = self
            .ground()
            .ok_or_else(|| Refusal::illegal("no_families", "This table plays without families."))?;
        ensure(self.step == Step::Court, "not_at_court", "That is done at Court (R4).").map(|()| ground)
    }
}

impl<'a> Ground<'a> {
    pub(crate) fn someone(self, id: PersonId) -> Result<&'a Person, Refusal> {
        self.realm
            .find(id)
            .ok_or_else(|| Refusal::illegal("no_such_character", "There is no such character."))
    }

    fn own(self, by: Power, id: PersonId) -> Result<&'a Person, Refusal> {
        let person = self.someone(id)?;
        ensure(
            person.dynasty == by && person.is_alive(),
            "not_yours",
            "That is not a living character of your dynasty.",
        )?;
        Ok(person)
    }

    /// Twins go in the order of their birth.
    fn eldest_first(mut people: Vec<&'a Person>) -> Vec<&'a Person> {
        people.sort_by_key(|person| person.born);
        people
    }
}

impl Script<'_, '_> {
    pub fn close_court(&mut self) {
        self.honour_waiting_acceptances();
        self.meet_demands();
        self.conscript();
        self.carry_out_sentences();
        self.settle_estates();
    }
}
