//! What a cell holds.

use crate::ruling::folded;

/// Reads 3, 3.0, 3,0, 3.00E+00, 2½ and “3 points”. It refuses 1,000, which is a thousand to some and one to
/// others.
pub fn number(cell: &str) -> Option<f64> {
    if let Ok(whole) = cell.parse::<u32>() {
        return Some(whole.into());
    }
    let text = folded(&cell.replace('½', ".5")).replace(' ', "");
    let units = ["points", "point", "pts", "pt", "votes", "vote"];
    let text = units.iter().find_map(|unit| text.strip_suffix(unit)).unwrap_or(&text);
    let text = text.trim_start_matches(['\'', '+']).replace('−', "-");
    if text.contains("e+") {
        return text.replace(',', ".").parse().ok();
    }
    let (whole, fraction) = text.split_once(['.', ',']).unwrap_or((&text, ""));
    let is_plain =
        whole.trim_start_matches('-').bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
    format!("{whole}.{fraction}").parse().ok().filter(|_| is_plain && fraction.len() != 3)
}

/// Whether a cell is empty, or says that it is.
pub fn is_blank(cell: &str) -> bool {
    ["", "-", "–", "—", "n/a", "na", "null"].iter().any(|blank| cell.eq_ignore_ascii_case(blank))
}

pub fn points(cell: &str) -> Option<u32> {
    if is_blank(cell) {
        return Some(0);
    }
    let is_whole = |points: &f64| points.fract() == 0.0 && (0.0..=f64::from(u32::MAX)).contains(points);
    number(cell).filter(is_whole).map(|points| points as u32)
}

/// Whether someone may have meant a cell as a vote, though it is no number: “two”, “yes”, “about 3”.
pub fn may_be_a_vote(cell: &str) -> bool {
    let votes = "zero one two three four five six seven eight nine ten all half none yes no y n x aye nay for \
        against true false nan inf infinity ✓ ✔";
    let text = folded(cell);
    let is_amount = |word: &str| number(word).is_some() || ["point", "points", "votes"].contains(&word);
    text.starts_with('=')
        || (text.split(' ').count() <= 3 && text.split([' ', ':']).any(is_amount))
        || (text.len() < 12 && text.starts_with(|c: char| c.is_numeric() || "#-~".contains(c)))
        || votes.split_whitespace().any(|vote| vote == text)
}

/// Whether a cell is a time, an address or a quiz's mark such as “0 / 5”, none of which a voter types.
pub fn is_automatic(cell: &str) -> bool {
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let has = |separators: &[char], parts: usize| {
        cell.split([' ', 'T'])
            .any(|word| word.split(separators).take_while(|part| digits(part)).count() >= parts)
    };
    // A spreadsheet shows a small number as a date in 1900, if its cell has that format.
    let is_points = cell.split(|c: char| !c.is_ascii_digit()).any(|part| ["1899", "1900"].contains(&part));
    (!is_points && (has(&[':'], 2) || has(&['/', '-', '.'], 3)))
        || cell.split_once('@').is_some_and(|(_, domain)| domain.contains('.'))
        || cell.starts_with("-- / ")
        || cell.ends_with(" / 0")
}
