//! The count of a voting form's export (P17, P18).

use std::collections::HashMap;

use camarilla_engine::form::brief;

use super::sheet::{self, Row, Sheet, asks_for, heading};
use super::{Ruling, at_least_one, count_as_json, count_in_words, folded};
use crate::ballot::{self, Ballots, Tally, Votes};
use crate::{CharacterId, Prestige, ProposalId};

/// What forms add by themselves. Only a whole heading counts, so “Time off for miners” is a proposal.
const SKIPPED: [&str; 31] = [
    "timestamp",
    "time stamp",
    "time",
    "date",
    "date time",
    "datetime",
    "date and time",
    "start time",
    "completion time",
    "end time",
    "last modified time",
    "submitted",
    "submitted at",
    "submitted on",
    "submission time",
    "submission date",
    "created at",
    "email",
    "e mail",
    "email address",
    "e mail address",
    "your email",
    "your e mail",
    "your email address",
    "mail",
    "username",
    "id",
    "response id",
    "name",
    "your name",
    "player",
];
const REMARKS: [&str; 7] = ["note", "notes", "comment", "comments", "remark", "remarks", "feedback"];
/// The first of these that heads a column is the Prestige column, whatever else asks for Prestige.
const PRESTIGE: [&str; 3] = ["prestige", "your prestige", "current prestige"];
const SUMS: [&str; 4] = ["total", "totals", "sum", "grand total"];
/// These are about the voter if they hold words, and proposals if they hold points.
const PARTICULARS: &str = "party faction archetype discord handle";

fn asks_for_prestige(name: &str) -> bool {
    asks_for(name, "prestige", "score points total level amount value available")
}

/// “Total spent”, but not “Total War”.
fn adds_up(name: &str) -> bool {
    let counted = "points votes prestige";
    let others = "grand points votes prestige used left cast placed allocated";
    asks_for(name, "total totals sum spent unspent remaining", others)
        || (asks_for(name, "used left cast placed allocated", counted) && asks_for(name, counted, others))
}

/// Whether a column numbers the rows or the weeks. “No” without its full stop may be a proposal.
fn is_numbering(title: &str, name: &str) -> bool {
    ["#", "№", "no.", "n°"].contains(&title.to_lowercase().as_str())
        || asks_for(name, "week round row response entry submission ballot number nr index", "no id it")
}

/// The question in a heading such as “Votes [Roads]”, which a form gives each line of a grid.
fn grid(title: &str) -> Option<&str> {
    title.strip_suffix(']')?.split_once('[').map(|(question, _)| question)
}

/// A spreadsheet's letters for a column.
fn letters(column: usize) -> String {
    let last = char::from(b'A' + (column % 26) as u8);
    if column < 26 { last.to_string() } else { format!("{}{last}", letters(column / 26 - 1)) }
}

fn is_time_or_address(cell: &str) -> bool {
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let has = |separators: &[char], parts: usize| {
        cell.split([' ', 'T'])
            .any(|word| word.split(separators).take_while(|part| digits(part)).count() >= parts)
    };
    // A spreadsheet shows a small number as a date in 1900, if its cell has that format.
    let is_points = cell.contains("1900") || cell.contains("1899");
    (!is_points && (has(&[':'], 2) || has(&['/', '-', '.'], 3)))
        || cell.split_once('@').is_some_and(|(_, domain)| domain.contains('.'))
}

/// Reads 3, 3.0, 3,0, 3.00E+00 and 2½. It refuses 1,000, which is a thousand to some and one to others.
fn number(cell: &str) -> Option<f64> {
    let text = folded(&cell.replace('½', ".5")).replace(' ', "");
    let text = text.trim_start_matches(['\'', '+']).replace('−', "-");
    if text.contains("e+") {
        return text.replace(',', ".").parse().ok();
    }
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((&text, ""));
    let is_plain =
        whole.trim_start_matches('-').bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
    format!("{whole}.{fraction}").parse().ok().filter(|_| is_plain && fraction.len() != 3)
}

struct Columns {
    prestige: Option<usize>,
    /// Further columns that ask for Prestige.
    passed_over: Vec<usize>,
    /// In the order proposed.
    proposals: Vec<usize>,
}

