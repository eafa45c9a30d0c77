//! Reads a date and a time, as forms and spreadsheets write them.

use jiff::civil::Date;

use crate::ruling::folded;

/// How a date such as 01/02/2027 is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    DayFirst,
    MonthFirst,
}

/// Only moments of one kind can be compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Moment {
    /// Milliseconds from 1970.
    Dated(i64),
    /// Milliseconds from midnight.
    Clock(i64),
}

const HOUR: i64 = 3_600_000;
const MONTHS: &str = "january february march april may june july august september october november december";
const IDLE: &str = "monday tuesday wednesday thursday friday saturday sunday";
/// Zones whose name changes in summer, with their hours from UTC. Any other is the same throughout a sheet.
const ZONES: [(&str, i64); 19] = [
    ("bst", 1),
    ("west", 1),
    ("cet", 1),
    ("cest", 2),
    ("mez", 1),
    ("mesz", 2),
    ("eet", 2),
    ("eest", 3),
    ("est", -5),
    ("edt", -4),
    ("cst", -6),
    ("cdt", -5),
    ("mst", -7),
    ("mdt", -6),
    ("pst", -8),
    ("pdt", -7),
    ("aest", 10),
    ("aedt", 11),
    ("utc", 0),
];

/// The place in `list` of the word that this one is, or is short for.
fn abbreviates(list: &str, word: &str) -> Option<usize> {
    list.split(' ').position(|whole| word.len() > 2 && whole.starts_with(word))
}

fn runs(text: &str, of: fn(char) -> bool) -> impl Iterator<Item = &str> {
    text.split(move |c| !of(c)).filter(|run| !run.is_empty())
}

/// A spreadsheet's count of days, or a computer's of seconds or milliseconds.
fn counted(count: f64) -> Option<Moment> {
    let milliseconds = match count {
        20_000.0..80_000.0 => (count - 25_569.0) * 24.0 * HOUR as f64,
        1e9..1e10 => count * 1000.0,
        1e12..1e13 => count,
        _ => return None,
    };
    Some(Moment::Dated(milliseconds.round() as i64))
}

/// “+01:00”, “-0500” or “+1”, in milliseconds.
fn offset(text: &str) -> Option<i64> {
    let digits = text.get(1..)?.trim();
    let (hours, minutes) = match digits.split_once(':') {
        Some(parts) => parts,
        None if digits.len() == 4 => digits.split_at_checked(2)?,
        None => (digits, "0"),
    };
    let size = i64::from(hours.parse::<u8>().ok()?) * HOUR + i64::from(minutes.parse::<u8>().ok()?) * 60_000;
    Some(if text.starts_with('-') { -size } else { size })
}

fn clock(text: &str, afternoon: Option<bool>) -> Option<i64> {
    let mut parts = text.trim_end_matches(['.', ',']).splitn(3, ':');
    let (hour, minute) = (parts.next()?.parse::<u8>().ok()?, parts.next()?.parse::<u8>().ok()?);
    let second: f64 = parts.next().unwrap_or("0").replace(',', ".").parse().ok()?;
    let hour =
        afternoon.filter(|_| hour <= 12).map_or(hour, |afternoon| hour % 12 + 12 * u8::from(afternoon));
    (hour < 24 && minute < 60 && second < 61.0)
        .then(|| i64::from(hour) * HOUR + i64::from(minute) * 60_000 + (second * 1000.0).round() as i64)
}

fn day(numbers: &[&str], month: Option<&str>, style: Style) -> Option<i64> {
    let (year, month, day) = match (numbers, month) {
        (&[year, day], Some(month)) if year.len() == 4 => (year, month, day),
        (&[day, year], Some(month)) => (year, month, day),
        (&[all], None) if all.len() == 8 => (&all[..4], &all[4..6], &all[6..]),
        (&[year, month, day], None) if year.len() == 4 => (year, month, day),
        (&[day, month, year], None) if style == Style::DayFirst => (year, month, day),
        (&[month, day, year], None) => (year, month, day),
        _ => return None,
    };
    let century = if year.len() <= 2 { 2000 } else { 0 };
    let date = Date::new(century + year.parse::<i16>().ok()?, month.parse().ok()?, day.parse().ok()?).ok()?;
    Some(date.duration_since(Date::constant(1970, 1, 1)).as_hours() * HOUR)
}

