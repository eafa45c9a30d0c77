//! One movement turn as text, with no board but the units that have an order.

use super::grammar::Phrase;
use super::heading::{Heading, statements};
use super::{Misread, prefer};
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
struct Entry<'t> {
    line: usize,
    typed: &'t str,
    power: Power,
    phrase: Phrase,
    readings: Vec<Order>,
}

impl Entry<'_> {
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
        let (turn, mut entries) = entries(map, text)?;
        narrow(map, &mut entries);
        let mut sheet = Self { position: Position::empty(turn), orders: Vec::new(), warnings: Vec::new() };
        let mut faults: Vec<Misread> =
            entries.iter().filter_map(|entry| sheet.place(map, entry).err()).collect();
        if faults.is_empty() {
            let board = sheet.position.on(map);
            for (entry, unit) in entries.iter().zip(&sheet.position.units) {
                match board.read_order(entry.typed, &[entry.power]) {
                    Ok((_, order)) if order.province() != unit.province() => {
                        faults.push(entry.fault(format!(
                            "the unit in {} already has an order",
                            map.name(order.province())
                        )));
                    }
                    Ok(order) => sheet.orders.push(order),
                    Err(cause) => faults.push(entry.fault(cause)),
                }
            }
        }
        if faults.is_empty() { Ok(sheet) } else { Err(faults) }
    }

    fn place(&mut self, map: &Map, entry: &Entry<'_>) -> Result<(), Misread> {
        let mut pieces = entry.pieces();
        if pieces.len() > 1 && self.position.turn == (Turn { year: map.first_year, stage: Stage::Spring }) {
            prefer(&mut pieces, |piece| {
                map.country(entry.power).is_some_and(|country| country.units.contains(piece))
            });
            if let [piece] = pieces[..] {
                let taken = format!(
                    "“{}” is taken to be for {}, which starts there",
                    brief(entry.typed),
                    piece.words(map)
                );
                self.warnings.push(entry.fault(taken).to_string());
            }
        }
        let [piece] = pieces[..] else {
            let units = either(pieces.iter().map(|piece| piece.words(map)));
            return Err(entry.fault(format!("“{}” could be an order for {units}", brief(entry.typed))));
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

fn entries<'t>(map: &Map, text: &'t str) -> Result<(Turn, Vec<Entry<'t>>), Vec<Misread>> {
    let (mut entries, mut faults, mut turn, mut power) = (Vec::new(), Vec::new(), None, None);
    for (line, heading, statement) in statements(map, text) {
        if faults.len() > Misread::SHOWN {
            break;
        }
        let mut fault = |cause: &str| faults.push(Misread { line, cause: cause.to_owned() });
        match heading {
            Some(Heading::Power(next)) => power = Some(next),
            Some(Heading::Turn(named)) if !named.stage.is_movement() => {
                fault("typed orders are for a Spring or Fall move; give retreats and builds as JSON");
            }
            Some(Heading::Turn(named)) if turn.is_some_and(|turn| !named.could_be(turn)) => {
                fault("a second turn starts here; give one turn at a time");
            }
            Some(Heading::Turn(named)) => {
                turn = Some(Turn { year: named.year.unwrap_or(map.first_year), stage: named.stage })
            }
            None => {}
        }
        let Some(typed) = statement else { continue };
        match (read(map, typed), power) {
            (Err(cause), _) => fault(&cause),
            (Ok(_), None) => fault("no power is named above this order; add a line such as “France:”"),
            (Ok(_), Some(_)) if entries.len() >= map.regions().len() => {
                fault("there are more orders than provinces")
            }
            (Ok((phrase, readings)), Some(power)) => {
                entries.push(Entry { line, typed, power, phrase, readings })
            }
        }
    }
    if faults.is_empty() && entries.is_empty() {
        faults.push(Misread { line: 1, cause: "there are no orders".to_owned() });
    }
    if !faults.is_empty() {
        return Err(faults);
    }
    Ok((turn.unwrap_or(Turn { year: map.first_year, stage: Stage::Spring }), entries))
}

/// The readings in which the unit could be standing where it is said to be, on each coast that fits.
fn read(map: &Map, typed: &str) -> Result<(Phrase, Vec<Order>), String> {
    let phrase = Phrase::parse(map, typed)?;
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
        standing => Ok((phrase, standing)),
    }
}

/// Drops the readings that are illegal even if every other line means what suits them best.
fn narrow(map: &Map, entries: &mut [Entry<'_>]) {
    let count = |entries: &[Entry<'_>]| entries.iter().map(|entry| entry.readings.len()).sum::<usize>();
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
        let (phrase, mut readings) = read(self, typed)?;
        let anywhere: Vec<Piece> = self.regions().iter().flat_map(|region| region.pieces()).collect();
        let is_for_moving = |order: &Order| {
            !matches!(order.command, Command::Retreat { .. } | Command::Disband | Command::Build)
        };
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
