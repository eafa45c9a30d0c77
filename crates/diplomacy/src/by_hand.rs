//! A game that is run by hand: typed orders on a position, and all that comes of them.

use std::collections::BTreeMap;
use std::fmt::Write;

use serde_json::{Value, json};

use crate::case::{Case, Verdict};
use crate::draw::{Outlines, Scene};
use crate::typed::{Misread, Typed};
use crate::{Board, Command, Illegal, Line, Map, Outcome, Position, Power, Province, Report, Stage, Turn};

/// Each turn that a sheet's headings name, with its line.
fn named_turns(map: &Map, text: &str) -> impl Iterator<Item = (usize, Turn)> {
    let named = map.turns_named(text).into_iter();
    named.filter_map(|(line, named)| Some((line, Turn { year: named.year?, stage: named.stage })))
}

impl Board<'_> {
    /// The line which shows that a sheet was written for some other turn, if any does. Under a heading
    /// for this very turn, orders for units that are not there are merely illegal.
    pub fn another_turn(&self, text: &str, orders: &[Typed]) -> Option<Misread> {
        let (now, mut is_vouched) = (self.position.turn, false);
        for (line, named) in named_turns(self.map, text) {
            // People head their retreats with the season alone.
            let is_its_season = named.year == now.year && named.stage.season() == now.stage.season();
            if named != now && !(is_its_season && named.stage.is_movement()) {
                return Some(Misread {
                    line,
                    cause: format!("these orders are headed {named}, but it is {now}"),
                });
            }
            is_vouched |= named == now;
        }
        let is_untimely = |one: &&Typed| match one.order.command {
            Command::Build => now.stage != Stage::Winter,
            Command::Disband => now.stage.is_movement(),
            Command::Retreat { .. } => !now.stage.is_retreat(),
            Command::Move { .. } => now.stage == Stage::Winter,
            Command::Hold | Command::Support { .. } | Command::Convoy { .. } => !now.stage.is_movement(),
        };
        if let Some(Typed { line, order, .. }) = orders.iter().find(is_untimely) {
            let cause = format!("“{order}” is for another kind of turn, and it is {now}");
            return Some(Misread { line: *line, cause });
        }
        let illegal = orders.iter().filter_map(|one| Some((one, self.check(one.power, one.order).err()?)));
        let is_astray = |(one, why): &(&Typed, Illegal)| match why {
            Illegal::NoUnit(at) => *at == one.order.province(),
            Illegal::NotDislodged | Illegal::Foreign(_) => true,
            _ => false,
        };
        let astray = Vec::from_iter(illegal.filter(is_astray));
        // One player's slip is not last season's sheet, in which many units have since moved on.
        let are_many = astray.len() > 1 && astray.len() * 4 >= orders.len();
        let &(one, why) = astray.first().filter(|_| !is_vouched && (are_many || now.stage.is_retreat()))?;
        let cause = format!(
            "“{}” seems to be for another turn: it is {now}, and {}. If the orders are for this turn, head them “{now}”",
            one.order,
            why.words(self.map, one.order)
        );
        Some(Misread { line: one.line, cause })
    }

    /// What is unlikely in a game that has been played by the rules.
    fn oddities(&self) -> Vec<String> {
        let (map, position) = (self.map, self.position);
        let is_homeless = |&power: &Power| {
            position.turn.stage != Stage::Winter
                && position.all_units().any(|unit| unit.power == power)
                && position.centres(map, power).next().is_none()
        };
        let homeless = map.powers().filter(is_homeless).map(|power| {
            let name = map.power_name(power);
            format!("{name} has units but no centres. If it has some, list them after “{name} owns:”")
        });
        let is_untaken = |at| position.turn.stage == Stage::Winter && map.region(at).centre;
        let untaken = position.conquerors(map).filter(|unit| is_untaken(unit.province())).map(|unit| {
            let (name, place) = (map.power_name(unit.power), map.name(unit.province()));
            format!("{name} stands in {place} in Winter, but the position does not give it that centre")
        });
        homeless.chain(untaken).collect()
    }
}

