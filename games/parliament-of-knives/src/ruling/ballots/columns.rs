//! What each column of a sheet is for.

use std::collections::{HashMap, HashSet};

use camarilla_engine::form::brief;

use super::cells::{is_automatic, is_blank, may_be_a_vote, number, points};
use super::sheet::{Row, Sheet, letters};
use super::vocabulary::{
    Service, adds_up, among, is_bookkeeping, is_numbering, is_particular, may_be_a_title, prestige_rank,
    words,
};
use crate::ruling::folded;

/// Each column's cells that are not blank, with their rows.
pub type Contents<'a> = Vec<Vec<(&'a Row, &'a str)>>;

pub fn contents<'a>(sheet: &Sheet, rows: impl IntoIterator<Item = &'a Row>) -> Contents<'a> {
    let mut contents = vec![Vec::new(); sheet.headings.len()];
    for row in rows {
        for (content, cell) in contents.iter_mut().zip(&row.cells).filter(|(_, cell)| !is_blank(cell)) {
            content.push((row, cell.as_str()));
        }
    }
    contents
}

/// The headings, as they are compared, under which a quiz marks its questions: Google's “Roads [Score]”, and Microsoft's
/// “Points - Roads”.
fn quiz_marks(sheet: &Sheet) -> HashSet<String> {
    let titles = Vec::from_iter(
        sheet.headings.iter().filter(|one| !one.name.is_empty()).map(|one| folded(&one.title)),
    );
    let english = [("", " [score]"), ("", " [feedback]"), ("points - ", ""), ("feedback - ", "")];
    // The voter's question is marked too, which shows the wording in any language.
    let voter = folded(&sheet.headings[sheet.voter].title);
    let shown = titles.iter().filter_map(|title| title.split_once(&voter)).filter(|(before, after)| {
        (before.is_empty() && after.starts_with(" [") && !words(after).is_empty())
            || (after.is_empty() && before.trim_end().ends_with(['-', '–']) && !words(before).is_empty())
    });
    let mut shown = Vec::from_iter(shown);
    shown.sort_unstable();
    let wordings = english.into_iter().chain(shown.into_iter().take(4));
    wordings
        .flat_map(|(before, after)| titles.iter().map(move |title| words(&format!("{before}{title}{after}"))))
        .collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Voter,
    Prestige,
    Proposal,
    /// The form filled it in.
    Automatic,
    /// A sum, a numbering, or something about the voter.
    Aside,
    /// It holds words, under a heading that we do not know.
    Words,
    /// It holds points, under a heading that says otherwise.
    Unlikely(&'static str),
    /// It has cells and no heading.
    Unheaded,
}

/// The role of each column.
pub struct Columns(pub Vec<Role>);

impl Columns {
    pub fn of(sheet: &Sheet) -> Self {
        let contents = contents(sheet, &sheet.rows);
        let marks = quiz_marks(sheet);
        let is_own = |column: usize| {
            let heading = &sheet.headings[column];
            // Typeform puts its own columns after the questions, and the others put theirs before.
            let in_place = if sheet.service == Some(Service::Typeform) {
                sheet.headings[column + 1..].iter().all(|later| later.name != heading.name)
            } else {
                column < sheet.voter || heading.is_unasked
            };
            // LimeSurvey ends with the time spent on each group and question.
            let is_timing = || sheet.headings[..column].iter().any(|earlier| earlier.name == "interviewtime");
            is_bookkeeping(&heading.name)
                || is_bookkeeping(&heading.code)
                || marks.contains(&heading.name)
                || sheet.service.is_some_and(|service| service.adds(&heading.name) && in_place)
                || (sheet.service == Some(Service::LimeSurvey) && is_timing())
                || (sheet.service == Some(Service::Qualtrics)
                    && (among("sc0 sc1 sc2", &heading.code)
                        || heading.is_unasked && heading.code.starts_with("q ")))
        };
        let is_export = sheet.service.is_some() || (0..contents.len()).any(is_own);
        let role = |(column, cells): (usize, &Vec<(&Row, &str)>)| {
            let (title, name) = (sheet.headings[column].title.as_str(), sheet.headings[column].name.as_str());
            let all =
                |test: &dyn Fn(&str) -> bool| !cells.is_empty() && cells.iter().all(|(_, cell)| test(cell));
            let holds_points = || all(&|cell| points(cell).is_some_and(|points| points < 1000));
            let has_no_number = || cells.iter().all(|(_, cell)| number(cell).is_none());
            match () {
                _ if column == sheet.voter => Role::Voter,
                _ if is_own(column) => Role::Automatic,
                _ if may_be_a_title(name) && holds_points() => {
                    Role::Unlikely("it is seldom a proposal's title")
                }
                _ if may_be_a_title(name) || is_numbering(title, name) => Role::Aside,
                _ if sheet.headings[column].voter_rank().is_some() => Role::Aside,
                _ if is_particular(name) && has_no_number() => Role::Aside,
                _ if all(&is_automatic) => Role::Automatic,
                // Some tools number the rows, in a first column with no heading.
                _ if title.is_empty() && (cells.is_empty() || column == 0) => Role::Aside,
                _ if title.is_empty() => Role::Unheaded,
                _ if prestige_rank(name).is_some() && !cells.is_empty() => Role::Prestige,
                _ if prestige_rank(name).is_some() || adds_up(name) => Role::Aside,
                _ if cells.is_empty()
                    && (sheet.headings[column].is_unasked || name.starts_with("other please")) =>
                {
                    Role::Aside
                }
                _ if is_export && has_no_number() && all(&|cell| !may_be_a_vote(cell)) => Role::Words,
                _ => Role::Proposal,
            }
        };
        Self(contents.iter().enumerate().map(role).collect())
    }

    pub fn with(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(move |&column| self.0[column] == role)
    }

    /// Takes the user's word for which columns are proposals.
    pub fn choose(&mut self, chosen: &[usize]) {
        for role in &mut self.0 {
            if matches!(role, Role::Proposal | Role::Words | Role::Unlikely(_)) {
                *role = Role::Aside;
            }
        }
        for &column in chosen {
            self.0[column] = Role::Proposal;
        }
    }

    /// Leaves at most one column of Prestige, and refuses headings that cannot be told apart.
    pub fn settle(&mut self, sheet: &Sheet) -> Result<(), String> {
        if let Some(column) = self.with(Role::Unheaded).next()
            && let Some(row) = sheet.rows.iter().find(|row| !is_blank(row.cell(column)))
        {
            return Err(format!(
                "row {}: “{}” is in column {}, which has no heading. Give it one, or put quotes around a name that holds the separator",
                row.number,
                brief(row.cell(column)),
                letters(column)
            ));
        }
        let both = |one, other| format!("row {}: columns {} and {}", sheet.top, letters(one), letters(other));
        let mut titles = HashMap::new();
        for column in self.with(Role::Proposal) {
            let title = &sheet.headings[column].title;
            if let Some(other) = titles.insert(folded(title), column) {
                return Err(format!(
                    "{} are both headed “{}”. Rename one",
                    both(other, column),
                    brief(title)
                ));
            }
        }
        if titles.is_empty() {
            return Err(format!(
                "row {}: there is no column for a proposal. Give each proposal one, headed by its title, or name them with --proposals",
                sheet.top
            ));
        }
        let rank = |column: usize| (prestige_rank(&sheet.headings[column].name), column);
        let mut prestiges = Vec::from_iter(self.with(Role::Prestige).map(rank));
        prestiges.sort_unstable();
        if let [(rank, one), (next, other), ..] = prestiges[..]
            && rank == next
        {
            return Err(format!("{} both ask for Prestige. Head the right one “Prestige”", both(one, other)));
        }
        for &(_, column) in prestiges.iter().skip(1) {
            self.0[column] = Role::Unlikely("it is a second column of Prestige");
        }
        Ok(())
    }
}
