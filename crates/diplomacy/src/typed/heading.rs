//! The lines around the orders: turns, powers, comments and blanks.

use std::fmt;

use super::tokens;
use crate::{Map, Power, Stage, Turn};

pub(super) enum Heading {
    Turn(Named),
    Power(Power),
}

/// A turn as a heading names it, perhaps without its year.
#[derive(Clone, Copy)]
pub(super) struct Named {
    pub year: Option<u16>,
    pub stage: Stage,
}

impl Named {
    /// People head their retreats with the season alone.
    pub fn could_be(self, turn: Turn) -> bool {
        self.stage.season() == turn.stage.season() && self.year.is_none_or(|year| year == turn.year)
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.stage.season())?;
        self.year.map_or(Ok(()), |year| write!(f, " {year}"))
    }
}

/// "S1901M", "Fall 1902 retreats", "Winter 1901".
pub fn turn(typed: &str) -> Option<Turn> {
    named_turn(&tokens::split(typed)).and_then(|Named { year, stage }| Some(Turn { year: year?, stage }))
}

fn named_turn(tokens: &[String]) -> Option<Named> {
    let (mut year, mut season, mut retreats, mut builds) = (None, None, false, false);
    for token in tokens.iter().filter(|token| !tokens::is_mark(token)) {
        let digits = token.trim_matches(|letter: char| !letter.is_ascii_digit());
        let (before, after) =
            if digits.is_empty() { (token.as_str(), "") } else { token.split_once(digits)? };
        if !digits.is_empty() {
            year = Some(digits.parse::<u16>().ok()? + if digits.len() == 2 { 1900 } else { 0 });
        }
        for word in [before, after] {
            match word {
                "s" | "spring" | "spr" => season = Some(Stage::Spring),
                "f" | "fall" | "autumn" => season = Some(Stage::Fall),
                "w" | "winter" => season = Some(Stage::Winter),
                "r" | "retreat" | "retreats" => retreats = true,
                "a" | "b" | "adjustment" | "adjustments" | "build" | "builds" => builds = true,
                "" | "m" | "movement" | "move" | "moves" | "orders" | "results" | "phase" | "turn"
                | "diplomacy" | "for" | "of" => {}
                _ => return None,
            }
        }
    }
    let stage = match season? {
        _ if builds => Stage::Winter,
        Stage::Spring if retreats => Stage::SpringRetreats,
        Stage::Fall if retreats => Stage::FallRetreats,
        stage => stage,
    };
    Some(Named { year, stage })
}

/// The power that a line starts with, and what follows any "(Bob)", "orders" or colon after it.
fn power_and_rest<'t>(map: &Map, line: &'t str) -> Option<(Power, &'t str)> {
    let tokens = tokens::split(line);
    let (power, used) = map.lexicon.power(&tokens, true)?;
    let not_a_word = |letter: char| !letter.is_alphabetic();
    let words = tokens[..used].iter().filter(|token| !tokens::is_mark(token));
    let rest = words
        .fold(line, |rest, _| rest.trim_start_matches(not_a_word).trim_start_matches(char::is_alphabetic));
    let rest = rest.trim_start_matches("'s").trim_start_matches("’s").trim_start_matches(['*', '_', ' ']);
    let rest = rest
        .strip_prefix('(')
        .and_then(|remark| remark.split_once(')'))
        .map_or(rest, |(_, rest)| rest.trim_start());
    let rest = rest
        .split_at_checked(6)
        .filter(|(word, _)| word.eq_ignore_ascii_case("orders"))
        .map_or(rest, |(_, rest)| rest.trim_start());
    // "Eng - Bel" and "English Channel H" start with a province.
    let is_province =
        map.lexicon.province(&tokens).is_some_and(|found| found.used > used || found.exact.is_some());
    (!is_province || rest.starts_with([':', '：']) || tokens.len() == used).then_some((power, rest))
}

fn is_waiver(tokens: &[String]) -> bool {
    let is_filler = |word: &String| {
        ["build", "builds", "a", "one", "order"].contains(&word.as_str()) || word.parse::<u8>().is_ok()
    };
    let words: Vec<&str> = tokens.iter().filter(|word| !is_filler(word)).map(String::as_str).collect();
    matches!(words[..], ["waive" | "waived" | "waives"] | ["do", "not", "use"])
}

/// Each heading and each order, with the number of its line.
pub(super) fn statements<'t>(
    map: &Map,
    text: &'t str,
) -> impl Iterator<Item = (usize, Option<Heading>, Option<&'t str>)> {
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines).flat_map(move |(number, line)| {
        let line = if line.starts_with("```") && !line.trim_end().contains(' ') { "" } else { line };
        let bare = line.trim_start().trim_start_matches('#');
        // What follows an order may be a remark, or the result that a judge gave it.
        let said =
            ["#", "//", "(*"].iter().fold(bare, |said, mark| said.split(mark).next().unwrap_or_default());
        let (heading, orders) = match (
            named_turn(&tokens::split(said.split(". (").next().unwrap_or(said))),
            power_and_rest(map, said),
        ) {
            (Some(turn), _) => (Some(Heading::Turn(turn)), ""),
            (_, Some((power, rest))) => (Some(Heading::Power(power)), rest),
            _ if line.trim_start().starts_with('#')
                && !bare.starts_with(|next: char| next.is_ascii_digit()) =>
            {
                (None, "")
            }
            _ => (None, said),
        };

        let is_order = |order: &&str| {
            let tokens = tokens::split(order);
            !tokens.is_empty() && !is_waiver(&tokens)
        };
        let orders = split_orders(map, orders).filter(is_order).map(move |order| (number, None, Some(order)));
        [(number, heading, None)].into_iter().chain(orders)
    })
}

/// Semicolons part orders. So do commas, unless a coast or a result follows.
fn split_orders<'t>(map: &Map, line: &'t str) -> impl Iterator<Item = &'t str> {
    let starts_order = move |rest: &str| {
        let tokens = tokens::split(rest);
        let is_first_word = |word: &String| {
            ["a", "f", "army", "fleet", "build", "disband", "remove", "waive"].contains(&word.as_str())
        };
        tokens.first().is_some_and(is_first_word)
            || (tokens.get(1).is_some_and(|second| second != "coast")
                && map.lexicon.province(&tokens).is_some())
    };
    let next_part = |at: usize| line[at + 1..].split([',', ';']).next().unwrap_or_default();
    let cuts =
        line.match_indices([',', ';']).filter(move |&(at, mark)| mark == ";" || starts_order(next_part(at)));
    let mut start = 0;
    cuts.map(|(at, _)| at)
        .chain([line.len()])
        .map(move |end| &line[std::mem::replace(&mut start, end + 1)..end])
}
