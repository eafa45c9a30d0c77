//! One movement turn as text, with no board but the units that have an order.

use super::grammar::Phrase;
use super::statements::{Said, Statement, statements};
use super::turns::Section;
use super::{Meaning, Misread, Reading, prefer};
use crate::map::set::Set;
use crate::words::{brief, either};
use crate::{Command, Kind, Map, Order, Piece, Position, Power, Stage, Terrain, Turn};

pub struct Sheet {
    pub position: Position,
    pub orders: Vec<(Power, Order)>,
    /// What had to be assumed.
    pub warnings: Vec<String>,
}

/// A line, and what it could still mean.
struct Entry {
    line: usize,
    typed: String,
    /// How many other statements come before it.
    after: usize,
    power: Power,
    phrase: Phrase,
    readings: Vec<Order>,
}

impl Entry {
    fn pieces(&self) -> Vec<Piece> {
        let mut pieces: Vec<Piece> = self.readings.iter().map(|order| order.piece).collect();
        pieces.sort_unstable();
        pieces.dedup();
        pieces
    }

    fn fault(&self, cause: String) -> Misread {
        Misread { line: self.line, cause }
    }
}

impl Sheet {
    pub fn read(map: &Map, text: &str) -> Result<Self, Vec<Misread>> {
        Self::explain(map, text).map(|(sheet, _)| sheet)
    }

    /// The same, with how each line was read.
    pub fn explain(map: &Map, text: &str) -> Result<(Self, Vec<Reading>), Vec<Misread>> {
        let Draft { turn, mut entries, others: mut readings, .. } = Draft::of(map, text)?;
        narrow(map, &mut entries);
        let position = Position::empty(turn.unwrap_or(Turn { year: map.first_year, stage: Stage::Spring }));
        let warnings = readings.iter().filter_map(Reading::warning).map(|said| said.to_string()).collect();
        let mut sheet = Self { position, orders: Vec::new(), warnings };
        let mut faults: Vec<Misread> =
            entries.iter().filter_map(|entry| sheet.place(map, entry).err()).collect();
        if !faults.is_empty() {
            return Err(faults);
        }
        let board = sheet.position.on(map);
        for (entry, unit) in entries.iter().zip(&sheet.position.units) {
            match board.settle(&entry.phrase, &entry.typed, &[entry.power]) {
                Ok((_, order)) if order.province() != unit.province() => {
                    faults.push(
                        entry.fault(format!(
                            "the unit in {} already has an order",
                            map.name(order.province())
                        )),
                    );
                }
                Ok((power, order)) => {
                    let reading = Reading::new(entry.line, &entry.typed, Meaning::Order(power, order));
                    readings.insert(entry.after + sheet.orders.len(), reading);
                    sheet.orders.push((power, order));
                }
                Err(cause) => faults.push(entry.fault(cause)),
            }
        }
        if faults.is_empty() { Ok((sheet, readings)) } else { Err(faults) }
    }

    fn place(&mut self, map: &Map, entry: &Entry) -> Result<(), Misread> {
        let mut pieces = entry.pieces();
        if pieces.len() > 1 && self.position.turn == (Turn { year: map.first_year, stage: Stage::Spring }) {
            prefer(&mut pieces, |piece| {
                map.country(entry.power).is_some_and(|country| country.units.contains(piece))
            });
            if let [piece] = pieces[..] {
                let taken =
                    format!("“{}” is taken to be for {}, which starts there", entry.typed, piece.words(map));
                self.warnings.push(entry.fault(taken).to_string());
            }
        }
        let [piece] = pieces[..] else {
            let units = either(pieces.iter().map(|piece| piece.words(map)));
            return Err(entry.fault(format!("“{}” could be an order for {units}", entry.typed)));
        };
        if self.position.units.iter().any(|unit| unit.province() == piece.province()) {
            return Err(
                entry.fault(format!("the unit in {} already has an order", map.name(piece.province())))
            );
        }
        self.position.raise(entry.power, piece);
        Ok(())
    }
}

/// A sheet whose lines have each been read, but not yet against one another.
#[derive(Default)]
struct Draft {
    turn: Option<Turn>,
    is_dated: bool,
    power: Option<Power>,
    /// The line of a remark that may have been another power's heading.
    interrupted: Option<usize>,
    entries: Vec<Entry>,
    others: Vec<Reading>,
}

