//! Dice in the chat, as `/r 5d6>3` or `/r 2d6+1`. They never touch the table's seed.

use std::fmt;

use camarilla_engine::{Refusal, digest};
use serde::{Deserialize, Serialize};

const MOST_DICE: u32 = 100;
const MOST_SIDES: u32 = 1000;
const LARGEST_NUMBER: u32 = 10_000;

type Meaning = fn(i64) -> Reckoning;
const SIGNS: [(&str, Meaning); 10] = [
    (">=", |by| Reckoning::Above(by - 1)),
    ("≥", |by| Reckoning::Above(by - 1)),
    ("<=", |by| Reckoning::Below(by + 1)),
    ("≤", |by| Reckoning::Below(by + 1)),
    (">", Reckoning::Above),
    ("<", Reckoning::Below),
    ("+", Reckoning::Plus),
    ("-", |by| Reckoning::Plus(-by)),
    ("−", |by| Reckoning::Plus(-by)),
    ("–", |by| Reckoning::Plus(-by)),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Formula {
    count: u32,
    sides: u32,
    reckoning: Reckoning,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Reckoning {
    /// The sum, and this.
    Plus(i64),
    /// How many dice show more than this.
    Above(i64),
    Below(i64),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Roll {
    pub formula: Formula,
    pub dice: Vec<u32>,
}

fn unreadable() -> Refusal {
    let detail = "That is no roll. Write it as “/r 2d6+1” for a sum, or “/r 5d6>3” to count the dice above 3. Words can follow.";
    Refusal::malformed("bad_roll", detail)
}

/// Takes the digits off the start of a text.
fn number(text: &mut &str) -> Option<u32> {
    let digits;
    (digits, *text) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    (!digits.is_empty()).then(|| digits.parse().unwrap_or(u32::MAX))
}

/// The rest of a roll's line must be plain words. More of the sum would be dropped unnoticed.
fn is_remark(rest: &str) -> bool {
    let words = rest.trim_start().trim_start_matches(['-', '–', '—', '#', ':', '(', '"', '“', '@', ' ']);
    let first = words.split_whitespace().next().unwrap_or_default();
    rest.trim().is_empty()
        || (rest.starts_with(char::is_whitespace)
            && first.starts_with(char::is_alphabetic)
            && !first.contains(char::is_numeric))
}

impl Formula {
    /// The roll that a message asks for, if any, and the words after it.
    pub fn read(message: &str) -> Result<Option<(Self, &str)>, Refusal> {
        let (command, rest) = message.trim().split_once(char::is_whitespace).unwrap_or((message.trim(), ""));
        if !["/r", "/roll"].iter().any(|known| known.eq_ignore_ascii_case(command)) {
            return Ok(None);
        }
        let all = rest.trim_start();
        let line = all.lines().next().unwrap_or_default();
        let mut rest = line;
        let count = number(&mut rest).unwrap_or(1);
        rest = rest.strip_prefix(['d', 'D']).ok_or_else(unreadable)?;
        let sides = number(&mut rest).ok_or_else(unreadable)?;
        let mut reckoning = Reckoning::Plus(0);
        for (sign, meaning) in SIGNS {
            let Some(mut after) = rest.trim_start().strip_prefix(sign).map(str::trim_start) else { continue };
            // A dash can also lead into the words.
            let Some(by) = number(&mut after) else { continue };
            if by > LARGEST_NUMBER {
                return Err(Refusal::malformed(
                    "bad_roll",
                    format!("A number in a roll is at most {LARGEST_NUMBER}."),
                ));
            }
            (reckoning, rest) = (meaning(by.into()), after);
            break;
        }
        if !is_remark(rest) {
            return Err(unreadable());
        }
        let words = all[line.len() - rest.len()..].trim_start();
        if !(1..=MOST_DICE).contains(&count) {
            let code = if count == 0 { "bad_roll" } else { "too_many_dice" };
            return Err(Refusal::malformed(code, format!("A roll has from 1 to {MOST_DICE} dice.")));
        }
        if !(2..=MOST_SIDES).contains(&sides) {
            return Err(Refusal::malformed("bad_roll", format!("A die has from 2 to {MOST_SIDES} sides.")));
        }
        Ok(Some((Self { count, sides, reckoning }, words)))
    }

    pub(super) fn roll(self, chance: [u8; 32]) -> Roll {
        let die = |place: u32| {
            let bytes = digest(&[&chance, &place.to_be_bytes()]);
            let wide = u128::from_be_bytes(std::array::from_fn(|n| bytes[n]));
            (wide % u128::from(self.sides)) as u32 + 1
        };
        Roll { formula: self, dice: (0..self.count).map(die).collect() }
    }

    /// `None` for a sum.
    pub fn is_hit(self, die: u32) -> Option<bool> {
        match self.reckoning {
            Reckoning::Plus(_) => None,
            Reckoning::Above(bar) => Some(i64::from(die) > bar),
            Reckoning::Below(bar) => Some(i64::from(die) < bar),
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)?;
        match self.reckoning {
            Reckoning::Plus(0) => Ok(()),
            Reckoning::Plus(more) => write!(f, "{more:+}"),
            Reckoning::Above(bar) => write!(f, ">{bar}"),
            Reckoning::Below(bar) => write!(f, "<{bar}"),
        }
    }
}

impl Roll {
    pub fn result(&self) -> i64 {
        match self.formula.reckoning {
            Reckoning::Plus(more) => i64::from(self.dice.iter().sum::<u32>()) + more,
            _ => self.dice.iter().filter(|&&die| self.formula.is_hit(die) == Some(true)).count() as i64,
        }
    }

    /// "2 hits", or "8".
    pub fn outcome(&self) -> String {
        match self.formula.reckoning {
            Reckoning::Plus(_) => self.result().to_string(),
            _ => camarilla_engine::counted(self.result(), "hit"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Formula, Roll};

    fn read(text: &str) -> String {
        match Formula::read(text) {
            Ok(Some((formula, words))) => format!("{formula}|{words}"),
            Ok(None) => "text".to_owned(),
            Err(refusal) => refusal.code.to_owned(),
        }
    }

    #[test]
    fn a_roll_is_read_whole_or_refused() {
        for (typed, wanted) in [
            ("/r 5d6>3", "5d6>3|"),
            (" /ROLL  2D6 + 1 to climb\n", "2d6+1|to climb"),
            ("/r d20-2", "1d20-2|"),
            ("/r 5d6>=4", "5d6>3|"),
            ("/r 3d6 <= 2", "3d6<3|"),
            ("/r 2d6 - for luck", "2d6|- for luck"),
            ("/r 5d6 ≥4", "5d6>3|"),
            ("/r 2d6 −1", "2d6-1|"),
            ("/r 2d6\n- 3 guards attack", "2d6|- 3 guards attack"),
            ("/r 5d6 ＞3", "bad_roll"),
            ("/r 2d6 -d4", "bad_roll"),
            ("/r 2d6 * 10", "bad_roll"),
            ("/r 4d6 kh3", "bad_roll"),
            ("/run 2d6", "text"),
            ("I type /r 2d6", "text"),
            ("/r", "bad_roll"),
            ("/r xd6>3", "bad_roll"),
            ("/r 2d6+1d4", "bad_roll"),
            ("/r 2d6+1 - 2", "bad_roll"),
            ("/r 2d6+1 > 7", "bad_roll"),
            ("/r 4d6kh3", "bad_roll"),
            ("/r 2d6>", "bad_roll"),
            ("/r 0d6", "bad_roll"),
            ("/r 2d1", "bad_roll"),
            ("/r 2d6+99999999999", "bad_roll"),
            ("/r 101d6", "too_many_dice"),
            ("/r 99999999999999999999d6", "too_many_dice"),
        ] {
            assert_eq!(read(typed), wanted, "{typed}");
        }
    }

    #[test]
    fn the_sources_example_has_two_hits() {
        let with =
            |text| Roll { formula: Formula::read(text).unwrap().unwrap().0, dice: vec![5, 4, 3, 1, 1] };
        assert_eq!(
            ["/r 5d6>3", "/r 5d6<2", "/r 5d6-20"].map(|text| with(text).outcome()),
            ["2 hits", "2 hits", "-6"]
        );
    }

    #[test]
    fn every_face_comes_up_about_as_often() {
        let (formula, mut counts) = (Formula::read("/r 100d6").unwrap().unwrap().0, [0; 6]);
        (0..60).flat_map(|n| formula.roll([n; 32]).dice).for_each(|die| counts[die as usize - 1] += 1);
        assert!(counts.iter().all(|count| (900..1100).contains(count)), "{counts:?}");
    }
}
