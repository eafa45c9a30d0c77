//! One duel, from the first roll to the verdict (P29 to P32).

use camarilla_engine::form::brief;
use camarilla_engine::{BotRng, Sentence, Word};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Ruling, at_least_one, faces, folded, own_dice, read, tidy};
use crate::Prestige;
use crate::duel::bout::DIE;
use crate::duel::{Bout, Corner, Defeat, Plight};

#[derive(Deserialize)]
#[serde(expecting = "an object with “challenger” and “defender”")]
struct Case {
    challenger: Duellist,
    defender: Duellist,
    dice: Option<Vec<f64>>,
    #[serde(default)]
    choices: Vec<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with “prestige” and “starting”")]
struct Duellist {
    name: Option<String>,
    prestige: Prestige,
    starting: Prestige,
}

/// `None` to escalate.
fn read_choice(typed: &str, plight: Plight) -> Result<Option<Defeat>, String> {
    match (folded(typed).as_str(), plight) {
        ("escalate", Plight::YieldOrEscalate) => Ok(None),
        ("yield", Plight::YieldOrEscalate) => Ok(Some(Defeat::Yield)),
        ("fall", Plight::FallOrDie) => Ok(Some(Defeat::Fall)),
        ("die", Plight::FallOrDie) => Ok(Some(Defeat::Die)),
        (_, Plight::FallOrDie) => Err(format!(
            "after a second escalation fails, the choice is die or fall, not “{}” (P32)",
            brief(typed)
        )),
        _ => Err(format!("here the choice is yield or escalate, not “{}” (P30)", brief(typed))),
    }
}

fn plain(sentence: &Sentence) -> String {
    sentence
        .0
        .iter()
        .filter_map(|word| if let Word::Plain(words) = word { Some(words.as_ref()) } else { None })
        .collect()
}

pub fn duel(case: &Value) -> Result<Ruling, String> {
    let (preface, warnings) = own_dice(case, &["challenger", "defender", "choices"]);
    let case: Case = read(case)?;
    let (duellists, titles) = ([&case.challenger, &case.defender], ["challenger", "defender"]);
    for (duellist, title) in duellists.iter().zip(titles) {
        at_least_one(duellist.prestige.min(duellist.starting))
            .map_err(|cause| format!("{title}: {cause}"))?;
    }
    let name = |corner: Corner| {
        duellists[corner as usize]
            .name
            .as_deref()
            .map_or_else(|| format!("The {}", titles[corner as usize]), tidy)
    };
    let (given, mut rng, mut rolled) =
        (case.dice.as_deref().map(|dice| faces(dice, DIE)).transpose()?, BotRng::new(), Vec::new());
    let mut roll = || {
        let too_few = || format!("dice: the duel needs more than the {} that are given", rolled.len());
        let die = given
            .as_ref()
            .map_or_else(|| Some(rng.u8(1..=DIE as u8)), |dice| dice.get(rolled.len()).copied())
            .ok_or_else(too_few)?;
        rolled.push(die);
        Ok::<_, String>(die)
    };

    let (mut bout, mut choices, mut words) =
        (Bout::open(&mut roll)?, case.choices.iter().enumerate(), preface.to_owned());
    let (defeat, why) = loop {
        let rule = if bout.escalations.is_empty() { "P29" } else { "P31" };
        // Each sentence gets a line. A tidy name has no control character, so one can stand in for its stops.
        let commentary = plain(&bout.commentary(|corner| name(corner).replace('.', "\0").into()));
        words += &format!("{} [{rule}]\n", commentary.replace(". ", ".\n").replace('\0', "."));
        if bout.plight() == Plight::MustYield {
            break (Defeat::Yield, "has no way to escalate, and ");
        }
        let Some((place, typed)) = choices.next() else {
            break (bout.plight().by_default(), "is silent, and ");
        };
        match read_choice(typed, bout.plight()).map_err(|cause| format!("choices[{place}]: {cause}"))? {
            Some(defeat) => break (defeat, ""),
            None => bout.escalate(&mut roll)?,
        }
    };

    let (loser, winner) = (duellists[bout.losing as usize], bout.losing.other());
    let left = bout.aftermath(defeat, loser.prestige, loser.starting);
    let how = match (defeat, left) {
        (_, None) => "dies. [P32]".to_owned(),
        (Defeat::Fall, Some(left)) => format!("falls: Prestige {} → {left}. [P32]", loser.prestige),
        (_, Some(left)) => format!("yields: Prestige {} → {left}. [P30]", loser.prestige),
    };
    words += &format!("{} {why}{how}\n{} wins.\n", name(bout.losing), name(winner));
    let mut json = json!({"winner": winner, "hits": Corner::BOTH.map(|corner| bout.hand(corner).hits()), "loser_prestige": left});
    if given.is_none() {
        json["dice"] = rolled.into();
    }
    Ok(Ruling { map: None, readings: Vec::new(), words, json, warnings })
}