const MOVES_ONLY: &str = "with no position, typed orders are for a Spring or Fall move; \
                          give retreats and builds with --position";

impl Draft {
    fn of(map: &Map, text: &str) -> Result<Self, Vec<Misread>> {
        let (mut draft, mut faults) = (Self::default(), Vec::new());
        for statement in statements(map, text) {
            let line = statement.line;
            faults.extend(draft.add(map, statement).err().map(|cause| Misread { line, cause }));
            if faults.len() > Misread::SHOWN {
                break;
            }
        }
        if faults.is_empty() && draft.entries.is_empty() {
            faults.push(Misread { line: 1, cause: "there are no orders".to_owned() });
        }
        if faults.is_empty() { Ok(draft) } else { Err(faults) }
    }

    fn add(&mut self, map: &Map, Statement { line, typed, said }: Statement) -> Result<(), String> {
        let meaning = match said {
            Said::Plain(Meaning::Refused(cause)) => return Err(cause),
            Said::Plain(Meaning::Turn(named)) => {
                if !named.stage.is_movement() {
                    return Err(MOVES_ONLY.to_owned());
                }
                let year = named.year.or(self.turn.map(|turn| turn.year)).unwrap_or(map.first_year);
                let turn = Turn { year, stage: named.stage };
                if self.turn.is_some_and(|old| old.stage != turn.stage || (self.is_dated && old != turn)) {
                    return Err("a second turn starts here; give one turn at a time".to_owned());
                }
                (self.turn, self.is_dated) = (Some(turn), self.is_dated || named.year.is_some());
                Meaning::Turn(named)
            }
            Said::Plain(Meaning::Power(power)) => {
                (self.power, self.interrupted) = (Some(power), None);
                Meaning::Power(power)
            }
            Said::Plain(meaning) => meaning,
            Said::Interruption => {
                self.interrupted = self.power.take().map(|_| line).or(self.interrupted);
                Meaning::Remark
            }
            Said::Order(phrase, Some(section)) if self.follows(&phrase, section) => Meaning::LeftOut(
                format!("“{typed}” is one of the {section} that follow this turn, so it does not count"),
            ),
            Said::Order(_, Some(section)) => {
                return Err(format!("“{typed}” is listed under {section}, but {MOVES_ONLY}"));
            }
            Said::Order(phrase, None) => return self.enter(map, line, typed, *phrase),
        };
        self.others.push(Reading { line, typed, meaning });
        Ok(())
    }

    /// A season's report ends with the retreats of units that it has listed, and with the builds.
    fn follows(&self, phrase: &Phrase, section: Section) -> bool {
        let retreats = |order: &Order| {
            (order.destination().is_some() || order.command == Command::Disband)
                && self
                    .entries
                    .iter()
                    .any(|entry| entry.readings.iter().any(|its| its.province() == order.province()))
        };
        match section {
            Section::Retreats => phrase.readings(&[]).is_ok_and(|readings| readings.iter().any(retreats)),
            _ => !self.entries.is_empty() && phrase.adjustment().is_some(),
        }
    }

    fn enter(&mut self, map: &Map, line: usize, typed: String, phrase: Phrase) -> Result<(), String> {
        let readings = standing(map, &phrase)?;
        if !readings.iter().all(is_for_moving) {
            return Err(format!("“{typed}” is an order for another kind of turn: {MOVES_ONLY}"));
        }
        let power = phrase.power(map, &typed, self.power)?.ok_or_else(|| match self.interrupted {
            Some(at) => format!("line {at} may start another power's orders; name the power below it"),
            None => "no power is named above this order; add a line such as “France:”".to_owned(),
        })?;
        if self.entries.len() >= map.regions().len() {
            return Err("there are more orders than provinces".to_owned());
        }
        self.entries.push(Entry { line, typed, after: self.others.len(), power, phrase, readings });
        Ok(())
    }
}

fn is_for_moving(order: &Order) -> bool {
    !matches!(order.command, Command::Retreat { .. } | Command::Disband | Command::Build)
}

