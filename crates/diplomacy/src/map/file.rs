//! Reads a map's file, and refuses one that contradicts itself.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use serde::Deserialize;

use super::set::{Set, Slot};
use super::{Country, Map, Region, Stand, Terrain};
use crate::typed::Lexicon;
use crate::{Coast, Kind, Place, Power, Province};

/// One slot stands for nowhere, and one index for no unit.
const MOST_PROVINCES: usize = 254;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    name: String,
    first_year: u16,
    victory: usize,
    powers: Vec<Country>,
    provinces: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    code: Province,
    name: String,
    #[serde(default)]
    centre: bool,
    country: Option<Power>,
    #[serde(default)]
    aliases: Vec<String>,
    army: Option<Vec<Place>>,
    fleet: Option<Vec<Place>>,
    #[serde(default)]
    coasts: BTreeMap<Coast, Vec<Place>>,
}

impl Entry {
    fn into_region(self, slots: &[Slot]) -> Region {
        let province = self.code;
        let terrain = match (&self.army, self.fleet.is_some() || !self.coasts.is_empty()) {
            (None, true) => Terrain::Sea,
            (Some(_), true) => Terrain::Coastal,
            (_, false) => Terrain::Inland,
        };
        let coasts = (self.coasts.into_iter())
            .map(|(coast, exits)| (Kind::Fleet.at(Place { province, coast: Some(coast) }), exits));
        let stands: Vec<Stand> = (self.army.map(|exits| (Kind::Army.at(province), exits)).into_iter())
            .chain(self.fleet.map(|exits| (Kind::Fleet.at(province), exits)))
            .chain(coasts)
            .map(|(piece, exits)| Stand {
                piece,
                reach: exits.iter().map(|exit| slots[exit.province.key()]).collect(),
                exits,
            })
            .collect();
        let reach = Kind::BOTH.map(|kind| {
            stands
                .iter()
                .find(|stand| stand.piece == kind.at(province))
                .map_or(Set::default(), |stand| stand.reach)
        });
        let has_coasts = stands.iter().any(|stand| stand.piece.place.coast.is_some());
        let neighbours = stands.iter().fold(Set::default(), |all, stand| all | stand.reach);
        Region {
            province,
            name: self.name,
            aliases: self.aliases,
            terrain,
            centre: self.centre,
            country: self.country,
            stands,
            neighbours,
            reach,
            has_coasts,
        }
    }
}

impl Map {
    pub fn read(id: &'static str, rules: &str, outlines: &'static str) -> Result<Self, String> {
        let mut file: File = serde_json::from_str(rules).map_err(|error| error.to_string())?;
        if file.provinces.len() > MOST_PROVINCES {
            return Err(format!("a map has at most {MOST_PROVINCES} provinces"));
        }
        file.provinces.sort_by_key(|entry| entry.code);
        let mut slots = Box::new([0; Province::KEYS]);
        for (slot, entry) in (1..).zip(&file.provinces) {
            if std::mem::replace(&mut slots[entry.code.key()], slot) != 0 {
                return Err(format!("{} is listed twice", entry.code));
            }
        }
        let names = file.provinces.iter().map(|entry| (entry.code, &*entry.name, &*entry.aliases));
        let lexicon = Lexicon::new(names, &file.powers);
        let nowhere = Region {
            province: "XXX".parse()?,
            name: "nowhere".to_owned(),
            aliases: Vec::new(),
            terrain: Terrain::Inland,
            centre: false,
            country: None,
            stands: Vec::new(),
            neighbours: Set::default(),
            reach: Default::default(),
            has_coasts: false,
        };
        let listed = file.provinces.into_iter().map(|entry| entry.into_region(&*slots));
        let regions: Vec<Region> = [nowhere].into_iter().chain(listed).collect();
        let map = Self {
            id,
            name: file.name,
            first_year: file.first_year,
            victory: file.victory,
            countries: file.powers,
            distances: (0..regions.len()).map(|from| distances(&regions, from as Slot)).collect(),
            regions,
            slots,
            lexicon,
            outlines,
            shapes: OnceLock::new(),
        };
        map.agrees_with_itself().map(|()| map)
    }

    fn agrees_with_itself(&self) -> Result<(), String> {
        for region in self.regions() {
            if let Some(power) = region.country.filter(|&power| self.country(power).is_none()) {
                return Err(format!("{} is part of {power}, which is not a power", region.province));
            }
            for Stand { piece, exits, .. } in &region.stands {
                if let Some(exit) =
                    exits.iter().find(|&&exit| !self.exits(piece.kind.at(exit)).contains(&piece.place))
                {
                    return Err(format!("{piece} can move to {exit}, but not back"));
                }
            }
        }
        let mut starting = self.countries.iter().flat_map(|country| &country.units);
        starting
            .find(|&&piece| !self.can_stand(piece))
            .map_or(Ok(()), |piece| Err(format!("{piece} cannot stand there")))
    }
}

fn distances(regions: &[Region], from: Slot) -> Vec<u8> {
    let mut found = vec![u8::MAX; regions.len()];
    let (mut ring, mut seen) = (Set::from_iter([from]), Set::default());
    for distance in 0..u8::MAX {
        ring.iter().for_each(|slot| found[usize::from(slot)] = distance);
        seen = seen | ring;
        ring = ring.iter().fold(Set::default(), |next, slot| next | regions[usize::from(slot)].neighbours)
            - seen;
        if ring.is_empty() {
            break;
        }
    }
    found
}
