//! The order in which ballots were cast, which says whose is first (P17).

use std::mem::discriminant;

use super::cells::is_blank;
use super::columns::{Columns, Role};
use super::moment::{self, Moment, Style};
use super::sheet::{Row, Sheet};
use super::vocabulary::time_rank;

/// Where a sheet says when each ballot was cast.
pub struct Times {
    pub column: usize,
    /// The time of day, where that has a column of its own.
    clock: Option<usize>,
}

/// A ballot and its moment, if that can be read.
pub type Timed<'a> = (&'a Row, Option<Moment>);

fn either(cell: &str, style: Style) -> Option<Moment> {
    [style, Style::DayFirst, Style::MonthFirst].into_iter().find_map(|style| moment::read(cell, style))
}

impl Times {
    pub fn of(sheet: &Sheet, columns: &Columns, rows: &[&Row]) -> Option<Self> {
        let first = |column: usize| rows.iter().map(|row| row.cell(column)).find(|cell| !is_blank(cell));
        let sample = |column: usize| either(first(column)?, Style::DayFirst);
        let spare = Vec::from_iter(
            (0..columns.0.len())
                .filter(|&column| matches!(columns.0[column], Role::Automatic | Role::Aside | Role::Words))
                .filter(|&column| first(column).is_some()),
        );
        let ranked =
            spare.iter().filter_map(|&column| Some((time_rank(&sheet.headings[column].name)?, column)));
        // Under headings in another language, the time of sending comes after that of starting.
        let unnamed = || {
            let is_dated = |column: &usize| {
                first(*column).is_some_and(|cell| cell.contains([':', '/', '-', '.']))
                    && matches!(sample(*column), Some(Moment::Dated(_)))
            };
            let mut dated = spare.iter().copied().filter(is_dated);
            dated.next().map(|start| dated.next().filter(|&end| end == start + 1).unwrap_or(start))
        };
        let column = ranked.min().map(|(_, column)| column).or_else(unnamed)?;
        let is_clock =
            |other: &usize| other.abs_diff(column) == 1 && matches!(sample(*other), Some(Moment::Clock(_)));
        let lacks_clock = rows.iter().all(|row| !row.cell(column).contains(':'));
        Some(Self { column, clock: spare.iter().copied().find(is_clock).filter(|_| lacks_clock) })
    }

    pub fn text(&self, row: &Row) -> String {
        let clock = self.clock.map_or("", |column| row.cell(column));
        format!("{} {clock}", row.cell(self.column)).trim().to_owned()
    }

    /// The ballots from first to last, in each way that the dates can be read.
    pub fn orders<'a>(&self, rows: &[&'a Row]) -> Vec<Vec<Timed<'a>>> {
        let texts = Vec::from_iter(rows.iter().map(|row| self.text(row)));
        let fits = |style| {
            texts.iter().all(|text| moment::read(text, style).is_some() || either(text, style).is_none())
        };
        // Nobody who writes dates with full stops puts the month first.
        let is_dotted = texts.iter().all(|text| !text.contains(['/', '-']));
        let styles = match (fits(Style::DayFirst), fits(Style::MonthFirst)) {
            (true, also) if !also || is_dotted => &[Style::DayFirst][..],
            (false, true) => &[Style::MonthFirst],
            _ => &[Style::DayFirst, Style::MonthFirst],
        };
        let order = |&style: &Style| {
            let mut moments = Vec::from_iter(texts.iter().map(|text| either(text, style)));
            let kind = moments.iter().flatten().min().map(discriminant);
            for moment in &mut moments {
                moment.take_if(|moment| Some(discriminant(&*moment)) != kind);
            }
            // Ballots of the same moment go by the sheet, which may have the newest at the top.
            let known = Vec::from_iter(moments.iter().flatten());
            let is_newest_first = known.is_sorted_by(|a, b| a >= b) && known.first() != known.last();
            let mut timed = Vec::from_iter(rows.iter().copied().zip(moments.iter().copied()));
            if is_newest_first {
                timed.reverse();
            }
            timed.sort_by_key(|&(_, moment)| moment);
            timed
        };
        styles.iter().map(order).collect()
    }
}