/// The readings in which the unit could be standing where it is said to be, on each coast that fits.
fn standing(map: &Map, phrase: &Phrase) -> Result<Vec<Order>, String> {
    let readings = phrase.readings(&[])?;
    let standing = readings.iter().flat_map(|order| {
        let Piece { kind, place } = order.piece;
        let coast = map.relevant(kind, place).coast;
        let fits = move |piece: &Piece| {
            piece.kind == kind && coast.is_none_or(|coast| piece.place.coast == Some(coast))
        };
        map.region(place.province).pieces().filter(fits).map(|piece| piece.order(order.command))
    });
    match standing.collect::<Vec<_>>() {
        none if none.is_empty() => {
            let Piece { kind, place } = readings[0].piece;
            Err(format!("no {} can stand in {}", kind.word(), place.words(map)))
        }
        standing => Ok(standing),
    }
}

/// Drops the readings that are illegal even if every other line means what suits them best.
fn narrow(map: &Map, entries: &mut [Entry]) {
    let count = |entries: &[Entry]| entries.iter().map(|entry| entry.readings.len()).sum::<usize>();
    let hints: Vec<_> = entries.iter().filter_map(|entry| entry.phrase.hint()).collect();
    loop {
        let before = count(entries);
        let all: Vec<Vec<Piece>> = entries.iter().map(Entry::pieces).collect();
        for (index, entry) in entries.iter_mut().enumerate() {
            let others =
                || all.iter().enumerate().filter(|(other, _)| *other != index).map(|(_, pieces)| pieces);
            let is_taken = |order: &Order| {
                others().any(|its| its.iter().all(|piece| piece.province() == order.province()))
            };
            prefer(&mut entry.readings, |order| !is_taken(order));
            let around: Vec<Piece> = others().flatten().copied().collect();
            prefer(&mut entry.readings, |&order| could_be_legal(map, &around, order));
        }
        if count(entries) == before {
            break;
        }
    }
    for entry in entries {
        prefer(&mut entry.readings, |order| {
            !hints.iter().any(|&(at, kind)| at == order.province() && kind != order.piece.kind)
        });
        // "A Par - Tyr" is illegal either way, and a code then means what it officially means.
        if entry.pieces().len() == 1 {
            prefer(&mut entry.readings, |order| entry.phrase.names_exactly(*order));
        }
    }
}

impl Map {
    /// One order for a turn yet to come, which must be legal on some board. Unit letters may be wrong.
    pub fn read_future_order(&self, typed: &str) -> Result<Order, String> {
        let phrase = Phrase::parse(self, typed)?;
        let mut readings = standing(self, &phrase)?;
        let anywhere: Vec<Piece> = self.regions().iter().flat_map(|region| region.pieces()).collect();
        let lands = |order: &Order| {
            order.piece.kind == Kind::Army
                || order.destination().is_none_or(|to| self.landing(order.piece, to).is_ok())
        };
        readings
            .retain(|order| is_for_moving(order) && lands(order) && could_be_legal(self, &anywhere, *order));
        prefer(&mut readings, |order| {
            order.destination().is_none_or(|to| self.reaches(order.piece, to.province))
        });
        match readings.first() {
            None => Err(format!("no unit could ever give the order “{}” in a Spring or Fall", brief(typed))),
            Some(first) if readings.iter().all(|order| order.provinces().eq(first.provinces())) => Ok(*first),
            Some(_) => Err(format!("in “{}”, {}", brief(typed), phrase.doubts(self))),
        }
    }
}

fn could_be_legal(map: &Map, around: &[Piece], order: Order) -> bool {
    let piece = order.piece;
    let at_sea = |piece: &&Piece| map.region(piece.province()).terrain == Terrain::Sea;
    let fleets: Set =
        around.iter().chain([&piece]).filter(at_sea).map(|fleet| map.slot(fleet.province())).collect();
    let goes = |piece: Piece, to| {
        map.reaches(piece, to) || (piece.kind == Kind::Army && map.connects(fleets, piece.province(), to))
    };
    let standing = |at| around.iter().filter(move |other| other.province() == at);
    match order.command {
        Command::Support { of, .. } if of.province() == piece.province() => false,
        Command::Move { to, by_convoy } => {
            goes(piece, to.province) && !(by_convoy && piece.kind == Kind::Fleet)
        }
        Command::Support { of, to: None } => {
            map.reaches(piece, of.province()) && standing(of.province()).next().is_some()
        }
        Command::Support { of, to: Some(to) } => {
            map.reaches(piece, to.province) && standing(of.province()).any(|&of| goes(of, to.province))
        }
        Command::Convoy { from, to } => {
            let here = map.slot(piece.province());
            map.chained(fleets, from).has(here) && map.chained(fleets, to).has(here)
        }
        _ => true,
    }
}
