//! A writ read back in plain words.

use camarilla_diplomacy::Province;
use camarilla_engine::{Sentence, say};

use super::{Children, Clause, Ground, Term};
use crate::realm::Couple;

/// "1st", "12th", "23rd".
pub fn ordinal(number: usize) -> String {
    let suffix = match (number % 100, number % 10) {
        (11..=13, _) | (_, 0 | 4..) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        _ => "rd",
    };
    format!("{number}{suffix}")
}

impl Children {
    /// Each with its key and its words.
    pub const ALL: [(Self, &'static str, &'static str); 8] = [
        (Self::All, "all", "all the children"),
        (Self::Sons, "sons", "the sons"),
        (Self::Daughters, "daughters", "the daughters"),
        (Self::First, "first", "the first child"),
        (Self::Second, "second", "the second child"),
        (Self::Third, "third", "the third child"),
        (Self::Fourth, "fourth", "the fourth child"),
        (Self::Fifth, "fifth", "the fifth child"),
    ];
}

impl Ground<'_> {
    pub fn couple_words(self, couple: Couple) -> String {
        couple.both().map(|one| self.realm.person(one).style(self.map)).join(" and ")
    }

    pub fn term_sentence(self, couple: Couple, term: &Term) -> Sentence {
        match term.clause {
            Clause::FreeText { text } => say![self.term_words(couple, term), " “", text, "”"],
            _ => self.term_words(couple, term).into(),
        }
    }

    fn list(self, provinces: &[Province], last: &str) -> String {
        let names: Vec<&str> = provinces.iter().map(|&province| self.map.name(province)).collect();
        match names.split_last() {
            Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
            _ => names.concat(),
        }
    }

    /// Without a free text's own words.
    pub(crate) fn term_words(self, couple: Couple, term: &Term) -> String {
        let (map, sides) = (self.map, self.realm.sides(couple));
        let (side, other) = match term.binds.and(term.bound(sides).next()) {
            Some((side, other)) => (map.power_name(side), map.power_name(other)),
            None => ("Each side", "the other"),
        };
        let may_not =
            if term.binds.is_some() { format!("{side} may not") } else { "Neither side may".to_owned() };
        let cycles = match (term.from, term.until) {
            (None, None) => String::new(),
            (Some(from), None) => format!(" From cycle {from}."),
            (None, Some(until)) => format!(" Until the end of cycle {until}."),
            (Some(from), Some(until)) if from == until => format!(" In cycle {from} only."),
            (Some(from), Some(until)) => format!(" In cycles {from} to {until}."),
        };
        let words = match &term.clause {
            Clause::Zone { provinces } => {
                format!(
                    "{may_not} enter or build in {}, nor support or convoy a move there.",
                    self.list(provinces, "or")
                )
            }
            Clause::NonAggression { except } => {
                let except = if except.is_empty() {
                    String::new()
                } else {
                    format!(", except in {}", self.list(except, "and"))
                };
                format!("{may_not} move against {other}'s units or centres, nor help anyone else to{except}.")
            }
            Clause::RequiredOrder { order, season } => {
                let (at, season) = (map.name(order.province()), season.stage().season());
                let (whose, moves) = (
                    if term.binds.is_some() { side } else { "either side" },
                    if order.destination().is_some() { "moves " } else { "" },
                );
                format!(
                    "Each {season}, if it legally can, {whose}'s unit in {at} {moves}{}.",
                    order.command.words(map)
                )
            }
            Clause::Proxy { unit } => match self.position.unit(*unit) {
                Some(unit) => format!(
                    "{other} orders the moves of {side}'s {} now in {}.",
                    unit.piece.kind.word(),
                    map.name(unit.province())
                ),
                None => format!("{other} orders the moves of a unit that {side} has since lost."),
            },
            Clause::Betrothal { couple, .. } => {
                format!(
                    "{} marry at the first Court where both can, and marry nobody else.",
                    self.couple_words(*couple)
                )
            }
            Clause::Renunciation { claim } => {
                let spouses = couple.both().map(|one| self.realm.person(one));
                let who = spouses
                    .iter()
                    .find(|one| Some(one.dynasty) == term.binds)
                    .map_or("Each spouse".to_owned(), |one| one.style(map));
                format!(
                    "{who} renounces {}, for good.",
                    claim.map_or("every claim".to_owned(), |claim| format!(
                        "all claim to {}",
                        claim.words(map)
                    ))
                )
            }
            Clause::Custody { children } => {
                let which =
                    Children::ALL.iter().find(|(each, ..)| each == children).map_or("", |(.., words)| words);
                format!("{side} controls {which}.")
            }
            Clause::Prisoners => {
                format!("{side} frees {other}'s captives at the next Court, and executes none.")
            }
            Clause::FreeText { .. } => {
                return format!(
                    "{side} is bound by these words, which only a human game master can enforce.{cycles}"
                );
            }
        };
        words + &cycles
    }
}
