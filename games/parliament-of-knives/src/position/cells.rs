//! What people type in the cells of a sheet of characters.

use camarilla_engine::form::brief;
use unicode_normalization::UnicodeNormalization;

use crate::character::Exit;
use crate::correction::MOST_PRESTIGE;
use crate::{Archetype, Stat};

/// As it is shown: on one line, with its accents composed.
pub(super) fn tidy(cell: &str) -> String {
    let is_unseen =
        |c: &char| matches!(c, '\u{feff}' | '\u{200b}' | '\u{2060}' | '\u{ad}' | '\u{200e}' | '\u{200f}');
    let seen = cell.chars().filter(|c| !is_unseen(c)).map(|c| if c.is_control() { ' ' } else { c });
    seen.nfc().collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A name as it is compared.
pub(super) fn folded(name: &str) -> String {
    name.nfkc().collect::<String>().to_lowercase().replace(['’', '‘'], "'").replace(['“', '”'], "\"")
}

/// Its words alone, in lower case.
pub(super) fn words(cell: &str) -> String {
    let cell = folded(cell);
    Vec::from_iter(cell.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())).join(" ")
}

/// Whether it is empty, or what people put for nothing.
pub(super) fn is_nothing(cell: &str) -> bool {
    cell.chars().all(|c| "-–—?.".contains(c))
        || ["none", "n a", "na", "null", "tbd"].contains(&words(cell).as_str())
}

pub(super) fn is_no_party(cell: &str) -> bool {
    is_nothing(cell)
        || ["independent", "no party", "unaffiliated", "unaligned"].contains(&words(cell).as_str())
}

pub(super) fn archetype(cell: &str) -> Result<Archetype, String> {
    let typed = words(cell);
    let typed = typed.strip_prefix("the ").unwrap_or(&typed);
    Archetype::ALL.into_iter().find(|one| one.key() == typed).ok_or_else(|| {
        let all = Archetype::ALL.map(Archetype::name).join(", ");
        match cell {
            "" => format!("the archetype is missing; the archetypes are {all}"),
            _ => format!("“{}” is not an archetype; the archetypes are {all}", brief(cell)),
        }
    })
}

/// Prestige in halves, from 6, 6.5, 6,50, 6½ or 6 1/2.
pub(super) fn halves(cell: &str) -> Result<u32, String> {
    if cell.is_empty() {
        return Err("the Prestige is missing".to_owned());
    }
    // A spreadsheet's mark for a number that is kept as text.
    let number = cell.trim_start_matches(['\'', '+']);
    let (whole, rest) = number.split_at(number.find(|c: char| !c.is_ascii_digit()).unwrap_or(number.len()));
    // Three places are left out, since 1.500 can be fifteen hundred.
    let half = match rest.replace(',', ".").as_str() {
        "" | ".0" | ".00" => Some(0),
        ".5" | ".50" | "½" | " ½" | " 1/2" => Some(1),
        _ => None,
    };
    let whole = whole.parse().ok().filter(|whole| (1..=MOST_PRESTIGE).contains(whole));
    whole.zip(half).map(|(whole, half)| 2 * whole + half).ok_or_else(|| {
        format!(
            "“{}” is not an amount of Prestige, which runs from 1 to {MOST_PRESTIGE} in halves, such as 6 or 6.5 (P10)",
            brief(cell)
        )
    })
}

/// A stat, or the objective that goes with one.
pub(super) fn objective(cell: &str) -> Result<Stat, String> {
    let typed = words(cell);
    let spelled_out = Stat::ALL.into_iter().find(|stat| {
        let objective = words(stat.objective());
        typed == objective || typed == format!("{} {objective}", stat.key())
    });
    spelled_out.map_or_else(|| Stat::parse(cell), Ok)
}

/// How a character left, or `None` if they still sit.
pub(super) fn standing(cell: &str) -> Result<Option<Exit>, String> {
    Ok(Some(match words(cell).as_str() {
        "sitting" | "alive" | "living" | "active" | "playing" | "in play" => return Ok(None),
        "assassinated" | "murdered" => Exit::Assassinated,
        "forced into retirement" | "retired" => Exit::Retired,
        "killed in a duel" | "killed in duel" | "slain" => Exit::Slain,
        "removed by the facilitator" | "removed" => Exit::Removed,
        "killed" | "dead" | "died" | "deceased" => Exit::Killed,
        _ if is_nothing(cell) => return Ok(None),
        _ => {
            return Err(format!(
                "“{}” is not a standing; write sitting, dead, assassinated, killed in a duel, retired or removed",
                brief(cell)
            ));
        }
    }))
}

/// The answer under a heading such as “Alive?”. `None` if there is none.
pub(super) fn yes_or_no(cell: &str) -> Result<Option<bool>, String> {
    match folded(cell).as_str() {
        "" => Ok(None),
        "yes" | "y" | "true" | "1" | "✓" | "✔" => Ok(Some(true)),
        "no" | "n" | "false" | "0" => Ok(Some(false)),
        _ => Err(format!("“{}” must be yes or no", brief(cell))),
    }
}
