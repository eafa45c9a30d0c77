//! One Day 7 (P17 to P22).

use std::collections::{BTreeMap, HashMap};

use camarilla_engine::BotRng;
use camarilla_engine::form::brief;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Ruling, at_least_one, count_as_json, count_in_words, faces, folded, own_dice, read, tidy};
use crate::ballot::{self, Ballots, Tally, Votes};
use crate::week::{DIE, Enactment, awards};
use crate::{Aim, Archetype, CharacterId, Prestige, ProposalId, Stat, Stats};

#[derive(Deserialize)]
#[serde(expecting = "an object with “stats”, “characters”, “proposals”, “ballots” and “dice”")]
struct Case {
    stats: BTreeMap<String, f64>,
    characters: Vec<CaseCharacter>,
    proposals: Vec<CaseProposal>,
    ballots: Vec<CaseBallot>,
    dice: Option<Vec<f64>>,
}

#[derive(Deserialize)]
struct CaseCharacter {
    name: String,
    archetype: String,
    prestige: Prestige,
}

#[derive(Deserialize)]
struct CaseProposal {
    id: String,
    /// Null for a proposer who is gone.
    #[serde(deserialize_with = "Option::deserialize")]
    by: Option<String>,
    raise: Vec<String>,
    lower: Vec<String>,
}

#[derive(Deserialize)]
struct CaseBallot {
    by: String,
    votes: BTreeMap<String, f64>,
}

/// Finds names in a list. Letter case matters only where it tells two apart.
struct Index {
    what: &'static str,
    exact: HashMap<String, u32>,
    /// `None` where two names fold alike.
    alike: HashMap<String, Option<u32>>,
}

impl Index {
    fn of<'a>(what: &'static str, names: impl Iterator<Item = &'a String>) -> Result<Self, String> {
        let mut index = Self { what, exact: HashMap::new(), alike: HashMap::new() };
        for (place, name) in (0..).zip(names) {
            if tidy(name).is_empty() {
                return Err(format!("{what}[{place}]: it has no name"));
            }
            if index.exact.insert(tidy(name), place).is_some() {
                return Err(format!("{what}[{place}]: “{}” is listed twice", brief(name)));
            }
            index.alike.entry(folded(name)).and_modify(|found| *found = None).or_insert(Some(place));
        }
        Ok(index)
    }

    fn find(&self, name: &str) -> Result<u32, String> {
        let found = self.exact.get(&tidy(name)).copied().or_else(|| *self.alike.get(&folded(name))?);
        found.ok_or_else(|| format!("“{}” is not one of the {}", brief(name), self.what))
    }
}

fn read_stats(given: &BTreeMap<String, f64>) -> Result<Stats, String> {
    let mut levels = BTreeMap::new();
    for (name, &level) in given {
        let stat = Stat::parse(name)?;
        let level = (Stat::CRISIS..=Stat::PEAK)
            .find(|&n| f64::from(n) == level)
            .ok_or_else(|| format!("{stat} is {level}, and a stat goes from 1 to 8 (P1)"))?;
        if levels.insert(stat, level).is_some() {
            return Err(format!("{stat} is given twice"));
        }
    }
    Stat::ALL
        .into_iter()
        .find(|stat| !levels.contains_key(stat))
        .map_or(Ok(levels.into()), |stat| Err(format!("{} is missing", stat.key())))
}

fn read_character(character: &CaseCharacter) -> Result<(Archetype, Prestige), String> {
    let archetype =
        Archetype::ALL.into_iter().find(|archetype| archetype.key() == folded(&character.archetype));
    let unknown = || {
        format!(
            "“{}” is not an archetype; use noble, rascal, soldier or dreamer",
            brief(&character.archetype)
        )
    };
    Ok((archetype.ok_or_else(unknown)?, at_least_one(character.prestige)?))
}

fn read_proposal(proposal: &CaseProposal, characters: &Index) -> Result<(Option<CharacterId>, Aim), String> {
    let stats = |names: &[String]| names.iter().map(|name| Stat::parse(name)).collect::<Result<Vec<_>, _>>();
    let lead = proposal.by.as_ref().map(|name| {
        characters.find(name).map_err(|cause| format!("{cause}; give null for a proposer who is gone"))
    });
    let aim =
        Aim::new(stats(&proposal.raise)?, stats(&proposal.lower)?).map_err(|refusal| refusal.to_string())?;
    Ok((lead.transpose()?.map(CharacterId), aim))
}

fn read_votes(given: &BTreeMap<String, f64>, proposals: &Index) -> Result<Votes, String> {
    let mut votes = Votes::new();
    for (name, &points) in given {
        if points < 0.0 || points.fract() != 0.0 {
            return Err(format!(
                "it puts {points} on “{}”, and points are whole and never negative (P17)",
                brief(name)
            ));
        }
        if votes.insert(ProposalId(proposals.find(name)?), points as u32).is_some() {
            return Err(format!("it names “{}” twice", brief(name)));
        }
    }
    Ok(votes)
}