impl Case {
    /// Typed orders for a position's turn, whatever kind of turn that is.
    pub fn on(map: &'static Map, position: Position, text: &str) -> Result<Self, String> {
        if let Some(victor) = position.victor(map) {
            return Err(format!("the game is over: {}", victory(map, &position, victor)));
        }
        let board = position.on(map);
        // An order with no heading and no unit falls to the first power listed.
        let powers = Vec::from_iter([Power::NOBODY].into_iter().chain(map.powers()));
        let typed = board.read(text, &powers).map_err(|faults| Misread::join(&faults))?;
        let is_nobodys =
            |one: &&Typed| one.power == Power::NOBODY && board.addressee(one.order.province()).is_none();
        let unclaimed = typed.iter().find(is_nobodys).map(|one| Misread {
            line: one.line,
            cause: format!("no power has a unit for “{}”; name the power that gave it", one.order),
        });
        if let Some(fault) = board.another_turn(text, &typed).or(unclaimed) {
            return Err(fault.to_string());
        }
        let (mut warnings, mut readings) = (board.oddities(), Vec::new());
        for reading in board.readings(text, &powers) {
            warnings.extend(reading.warning().map(|assumed| assumed.to_string()));
            readings.push(reading.words(map));
        }
        let orders = typed.iter().map(|one| (one.power, one.order)).collect();
        Ok(Self { map, position, orders, warnings, readings })
    }
}

