//! Rulings for a game that is run by hand: `camarilla resolve week`, `duel` and `ballots`.
//!
//! An error names the place in the input and the cause.

mod ballots;
mod duel;
mod week;

pub use ballots::{ballots, holds_ballots};
use camarilla_engine::form::brief;
use camarilla_engine::{CaseKind, Reads, Referee, Ruling};
pub use duel::duel;
use serde::de::DeserializeOwned;
use serde_json::Value;
use unicode_normalization::UnicodeNormalization;
pub use week::week;

use crate::ballot::Tally;
use crate::{Parliament, Prestige};

fn read<T: DeserializeOwned>(case: &Value) -> Result<T, String> {
    serde_path_to_error::deserialize(case).map_err(|error| error.to_string())
}

/// A name as it is shown: on one line, with its accents composed.
fn tidy(name: &str) -> String {
    if name.bytes().all(|byte| byte.is_ascii_graphic()) {
        return name.to_owned();
    }
    let visible =
        name.chars().filter(|c| !matches!(c, '\u{200b}' | '\u{2060}' | '\u{ad}' | '\u{200e}' | '\u{200f}'));
    let words: String = visible.map(|c| if c.is_control() { ' ' } else { c }).nfc().collect();
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A name as it is compared.
fn folded(name: &str) -> String {
    if name.is_ascii() {
        return tidy(name).to_ascii_lowercase();
    }
    tidy(name).nfkc().collect::<String>().to_lowercase().replace('’', "'")
}

fn at_least_one(prestige: Prestige) -> Result<Prestige, String> {
    if prestige < Prestige::LEAST {
        Err(format!("Prestige never falls below 1, so it cannot be {prestige} (P10)"))
    } else {
        Ok(prestige)
    }
}

/// Checks that every die could have been rolled.
fn faces(dice: &[f64], sides: u32) -> Result<Vec<u8>, String> {
    let face = |(place, &die): (usize, &f64)| {
        (1..=sides as u8)
            .find(|&face| f64::from(face) == die)
            .ok_or_else(|| format!("dice[{place}]: a d{sides} cannot show {die}"))
    };
    dice.iter().enumerate().map(face).collect()
}

/// For a case without dice: a line that says so, and a warning for each key that may have been meant as them.
fn own_dice(case: &Value, known: &[&str]) -> (&'static str, Vec<String>) {
    if !case["dice"].is_null() {
        return ("", Vec::new());
    }
    let unknown = case.as_object().into_iter().flat_map(|case| case.keys());
    let warnings = unknown
        .filter(|key| *key != "dice" && !known.contains(&key.as_str()))
        .map(|key| format!("“{}” was not read. If it holds your rolls, call it “dice”", brief(key)));
    ("The case gives no “dice”, so any that it needs are rolled here.\n", warnings.collect())
}

/// The totals, highest first, for proposals whose ids are their places in `titles`.
fn count_in_words(tally: &Tally, titles: &[String]) -> String {
    let mut totals: Vec<_> = tally.totals.iter().collect();
    totals.sort_by_key(|&(id, total)| {
        (std::cmp::Reverse(*total), tally.passed.iter().position(|passed| passed == id).unwrap_or(usize::MAX))
    });
    let mut words = "The count [P18]\n".to_owned();
    for &(id, total) in &totals {
        let passed = if tally.passed.contains(id) { "  PASSED" } else { "" };
        words += &format!("  {total:>4}  {}{passed}\n", brief(&tidy(&titles[id.0 as usize])));
    }
    if tally.passed.is_empty() {
        words += "  Nothing passes, for nothing had a vote.\n";
    } else if !tally.ties.is_empty() {
        words += "  A tie goes to the proposal with more voters, and then to the earlier one.\n";
    }
    words
}

fn count_as_json(tally: &Tally, titles: &[String]) -> Value {
    let title = |id: &crate::ProposalId| titles[id.0 as usize].clone();
    let totals: serde_json::Map<_, _> =
        tally.totals.iter().map(|(id, &total)| (title(id), total.into())).collect();
    serde_json::json!({"totals": totals, "passed": tally.passed.iter().map(title).collect::<Vec<_>>()})
}

impl Referee for Parliament {
    const CASES: &'static [CaseKind] = &[
        CaseKind { name: "week", reads: Reads::Cases { key: "stats", rule: week } },
        CaseKind { name: "duel", reads: Reads::Cases { key: "challenger", rule: duel } },
        CaseKind { name: "ballots", reads: Reads::Sheet(ballots) },
    ];
}