/// Reads each item of a list, and names the one at fault.
fn each<I, T>(
    list: &str,
    items: &[I],
    mut read: impl FnMut(&I) -> Result<T, String>,
) -> Result<Vec<T>, String> {
    items
        .iter()
        .enumerate()
        .map(|(place, item)| read(item).map_err(|cause| format!("{list}[{place}]: {cause}")))
        .collect()
}

pub fn week(case: &Value) -> Result<Ruling, String> {
    let (preface, warnings) = own_dice(case, &["stats", "characters", "proposals", "ballots"]);
    let case: Case = read(case)?;
    let stats = read_stats(&case.stats).map_err(|cause| format!("stats: {cause}"))?;
    let (names, titles): (Vec<_>, Vec<_>) = (
        case.characters.iter().map(|one| one.name.clone()).collect(),
        case.proposals.iter().map(|one| one.id.clone()).collect(),
    );
    let (by_name, by_title) =
        (Index::of("characters", names.iter())?, Index::of("proposals", titles.iter())?);
    let characters = each("characters", &case.characters, read_character)?;
    let proposals = each("proposals", &case.proposals, |proposal| read_proposal(proposal, &by_name))?;
    let mut ballots = Ballots::new();
    each("ballots", &case.ballots, |ballot| {
        let voter = by_name.find(&ballot.by)?;
        let votes = ballot::within(characters[voter as usize].1, read_votes(&ballot.votes, &by_title)?)
            .map_err(|refusal| refusal.to_string())?;
        let second = ballots
            .insert(CharacterId(voter), votes)
            .map(|_| format!("“{}” has voted already, and a ballot is final (P17)", brief(&ballot.by)));
        second.map_or(Ok(()), Err)
    })?;

    let tally = Tally::of((0..titles.len() as u32).map(ProposalId), &ballots);
    let dice = match &case.dice {
        Some(dice) => faces(&dice[..dice.len().min(tally.passed.len())], DIE)?,
        None => tally.passed.iter().map(|_| BotRng::new().u8(1..=DIE as u8)).collect(),
    };
    if dice.len() < tally.passed.len() {
        return Err(format!(
            "dice: {} proposals pass and each needs a d8, but the case gives {} (P19)",
            tally.passed.len(),
            dice.len()
        ));
    }
    let enactment = Enactment::of(
        stats,
        tally.passed.iter().zip(dice).map(|(&id, roll)| (id, &proposals[id.0 as usize].1, roll)),
    );
    let mut gains = vec![Prestige::ZERO; characters.len()];
    for &id in &tally.passed {
        for award in awards(id, proposals[id.0 as usize].0, &ballots, |id| Some(characters[id.0 as usize].0))
        {
            gains[award.character.0 as usize] = gains[award.character.0 as usize] + award.prestige;
        }
    }

    let standings = || {
        names.iter().zip(&characters).zip(&gains).map(|((name, &(_, was)), &gain)| (name, was, was + gain))
    };
    let mut json = count_as_json(&tally, &titles);
    json["stats"] = json!(enactment.after);
    json["prestige"] =
        standings().map(|(name, _, now)| (name.clone(), json!(now))).collect::<Map<_, _>>().into();
    json["crisis"] = json!(enactment.after.in_crisis());
    json["collapsed"] = json!(!enactment.collapsed().is_empty());
    if case.dice.is_none() {
        json["dice"] = enactment.laws.iter().map(|law| law.roll).collect();
    }
    let gains: String = standings()
        .filter(|(_, was, now)| was != now)
        .map(|(name, was, now)| format!("  {}: {was} → {now}\n", tidy(name)))
        .collect();
    let gains = if gains.is_empty() {
        gains
    } else {
        format!("Prestige: 2 for proposing, 1 for voting, ½ for a Dreamer's vote [P20]\n{gains}")
    };
    let words =
        [preface.to_owned(), count_in_words(&tally, &titles), effects_in_words(&enactment, &titles), gains]
            .concat();
    Ok(Ruling { map: None, readings: Vec::new(), words, json, warnings })
}

fn effects_in_words(enactment: &Enactment, titles: &[String]) -> String {
    let mut words = String::new();
    for law in &enactment.laws {
        words += &format!("{} rolls {} [P19]\n", tidy(&titles[law.proposal.0 as usize]), law.roll);
        for effect in &law.effects {
            let comparison = if law.roll > effect.from { "is above" } else { "is not above" };
            words += &format!("  {}: {} {comparison} {}.\n", effect.words(), law.roll, effect.from);
        }
    }
    words += &format!(
        "The nation\n  {}\n",
        Stat::ALL.map(|stat| format!("{stat} {}", enactment.after[stat])).join(", ")
    );
    for stat in Stat::ALL {
        if enactment.collapsed().contains(&stat) {
            words += &format!(
                "  {stat} is at 1 for a second week. The nation collapses, and everyone loses. [P22]\n"
            );
        } else if enactment.after[stat] == Stat::CRISIS {
            words += &format!("  {stat} is in Crisis. If it is at 1 next week too, everyone loses. [P22]\n");
        } else if enactment.peaked(stat) && enactment.collapsed().is_empty() {
            words += &format!("  {stat} has risen to 8, so its parties win. [P23]\n");
        }
    }
    words
}
