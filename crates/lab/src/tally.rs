//! Running totals. Their size depends on the kinds of thing counted, never on the number of games.

use std::borrow::Cow;
use std::collections::BTreeMap;

use camarilla_engine::{Finding, Findings, Outcome, Seat, Seats};

use crate::statistics::Sample;

/// How many games went some way, and the first that did.
#[derive(Clone, Copy, Default)]
pub(crate) struct Count {
    pub games: u64,
    pub first: Option<u64>,
}

impl Count {
    pub fn note(&mut self, number: u64) {
        self.merge(Self { games: 1, first: Some(number) });
    }

    fn merge(&mut self, other: Self) {
        (self.games, self.first) =
            (self.games + other.games, self.first.into_iter().chain(other.first).min());
    }
}

type Label = (&'static str, Cow<'static, str>);

#[derive(Default)]
pub(crate) struct Tally {
    pub capped: Count,
    pub stuck: Count,
    pub endings: BTreeMap<&'static str, Count>,
    pub unit: &'static str,
    pub lengths: BTreeMap<u32, u64>,
    pub length: Sample,
    pub seats: BTreeMap<Seat, Sample>,
    pub groups: BTreeMap<Label, Sample>,
    pub rates: BTreeMap<Cow<'static, str>, Sample>,
    pub means: BTreeMap<Cow<'static, str>, Sample>,
}

fn merge<K: Ord, V: Default>(into: &mut BTreeMap<K, V>, from: BTreeMap<K, V>, add: impl Fn(&mut V, V)) {
    from.into_iter().for_each(|(key, value)| add(into.entry(key).or_default(), value));
}

impl Tally {
    pub fn add(&mut self, number: u64, seats: Seats, outcome: &Outcome, findings: Findings) {
        let (length, unit) = findings.length;
        self.endings.entry(outcome.ending).or_default().note(number);
        self.unit = unit;
        self.length.add(length.into());
        *self.lengths.entry(length).or_default() += 1;
        seats
            .iter()
            .for_each(|seat| self.seats.entry(seat).or_default().add(outcome.winners.contains(seat).into()));

        // A group's members tend to win together, so a game is one observation of it and not several.
        let mut groups = BTreeMap::<Label, Seats>::new();
        findings
            .labels
            .into_iter()
            .for_each(|(seat, heading, value)| groups.entry((heading, value)).or_default().insert(seat));
        for (label, members) in groups {
            self.groups
                .entry(label)
                .or_default()
                .add((members & outcome.winners).len() as f64 / members.len() as f64);
        }
        for (name, finding) in findings.measures {
            match finding {
                Finding::Whether(so) => self.rates.entry(name).or_default().add(so.into()),
                Finding::Amount(amount) => self.means.entry(name).or_default().add(amount),
            }
        }
    }

    pub fn merge(mut self, other: Self) -> Self {
        self.capped.merge(other.capped);
        self.stuck.merge(other.stuck);
        self.length.merge(other.length);
        self.unit = self.unit.max(other.unit);
        merge(&mut self.endings, other.endings, Count::merge);
        merge(&mut self.lengths, other.lengths, |sum, more| *sum += more);
        merge(&mut self.seats, other.seats, Sample::merge);
        merge(&mut self.groups, other.groups, Sample::merge);
        merge(&mut self.rates, other.rates, Sample::merge);
        merge(&mut self.means, other.means, Sample::merge);
        self
    }
}
