//! The changes that the lobby's map makes to a position.
//!
//! Each says how a thing is to be, and not how it changes, so one that is sent twice does no harm.

use camarilla_diplomacy::{Coast, Kind, Map, Place, Position, Power, Province, Stage, Terrain, Turn};
use camarilla_engine::form::brief;
use serde::Deserialize;
use serde_json::Value;

/// Shorthand beside the option: one edit, or a list of them.
pub const EDITS: &str = "edit_position";

#[derive(Deserialize)]
#[serde(tag = "set", rename_all = "snake_case")]
enum Edit {
    Army { province: Province, power: Power },
    Fleet { province: Province, power: Power, coast: Option<String> },
    Owner { province: Province, power: Power },
    NoUnit { province: Province },
    NoOwner { province: Province },
    Turn { year: u16, stage: Stage },
}

pub(super) fn apply(map: &Map, position: &mut Position, edits: Value) -> Result<(), String> {
    let edits = if edits.is_array() { edits } else { Value::Array(vec![edits]) };
    let edits: Vec<Edit> = serde_json::from_value(edits)
        .map_err(|error| format!("an edit cannot be read: {}", brief(&error.to_string())))?;
    edits.into_iter().try_for_each(|edit| edit.make(map, position))
}

impl Edit {
    fn make(self, map: &Map, position: &mut Position) -> Result<(), String> {
        let known = |province: Province| map.find_code(&province.to_string()).map(|place| place.province);
        let country = |power: Power| map.find_power(&power.to_string());
        match self {
            Self::Army { province, power } => {
                put(map, position, country(power)?, Kind::Army, known(province)?.into())?
            }
            Self::Fleet { province, power, coast } => {
                let coasts = Vec::from_iter(map.region(known(province)?).coasts());
                let coast =
                    coast.and_then(|coast| coast.parse::<Coast>().ok()).filter(|it| coasts.contains(it));
                if coast.is_none() && !coasts.is_empty() {
                    let coasts = Vec::from_iter(coasts.iter().map(|coast| coast.word())).join(" or ");
                    return Err(format!("a fleet in {} needs its coast: {coasts}", map.name(province)));
                }
                put(map, position, country(power)?, Kind::Fleet, Place { province, coast })?;
            }
            Self::Owner { province, power } => {
                if map.region(known(province)?).terrain == Terrain::Sea {
                    return Err(format!("{} is a sea, which nobody owns", map.name(province)));
                }
                position.owners.insert(province, country(power)?);
                position.open_home_sites(map);
            }
            Self::NoUnit { province } => {
                known(province)?;
                position.units.retain(|unit| unit.province() != province);
                position.dislodged.retain(|one| one.unit.province() != province);
            }
            Self::NoOwner { province } => {
                position.owners.remove(&known(province)?);
                position.open_home_sites(map);
            }
            Self::Turn { year, stage } => {
                if let Some(one) = position.dislodged.first().filter(|_| !stage.is_retreat()) {
                    let from = map.name(one.unit.province());
                    return Err(format!("a unit is dislodged from {from}, so the turn is one of retreats"));
                }
                position.turn = Turn { year, stage };
            }
        }
        Ok(())
    }
}

/// It replaces whatever stands there.
fn put(map: &Map, position: &mut Position, power: Power, kind: Kind, place: Place) -> Result<(), String> {
    if !map.can_stand(kind.at(place)) {
        return Err(format!("no {} can stand in {}", kind.word(), map.name(place.province)));
    }
    position.units.retain(|unit| unit.province() != place.province);
    position.raise(power, kind.at(place));
    Ok(())
}
