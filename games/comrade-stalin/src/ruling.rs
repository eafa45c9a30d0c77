//! The winners of a game that was played with cards: `camarilla resolve winners`.

use camarilla_engine::form::brief;
use camarilla_engine::{CaseKind, Reads, Referee, Ruling};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::card::{Goal, Kind};
use crate::verdict::{Reading, Standing, judge};
use crate::{Kremlin, Naming, Power, Role};

#[derive(Deserialize)]
#[serde(expecting = "an object with “players”")]
struct Case {
    players: Vec<CasePlayer>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with “role”, “alive” and “goals”")]
struct CasePlayer {
    role: String,
    alive: bool,
    #[serde(default)]
    goals: Vec<CaseGoal>,
    /// When powers do not go by role.
    powers: Option<CasePowers>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a role, or a list of powers")]
enum CasePowers {
    /// S27.
    Of(String),
    /// S29.
    Dealt(Vec<String>),
}

#[derive(Deserialize)]
#[serde(expecting = "an object with “kind” and “who”")]
struct CaseGoal {
    kind: String,
    who: String,
}

fn goal(goal: &CaseGoal, roles: &[Role]) -> Result<Goal, String> {
    let kind = match goal.kind.trim().to_lowercase().as_str() {
        "kill" => Kind::Kill,
        "protect" => Kind::Protect,
        _ => return Err(format!("“{}” is not a kind of goal; use kill or protect", brief(&goal.kind))),
    };
    let who = Role::named(&goal.who)?;
    if roles.contains(&who) {
        Ok(Goal { kind, who })
    } else {
        Err(format!("a goal names {}, who is not one of the players", who.key()))
    }
}

fn standing(player: &CasePlayer, own: Role, roles: &[Role]) -> Result<Standing, String> {
    let powers = match &player.powers {
        None => own.powers().to_vec(),
        Some(CasePowers::Of(role)) => Role::named(role)?.powers().to_vec(),
        Some(CasePowers::Dealt(powers)) => {
            powers.iter().map(|one| Power::named(one)).collect::<Result<_, _>>()?
        }
    };
    if (own == Role::Stalin) != powers.is_empty() {
        return Err("Stalin's powers are not shuffled, and every comrade has some (S27, S29)".to_owned());
    }
    let alive = player.alive;
    let (held, cards) =
        (if alive { player.goals.as_slice() } else { &[] }, if own == Role::Stalin { 0 } else { 2 });
    if alive && held.len() != cards {
        return Err(format!("a living {} holds {cards} goal cards, not {} (S2)", own.key(), held.len()));
    }
    Ok(Standing {
        role: own,
        powers,
        alive,
        goals: held.iter().map(|one| goal(one, roles)).collect::<Result<_, _>>()?,
    })
}

/// The error names the place in the case and the cause.
pub fn winners(case: &Value) -> Result<Ruling, String> {
    let Case { players } = serde_path_to_error::deserialize(case).map_err(|error| error.to_string())?;
    let at = |place: usize| move |cause: String| format!("players[{place}]: {cause}");
    let mut roles = Vec::new();
    for (place, player) in players.iter().enumerate() {
        let role = Role::named(&player.role).map_err(at(place))?;
        if roles.contains(&role) {
            return Err(at(place)(format!("{} is listed twice", role.key())));
        }
        roles.push(role);
    }
    if !roles.contains(&Role::Stalin) {
        return Err("players: one of them must be stalin".to_owned());
    }
    let standings = players
        .iter()
        .enumerate()
        .map(|(place, player)| standing(player, roles[place], &roles).map_err(at(place)));
    let standings: Vec<Standing> = standings.collect::<Result<_, _>>()?;

    let (verdicts, naming) = (judge(&standings, Naming::Functional), Naming::Functional);
    let mut words = String::new();
    for (standing, verdict) in standings.iter().zip(&verdicts) {
        words += &format!(
            "{} {}. {}\n",
            verdict.role.name(naming),
            if verdict.won { "WINS" } else { "loses" },
            verdict.why
        );
        for Reading { means, names_holder, turned, met } in standing.readings(&standings) {
            let notes =
                [(names_holder, " [S3: the card names its holder]"), (turned, " [S15: turned by Confidant]")];
            let notes: String =
                notes.into_iter().filter_map(|(applies, note)| applies.then_some(note)).collect();
            words += &format!("  {}: {}{notes}\n", if met { "met" } else { "not met" }, means.words(naming));
        }
    }
    let winners: Vec<Role> =
        verdicts.iter().filter(|verdict| verdict.won).map(|verdict| verdict.role).collect();
    words += if winners.is_empty() { "Nobody wins.\n" } else { "" };
    Ok(Ruling {
        words,
        json: json!({"winners": winners}),
        warnings: Vec::new(),
        readings: Vec::new(),
        map: None,
    })
}

impl Referee for Kremlin {
    const CASES: &'static [CaseKind] =
        &[CaseKind { name: "winners", reads: Reads::Cases { key: "players", rule: winners } }];
}
