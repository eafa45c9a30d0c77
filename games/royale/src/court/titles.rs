//! Grants and demands (R21), and renunciation (R24).

use camarilla_diplomacy::{Power, Province};
use camarilla_engine::{Refusal, ensure};

use crate::Event;
use crate::flow::Script;
use crate::options::Switch;
use crate::realm::{Estate, Happening, Person, PersonId};
use crate::state::Decided;
use crate::writ::Ground;

impl<'a> Ground<'a> {
    /// Eldest first.
    pub fn fit_for_title(self, dynasty: Power) -> Vec<&'a Person> {
        let realm = self.realm;
        let is_provided_for = |man: &Person| {
            realm
                .dignities
                .iter()
                .any(|dignity| dignity.holder == Some(man.id) || dignity.line.first() == Some(&man.id))
        };
        let men = realm.living().filter(|one| {
            one.dynasty == dynasty && one.is_man() && realm.age(one) >= realm.customs.title_age
        });
        Self::eldest_first(men.filter(|man| !is_provided_for(man)).collect())
    }

    /// In the order of their names.
    pub fn untitled(self, dynasty: Power) -> Vec<Province> {
        let owned = self
            .position
            .owners
            .iter()
            .filter(|(_, owner)| **owner == dynasty)
            .map(|(&province, _)| province);
        let mut free: Vec<Province> = owned
            .filter(|&at| {
                self.map.region(at).home().is_none() && self.realm.dignity(Estate::Title(at)).is_none()
            })
            .collect();
        free.sort_by_key(|&province| self.map.name(province));
        free
    }

    pub(crate) fn grant(self, by: Power, man: PersonId, province: Province) -> Decided {
        self.own(by, man)?;
        if !self.fit_for_title(by).iter().any(|fit| fit.id == man) {
            let rule = format!(
                "A title is for a man of {} or more who holds none and is first in line to none (R21).",
                self.realm.customs.title_age
            );
            return Err(Refusal::illegal("unfit_for_title", rule));
        }
        let rule = "A title is to a land province that you control, which has no title and is not a home centre (R21).";
        ensure(self.untitled(by).contains(&province), "no_such_fief", rule)?;
        Ok(vec![Event::Happened(Happening::Granted { man, province })])
    }

    pub(crate) fn renounce(self, by: Power, person: PersonId, claim: Estate) -> Decided {
        self.own(by, person)?;
        let holds = self.realm.held_by(person).any(|held| held == claim);
        ensure(!holds, "already_held", "What is already held cannot be renounced (R24).")?;
        ensure(
            self.realm.claims(person).any(|its| its == claim),
            "no_claim",
            "They do not stand in that line of succession.",
        )?;
        Ok(vec![Event::Happened(Happening::Renounced { person, claim })])
    }
}

impl Script<'_, '_> {
    /// One at a time, since a grant makes the grantee's brother first in line to it.
    pub(super) fn meet_demands(&mut self) {
        let demand = |ground: Ground<'_>, dynasty| {
            let man = *ground.fit_for_title(dynasty).first()?;
            let province = *ground.untitled(dynasty).first()?;
            (ground.realm.age(man) >= ground.realm.customs.demand_age)
                .then_some(Happening::Granted { man: man.id, province })
        };
        for dynasty in self.map().powers() {
            while let Some(grant) = self
                .ground()
                .filter(|_| self.options.demands == Switch::On)
                .and_then(|ground| demand(ground, dynasty))
            {
                self.happen(grant);
            }
        }
    }
}
