//! The columns that `--proposals` names.

use camarilla_engine::form::brief;

use super::sheet::{Sheet, letters};
use crate::ruling::folded;

/// `list` has headings, letters and ranges of letters, with commas between them.
pub fn columns(sheet: &Sheet, list: &str) -> Result<Vec<usize>, String> {
    let titles = Vec::from_iter(
        sheet.headings.iter().map(|heading| [folded(&heading.title), folded(heading.short_title())]),
    );
    let headed = |item: &str| {
        let item = folded(item.trim().trim_matches('"'));
        Vec::from_iter((0..titles.len()).filter(|&column| !item.is_empty() && titles[column].contains(&item)))
    };
    let lettered = |item: &str| (0..titles.len()).find(|&n| letters(n).eq_ignore_ascii_case(item.trim()));
    let (items, mut columns) = (Vec::from_iter(list.split(',')), Vec::new());
    let mut rest = &items[..];
    while let [item, ..] = rest {
        // A heading may hold commas itself, so the longest run that makes one is taken.
        let runs = (1..=rest.len().min(8)).rev().map(|length| (length, headed(&rest[..length].join(","))));
        let (length, found) =
            runs.into_iter().find(|(_, found)| !found.is_empty()).unwrap_or((1, Vec::new()));
        let (first, last) = item.split_once(['-', ':', '–']).unwrap_or((item, item));
        match (&found[..], lettered(first).zip(lettered(last))) {
            (&[column], _) => columns.push(column),
            (&[one, other, ..], _) => {
                let (one, other) = (sheet.label(one), sheet.label(other));
                return Err(format!(
                    "--proposals: columns {one} and {other} have one heading. Give a letter"
                ));
            }
            (_, Some((first, last))) => columns.extend(first.min(last)..=first.max(last)),
            _ if item.trim().is_empty() => {}
            _ => {
                return Err(format!(
                    "--proposals: “{}” is neither a heading nor a column from A to {}",
                    brief(item.trim()),
                    letters(titles.len() - 1)
                ));
            }
        }
        rest = &rest[length..];
    }
    if columns.contains(&sheet.voter) {
        return Err(format!("--proposals: column {} names the voters", sheet.label(sheet.voter)));
    }
    if let Some(&column) = columns.iter().find(|&&column| sheet.headings[column].title.is_empty()) {
        return Err(format!("--proposals: column {} has no heading. Give it a title", letters(column)));
    }
    if columns.is_empty() {
        return Err("--proposals names no column. Give letters or headings, such as C,E-G".to_owned());
    }
    Ok(columns)
}
