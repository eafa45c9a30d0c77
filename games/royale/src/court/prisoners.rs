//! R20: capture, release and execution.

use camarilla_diplomacy::{Line, Power, Report};
use camarilla_engine::{Dice, Refusal, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::flow::Script;
use crate::realm::{Happening, Person, PersonId};
use crate::state::Decided;
use crate::writ::Bonds;
use crate::{Event, Royale};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "PrisonersFate")]
pub enum Fate {
    Keep,
    Release,
    Execute,
}

impl Royale {
    /// The leaders lost in a turn that is about to be recorded.
    pub(crate) fn captures(&self, report: &Report, dice: &mut Dice<'_>) -> Vec<Happening> {
        let Some(realm) = &self.realm else { return Vec::new() };
        let attacker = |line: &Line| {
            let battle = self.annals.last()?.report.lines.iter().find(|earlier| earlier.unit == line.unit)?;
            battle.dislodged.as_ref().map(|blow| blow.by)
        };
        let capture = |line: &Line| {
            let man = realm.leader(line.unit?)?.id;
            let by = match &line.dislodged {
                Some(blow) => (dice.roll("captures", 6) <= realm.customs.capture_roll).then_some(blow.by),
                None if line.outcome.removes()
                    && self.board().dislodged_at(line.order.province()).is_some() =>
                {
                    attacker(line)
                }
                None => None,
            };
            by.map(|by| Happening::Captured { man, by })
        };
        report.lines.iter().filter_map(capture).collect()
    }

    pub(crate) fn prisoners_of(&self, captor: Power) -> impl Iterator<Item = &Person> {
        self.realm.iter().flat_map(|realm| realm.living()).filter(move |person| person.captor == Some(captor))
    }

    /// The words of the term that frees a prisoner, if one does.
    pub(crate) fn parole(&self, prisoner: &Person) -> Option<String> {
        let bonds = Bonds::of(self, self.position.turn.stage);
        bonds.parole(prisoner.captor?, prisoner.dynasty).map(|cited| bonds.quote(cited))
    }

    pub(crate) fn sentence(&self, by: Power, man: PersonId, fate: Fate) -> Decided {
        let prisoner = self.at_court()?.someone(man)?;
        ensure(prisoner.captor == Some(by), "not_your_prisoner", "He is not your prisoner.")?;
        match self.parole(prisoner) {
            Some(term) if fate != Fate::Release => {
                Err(Refusal::illegal("breaks_writ", format!("That breaks {term}")))
            }
            _ => Ok(vec![Event::Sentenced { man, fate }]),
        }
    }
}

impl Script<'_, '_> {
    /// Releases wait for the close of Court too, or their timing would tell of a private term.
    pub(super) fn carry_out_sentences(&mut self) {
        let fate = |prisoner: &Person| match self.fates.get(&prisoner.id) {
            _ if self.parole(prisoner).is_some() => Some(Happening::Released(prisoner.id)),
            Some(Fate::Release) => Some(Happening::Released(prisoner.id)),
            Some(Fate::Execute) => Some(Happening::Executed { man: prisoner.id, by: prisoner.captor? }),
            Some(Fate::Keep) | None => None,
        };
        let fates: Vec<Happening> =
            self.map().powers().flat_map(|captor| self.prisoners_of(captor)).filter_map(fate).collect();
        fates.into_iter().for_each(|fate| self.happen(fate));
    }

    pub(crate) fn free_the_unguarded(&mut self) {
        let eliminated = self.map().powers().filter(|&power| self.centres(power) == 0);
        let freed: Vec<PersonId> =
            eliminated.flat_map(|captor| self.prisoners_of(captor)).map(|man| man.id).collect();
        freed.into_iter().for_each(|man| self.happen(Happening::Released(man)));
    }
}