pub fn read(cell: &str, style: Style) -> Option<Moment> {
    if let Some(moment) = cell.replace(',', ".").parse().ok().and_then(counted) {
        return Some(moment);
    }
    let mut text = folded(cell).replace('−', "-");
    for (half, spellings) in [(" am ", "a.m.|a. m.|午前|上午|오전"), (" pm ", "p.m.|p. m.|午後|下午|오후")]
    {
        text = spellings.split('|').fold(text, |text, spelling| text.replace(spelling, half));
    }
    // JavaScript ends a time with its zone's long name.
    let text = text.split(" (").next()?;
    let (before, time, after) = text.find(':').map_or((text, "", ""), |colon| {
        let start = text[..colon].trim_end_matches(|c: char| c.is_ascii_digit()).len();
        let rest = text[colon..].trim_start_matches(|c: char| c.is_ascii_digit() || ":.,".contains(c));
        (&text[..start], &text[start..text.len() - rest.len()], rest)
    });
    let signed = after.find(['+', '-']).and_then(|sign| Some((&after[..sign], offset(&after[sign..])?)));
    let (after, mut shift) = signed.filter(|_| !before.is_empty()).unwrap_or((after, 0));
    let (rest, mut month, mut afternoon) = (format!("{before} {after}"), None, None);
    for word in runs(&rest, |c| c.is_alphabetic() && !"年月日년월일".contains(c)) {
        match word {
            "am" | "pm" => afternoon = Some(word == "pm"),
            "t" | "z" | "at" | "of" | "st" | "nd" | "rd" | "th" | "uhr" => {}
            _ if let Some(place) = abbreviates(MONTHS, word) => month = Some((place + 1).to_string()),
            _ if let Some((_, hours)) = ZONES.iter().find(|(zone, _)| *zone == word) => shift += hours * HOUR,
            _ if abbreviates(IDLE, word).is_some() || (word.ends_with('t') && after.contains(word)) => {}
            _ => return None,
        }
    }
    let numbers = Vec::from_iter(runs(&rest, |c| c.is_ascii_digit()));
    match (time, &numbers[..]) {
        (_, []) => clock(time, afternoon).map(|time| Moment::Clock(time - shift)),
        ("", [date @ .., hour, minute, second]) if date.len() == 3 => {
            let time = clock(&format!("{hour}:{minute}:{second}"), afternoon)?;
            Some(Moment::Dated(day(date, None, style)? + time - shift))
        }
        ("", _) => day(&numbers, month.as_deref(), style).map(Moment::Dated),
        _ => Some(Moment::Dated(day(&numbers, month.as_deref(), style)? + clock(time, afternoon)? - shift)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_moment_reads_the_same_in_every_spelling() {
        let expected = "2026-12-20T18:01:30Z".parse::<jiff::Timestamp>().unwrap().as_millisecond();
        for cell in [
            "2026-12-20 18:01:30",
            "2026-12-20T18:01:30.000Z",
            "2026-12-20T13:01:30-05:00",
            "2026-12-21 00:01:30 +0600",
            "2026/12/20 6:01:30 PM GMT",
            "2026/12/20 7:01:30\u{202f}pm GMT+1",
            "2026/12/20 1:01:30 p. m. EST",
            "2026/12/21 12:01:30 AM UTC+6",
            "2026/12/20 午後6:01:30",
            "2026年12月20日 18:01:30",
            "20/12/26 18:01:30",
            "20.12.2026, 18.01.30",
            "18:01:30 20-12-2026",
            "20-Dec-26 18:01:30",
            "Sunday, December 20th, 2026 at 6:01:30 PM",
            "Sun Dec 20 2026 19:01:30 GMT+0100 (Central European Standard Time)",
            "46376.7510416667",
            "1797789690",
        ] {
            assert_eq!(read(cell, Style::DayFirst), Some(Moment::Dated(expected)), "{cell}");
        }
        for cell in
            ["", "soon", "7", "12/20/2026", "2026-02-30", "2026-12-20 25:00", "20 Frimaire 2026", "é:é"]
        {
            assert_eq!(read(cell, Style::DayFirst), None, "{cell}");
        }
    }
}