impl Columns {
    fn of(Sheet { header, voter, rows }: &Sheet) -> Result<Self, String> {
        let (mut columns, mut titles) =
            (Self { prestige: None, passed_over: Vec::new(), proposals: Vec::new() }, HashMap::new());
        let width = rows.iter().chain([header]).map(|row| row.cells.len()).max().unwrap_or(0);
        // Each column's first filled row, and whether all that it holds is times and addresses.
        let mut contents: Vec<Option<(&Row, bool)>> = vec![None; width];
        for row in rows {
            for (content, cell) in contents.iter_mut().zip(&row.cells).filter(|(_, cell)| !cell.is_empty()) {
                content.get_or_insert((row, true)).1 &= is_time_or_address(cell);
            }
        }
        let mut prestiges = Vec::new();
        for (column, content) in contents.into_iter().enumerate().filter(|(column, _)| column != voter) {
            let (title, name) = (header.cell(column), heading(header.cell(column)));
            match content {
                _ if SKIPPED.contains(&name.as_str()) || REMARKS.contains(&name.as_str()) => {}
                _ if is_numbering(title, &name) || asks_for(&name, "name", "player") => {}
                _ if asks_for(&name, PARTICULARS, "name")
                    && rows.iter().all(|row| number(row.cell(column)).is_none()) => {}
                Some((_, true)) => {}
                None if title.is_empty() => {}
                // Some tools number the rows, in a first column with no heading.
                Some(_) if title.is_empty() && column == 0 => {}
                Some((row, _)) if title.is_empty() => {
                    let (cell, column) = (brief(row.cell(column)), letters(column));
                    return Err(format!(
                        "row {}: “{cell}” is in column {column}, which has no heading. Give it one, or put quotes around a name that holds the separator",
                        row.number
                    ));
                }
                _ if let Some(other) = titles.insert(folded(title), column) => {
                    return Err(format!(
                        "row {}: columns {} and {} are both headed “{}”. Rename one",
                        header.number,
                        letters(other),
                        letters(column),
                        brief(title)
                    ));
                }
                _ if asks_for_prestige(&name) => {
                    let rank = PRESTIGE.iter().position(|exact| *exact == name).unwrap_or(PRESTIGE.len());
                    prestiges.extend(content.map(|_| (rank, column)));
                }
                _ if adds_up(&name) => {}
                _ => columns.proposals.push(column),
            }
        }
        prestiges.sort_unstable();
        if let [(rank, one), (next, other), ..] = prestiges[..]
            && rank == next
        {
            return Err(format!(
                "row {}: columns {} and {} both ask for Prestige. Head the right one “Prestige”",
                header.number,
                letters(one),
                letters(other)
            ));
        }
        columns.prestige = prestiges.first().map(|&(_, column)| column);
        columns.passed_over = prestiges.iter().skip(1).map(|&(_, column)| column).collect();
        if columns.proposals.is_empty() {
            return Err(format!(
                "row {}: there is no column for a proposal. Give each proposal one, headed by its title",
                header.number
            ));
        }
        Ok(columns)
    }

    /// Warnings about the columns that may have been taken for the wrong thing.
    fn doubts(&self, header: &Row, ballots: &Ballots) -> Vec<String> {
        let about = |column: usize, what: &str| {
            format!(
                "row {}: column {}, “{}”, {what}",
                header.number,
                letters(column),
                brief(header.cell(column))
            )
        };
        let has_grid = self.proposals.iter().filter_map(|&column| grid(header.cell(column))).count() > 1;
        let is_the_sum = |id: ProposalId| {
            let adds_up = |votes: &Votes| {
                let all: u64 = votes.values().copied().map(u64::from).sum();
                all == 2 * u64::from(votes.get(&id).copied().unwrap_or(0))
            };
            ballots.values().all(adds_up) && ballots.values().any(|votes| votes.len() > 2)
        };
        let doubted = (0..).zip(&self.proposals).filter_map(|(id, &column)| {
            let title = header.cell(column);
            let doubt = match grid(title) {
                Some(_) => return None,
                None if self.prestige.is_none() && heading(title).contains("prestige") => {
                    "If it holds the voters' Prestige, head it “Prestige”"
                }
                None if has_grid => "The others have their titles in brackets, so delete it if it is not one",
                None if is_the_sum(ProposalId(id)) => {
                    "It is the sum of the others, so delete it if it is not one"
                }
                None => return None,
            };
            Some(about(column, &format!("is counted as a proposal. {doubt}")))
        });
        let left_out = "is left out, as a second column of Prestige. Rename it if it is a proposal";
        self.passed_over.iter().map(|&column| about(column, left_out)).chain(doubted).collect()
    }

