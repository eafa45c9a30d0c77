//! One heading for each column, from the one to three rows that an export gives them.

use super::cells::number;
use super::vocabulary::{Service, among, is_bookkeeping, voter_rank, words};

#[derive(Clone, Default)]
pub struct Heading {
    /// What the ruling calls the column.
    pub title: String,
    /// The title as it is compared.
    pub name: String,
    /// The question that it is one line of.
    pub question: Option<String>,
    /// What the service's own row of codes calls it, as it is compared.
    pub code: String,
    /// Whether the service says that no question filled it.
    pub is_unasked: bool,
}

impl Heading {
    fn new(title: &str, question: Option<&str>) -> Self {
        let question = question.map(str::to_owned);
        Self { title: title.to_owned(), name: words(title), question, ..Self::default() }
    }

    /// The title without a question that comes before it in brackets.
    pub fn short_title(&self) -> &str {
        bracketed(&self.title).map_or(&self.title, |(_, line)| line)
    }

    pub fn voter_rank(&self) -> Option<usize> {
        voter_rank(&self.name).into_iter().chain(voter_rank(&self.code)).min()
    }
}

pub fn service(cells: &[String]) -> Option<Service> {
    Service::of(&Vec::from_iter(cells.iter().map(|cell| words(cell))))
}

/// The question and the line in a heading such as “Votes [Roads]”.
fn bracketed(title: &str) -> Option<(&str, &str)> {
    let (question, line) = title.strip_suffix(']')?.split_once('[')?;
    Some((question.trim(), line.trim()))
}

/// Whether a lower heading only says what kind of answer its question takes.
fn is_filler(cell: &str) -> bool {
    cell.is_empty() || among("response openendedresponse selectedchoice points votes text 1", &words(cell))
}

/// Headings from a single row.
pub fn single(cells: &[String]) -> Vec<Heading> {
    // LimeSurvey can put its code before each: “lastpage. Last page”.
    fn uncoded(cell: &str) -> Option<&str> {
        cell.split_once(". ").filter(|(code, _)| !code.contains(' ')).map(|(_, text)| text)
    }
    let texts = Vec::from_iter(cells.iter().map(|cell| uncoded(cell).unwrap_or(cell).to_owned()));
    let is_lime = service(&texts) == Some(Service::LimeSurvey);
    let cells = if is_lime && service(cells) != Some(Service::LimeSurvey) { &texts } else { cells };
    let heading = |cell: &String| match bracketed(cell) {
        Some((question, line)) if is_lime && is_filler(line) => Heading::new(question, None),
        Some((question, line)) if is_lime => Heading::new(line, Some(question)),
        parts => Heading::new(cell, parts.map(|(question, _)| question)),
    };
    cells.iter().map(heading).collect()
}

/// Whether a row is Qualtrics's third, which tells it how to import the file again.
pub fn is_import_row(cells: &[String]) -> bool {
    cells.iter().any(|cell| cell.starts_with('{') && cell.contains("ImportId"))
}

fn cell(cells: &[String], column: usize) -> &str {
    cells.get(column).map_or("", String::as_str)
}

/// Headings from two rows, if the lower one cannot be a ballot.
pub fn double(upper: &[String], lower: &[String], imports: &[String]) -> Option<Vec<Heading>> {
    let own = |cells: &[String], column| is_bookkeeping(&words(cell(cells, column)));
    let width = upper.len().max(lower.len());
    let restates = (0..width).filter(|&column| own(lower, column)).count() > 1
        && (0..width).all(|column| !own(lower, column) || !cell(upper, column).is_empty());
    if !imports.is_empty() || (restates && service(upper).is_some()) {
        return Some(coded(upper, lower, imports));
    }
    let is_monkey = service(upper) == Some(Service::SurveyMonkey)
        && (0..width).all(|column| !own(upper, column) || cell(lower, column).is_empty());
    let has_numbers = lower.iter().any(|cell| number(cell).is_some());
    let is_marked = lower.iter().any(|cell| words(cell) == "open ended response");
    // In a sheet made by hand, the voter's heading stands over both rows, and another over several columns.
    let is_merged = || {
        let is_voter = |column| voter_rank(&words(cell(upper, column))).is_some();
        (0..width).any(is_voter)
            && (0..width).all(|column| !is_voter(column) || is_filler(cell(lower, column)))
            && (1..width).any(|column| spans(upper, lower, column))
    };
    (is_marked || (!has_numbers && (is_monkey || is_merged()))).then(|| spanned(upper, lower, is_monkey))
}

/// Whether the question over the column before reaches over this one too.
fn spans(upper: &[String], lower: &[String], column: usize) -> bool {
    !cell(lower, column).is_empty() && ["", cell(upper, column - 1)].contains(&cell(upper, column))
}

/// SurveyMonkey's way: a question stands over the first of its lines.
fn spanned(upper: &[String], lower: &[String], is_monkey: bool) -> Vec<Heading> {
    let mut question = "";
    let heading = |column: usize| {
        let (above, below) = (cell(upper, column), cell(lower, column));
        if !above.is_empty() {
            question = above;
        }
        let is_a_line = (column > 0 && spans(upper, lower, column)) || spans(upper, lower, column + 1);
        if is_filler(below) || !(is_a_line || is_monkey || above.is_empty()) {
            Heading::new(above, None)
        } else {
            Heading::new(below, Some(question))
        }
    };
    (0..upper.len().max(lower.len())).map(heading).collect()
}

/// Qualtrics's way: codes such as “Q2_1” stand over texts such as “Spread your points - Roads”.
fn coded(codes: &[String], texts: &[String], imports: &[String]) -> Vec<Heading> {
    let parts =
        |column: usize| [" - ", " – ", " — "].iter().find_map(|dash| cell(texts, column).split_once(dash));
    let heading = |column: usize| {
        let (code, text) = (cell(codes, column), cell(texts, column));
        let shares = |question| {
            let beside = [column.wrapping_sub(1), column + 1];
            beside.into_iter().filter_map(parts).any(|(other, _)| other == question)
        };
        let is_code = code.contains(|c: char| c.is_ascii_digit() || c == '_');
        let is_a_title = !is_code && format!(" {} ", words(text)).contains(&format!(" {} ", words(code)));
        let heading = match parts(column) {
            _ if is_bookkeeping(&words(text)) => Heading::new(text, None),
            Some((question, line)) if is_filler(line) => Heading::new(question, None),
            Some((question, line)) if shares(question) && is_code => Heading::new(line, Some(question)),
            _ if text.is_empty() || (is_a_title && words(text) != words(code)) => Heading::new(code, None),
            _ => Heading::new(text, None),
        };
        let asked = |import: &str| import.contains("QID");
        let is_unasked = imports.iter().any(|import| asked(import)) && !asked(cell(imports, column));
        Heading { code: words(code), is_unasked, ..heading }
    };
    (0..codes.len().max(texts.len())).map(heading).collect()
}
