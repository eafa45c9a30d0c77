//! Finds the table in a form's export, however a spreadsheet saved it.

use super::{folded, tidy};
use crate::export::unguarded;

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// Empty ones at the end of a row do not count.
const MOST_COLUMNS: usize = 1000;
const LINE_BYTES: usize = 1 << 20;

pub(super) struct Row {
    /// As the spreadsheet numbers it, from 1.
    pub number: usize,
    pub cells: Vec<String>,
    /// Whether a quotation mark that is not closed has run a cell over further rows.
    swallows_rows: bool,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

pub(super) struct Sheet {
    pub header: Row,
    /// The column that names the voter.
    pub voter: usize,
    /// Without the empty ones.
    pub rows: Vec<Row>,
}

/// A heading as it is compared: its words alone, in lower case.
pub(super) fn heading(cell: &str) -> String {
    folded(cell)
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join(" ")
}

/// The words that a form's question puts around the thing that it asks for.
const ASKING: &str = "what whats which who how much many is are do does you your my s have has got play playing \
    please enter the of in this week current currently now full character characters";

/// Whether a heading has one of the `subjects`, and beside it only `others` and the words of a question.
/// So “How much Prestige do you have?” asks for Prestige, and “Prestige for the Guilds” does not.
pub(super) fn asks_for(heading: &str, subjects: &str, others: &str) -> bool {
    let among = |list: &str, word: &str| list.split_whitespace().any(|listed| listed == word);
    heading.split(' ').any(|word| among(subjects, word))
        && heading.split(' ').all(|word| [subjects, others, ASKING].iter().any(|list| among(list, word)))
}

/// Forms that sign people in add the player's own name, so a Character column comes first.
fn voter_column(row: &Row) -> Option<usize> {
    let find = |fits: &dyn Fn(&str) -> bool| {
        row.cells.iter().position(|cell| cell.len() < 80 && fits(&heading(cell)))
    };
    find(&|name| ["character", "character name", "your character", "characters"].contains(&name))
        .or_else(|| find(&|name| asks_for(name, "character characters", "name")))
        .or_else(|| find(&|name| ["name", "your name"].contains(&name)))
        .or_else(|| find(&|name| asks_for(name, "name", "player")))
}

fn rows(text: &str, separator: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut number, mut rest) = (0, text);
    reader.into_records().map_while(Result::ok).map(move |record| {
        // The reader passes over blank lines, and a spreadsheet counts them.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        rest = text.get(start..).unwrap_or(rest);
        number += 1 + rest.bytes().take_while(|&byte| byte == b'\n').count();
        let swallows_rows = record.iter().any(|raw| {
            let further = || raw.lines().skip(1).map(|line| line.split(char::from(separator)));
            let is_closed = || rest.contains(&format!("\"{}\"", raw.replace('"', "\"\"")));
            // Two stray marks close each other, and only the whole rows between them give that away.
            let holds_a_row = further().any(|mut cells| {
                cells.clone().count() >= record.len().max(2) && cells.any(|cell| cell.parse::<u32>().is_ok())
            });
            holds_a_row || (further().any(|cells| cells.count() > 1) && !is_closed())
        });
        let width = record.len() - record.iter().rev().take_while(|raw| raw.is_empty()).count();
        Row {
            number,
            cells: record.iter().take(width.min(MOST_COLUMNS + 1)).map(cell).collect(),
            swallows_rows,
        }
    })
}

fn cell(raw: &str) -> String {
    let text = tidy(raw);
    // After a separator and a space, the reader leaves a cell's quotes on.
    let unquoted =
        text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).filter(|_| raw.starts_with(' '));
    unguarded(unquoted.unwrap_or(&text).trim()).to_owned()
}

/// `text` has `\n` for every line ending.
pub(super) fn read(text: &str) -> Result<Sheet, String> {
    if let Some(index) = text.lines().position(|line| line.len() > LINE_BYTES) {
        return Err(format!("line {}: a line can be at most {} MiB", index + 1, LINE_BYTES >> 20));
    }
    // A title can hold the word Name too, but has fewer cells than the header.
    let width = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count();
    let candidates = SEPARATORS.into_iter().flat_map(|separator| {
        rows(text, separator).take(50).filter_map(move |row| Some((voter_column(&row)?, row, separator)))
    });
    let (voter, header, separator) = candidates
        .min_by_key(|(_, row, _)| (std::cmp::Reverse(width(row)), row.number))
        .ok_or("no row has a heading “Character” or “Name”. Save the form's answers as CSV, with a row of headings above the ballots")?;
    let too_wide = |row: &Row| format!("row {}: a sheet can have at most {MOST_COLUMNS} columns", row.number);
    if header.cells.len() > MOST_COLUMNS {
        return Err(too_wide(&header));
    }
    let same_as_header = |row: &Row| {
        row.cells.iter().map(|cell| folded(cell)).eq(header.cells.iter().map(|cell| folded(cell)))
    };
    // A sheet that is copied from a chat can end with one.
    let is_fence = |row: &Row| row.cells == ["```"];
    let rows: Vec<Row> = rows(text, separator)
        .filter(|row| row.number > header.number && width(row) > 0 && !same_as_header(row) && !is_fence(row))
        .collect();
    if let Some(row) = rows.iter().find(|row| row.cells.len() > MOST_COLUMNS) {
        return Err(too_wide(row));
    }
    if let Some(row) = rows.iter().find(|row| row.swallows_rows) {
        return Err(format!(
            "row {}: a quotation mark is not closed, so the rows after it cannot be read. Close it or remove it",
            row.number
        ));
    }
    Ok(Sheet { header, voter, rows })
}
