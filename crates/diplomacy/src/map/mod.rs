//! A map: its provinces, their borders, and the powers that start on it (R2).

mod file;
pub(crate) mod set;

use std::sync::{LazyLock, OnceLock};

use serde::Deserialize;

use self::set::{Set, Slot};
use crate::draw::Shapes;
use crate::typed::Lexicon;
use crate::{Coast, Kind, Piece, Place, Power, Province};

/// Each map's id, its rules and its shapes.
const BUILT_IN: &[(&str, &str, &str)] = include!(concat!(env!("OUT_DIR"), "/maps.rs"));

static MAPS: LazyLock<Vec<Map>> = LazyLock::new(|| {
    let read =
        |&(id, rules, shapes)| Map::read(id, rules, shapes).unwrap_or_else(|why| panic!("{id}: {why}"));
    BUILT_IN.iter().map(read).collect()
});

pub struct Map {
    pub id: &'static str,
    pub name: String,
    pub first_year: u16,
    /// The centres that win the game.
    pub victory: usize,
    pub countries: Vec<Country>,
    /// Slot 0 stands for every province that is not on this map. It borders nothing.
    regions: Vec<Region>,
    slots: Box<[Slot; Province::KEYS]>,
    /// Borders crossed between each pair of slots, by land and sea alike.
    distances: Vec<Vec<u8>>,
    pub(crate) lexicon: Lexicon,
    outlines: &'static str,
    shapes: OnceLock<Shapes>,
}

/// A power as the game begins.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Country {
    #[serde(rename = "code")]
    pub power: Power,
    pub name: String,
    pub adjective: String,
    /// Dark enough to carry white letters.
    pub colour: String,
    pub units: Vec<Piece>,
    #[serde(default)]
    pub(crate) aliases: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    Inland,
    Coastal,
    Sea,
}

#[derive(Debug)]
pub struct Region {
    pub province: Province,
    pub name: String,
    pub(crate) aliases: Vec<String>,
    pub terrain: Terrain,
    pub centre: bool,
    /// The country that it is part of as the game begins.
    pub country: Option<Power>,
    /// Where a unit can stand here, with where it can go from there.
    stands: Vec<Stand>,
    pub(crate) neighbours: Set,
    /// What each kind of unit reaches from here, unless it is on one of several coasts.
    reach: [Set; 2],
    pub(crate) has_coasts: bool,
}

#[derive(Debug)]
struct Stand {
    piece: Piece,
    exits: Vec<Place>,
    reach: Set,
}

impl Region {
    /// The power that can build here in plain Diplomacy.
    pub fn home(&self) -> Option<Power> {
        self.country.filter(|_| self.centre)
    }

    /// Every kind of unit that can stand here, on each coast.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.stands.iter().map(|stand| stand.piece)
    }

    /// Empty unless there are several.
    pub fn coasts(&self) -> impl Iterator<Item = Coast> {
        self.pieces().filter_map(|piece| piece.place.coast)
    }
}

impl Map {
    /// The standard map comes first.
    pub fn all() -> &'static [Self] {
        &MAPS
    }

    pub fn standard() -> &'static Self {
        &MAPS[0]
    }

    pub fn named(id: &str) -> Option<&'static Self> {
        MAPS.iter().find(|map| map.id == id)
    }

    /// In the order of their codes.
    pub fn regions(&self) -> &[Region] {
        &self.regions[1..]
    }

    pub fn has(&self, province: Province) -> bool {
        self.slot(province) != 0
    }

    pub fn region(&self, province: Province) -> &Region {
        self.at(self.slot(province))
    }

    pub fn name(&self, province: Province) -> &str {
        &self.region(province).name
    }

    pub fn powers(&self) -> impl Iterator<Item = Power> {
        self.countries.iter().map(|country| country.power)
    }

    pub fn country(&self, power: Power) -> Option<&Country> {
        self.countries.iter().find(|country| country.power == power)
    }

    pub fn power_name(&self, power: Power) -> &str {
        self.country(power).map_or("Civil disorder", |country| &country.name)
    }

    pub fn adjective(&self, power: Power) -> &str {
        self.country(power).map_or("masterless", |country| &country.adjective)
    }

    pub fn colour(&self, power: Power) -> &str {
        self.country(power).map_or("#6f7378", |country| &country.colour)
    }

    pub fn can_stand(&self, piece: Piece) -> bool {
        self.stand(piece).is_some()
    }

    /// Where a unit can move without a convoy.
    pub fn exits(&self, piece: Piece) -> &[Place] {
        self.stand(piece).map_or(&[], |stand| &stand.exits)
    }

    /// Whether a unit can move to some coast of a province, and so can support there.
    #[inline]
    pub fn reaches(&self, piece: Piece, province: Province) -> bool {
        match piece.place.coast {
            None => self.region(piece.province()).reach[piece.kind as usize].has(self.slot(province)),
            Some(_) => self.stand(piece).is_some_and(|stand| stand.reach.has(self.slot(province))),
        }
    }

    pub fn neighbours(&self, province: Province) -> impl Iterator<Item = Province> {
        self.region(province).neighbours.iter().map(|slot| self.at(slot).province)
    }

    /// The fewest borders between two provinces, over land and sea alike.
    pub fn distance(&self, from: Province, to: Province) -> u8 {
        self.distances[usize::from(self.slot(from))][usize::from(self.slot(to))]
    }

    /// Drops a coast that means nothing for this kind of unit in this province.
    pub(crate) fn relevant(&self, kind: Kind, place: Place) -> Place {
        let matters = || kind == Kind::Fleet && self.region(place.province).has_coasts;
        Place { coast: place.coast.filter(|_| matters()), ..place }
    }

    pub fn shapes(&self) -> &Shapes {
        self.shapes.get_or_init(|| {
            serde_json::from_str(self.outlines).unwrap_or_else(|why| panic!("{}'s shapes: {why}", self.id))
        })
    }

    /// A province's place in [`regions`](Self::regions), for tables of one's own.
    pub fn index(&self, province: Province) -> usize {
        usize::from(self.slot(province).saturating_sub(1))
    }

    pub(crate) fn slot(&self, province: Province) -> Slot {
        self.slots[province.key()]
    }

    pub(crate) fn at(&self, slot: Slot) -> &Region {
        &self.regions[usize::from(slot)]
    }

    fn stand(&self, piece: Piece) -> Option<&Stand> {
        self.region(piece.province()).stands.iter().find(|stand| stand.piece == piece)
    }
}
