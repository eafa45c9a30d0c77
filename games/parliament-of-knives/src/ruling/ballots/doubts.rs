//! Columns of numbers that may or may not be proposals.

use std::collections::BTreeMap;

use super::cells::{number, points};
use super::columns::{Columns, Role, contents};
use super::sheet::{Row, Sheet};
use super::vocabulary::{is_a_question, may_be_bookkeeping};

/// A column in which everyone has this much is more likely a duration or an id than a landslide.
const LARGE: f64 = 30.0;
const AMONG: &str = "it stands among the form's own columns";

pub struct Doubt {
    pub column: usize,
    pub why: &'static str,
    pub leaning: Leaning,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Leaning {
    Counted,
    LeftOut,
    /// Its numbers are not points, or no voter could have afforded them.
    RuledOut,
}

/// `rows` are the ballots.
pub fn find(sheet: &Sheet, columns: &Columns, rows: &[&Row]) -> Vec<Doubt> {
    let contents = contents(sheet, rows.iter().copied());
    let values = |column: usize| contents[column].iter().filter_map(|(_, cell)| number(cell));
    let value = |row: &Row, column: usize| number(row.cell(column)).unwrap_or(0.0);
    let spent = |row: &Row, on: &[usize]| -> f64 {
        on.iter().take_while(|&&column| column < row.cells.len()).map(|&column| value(row, column)).sum()
    };
    let proposals = Vec::from_iter(columns.with(Role::Proposal));
    let sums = Vec::from_iter(rows.iter().map(|row| spent(row, &proposals)));
    let prestige = columns.with(Role::Prestige).next();
    // A stray column of numbers would make most ballots overspend.
    let is_affordable = prestige.is_some_and(|column| {
        2 * rows.iter().zip(&sums).filter(|&(row, &sum)| sum > value(row, column)).count() < rows.len()
    });
    let peaks = proposals.iter().map(|&column| values(column).fold(0.0, f64::max));
    let modest = peaks.filter(|&peak| peak > 0.0).fold(f64::INFINITY, f64::min);
    let mut lines = BTreeMap::<&str, usize>::new();
    for question in proposals.iter().filter_map(|&column| sheet.headings[column].question.as_deref()) {
        *lines.entry(question).or_default() += 1;
    }
    let grid = lines.into_iter().filter(|&(_, lines)| lines > 1).max_by_key(|&(_, lines)| lines);
    let asks = |column: usize| is_a_question(&sheet.headings[column].title, &sheet.headings[column].name);
    let questions = proposals.iter().filter(|&&column| asks(column)).count();
    let is_led_by_the_form = columns.with(Role::Automatic).any(|column| column < sheet.voter)
        && proposals.iter().filter(|&&column| column > sheet.voter).count() > 1;

    let suspicion = |column: usize| {
        let heading = &sheet.headings[column];
        let is_full = values(column).count() == rows.len();
        let least = values(column).fold(f64::INFINITY, f64::min);
        let is_constant = values(column).all(|value| value == least);
        let is_the_sum = || {
            let enough = if proposals.last() == Some(&column) { 2 } else { 4 };
            sums.iter().filter(|&&sum| sum > 0.0).count() >= enough
                && rows.iter().zip(&sums).all(|(row, &sum)| sum == 2.0 * value(row, column))
                && rows.iter().any(|row| proposals.iter().filter(|&&one| value(row, one) > 0.0).count() > 2)
        };
        let (why, leaning) = match () {
            _ if proposals.len() == 1 => return None,
            _ if heading.is_unasked => ("no question of the form filled it", Leaning::LeftOut),
            _ if prestige.is_none() && heading.name.contains("prestige") && !contents[column].is_empty() => {
                ("it may hold the voters' Prestige, which needs the heading “Prestige”", Leaning::Counted)
            }
            _ if let Some((question, _)) = grid => match heading.question.as_deref() {
                Some(its) if its == question => return None,
                _ => ("it is not part of the question that lists the others", Leaning::Counted),
            },
            _ if asks(column) && 2 * questions < proposals.len() => {
                ("it is a question, and the others are titles", Leaning::LeftOut)
            }
            _ if !is_affordable && is_the_sum() => ("it is the sum of the others", Leaning::Counted),
            _ if is_led_by_the_form && column < sheet.voter && contents[column].is_empty() => {
                (AMONG, Leaning::LeftOut)
            }
            _ if !is_full || rows.is_empty() => return None,
            _ if may_be_bookkeeping(&heading.name) && (!is_affordable || is_constant) => {
                ("forms add a column with such a heading", Leaning::LeftOut)
            }
            _ if is_led_by_the_form && column < sheet.voter && (!is_affordable || is_constant) => {
                (AMONG, Leaning::LeftOut)
            }
            _ if rows.len() > 1 && !is_affordable && least >= LARGE && least > 5.0 * modest => {
                ("its numbers are all far larger than the others", Leaning::LeftOut)
            }
            _ => return None,
        };
        Some(Doubt { column, why, leaning })
    };
    let doubt = |(column, role): (usize, &Role)| match *role {
        Role::Proposal => suspicion(column),
        Role::Unlikely(why) => Some(Doubt { column, why, leaning: Leaning::LeftOut }),
        _ => None,
    };
    let mut doubts = Vec::from_iter(columns.0.iter().enumerate().filter_map(doubt));

    let is_sure = |column: &usize| doubts.iter().all(|doubt| doubt.column != *column);
    let sure = Vec::from_iter(proposals.iter().copied().filter(is_sure));
    let left =
        prestige.map(|column| Vec::from_iter(rows.iter().map(|row| value(row, column) - spent(row, &sure))));
    for doubt in &mut doubts {
        let cells = &contents[doubt.column];
        let is_beyond = |left: &Vec<f64>| {
            cells.len() == rows.len()
                && rows.iter().zip(left).all(|(row, &left)| value(row, doubt.column) > left)
        };
        let has_no_points = cells.iter().all(|(_, cell)| number(cell).is_some() && points(cell).is_none());
        if !cells.is_empty() && (has_no_points || left.as_ref().is_some_and(is_beyond)) {
            doubt.leaning = Leaning::RuledOut;
        }
    }
    doubts
}
