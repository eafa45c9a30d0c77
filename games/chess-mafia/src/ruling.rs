//! One night, resolved without a table: `camarilla resolve night`.

use std::borrow::Cow;
use std::fmt;

use camarilla_engine::form::brief;
use camarilla_engine::{CaseKind, MAX_SEATS, Names, Reads, Referee, Seat, Seats, Text};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::night::{self, Order, Orders, Report, Resolution, Told};
use crate::{ChessMafia, Piece, Pieces, Role, Side};

#[derive(Deserialize)]
#[serde(expecting = "an object with “players” and “actions”")]
struct Case {
    players: Vec<CasePlayer>,
    actions: Vec<CaseAction>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with “name”, “side” and “role”")]
struct CasePlayer {
    name: String,
    side: String,
    role: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with “by” and “target”")]
struct CaseAction {
    by: String,
    target: String,
    send_to: Option<String>,
}

/// A resolved night. It displays as an explanation.
pub struct Ruling {
    roll: Roll,
    pieces: Pieces,
    resolution: Resolution,
}

/// The players' names, in seat order.
struct Roll(Vec<String>);

impl Roll {
    fn name(&self, seat: Seat) -> &str {
        &self.0[usize::from(seat.number() - 1)]
    }

    /// Letter case matters only where it tells two players apart.
    fn find(&self, name: &str) -> Result<Seat, String> {
        let matching = |same: &dyn Fn(&str) -> bool| -> Seats {
            Seat::all().zip(&self.0).filter(|(_, known)| same(known)).map(|(seat, _)| seat).collect()
        };
        let alike = matching(&|known| known.to_lowercase() == name.trim().to_lowercase());
        let found =
            matching(&|known| known == name.trim()).first().or(alike.first().filter(|_| alike.len() == 1));
        found.ok_or_else(|| format!("“{}” is not one of the players", brief(name)))
    }
}

impl Names for Roll {
    fn seat(&self, seat: Seat) -> Cow<'_, str> {
        self.name(seat).into()
    }

    /// A night holds no text but names.
    fn text(&self, _: Text) -> &str {
        ""
    }
}

fn one_of<T: Copy>(what: &str, typed: &str, all: &[T], name: fn(T) -> &'static str) -> Result<T, String> {
    all.iter().copied().find(|&one| name(one).eq_ignore_ascii_case(typed.trim())).ok_or_else(|| {
        let names: Vec<_> = all.iter().map(|&one| name(one).to_lowercase()).collect();
        format!("“{}” is not a {what}; use {}", brief(typed), names.join(", "))
    })
}

impl Ruling {
    /// Checks a case and resolves it. The error names the place in the case and the cause.
    pub fn of(case: &Value) -> Result<Self, String> {
        let case: Case = serde_path_to_error::deserialize(case).map_err(|error| error.to_string())?;
        if !(1..=MAX_SEATS).contains(&case.players.len()) {
            return Err(format!(
                "players: a night needs 1 to {MAX_SEATS} players, and this has {}",
                case.players.len()
            ));
        }
        let mut ruling =
            Self { roll: Roll(Vec::new()), pieces: Pieces::new(), resolution: Resolution::default() };
        for (index, (seat, player)) in Seat::all().zip(&case.players).enumerate() {
            ruling.seat(seat, player).map_err(|cause| format!("players[{index}]: {cause}"))?;
        }
        let mut orders = Orders::new();
        for (index, action) in case.actions.iter().enumerate() {
            ruling.order(action, &mut orders).map_err(|cause| format!("actions[{index}]: {cause}"))?;
        }
        ruling.resolution = night::resolve(&ruling.pieces, &orders);
        Ok(ruling)
    }

