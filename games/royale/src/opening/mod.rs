//! A table that starts from a given position (R33, R35).
//!
//! It is the option `position`, kept as we would write it, since the log holds no user's words.

mod doubts;
mod edit;

use std::ops::RangeInclusive;

use camarilla_diplomacy::{Dislodged, Map, Position, Power, Strength};
use camarilla_engine::form::{Answers, is_blank, plain};
use camarilla_engine::{Field, Refusal, full_stop};

pub use self::doubts::doubts;
pub use self::edit::EDITS;
use crate::{Families, Options};

/// The option's name.
pub const POSITION: &str = "position";
/// An earlier year would be read back as one of the 1900s.
pub const YEARS: RangeInclusive<u16> = 100..=9999;
/// Of the text as we write it. What is sent, such as a saved game, can be longer.
const TEXT_LIMIT: usize = 4000;

pub(crate) fn field() -> Field {
    Field::text(POSITION, "Starting position", TEXT_LIMIT).optional().help(
        "The text of a position.txt. The lobby shows it on the map. Leave it empty for the usual opening.",
    )
}

fn refuse(cause: String) -> Refusal {
    let words = format!("The position will not do: {}", full_stop(&cause));
    Refusal::malformed("bad_position", words.clone()).advising(Some(POSITION), words)
}

fn read(map: &Map, text: &str) -> Result<Position, Refusal> {
    Position::from_text(map, text).map_err(|fault| refuse(fault.to_string()))
}

/// Writes `position` our own way, with any edits made.
pub(crate) fn interpret(map: &Map, mut given: Answers) -> Result<Answers, Refusal> {
    let typed = given.remove(POSITION).filter(|value| !is_blank(value));
    let mut position = typed.map(|value| read(map, &plain(&value))).transpose()?;
    if let Some(edits) = given.remove(EDITS) {
        edit::apply(map, position.get_or_insert_with(|| Position::opening(map)), edits).map_err(refuse)?;
    }
    if let Some(position) = position {
        playable(map, &position).map_err(refuse)?;
        given.insert(POSITION.to_owned(), position.to_text(map).into());
    }
    Ok(given)
}

pub(crate) fn check(options: &Options) -> Result<(), Refusal> {
    let (map, Some(text)) = (options.map(), &options.position) else { return Ok(()) };
    playable(map, &read(map, text)?).map_err(refuse)
}

/// R33: what a board can hold, but no game can start from.
fn playable(map: &Map, position: &Position) -> Result<(), String> {
    if !YEARS.contains(&position.turn.year) {
        return Err(format!("a year is from {} to {}", YEARS.start(), YEARS.end()));
    }
    if map.powers().all(|power| position.centres(map, power).next().is_none()) {
        return Err("no power owns a supply centre. List them, as in “France owns: BRE MAR PAR”".to_owned());
    }
    if let Some(victor) = position.victor(map) {
        return Err(format!("{} has {} centres or more, and has won", map.power_name(victor), map.victory));
    }
    if survivors(map, position).len() < 2 {
        return Err("a game needs two powers that have a unit or a centre".to_owned());
    }
    let board = position.on(map);
    for Dislodged { unit, retreats } in &position.dislodged {
        if let Some(to) = retreats.iter().find(|to| board.unit_at(to.province).is_some()) {
            return Err(format!("{} cannot retreat to {to}, where a unit stands", unit.piece));
        }
    }
    Ok(())
}

/// The powers that have a unit or a centre. Only those get a player (R33).
pub fn survivors(map: &Map, position: &Position) -> Vec<Power> {
    let survives = |&power: &Power| {
        position.centres(map, power).next().is_some() || position.all_units().any(|unit| unit.power == power)
    };
    map.powers().filter(survives).collect()
}

impl Options {
    /// As the host gave it.
    fn given_position(&self) -> Option<Position> {
        Position::from_text(self.map(), self.position.as_ref()?).ok()
    }

    /// The board as the game would begin.
    pub fn opening(&self) -> Position {
        let map = self.map();
        let Some(mut position) = self.given_position() else { return Position::opening(map) };
        // R33: leaders and titles do not come with a position.
        let dislodged = position.dislodged.iter_mut().map(|one| &mut one.unit);
        position.units.iter_mut().chain(dislodged).for_each(|unit| unit.strength = Strength::Ordinary);
        position.open_home_sites(map);
        if self.families != Families::Off {
            // R35: a plain game's records name only centres, and titles need other land.
            let survivors = survivors(map, &position);
            for region in map.regions().iter().filter(|region| !region.centre) {
                if let Some(country) = region.country.filter(|country| survivors.contains(country)) {
                    position.owners.entry(region.province).or_insert(country);
                }
            }
        }
        position
    }
}