fn victory(map: &Map, position: &Position, victor: Power) -> String {
    format!("{} has won, with {} centres.", map.power_name(victor), position.centres(map, victor).count())
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

fn listed(items: impl Iterator<Item = impl ToString>) -> String {
    Vec::from_iter(items.map(|item| item.to_string())).join(", ")
}

/// A turn, played on to the next in which anyone has a choice.
pub struct Played {
    pub verdict: Verdict,
    /// The turns in between, which played themselves.
    passed: Vec<(Turn, Report)>,
    pub next: Position,
}

impl Verdict {
    pub fn play_on(self) -> Played {
        let mut next = self.case.position.clone();
        let passed = next.advance(self.case.map, &self.report);
        Played { verdict: self, passed, next }
    }
}

impl Played {
    fn map(&self) -> &'static Map {
        self.verdict.case.map
    }

    fn before(&self) -> &Position {
        &self.verdict.case.position
    }

    /// The units that had a choice and no legal order.
    fn unordered(&self, power: Power) -> impl Iterator<Item = &Line> {
        let lines = self.verdict.report.lines.iter().filter(move |line| line.power == power);
        lines.filter(|line| matches!(line.outcome, Outcome::Unordered | Outcome::Abandoned))
    }

    fn counts_centres(&self) -> bool {
        self.next.turn.stage == Stage::Winter
            || self.passed.iter().any(|(turn, _)| turn.stage == Stage::Winter)
    }

    /// What happened beyond each order's result, a sentence at a time.
    pub fn news(&self) -> Vec<String> {
        let (map, before, mut news) = (self.map(), self.before(), Vec::new());
        for power in map.powers().filter(|_| before.turn.stage == Stage::Winter) {
            let done = self.verdict.report.lines.iter().filter(|line| line.power == power).count();
            let unused = before.on(map).quota(power).saturating_sub(done);
            news.extend(
                (unused > 0).then(|| {
                    format!("{} leaves {} unused.", map.power_name(power), counted(unused, "build"))
                }),
            );
        }
        for power in map.powers() {
            let name = map.power_name(power);
            for gained in self.next.centres(map, power).filter(|&at| before.owner(at) != Some(power)) {
                let loser = before.owner(gained).map(|loser| format!(" from {}", map.power_name(loser)));
                news.push(format!("{name} takes {}{}.", map.name(gained), loser.unwrap_or_default()));
            }
        }
        for line in self.passed.iter().flat_map(|(_, report)| &report.lines) {
            let why = if line.outcome == Outcome::Trapped {
                "has nowhere to retreat"
            } else {
                "has no centre to supply it"
            };
            let (owner, piece) = (map.adjective(line.power), line.order.piece);
            news.push(format!(
                "The {owner} {} in {} is removed: it {why}.",
                piece.kind.word(),
                map.name(piece.province())
            ));
        }
        let is_out = |position: &Position, power| {
            position.centres(map, power).next().is_none()
                && (position.turn.stage == Stage::Winter
                    || position.all_units().all(|unit| unit.power != power))
        };
        let out = map
            .powers()
            .filter(|&power| self.counts_centres() && is_out(&self.next, power) && !is_out(before, power));
        news.extend(out.map(|power| format!("{} is out of the game.", map.power_name(power))));
        news.extend(self.next.victor(map).map(|victor| victory(map, &self.next, victor)));
        news
    }

    /// What each power owes in the next turn, where that is not simply its moves.
    pub fn due(&self) -> Vec<String> {
        let (map, board) = (self.map(), self.next.on(self.map()));
        let is_special = !self.next.turn.stage.is_movement() && self.next.victor(map).is_none();
        let due = |power| {
            let (name, quota) = (map.power_name(power), board.quota(power));
            let places = listed(board.orderable(power).into_iter().map(|at| map.name(at)));
            match (self.next.turn.stage, self.next.surplus(map, power)) {
                (Stage::Winter, 1..) => {
                    format!("{name} may build {}. Free sites: {places}.", counted(quota, "unit"))
                }
                (Stage::Winter, _) => format!("{name} must remove {}.", counted(quota, "unit")),
                _ => format!("{name} must retreat or disband in {places}."),
            }
        };
        map.powers().filter(|&power| is_special && board.quota(power) > 0).map(due).collect()
    }

    /// The whole report, to be posted as it is.
    pub fn words(&self) -> String {
        let (map, next, mut words) = (self.map(), &self.next, self.verdict.words());
        let mut section = |heading: &str, lines: Vec<String>| {
            if !lines.is_empty() {
                _ = writeln!(words, "\n{heading}\n  {}", lines.join("\n  "));
            }
        };
        let by_power = |say: &dyn Fn(Power) -> String| {
            let said = map.powers().chain([Power::NOBODY]).map(|power| (map.power_name(power), say(power)));
            said.filter(|(_, said)| !said.is_empty()).map(|(name, said)| format!("{name}: {said}")).collect()
        };
        section(
            "Without orders",
            by_power(&|power| listed(self.unordered(power).map(|line| line.order.piece))),
        );
        section("News", self.news());
        section(
            "Units",
            by_power(&|power| {
                listed(next.units.iter().filter(|unit| unit.power == power).map(|unit| unit.piece))
            }),
        );
        let centres = |power| match next.centres(map, power).count() {
            0 => String::new(),
            count => format!("{count} ({})", listed(next.centres(map, power))),
        };
        section("Supply centres", by_power(&centres));
        match next.victor(map) {
            Some(_) => words += "\nThe game is over.\n",
            None => _ = writeln!(words, "\nNext: {}", next.turn),
        }
        self.due().iter().for_each(|due| _ = writeln!(words, "  {due}"));
        words
    }

    pub fn to_json(&self) -> Value {
        let (map, next, mut json) = (self.map(), &self.next, self.verdict.to_json());
        let key = |power| map.power_name(power).to_uppercase();
        let by_power = |value: &dyn Fn(Power) -> Value| {
            let values = map.powers().map(|power| (key(power), value(power)));
            BTreeMap::from_iter(values.filter(|(_, value)| *value != json!([]) && *value != json!(0)))
        };
        let centres = |power| json!(next.centres(map, power).collect::<Vec<Province>>());
        let unordered = |power| json!(Vec::from_iter(self.unordered(power).map(|line| line.order.piece)));
        let adjustments = |power| match next.turn.stage {
            Stage::Winter => json!(next.on(map).quota(power) as isize * next.surplus(map, power).signum()),
            _ => json!(0),
        };
        json["turn"] = json!(self.before().turn.to_string());
        json["unordered"] = json!(by_power(&unordered));
        json["centers"] = json!(by_power(&centres));
        json["adjustments"] = json!(by_power(&adjustments));
        json["victor"] = json!(next.victor(map).map(key));
        json["next"] = json!({"turn": next.turn.to_string(), "position": self.next_text()});
        json
    }

    /// The next position, as a `position.txt`.
    pub fn next_text(&self) -> String {
        self.next.to_text(self.map()) + "\n"
    }

    pub fn next_svg(&self) -> String {
        Scene::of(self.map(), &self.next).svg(Outlines::Inline)
    }
}
