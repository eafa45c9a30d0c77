//! What befalls the families. All of it is public, and it makes up the chronicle.

use camarilla_diplomacy::{Map, Position, Power, Province, UnitId};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Couple, Dignity, Estate, Person, PersonId, Realm};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Happening {
    YearsPassed {
        year: i32,
    },
    Born(Box<Person>),
    Died(PersonId),
    Wed(Couple),
    Renounced {
        person: PersonId,
        claim: Estate,
    },
    Appointed {
        man: PersonId,
        unit: UnitId,
        at: Province,
    },
    Captured {
        man: PersonId,
        by: Power,
    },
    Released(PersonId),
    Executed {
        man: PersonId,
        by: Power,
    },
    Granted {
        man: PersonId,
        province: Province,
    },
    Succeeded {
        estate: Estate,
        heir: PersonId,
        from: Power,
    },
    /// Its units join this crown, or with none they disband (R26).
    Lapsed {
        province: Province,
        crown: Option<Power>,
    },
    FellIntoDisorder(Power),
}

impl Realm {
    pub(crate) fn record(&mut self, happening: &Happening, position: &mut Position) {
        let year = self.year;
        match *happening {
            Happening::YearsPassed { year } => self.year = year,
            Happening::Born(ref child) => self.add(Person::clone(child)),
            Happening::Died(person) | Happening::Executed { man: person, .. } => {
                let dead = self.person_mut(person);
                (dead.died, dead.captor, dead.leads) = (Some(year), None, None);
                dead.spouse.take().into_iter().for_each(|widow| self.person_mut(widow).spouse = None);
            }
            Happening::Wed(Couple { groom, bride }) => {
                (self.person_mut(groom).spouse, self.person_mut(bride).spouse) = (Some(bride), Some(groom));
            }
            Happening::Renounced { person, claim } => {
                _ = self.person_mut(person).renounced.insert(claim, year)
            }
            Happening::Appointed { man, unit, .. } => self.person_mut(man).leads = Some(unit),
            Happening::Captured { man, by } => {
                (self.person_mut(man).captor, self.person_mut(man).leads) = (Some(by), None)
            }
            Happening::Released(man) => self.person_mut(man).captor = None,
            Happening::Granted { man, province } => {
                self.dignities.push(Dignity {
                    estate: Estate::Title(province),
                    founder: man,
                    holder: Some(man),
                    line: Vec::new(),
                });
            }
            Happening::Succeeded { estate, heir, from } => {
                self.dignities
                    .iter_mut()
                    .filter(|one| one.estate == estate)
                    .for_each(|one| one.holder = Some(heir));
                if self.person(heir).dynasty != from {
                    self.dignities.sort_by_key(|one| one.estate == estate);
                }
            }
            Happening::Lapsed { province, crown } => self.lapse(Estate::Title(province), crown, position),
            Happening::FellIntoDisorder(country) => {
                self.dignities
                    .iter_mut()
                    .filter(|one| one.estate == Estate::Crown(country))
                    .for_each(|one| one.holder = None);
            }
        }
        use Happening::{Appointed, Captured, Released, Wed, YearsPassed};
        if !matches!(
            happening,
            YearsPassed { .. } | Wed(_) | Appointed { .. } | Captured { .. } | Released(_)
        ) {
            self.redraw_lines();
        }
        self.chronicle.push((self.year, happening.clone()));
    }

    fn lapse(&mut self, title: Estate, crown: Option<Power>, position: &mut Position) {
        self.dignities.retain(|one| one.estate != title);
        // The same province can be granted again, and that is a new claim.
        self.people.iter_mut().for_each(|person| _ = person.renounced.remove(&title));
        match crown {
            Some(crown) => self
                .fealty
                .values_mut()
                .filter(|lord| **lord == title)
                .for_each(|lord| *lord = Estate::Crown(crown)),
            None => position.units.retain(|unit| self.fealty.get(&unit.id) != Some(&title)),
        }
    }
}

impl Happening {
    /// `None` for what is not worth a line.
    pub fn words(&self, realm: &Realm, map: &Map) -> Option<String> {
        let (name, power) = (|person| realm.person(person).style(map), |power| map.power_name(power));
        Some(match *self {
            Self::YearsPassed { .. } => return None,
            Self::Born(ref child) => {
                let (parents, kind) = (child.parents?, if child.is_man() { "son" } else { "daughter" });
                let born = format!("A {kind} is born to {} and {}", name(parents.groom), name(parents.bride));
                format!("{born}: {} ({}).", child.style(map), child.traits())
            }
            Self::Died(person) => format!("{} dies, aged {}.", name(person), realm.age(realm.person(person))),
            Self::Wed(couple) => format!("{} marries {}.", name(couple.groom), name(couple.bride)),
            Self::Renounced { person, claim } => {
                format!("{} renounces all claim to {}.", name(person), claim.words(map))
            }
            Self::Appointed { man, at, .. } => format!("{} takes command in {}.", name(man), map.name(at)),
            Self::Captured { man, by } => format!("{} is captured by {}.", name(man), power(by)),
            Self::Released(man) => format!("{} goes free.", name(man)),
            Self::Executed { man, by } => format!("{} is executed by {}.", name(man), power(by)),
            Self::Granted { man, province } => {
                format!("{} is made {}.", name(man), Estate::Title(province).rank(map, true))
            }
            Self::Succeeded { estate, heir, from } => {
                let heir = realm.person(heir);
                let passes = format!(" Its control passes from {} to {}.", power(from), power(heir.dynasty));
                format!(
                    "{} inherits {}.{}",
                    heir.style(map),
                    estate.words(map),
                    if heir.dynasty == from { "" } else { &passes }
                )
            }
            Self::Lapsed { province, .. } => {
                format!("With nobody in line, {} lapses.", Estate::Title(province).words(map))
            }
            Self::FellIntoDisorder(country) => {
                format!("With nobody in line, {} falls into civil disorder.", power(country))
            }
        })
    }
}
