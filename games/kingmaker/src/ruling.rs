//! The count for a Parliament that is run by hand: `camarilla resolve parliament`.

use camarilla_engine::{CaseKind, Reads, Referee, Ruling, counted};
use serde_json::{Map, Value, json};

use crate::Realm;
use crate::file::{Board, read_scheme, unknown_keys};
use crate::minutes::itemised;
use crate::power::{coalitions, percentages, swings};
use crate::scheme::{Count, Letter, majority};

const COALITIONS_SHOWN: usize = 8;

fn explain(board: &Board, count: &Count) -> String {
    let (votes, mut lines) = (count.votes(), Vec::new());
    let (shares, powers) = (percentages(&votes), percentages(&swings(&votes)));
    for (at, name) in board.factions.iter().map(|one| &one.name).enumerate() {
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
        Vec::from_iter(members.iter().map(|member| board.factions[member.index()].name.as_str())).join(" + ")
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
    let (board, scheme) = (Board::read(case)?, read_scheme(case)?);
    let position = &board.position;
    let (summoner, _) = position.summoner().ok_or(match position.sole_king() {
        Some(_) => "Nobody can summon Parliament: no faction holds the sole king (K4).",
        None => {
            "Nobody can summon Parliament: there is no sole king, and no noble is Chancellor of England (K4)."
        }
    })?;
    let (count, name) = (scheme.count(position, &board.attending), position.name(summoner).spell(&board));
    let votes: Map<_, _> = board
        .factions
        .iter()
        .map(|one| one.name.clone())
        .zip(count.votes().into_iter().map(Value::from))
        .collect();
    let changed = if count.letter.is_none() { ", with numbers changed" } else { "" };
    let is_eased = scheme.major_faction_vote && scheme.letter == Letter::C;
    let eased = if is_eased { ", where major nobles earn the faction vote" } else { "" };
    let absent = (!board.attending.contains(&summoner))
        .then(|| format!("{name} is counted as attending, because the summoner always does (K4)."));
    Ok(Ruling {
        map: None,
        readings: Vec::new(),
        words: format!(
            "{name} summons Parliament under scheme {}{changed}{eased}.\n{}",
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
