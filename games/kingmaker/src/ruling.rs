//! The count for a Parliament that is run by hand: `camarilla resolve parliament`.

use camarilla_engine::form::{brief, plain};
use camarilla_engine::{CaseKind, Reads, Referee, Ruling, counted};
use serde_json::{Map, Value, json};

use crate::Realm;
use crate::file::{Board, unknown_keys};
use crate::minutes::itemised;
use crate::power::{coalitions, percentages, swings};
use crate::scheme::{Count, Letter, MOST_VOTES, ROWS, Scheme, majority};

const COALITIONS_SHOWN: usize = 8;

fn scheme(case: &Value) -> Result<Scheme, String> {
    let given = |key| case.get(key).filter(|value| !value.is_null());
    let typed = given("scheme").map_or("c".to_owned(), plain);
    let letter = Letter::ALL.into_iter().find(|letter| letter.name().eq_ignore_ascii_case(typed.trim()));
    let mut scheme = Scheme {
        letter: letter.ok_or_else(|| {
            format!("scheme: “{}” is not a scheme; use a, b, c, d or e (K13).", brief(&typed))
        })?,
        small_game_bonus: given("small_game_bonus")
            .map_or(Some(true), Value::as_bool)
            .ok_or("small_game_bonus: use true or false.")?,
        changed: [None; 9],
    };
    for (row, changed) in ROWS.iter().zip(&mut scheme.changed) {
        let votes = |value: &Value| u32::try_from(value.as_u64()?).ok().filter(|&votes| votes <= MOST_VOTES);
        *changed = given(row.key)
            .map(|value| {
                votes(value).ok_or_else(|| format!("{}: use a whole number from 0 to {MOST_VOTES}.", row.key))
            })
            .transpose()?;
    }
    Ok(scheme)
}

fn explain(board: &Board, count: &Count) -> String {
    let (votes, mut lines) = (count.votes(), Vec::new());
    let (shares, powers) = (percentages(&votes), percentages(&swings(&votes)));
    for (at, name) in board.factions.iter().enumerate() {
        lines.push(format!(
            "{name}: {} ({}% of the votes, {}% of the power)",
            counted(votes[at], "vote"),
            shares[at],
            powers[at]
        ));
        lines.extend(
            count.items[at].iter().map(|item| format!("  {}", itemised(&board.position, item).spell(board))),
        );
    }
    lines.push(format!(
        "Total {}. It takes {} to pass.\nSmallest coalitions:",
        count.total(),
        count.majority()
    ));
    let names = |members: &Vec<crate::Faction>| {
        Vec::from_iter(members.iter().map(|member| board.factions[member.index()].as_str())).join(" + ")
    };
    lines.extend(
        coalitions(&votes).iter().take(COALITIONS_SHOWN).map(|members| format!("  {}", names(members))),
    );
    lines.push("Under each scheme, in the same order:".to_owned());
    for (letter, votes) in Letter::ALL.iter().zip(&count.compared) {
        let columns: String = votes.iter().map(|votes| format!("{votes:>4}")).collect();
        lines.push(format!("  {}{columns}   {} to pass", letter.name(), majority(votes)));
    }
    lines.join("\n") + "\n"
}

/// The error names the place in the case, the card and the rule.
pub fn parliament(case: &Value) -> Result<Ruling, String> {
    let (board, scheme) = (Board::read(case)?, scheme(case)?);
    let position = &board.position;
    let (summoner, _) = position.summoner().ok_or(match position.sole_king() {
        Some(_) => "Nobody can summon Parliament: no faction holds the sole king (K4).",
        None => {
            "Nobody can summon Parliament: there is no sole king, and no noble is Chancellor of England (K4)."
        }
    })?;
    let (count, name) = (scheme.count(position, &board.attending), position.name(summoner).spell(&board));
    let votes: Map<_, _> =
        board.factions.iter().cloned().zip(count.votes().into_iter().map(Value::from)).collect();
    let changed = if count.letter.is_none() { ", with numbers changed" } else { "" };
    let absent = (!board.attending.contains(&summoner))
        .then(|| format!("{name} is counted as attending, because the summoner always does (K4)."));
    Ok(Ruling {
        map: None,
        words: format!(
            "{name} summons Parliament under scheme {}{changed}.\n{}",
            scheme.letter.name(),
            explain(&board, &count)
        ),
        json: json!({"votes": votes, "total": count.total(), "majority": count.majority()}),
        warnings: unknown_keys(case).map(|key| key + " It was ignored.").chain(absent).collect(),
    })
}

impl Referee for Realm {
    const CASES: &'static [CaseKind] =
        &[CaseKind { name: "parliament", reads: Reads::Cases { key: "factions", rule: parliament } }];
}
