//! The count of a voting form's export (P17, P18).
//!
//! Where a sheet can be read in more than one way, it is counted in each. If they agree the ruling
//! stands, and if not the error names what is unclear.

mod cells;
mod chosen;
mod columns;
mod count;
mod doubts;
mod headings;
mod moment;
mod order;
mod sheet;
mod vocabulary;

use std::collections::HashSet;

use camarilla_engine::form::brief;

use self::columns::{Columns, Role};
use self::count::{Count, Reading};
use self::doubts::{Doubt, Leaning};
use self::order::{Timed, Times};
use self::sheet::{NO_HEADINGS, Row, Sheet, letters};
use self::vocabulary::{Service, among, heads_totals};
use super::{Ruling, count_as_json, count_in_words};

/// Each costs another count. A sheet with more is not understood.
const MOST_DOUBTS: usize = 8;

/// Whether this is meant as a sheet of ballots, sound or not. It picks one from a workbook or an archive.
pub fn holds_ballots(text: &str) -> bool {
    let has_points = |sheet: Sheet| {
        let has_number = |column| sheet.rows.iter().any(|row| cells::number(row.cell(column)).is_some());
        Columns::of(&sheet).with(Role::Proposal).any(has_number)
    };
    sheet::read(text).map_or_else(|cause| cause != NO_HEADINGS, has_points)
}

/// The rows that are ballots, and why each other is not.
fn sift<'a>(sheet: &'a Sheet, columns: &Columns) -> (Vec<&'a Row>, Vec<(usize, String)>) {
    let states = "status responsetype finished iscompleted submitdate datesubmitted";
    let states = Vec::from_iter(
        columns.with(Role::Automatic).filter(|&column| among(states, &sheet.headings[column].name)),
    );
    // A column that the service has left empty throughout says nothing.
    let is_used = |column: &usize| sheet.rows.iter().any(|row| !row.cell(*column).is_empty());
    let states = Vec::from_iter(states.into_iter().filter(is_used));
    let (mut rows, mut left_out) = (Vec::new(), Vec::new());
    for row in &sheet.rows {
        let is_totals = row.cells.iter().find(|cell| !cell.is_empty()).is_some_and(|cell| heads_totals(cell));
        let disowned =
            |&column: &usize| Service::disowns(sheet.service, &sheet.headings[column].name, row.cell(column));
        match is_totals
            .then_some("a row of totals and not a ballot")
            .or_else(|| states.iter().find_map(disowned))
        {
            Some(what) => left_out.push((row.number, format!("as {what}"))),
            None => rows.push(row),
        }
    }
    (rows, left_out)
}

/// Counts in each order that the times allow, and refuses if it matters which is right.
fn count_in_time<'a>(
    reading: &Reading<'a>,
    times: &Times,
    orders: &[Vec<Timed<'a>>],
) -> Result<Count<'a>, String> {
    let count = |order: &[Timed<'a>]| reading.count(order.iter().map(|&(row, _)| row));
    let (first, name) = (count(&orders[0])?, |row: &'a Row| row.cell(reading.sheet.voter));
    let time = |row: &Row| format!("“{}”", brief(&times.text(row)));
    let rival = |row: &'a Row| {
        first.standing.get(&reading.sheet.voter_of(row)).filter(|other| reading.differ(row, other))
    };
    let untimed = orders[0].iter().filter(|(_, moment)| moment.is_none()).map(|(row, _)| row.number);
    let untimed = HashSet::<usize>::from_iter(untimed);
    for &(row, _) in orders[0].iter().filter(|_| !untimed.is_empty()) {
        if let Some(other) = rival(row).filter(|other| untimed.contains(&other.number))
            && !reading.is_overspent(row)
        {
            return Err(format!(
                "row {}: {} in column {} cannot be read as a time, so it is not clear whether this ballot from {} came before the one in row {}. Write it like 2027-01-31 18:00, or delete the later ballot",
                other.number,
                time(other),
                letters(times.column),
                brief(name(row)),
                row.number
            ));
        }
    }
    for order in &orders[1..] {
        let standing = count(order)?.standing;
        let rivals = standing.into_values().filter_map(|row| Some((*rival(row)?, row)));
        if let Some((one, other)) = rivals.min_by_key(|(row, _)| row.number) {
            return Err(format!(
                "row {}: {} comes before {} in row {} if the day is written first, and after it if the month is. Both are ballots from {}, and the first stands (P17). Write the dates like 2027-01-31, or delete the later ballot",
                one.number,
                time(one),
                time(other),
                other.number,
                brief(name(one))
            ));
        }
    }
    Ok(first)
}