    fn seat(&mut self, seat: Seat, player: &CasePlayer) -> Result<(), String> {
        let name = player.name.trim().to_owned();
        let side = one_of("side", &player.side, &Side::BOTH, Side::name)?;
        let piece = Piece { side, role: one_of("role", &player.role, &Role::BY_RANK, Role::name)? };
        if name.is_empty() {
            return Err("the name is empty".to_owned());
        }
        if name.contains(char::is_control) {
            return Err(format!("the name “{}” holds a control character", brief(&name)));
        }
        if self.roll.0.contains(&name) {
            return Err(format!("two players are called “{}”", brief(&name)));
        }
        if piece.role == Role::King && self.pieces.values().any(|&other| other == piece) {
            return Err(format!("“{}” is a second {piece}, and a side has one (C2)", brief(&name)));
        }
        self.roll.0.push(name);
        self.pieces.insert(seat, piece);
        Ok(())
    }

    fn order(&self, action: &CaseAction, orders: &mut Orders) -> Result<(), String> {
        let (by, target) = (self.roll.find(&action.by)?, self.roll.find(&action.target)?);
        let order = Order {
            target,
            send_to: action.send_to.as_deref().map(|name| self.roll.find(name)).transpose()?,
        };
        let name = brief(self.roll.name(by));
        if by == target {
            return Err(format!("“{name}” targets themselves, and a target must be another player"));
        }
        order
            .check_command(self.pieces[&by].role)
            .map_err(|refusal| format!("“{name}” cannot use that “send_to”. {refusal}"))?;
        match orders.insert(by, order) {
            Some(_) => Err(format!("“{name}” has two actions; keep only the one that stands")),
            None => Ok(()),
        }
    }

    pub fn to_json(&self) -> Value {
        let names = |seats: Seats| {
            let mut names: Vec<_> = seats.iter().map(|seat| self.roll.name(seat)).collect();
            names.sort_unstable();
            names
        };
        let told = || self.resolution.told.iter();
        let those = |wanted: fn(&Told) -> bool| {
            names(told().filter(|(_, told)| wanted(told)).map(|(&seat, _)| seat).collect())
        };
        let report = |(&seat, told): (&Seat, &Told)| {
            let report = match told.report? {
                Report::Watch { target, visitors } => {
                    json!({"target": self.roll.name(target), "visitors": names(visitors)})
                }
                Report::Census { target, role } => json!({"target": self.roll.name(target), "role": role}),
            };
            Some((self.roll.name(seat).to_owned(), report))
        };
        json!({
            "killed": names(self.resolution.killed),
            "blocked": those(|told| told.blocked),
            "commanded": those(|told| told.commanded.is_some()),
            "reports": told().filter_map(report).collect::<Map<_, _>>(),
        })
    }
}

impl fmt::Display for Ruling {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Resolution { killed, told, steps } = &self.resolution;
        writeln!(f, "What happened")?;
        if steps.is_empty() {
            writeln!(f, "  Nobody acted.")?;
        }
        for (index, step) in steps.iter().enumerate() {
            writeln!(
                f,
                "  {}. {} [{}]",
                index + 1,
                step.explain(&self.pieces).spell(&self.roll),
                step.rule(&self.pieces)
            )?;
        }
        writeln!(f, "Tell everyone")?;
        if killed.is_empty() {
            writeln!(f, "  Nobody died in the night.")?;
        }
        for seat in killed.iter() {
            writeln!(f, "  {} was killed in the night.", self.roll.name(seat))?;
        }
        if !told.is_empty() {
            writeln!(f, "Tell in private")?;
        }
        for (&seat, told) in told {
            let sentences: Vec<_> =
                told.sentences().iter().map(|sentence| sentence.spell(&self.roll)).collect();
            writeln!(f, "  {}: {}", self.roll.name(seat), sentences.join(" "))?;
        }
        Ok(())
    }
}

impl From<Ruling> for camarilla_engine::Ruling {
    fn from(ruling: Ruling) -> Self {
        Self {
            words: ruling.to_string(),
            json: ruling.to_json(),
            warnings: Vec::new(),
            readings: Vec::new(),
            map: None,
        }
    }
}

impl Referee for ChessMafia {
    const CASES: &'static [CaseKind] = &[CaseKind {
        name: "night",
        reads: Reads::Cases { key: "players", rule: |case| Ruling::of(case).map(Into::into) },
    }];
}
