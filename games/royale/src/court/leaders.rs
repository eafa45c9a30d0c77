//! R16: men must serve.

use camarilla_diplomacy::{Power, Province, Unit};
use camarilla_engine::{Refusal, ensure};

use crate::Event;
use crate::flow::Script;
use crate::realm::{Happening, Person, PersonId};
use crate::state::Decided;
use crate::writ::Ground;

impl<'a> Ground<'a> {
    /// The men who could take a unit, eldest first.
    pub fn fit_to_lead(self, dynasty: Power) -> Vec<&'a Person> {
        let ages = self.realm.customs.service_age..=self.realm.customs.last_service_age;
        let men = self
            .realm
            .living()
            .filter(|one| one.dynasty == dynasty && one.is_man() && one.is_free() && one.leads.is_none());
        Self::eldest_first(men.filter(|man| ages.contains(&self.realm.age(man))).collect())
    }

    /// A crown's holder may lead, but need not.
    pub fn must_lead(self, dynasty: Power) -> Vec<&'a Person> {
        let mut men = self.fit_to_lead(dynasty);
        men.retain(|man| self.realm.held_by(man.id).all(|estate| estate.crown().is_none()));
        men
    }

    /// In the order of their provinces' names.
    pub fn leaderless(self, dynasty: Power) -> Vec<&'a Unit> {
        let mut units: Vec<&Unit> = self.position.units.iter().filter(|unit| unit.power == dynasty).collect();
        units.retain(|unit| self.realm.leader(unit.id).is_none());
        units.sort_by_key(|unit| self.map.name(unit.province()));
        units
    }

    pub(crate) fn appoint(self, by: Power, man: PersonId, at: Province) -> Decided {
        ensure(self.own(by, man)?.leads.is_none(), "already_leads", "A leader is never reassigned (R16).")?;
        if !self.fit_to_lead(by).iter().any(|fit| fit.id == man) {
            let (first, last) = (self.realm.customs.service_age, self.realm.customs.last_service_age);
            return Err(Refusal::illegal(
                "unfit_to_lead",
                format!("Only a free man of {first} to {last} can take a unit (R16)."),
            ));
        }
        let unit = self.leaderless(by).into_iter().find(|unit| unit.province() == at);
        let unit =
            unit.ok_or_else(|| Refusal::illegal("no_such_unit", "You have no leaderless unit there."))?;
        Ok(vec![Event::Happened(Happening::Appointed { man, unit: unit.id, at })])
    }
}

impl Script<'_, '_> {
    pub(super) fn conscript(&mut self) {
        let Some(ground) = self.ground() else { return };
        let postings = ground
            .map
            .powers()
            .flat_map(|dynasty| ground.must_lead(dynasty).into_iter().zip(ground.leaderless(dynasty)));
        let postings: Vec<_> = postings
            .map(|(man, unit)| Happening::Appointed { man: man.id, unit: unit.id, at: unit.province() })
            .collect();
        postings.into_iter().for_each(|posting| self.happen(posting));
    }
}