/// Refuses if taking doubtful columns the other way changes what passes.
fn weigh<'a>(
    reading: &Reading<'a>,
    count: &Count,
    doubts: &[Doubt],
    order: &[Timed<'a>],
) -> Result<(), String> {
    let open = Vec::from_iter(doubts.iter().filter(|doubt| doubt.leaning != Leaning::RuledOut));
    let matters = |doubts: &[&Doubt]| {
        let is_flipped = |column: &usize| doubts.iter().any(|doubt| doubt.column == *column);
        let columns = 0..reading.sheet.headings.len();
        let proposals = columns.filter(|column| reading.proposals.contains(column) != is_flipped(column));
        let other = Reading { proposals: proposals.collect(), ..*reading };
        let recount = other.count(order.iter().map(|&(row, _)| row));
        !recount.is_ok_and(|recount| other.passed(&recount) == reading.passed(count))
    };
    let alone = || open.iter().find(|doubt| matters(&[**doubt]));
    let together = || open.first().filter(|_| open.len() > 1 && matters(&open));
    let Some(doubt) = (if open.len() > MOST_DOUBTS { open.first() } else { alone().or_else(together) })
    else {
        return Ok(());
    };
    let sure =
        reading.proposals.iter().copied().filter(|&column| open.iter().all(|doubt| doubt.column != column));
    let without = Vec::from_iter(sure);
    let mut with = [&without[..], &[doubt.column]].concat();
    with.sort_unstable();
    // A range is never taken for a heading, as a letter could be.
    let flag = |columns: &[usize]| {
        let runs = columns.chunk_by(|one, next| one + 1 == *next).map(|run| (run[0], run[run.len() - 1]));
        let is_heading =
            |name: &str| reading.sheet.headings.iter().any(|one| one.title.eq_ignore_ascii_case(name));
        let range = |(first, last)| match (letters(first), letters(last)) {
            (first, last) if first == last && !is_heading(&first) => first,
            (first, last) => format!("{first}-{last}"),
        };
        format!("--proposals {}", Vec::from_iter(runs.map(range)).join(","))
    };
    let otherwise =
        if without.is_empty() { String::new() } else { format!(", or {} if not", flag(&without)) };
    Err(format!(
        "row {}: column {} may not be a proposal, for {}. What passes depends on it, so give {} if it is one{otherwise}",
        reading.sheet.top,
        reading.sheet.label(doubt.column),
        doubt.why,
        flag(&with)
    ))
}

/// What was made of each column.
fn columns_in_words(reading: &Reading, times: Option<&Times>) -> String {
    let sheet = reading.sheet;
    let mut uses = vec![
        ("Proposals", reading.proposals.clone()),
        ("Voter", vec![sheet.voter]),
        ("Prestige", Vec::from_iter(reading.prestige)),
        ("Time", Vec::from_iter(times.map(|times| times.column))),
    ];
    let is_unused = |column: &usize| {
        !sheet.headings[*column].title.is_empty() && uses.iter().all(|(_, used)| !used.contains(column))
    };
    uses.push(("Not counted", (0..sheet.headings.len()).filter(is_unused).collect()));
    let line = |(what, columns): &(&str, Vec<usize>)| {
        format!(
            "  {what}: {}\n",
            Vec::from_iter(columns.iter().map(|&column| sheet.label(column))).join(", ")
        )
    };
    format!("Columns\n{}", String::from_iter(uses.iter().filter(|(_, used)| !used.is_empty()).map(line)))
}

/// `text` has `\n` for every line ending. `chosen` is the user's list of the columns that are proposals.
pub fn ballots(text: &str, chosen: Option<&str>) -> Result<Ruling, String> {
    let sheet = &sheet::read(text)?;
    let mut columns = Columns::of(sheet);
    if let Some(list) = chosen {
        columns.choose(&chosen::columns(sheet, list)?);
    }
    columns.settle(sheet)?;
    let (rows, mut left_out) = sift(sheet, &columns);
    let doubts = if chosen.is_some() { Vec::new() } else { doubts::find(sheet, &columns, &rows) };
    let is_counted = |column: &usize| {
        doubts.iter().all(|doubt| doubt.column != *column || doubt.leaning == Leaning::Counted)
    };
    let proposals = columns.with(Role::Proposal).filter(is_counted).collect();
    let reading = Reading { sheet, prestige: columns.with(Role::Prestige).next(), proposals };

    let times = Times::of(sheet, &columns, &rows);
    let has_repeats =
        HashSet::<String>::from_iter(rows.iter().map(|row| sheet.voter_of(row))).len() < rows.len();
    let (count, order) = match times.as_ref().filter(|_| has_repeats) {
        Some(times) => {
            let mut orders = times.orders(&rows);
            (count_in_time(&reading, times, &orders)?, orders.swap_remove(0))
        }
        None => (reading.count(rows.iter().copied())?, rows.iter().map(|&row| (row, None)).collect()),
    };
    weigh(&reading, &count, &doubts, &order)?;

    let about = |column, what: &str| format!("row {}: column {} is {what}", sheet.top, sheet.label(column));
    let doubted = doubts.iter().map(|Doubt { column, why, leaning }| {
        let taken =
            if *leaning == Leaning::Counted { "counted as a proposal, though" } else { "left out, as" };
        about(*column, &format!("{taken} {why}. --proposals overrides that"))
    });
    let wordy =
        columns.with(Role::Words).map(|column| about(column, "left out, as it holds words and no points"));
    left_out.extend(count.left_out);
    left_out.sort();
    let rows = left_out.iter().map(|(number, why)| format!("row {number}: left out, {why}"));
    let warnings = doubted.chain(wordy).chain(rows).collect();

    let headings = || reading.proposals.iter().map(|&column| &sheet.headings[column]);
    let titles = Vec::from_iter(headings().map(|heading| heading.title.clone()));
    // A long question would push its lines' titles out of sight.
    let is_one_grid =
        titles.len() > 1 && HashSet::<_>::from_iter(headings().map(|one| &one.question)).len() == 1;
    let shown =
        headings().map(|heading| if is_one_grid { heading.short_title() } else { &heading.title }.to_owned());
    let words = format!(
        "{}Ballots counted: {}\n{}",
        count_in_words(&count.tally, &Vec::from_iter(shown)),
        count.standing.len(),
        columns_in_words(&reading, times.as_ref())
    );
    Ok(Ruling {
        map: None,
        readings: Vec::new(),
        words,
        json: count_as_json(&count.tally, &titles),
        warnings,
    })
}
