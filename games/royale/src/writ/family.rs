//! The terms that bear on the families themselves: betrothal, renunciation and custody.

use camarilla_diplomacy::Power;

use super::{Children, Cited, Clause, Ground, Term};
use crate::Royale;
use crate::realm::{Couple, Estate, PersonId, Sex};

/// A betrothal that is neither fulfilled nor ended by a death.
pub(crate) struct Promise<'a> {
    pub cited: Cited,
    pub couple: Couple,
    pub terms: &'a [Term],
    /// False while it gives way to a marriage or an earlier betrothal.
    pub holds: bool,
}

impl Royale {
    pub(crate) fn promises(&self) -> Vec<Promise<'_>> {
        let (mut promises, Some(realm)) = (Vec::<Promise<'_>>::new(), &self.realm) else { return Vec::new() };
        for (number, writ) in self.writs.iter().enumerate().filter(|(_, writ)| writ.is_in_force(realm)) {
            for (place, term) in writ.terms.iter().enumerate().filter(|(_, term)| term.runs_in(self.cycle)) {
                let Clause::Betrothal { couple, ref terms } = term.clause else { continue };
                let [groom, bride] = couple.both().map(|one| realm.person(one));
                if groom.is_alive() && bride.is_alive() && groom.spouse != Some(bride.id) {
                    let holds = groom.spouse.or(bride.spouse).is_none()
                        && !promises.iter().any(|earlier| earlier.holds && earlier.couple.overlaps(couple));
                    promises.push(Promise {
                        cited: Cited { writ: number, term: place },
                        couple,
                        terms,
                        holds,
                    });
                }
            }
        }
        promises
    }

    /// Public.
    pub(crate) fn betrothals(&self) -> Vec<Couple> {
        self.promises().into_iter().filter(|promise| promise.holds).map(|promise| promise.couple).collect()
    }

    /// Who will control a couple's next child.
    pub(crate) fn guardian(&self, couple: Couple, sex: Sex) -> Power {
        let terms = self.writs.iter().find(|writ| writ.couple == couple).map_or(&[][..], |writ| &writ.terms);
        self.ground().map_or(Power::NOBODY, |ground| ground.guardian(couple, terms, sex))
    }
}

impl Ground<'_> {
    /// R9: the father's dynasty, unless the writ says otherwise.
    pub(crate) fn guardian(self, couple: Couple, terms: &[Term], sex: Sex) -> Power {
        use Children::{All, Daughters, Fifth, First, Fourth, Second, Sons, Third};
        let father = self.realm.person(couple.groom);
        let elders =
            father.children.iter().filter(|&&child| self.realm.person(child).parents == Some(couple)).count();
        let by_order = [First, Second, Third, Fourth, Fifth].get(elders).copied();
        let covering = [by_order, Some(if sex == Sex::Male { Sons } else { Daughters }), Some(All)];
        let claims =
            terms.iter().filter(|term| term.runs_in(self.cycle)).filter_map(|term| match term.clause {
                Clause::Custody { children } if covering.contains(&Some(children)) => {
                    Some((children, term.binds?))
                }
                _ => None,
            });
        claims.min().map_or(father.dynasty, |(_, side)| side)
    }

    /// The claims that these terms would have the couple give up now.
    pub(crate) fn renunciations(self, couple: Couple, terms: &[Term]) -> Vec<(PersonId, Estate)> {
        let gives_up = |spouse: PersonId, estate| {
            let mut own = terms
                .iter()
                .filter(|term| term.binds.is_none_or(|side| side == self.realm.person(spouse).dynasty));
            own.any(|term| matches!(term.clause, Clause::Renunciation { claim } if claim.is_none_or(|claim| claim == estate)))
        };
        let claims = couple
            .both()
            .into_iter()
            .flat_map(|spouse| self.realm.claims(spouse).map(move |estate| (spouse, estate)));
        claims.filter(|&(spouse, estate)| gives_up(spouse, estate)).collect()
    }
}
