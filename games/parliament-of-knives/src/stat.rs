//! The nation's six stats (P1), and what a proposal aims to do to them (P14, P15).

use std::collections::BTreeMap;
use std::fmt;
use std::ops::{Index, IndexMut};

use camarilla_engine::{Refusal, Sentence, say};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stat {
    Art,
    Commerce,
    Diplomacy,
    #[serde(alias = "religion")]
    Faith,
    Industry,
    Military,
}

impl Stat {
    pub const ALL: [Self; 6] =
        [Self::Art, Self::Commerce, Self::Diplomacy, Self::Faith, Self::Industry, Self::Military];
    pub const CRISIS: u8 = 1;
    pub const START: u8 = 3;
    pub const PEAK: u8 = 8;

    pub fn name(self) -> &'static str {
        ["Art", "Commerce", "Diplomacy", "Faith", "Industry", "Military"][self as usize]
    }

    /// Its name in requests.
    pub fn key(self) -> &'static str {
        ["art", "commerce", "diplomacy", "faith", "industry", "military"][self as usize]
    }

    /// The objective of a party that is tied to this stat (P11).
    pub fn objective(self) -> &'static str {
        match self {
            Self::Art => "A golden age of the arts",
            Self::Commerce => "The richest nation of all",
            Self::Diplomacy => "World leadership by peace",
            Self::Faith => "A new state religion",
            Self::Industry => "An industrial revolution",
            Self::Military => "Conquest of the world",
        }
    }

    /// Reads a stat as people type it.
    pub(crate) fn parse(typed: &str) -> Result<Self, String> {
        let is = |name: &str| name.eq_ignore_ascii_case(typed.trim());
        Self::ALL
            .into_iter()
            .find(|stat| is(stat.name()))
            .or(is("religion").then_some(Self::Faith))
            .ok_or_else(|| {
                let all = Self::ALL.map(Self::name).join(", ");
                format!(
                    "“{}” is not a stat; the stats are {all}",
                    camarilla_engine::form::brief(typed.trim())
                )
            })
    }
}

impl fmt::Display for Stat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl From<Stat> for Sentence {
    fn from(stat: Stat) -> Self {
        stat.name().into()
    }
}

/// Each stat's level, from 1 to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(into = "BTreeMap<Stat, u8>", from = "BTreeMap<Stat, u8>")]
pub struct Stats([u8; 6]);

impl Stats {
    pub const START: Self = Self([Stat::START; 6]);

    /// P22.
    pub fn in_crisis(self) -> Vec<Stat> {
        Stat::ALL.into_iter().filter(|&stat| self[stat] == Stat::CRISIS).collect()
    }
}

impl Index<Stat> for Stats {
    type Output = u8;

    fn index(&self, stat: Stat) -> &u8 {
        &self.0[stat as usize]
    }
}

impl IndexMut<Stat> for Stats {
    fn index_mut(&mut self, stat: Stat) -> &mut u8 {
        &mut self.0[stat as usize]
    }
}

impl From<Stats> for BTreeMap<Stat, u8> {
    fn from(stats: Stats) -> Self {
        Stat::ALL.into_iter().zip(stats.0).collect()
    }
}

impl From<BTreeMap<Stat, u8>> for Stats {
    fn from(levels: BTreeMap<Stat, u8>) -> Self {
        Self(Stat::ALL.map(|stat| levels.get(&stat).copied().unwrap_or(Stat::START)))
    }
}

/// One stat to raise and one to lower, or for a joint proposal two of each.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Aim {
    pub raise: Vec<Stat>,
    pub lower: Vec<Stat>,
}

impl Aim {
    pub(crate) fn new(raise: Vec<Stat>, lower: Vec<Stat>) -> Result<Self, Refusal> {
        if raise.len() != lower.len() || !(1..=2).contains(&raise.len()) {
            let detail =
                "A proposal raises one stat and lowers one, or two of each if it is joint (P14, P15).";
            return Err(Refusal::malformed("bad_aim", detail));
        }
        let all = [raise.as_slice(), &lower].concat();
        if let Some(twice) = (1..all.len()).find(|&n| all[..n].contains(&all[n])) {
            let detail = format!(
                "A proposal's stats must all differ, and this one names {} twice (P14, P15).",
                all[twice]
            );
            return Err(Refusal::malformed("bad_aim", detail));
        }
        Ok(Self { raise, lower })
    }

    /// "raise Art, lower Faith".
    pub fn words(&self) -> Sentence {
        let list = |stats: &[Stat]| Sentence::list(stats.iter().copied());
        say!["raise ", list(&self.raise), ", lower ", list(&self.lower)]
    }
}
