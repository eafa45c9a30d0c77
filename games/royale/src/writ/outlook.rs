//! What a match could do to the lines of succession, for both sides to read before they sign.

use std::collections::BTreeMap;

use camarilla_diplomacy::Power;
use schemars::JsonSchema;
use serde::Serialize;

use super::reading::ordinal;
use super::{Ground, Term};
use crate::Realm;
use crate::realm::{Couple, Estate, Happening, Person, PersonId, Sex, YEARS};

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Prospect {
    pub estate: Estate,
    /// Who controls it now.
    pub controller: Power,
    /// The best place in its line that a first child of another dynasty could take, and that dynasty.
    pub threat: Option<(usize, Power)>,
    pub words: String,
}

impl Ground<'_> {
    /// One for each crown or title that either of the two holds or stands in line to.
    pub fn outlook(self, couple: Couple, terms: &[Term]) -> Vec<Prospect> {
        let renounced = self.renunciations(couple, terms);
        let futures =
            [Sex::Male, Sex::Female].map(|sex| self.with_first_child(couple, terms, &renounced, sex));
        let mut prospects = Vec::new();
        for dignity in &self.realm.dignities {
            let (estate, controller) = (dignity.estate, self.realm.controller(dignity.estate));
            let standing = couple.both().map(|id| {
                let (name, place) =
                    (&self.realm.person(id).name, dignity.line.iter().position(|&heir| heir == id));
                match place.map(|place| ordinal(place + 1)) {
                    Some(place) if renounced.contains(&(id, estate)) => {
                        format!("{name} gives up {place} place. ")
                    }
                    Some(place) => format!("{name} is {place} in line. "),
                    None if dignity.holder == Some(id) => format!("{name} holds it. "),
                    None => String::new(),
                }
            });
            if standing.iter().all(String::is_empty) {
                continue;
            }
            let children = futures.each_ref().map(|realm| {
                let child = realm.people.last()?;
                Some((
                    realm.dignity(estate)?.line.iter().position(|&heir| heir == child.id)? + 1,
                    child.dynasty,
                ))
            });
            let child = |(kind, place): (&str, Option<(usize, Power)>)| {
                place.map(|(place, side)| {
                    format!(
                        "A first {kind} would be {}, controlled by {}.",
                        ordinal(place),
                        self.map.power_name(side)
                    )
                })
            };
            let future: Vec<String> =
                ["son", "daughter"].into_iter().zip(children).filter_map(child).collect();
            let future = if future.is_empty() {
                "Their children would have no claim.".to_owned()
            } else {
                future.join(" ")
            };
            let threat = children.into_iter().flatten().filter(|(_, side)| *side != controller).min();
            prospects.push(Prospect { estate, controller, threat, words: standing.concat() + &future });
        }
        prospects
    }

    fn with_first_child(
        self,
        couple: Couple,
        terms: &[Term],
        renounced: &[(PersonId, Estate)],
        sex: Sex,
    ) -> Realm {
        let (mut realm, mut position) = (self.realm.without_chronicle(), self.position.clone());
        let child = Person {
            id: PersonId(realm.people.len() as u32),
            sex,
            born: realm.year + YEARS,
            dynasty: self.guardian(couple, terms, sex),
            parents: Some(couple),
            children: Vec::new(),
            renounced: BTreeMap::new(),
            ..realm.person(couple.bride).clone()
        };
        for &(person, claim) in renounced {
            realm.people[person.0 as usize].renounced.insert(claim, self.realm.year);
        }
        realm.record(&Happening::Born(Box::new(child)), &mut position);
        realm
    }
}

impl Realm {
    fn without_chronicle(&self) -> Self {
        let (people, dignities) = (self.people.clone(), self.dignities.clone());
        Self {
            people,
            dignities,
            fealty: BTreeMap::new(),
            lands: BTreeMap::new(),
            chronicle: Vec::new(),
            ..*self
        }
    }
}