    fn votes(&self, header: &Row, row: &Row) -> Result<Votes, String> {
        let filled = (0..)
            .zip(&self.proposals)
            .take_while(|&(_, &column)| column < row.cells.len())
            .filter(|&(_, &column)| !row.cell(column).is_empty());
        let points = |(id, &column): (u32, &usize)| {
            let (cell, title) = (row.cell(column), brief(header.cell(column)));
            let points = number(cell)
                .filter(|points| points.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(points));
            let wrong = || {
                format!(
                    "“{}” under “{title}” is not a whole number of points, 0 or more (P17). Correct it, or delete the column if it is not a proposal",
                    brief(cell)
                )
            };
            Ok((ProposalId(id), points.ok_or_else(wrong)? as u32))
        };
        filled.map(points).filter(|vote| !matches!(vote, Ok((_, 0)))).collect()
    }

    fn prestige(&self, row: &Row) -> Result<Option<Prestige>, String> {
        let Some(cell) = self.prestige.map(|column| row.cell(column)) else { return Ok(None) };
        let amount = number(cell).ok_or_else(|| {
            format!(
                "“{}” is not an amount of Prestige. Fill it in, or delete the Prestige column",
                brief(cell)
            )
        })?;
        at_least_one(Prestige::try_from(amount)?).map(Some)
    }
}

/// `text` has `\n` for every line ending.
pub fn ballots(text: &str) -> Result<Ruling, String> {
    let sheet = sheet::read(text)?;
    let (columns, mut ballots, mut warnings) = (Columns::of(&sheet)?, Ballots::new(), Vec::new());
    let mut first_rows = HashMap::new();
    // For each voter, the warnings about their ballots that were refused.
    let mut refused: HashMap<String, Vec<usize>> = HashMap::new();
    for row in &sheet.rows {
        let (name, at) = (row.cell(sheet.voter), |cause: String| format!("row {}: {cause}", row.number));
        let is_sum = |cell: &String| {
            let name = heading(cell);
            SUMS.contains(&name.as_str()) || (name.starts_with("total ") && adds_up(&name))
        };
        if row.cells.iter().find(|cell| !cell.is_empty()).is_some_and(is_sum) {
            warnings.push(at("left out, as a row of totals and not a ballot".to_owned()));
            continue;
        }
        if name.is_empty() {
            return Err(at(format!(
                "it has no name under “{}”. Name the voter, or delete the row",
                brief(sheet.header.cell(sheet.voter))
            )));
        }
        if let Some(first) = first_rows.get(&folded(name)) {
            warnings.push(at(format!(
                "left out, as a second ballot from {}. The one in row {first} stands (P17)",
                brief(name)
            )));
            continue;
        }
        let (votes, prestige) =
            (columns.votes(&sheet.header, row).map_err(at)?, columns.prestige(row).map_err(at)?);
        // As at a live table, a ballot that is refused has not been cast.
        match prestige.map_or_else(|| Ok(votes.clone()), |prestige| ballot::within(prestige, votes.clone())) {
            Ok(votes) => {
                first_rows.insert(folded(name), row.number);
                for place in refused.remove(&folded(name)).unwrap_or_default() {
                    warnings[place] += &format!(" Their ballot in row {} counts instead.", row.number);
                }
                ballots.insert(CharacterId(row.number as u32), votes);
            }
            Err(refusal) => {
                refused.entry(folded(name)).or_default().push(warnings.len());
                warnings.push(at(format!("left out, from {}. {refusal}", brief(name))));
            }
        }
    }
    warnings.splice(0..0, columns.doubts(&sheet.header, &ballots));
    let titles: Vec<String> =
        columns.proposals.iter().map(|&column| sheet.header.cell(column).to_owned()).collect();
    let tally = Tally::of((0..titles.len() as u32).map(ProposalId), &ballots);
    let words = format!("{}Ballots counted: {}\n", count_in_words(&tally, &titles), ballots.len());
    Ok(Ruling { map: None, words, json: count_as_json(&tally, &titles), warnings })
}
