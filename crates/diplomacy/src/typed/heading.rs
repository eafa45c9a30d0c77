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
                "" | "m" | "movement" | "move" | "moves" | "orders" | "phase" | "turn" | "diplomacy"
                | "for" | "of" => {}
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

/// A power's name alone on its line, or before a colon, a dash or a unit letter.
fn power_and_rest<'t>(map: &Map, line: &'t str) -> Option<(Power, &'t str)> {
    let (head, rest) = line.split_once([':', '：']).unwrap_or((line, ""));
    let tokens = tokens::split(head);
    let (power, used) = map.lexicon.power(&tokens, true)?;
    if tokens.get(used).is_none_or(|next| next == "/" || next == "orders")
        && (used == tokens.len() || tokens[0].len() > 3)
    {
        return Some((power, rest));
    }
    let unit = tokens[used..].iter().find(|token| *token != "-")?;
    let (_, rest) =
        line.trim_start_matches(|letter: char| !letter.is_alphabetic()).split_once(char::is_whitespace)?;
    (tokens[0].len() > 3 && ["a", "f", "army", "fleet"].contains(&unit.as_str())).then_some((power, rest))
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
        let (heading, orders) = match (named_turn(&tokens::split(said)), power_and_rest(map, said)) {
            (Some(turn), _) => (Some(Heading::Turn(turn)), ""),
            (_, Some((power, rest))) => (Some(Heading::Power(power)), rest),
            _ if line.trim_start().starts_with('#') => (None, ""),
            _ => (None, said),
        };

        let is_order = |order: &&str| {
            let tokens = tokens::split(order);
            !tokens.is_empty() && !tokens.iter().any(|token| token.starts_with("waive"))
        };
        let orders = split_orders(orders).filter(is_order).map(move |order| (number, None, Some(order)));
        [(number, heading, None)].into_iter().chain(orders)
    })
}

/// Semicolons part orders. So do commas, when a unit letter follows.
fn split_orders(line: &str) -> impl Iterator<Item = &str> {
    let starts_order = |rest: &str| {
        tokens::split(rest).first().is_some_and(|word| {
            ["a", "f", "army", "fleet", "build", "disband", "remove"].contains(&word.as_str())
        })
    };
    let next_word = |at: usize| line[at + 1..].split([',', ';']).next().unwrap_or_default();
    let cuts =
        line.match_indices([',', ';']).filter(move |&(at, mark)| mark == ";" || starts_order(next_word(at)));
    let mut start = 0;
    cuts.map(|(at, _)| at)
        .chain([line.len()])
        .map(move |end| &line[std::mem::replace(&mut start, end + 1)..end])
}
