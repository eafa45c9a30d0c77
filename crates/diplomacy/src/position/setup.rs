//! Setting a board up, one checked piece at a time. Every form of position goes through here.

use crate::words::{brief, either};
use crate::{Dislodged, Map, Piece, Place, Position, Power, Province, Strength, Terrain, Unit};

impl Position {
    pub(crate) fn grant(&mut self, map: &Map, power: Power, province: Province) -> Result<(), String> {
        if map.region(province).terrain == Terrain::Sea {
            return Err(format!("{} is a sea, which nobody owns", map.name(province)));
        }
        match self.owners.insert(province, power) {
            Some(other) if other != power => Err(format!("{} has two owners", map.name(province))),
            _ => Ok(()),
        }
    }

    pub(crate) fn grant_centre(&mut self, map: &Map, power: Power, province: Province) -> Result<(), String> {
        if !map.region(province).centre {
            return Err(format!("{} is not a supply centre", map.name(province)));
        }
        self.grant(map, power, province)
    }

    /// [`put`](Self::put) for exact codes, as JSON has them.
    pub(crate) fn put_code(
        &mut self,
        map: &Map,
        power: Power,
        unit: &str,
        retreats: Option<&[String]>,
    ) -> Result<(), String> {
        let Piece { kind, place } =
            Vec::from_iter(unit.split_whitespace()).join(" ").to_uppercase().parse()?;
        let piece = kind.at(map.find_code(&place.to_string())?);
        let retreats = retreats.map(|codes| codes.iter().map(|code| map.find_code(code)).collect());
        self.put(map, power, piece, Strength::Ordinary, retreats.transpose()?)
    }

    /// Adds a unit, which is dislodged if it comes with a list of retreats.
    pub(crate) fn put(
        &mut self,
        map: &Map,
        power: Power,
        Piece { kind, place }: Piece,
        strength: Strength,
        retreats: Option<Vec<Place>>,
    ) -> Result<(), String> {
        let piece = kind.at(map.relevant(kind, place));
        let (province, name) = (piece.province(), map.name(piece.province()));
        if !map.can_stand(piece) {
            let coasts = either(map.region(province).coasts().map(|coast| format!("F {province}/{coast}")));
            return Err(match piece.place.coast.is_none() && !coasts.is_empty() {
                true => format!("a fleet in {name} needs its coast, as in {coasts}"),
                false => format!("no {} can stand in {}", kind.word(), piece.place.words(map)),
            });
        }
        let unit = Unit { strength, ..self.recruit(power, piece) };
        let Some(retreats) = retreats else {
            if self.units.iter().any(|other| other.province() == province) {
                return Err(format!("there are two units in {name}"));
            }
            self.units.push(unit);
            return Ok(());
        };
        if !self.turn.stage.is_retreat() {
            return Err(format!("the unit in {name} is dislodged, but this is not a turn for retreats"));
        }
        if self.dislodged.iter().any(|other| other.unit.province() == province) {
            return Err(format!("there are two dislodged units in {name}"));
        }
        let mut landings = Vec::new();
        for to in retreats {
            let landing = map.landing(piece, to).map_err(|why| match why {
                crate::Illegal::CoastNeeded(_) => format!("say to which coast of {to} {piece} may retreat"),
                _ => format!("{piece} cannot retreat to {to}, which it does not border"),
            })?;
            if !landings.contains(&landing) {
                landings.push(landing);
            }
        }
        self.dislodged.push(Dislodged { unit, retreats: landings });
        Ok(())
    }
}

impl Map {
    /// A place by its exact code, in any case.
    pub fn find_code(&self, code: &str) -> Result<Place, String> {
        let known = |place: &Place| self.has(place.province);
        let example = self.regions().first().map(|region| region.province).as_ref().map(Province::to_string);
        (code.trim().parse().ok().filter(known)).ok_or_else(|| {
            format!("“{}” is not a province's code, such as {}", brief(code), example.unwrap_or_default())
        })
    }
}
