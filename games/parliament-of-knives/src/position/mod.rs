//! A game that has been played elsewhere moves here, with its week, stats, parties and characters (P41).

mod cells;
pub(crate) mod import;
mod roster;
mod sheet;

use std::sync::Arc;

use camarilla_engine::{ActionKind, Field, Input, Part, Prompt, Refusal, Seat, Text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{EnumDiscriminants, EnumString, IntoStaticStr};

pub use self::roster::Roster;
use crate::options::MOST_WEEKS;
use crate::state::{Allowed, ensure};
use crate::{Event, Options, Parliament, Stat, Stats};

/// The first week to be played here, and the stats as it begins.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub struct Outset {
    week: u32,
    art: u8,
    commerce: u8,
    diplomacy: u8,
    #[serde(alias = "religion")]
    faith: u8,
    industry: u8,
    military: u8,
}

impl Outset {
    fn stats(self) -> Stats {
        let levels = [self.art, self.commerce, self.diplomacy, self.faith, self.industry, self.military];
        let mut stats = Stats::START;
        Stat::ALL.into_iter().zip(levels).for_each(|(stat, level)| stats[stat] = level);
        stats
    }

    fn check(self) -> Allowed {
        let refuse = |field, detail: String| {
            Err(Refusal::malformed("bad_field", detail.clone()).advising(Some(field), detail))
        };
        if !(1..=MOST_WEEKS).contains(&self.week) {
            return refuse("week", format!("The week is from 1 to {MOST_WEEKS}, not {}.", self.week));
        }
        let stats = self.stats();
        match Stat::ALL.into_iter().find(|&stat| !(Stat::CRISIS..=Stat::PEAK).contains(&stats[stat])) {
            Some(stat) => refuse(stat.key(), format!("{stat} is from 1 to 8, not {} (P1).", stats[stat])),
            None => Ok(()),
        }
    }
}

/// What a game began from. All of it is public.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "ParliamentOrigin")]
pub struct Origin {
    /// The first that is played here.
    pub week: u32,
    pub stats: Stats,
    /// How many came from a sheet, with those who are gone.
    pub characters: usize,
    /// The sheet's headings that were not read.
    pub unread: Vec<Text>,
    /// Those in the sheet who are gone and name no player.
    pub left_out: Vec<Text>,
}

impl Default for Origin {
    fn default() -> Self {
        Self { week: 1, stats: Stats::START, characters: 0, unread: Vec::new(), left_out: Vec::new() }
    }
}

impl Origin {
    pub fn words(&self) -> String {
        let stats = Stat::ALL.map(|stat| format!("{stat} {}", self.stats[stat])).join(", ");
        let cast = match self.characters {
            0 => String::new(),
            n => format!(", and {} carried over", camarilla_engine::counted(n, "character")),
        };
        format!("This game began from a given position: week {}, with {stats}{cast} (P41).", self.week)
    }
}

/// All of them belong to the lobby.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, EnumDiscriminants)]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum_discriminants(
    name(PositionKind),
    derive(EnumString, IntoStaticStr),
    strum(serialize_all = "snake_case")
)]
pub enum PositionAction {
    SetPosition(Outset),
    /// In place of its fields it takes `sheet`, the text of a spreadsheet, and `objectives`, with a line
    /// such as "Lock and Key: Industry" for each party. It replaces any earlier import.
    ImportCharacters(Roster),
    /// Goes back to a new game.
    DiscardPosition,
}

impl ActionKind for PositionKind {}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PositionEvent {
    Set(Outset),
    /// Its characters enter once the table has given them their seats.
    Imported(Arc<Roster>),
}

/// What the host has given so far.
#[derive(Default)]
pub(crate) struct Position {
    outset: Option<Outset>,
    roster: Option<Arc<Roster>>,
}

pub(crate) fn too_late() -> Refusal {
    let detail =
        "A position is given in the lobby. Once the game has started, use the corrections (P4, P41).";
    Refusal::illegal("already_started", detail)
}

impl Position {
    pub fn of(events: &[Event]) -> Self {
        let mut position = Self::default();
        for event in events {
            match event {
                Event::Position(PositionEvent::Set(outset)) => position.outset = Some(*outset),
                Event::Position(PositionEvent::Imported(roster)) => position.roster = Some(roster.clone()),
                _ => {}
            }
        }
        position
    }

    pub fn after(self, action: &PositionAction) -> Result<Self, Refusal> {
        match action {
            &PositionAction::SetPosition(outset) => {
                outset.check().map(|()| Self { outset: Some(outset), ..self })
            }
            PositionAction::ImportCharacters(roster) => {
                roster.check().map(|()| Self { roster: Some(Arc::new(roster.clone())), ..self })
            }
            PositionAction::DiscardPosition => {
                let is_given = self.outset.is_some() || self.roster.is_some();
                ensure(is_given, "nothing_to_change", "No position has been given for this table.")?;
                Ok(Self::default())
            }
        }
    }

    pub fn into_events(self) -> Vec<Event> {
        let events = [self.outset.map(PositionEvent::Set), self.roster.map(PositionEvent::Imported)];
        events.into_iter().flatten().map(Event::from).collect()
    }

    pub fn check(&self, options: &Options) -> Allowed {
        match (self.outset, options.last_week()) {
            (Some(Outset { week, .. }), Some(last)) if week > last => Err(Refusal::illegal(
                "past_last_week",
                format!(
                    "The position is in week {week}, and the game ends with week {last}. Change the week, or “Last week” under Options."
                ),
            )),
            _ => Ok(()),
        }
    }

    pub fn parts(&self) -> Vec<Part> {
        self.roster.as_ref().map(|roster| roster.parts()).unwrap_or_default()
    }
}

impl Parliament {
    /// The week that follows the recess.
    pub(crate) fn first_week(&self) -> u32 {
        self.origin.as_ref().map_or(1, |origin| origin.week)
    }

    pub(crate) fn offer_position(&self) -> Vec<Prompt> {
        let number =
            |name, label, max: u32| Field::new(name, label, Input::Number { min: 1, max: max.into() });
        let week = number("week", "Next week to play", self.options.last_week().unwrap_or(MOST_WEEKS));
        let stats = Stat::ALL.map(|stat| number(stat.key(), stat.name(), Stat::PEAK.into()));
        let set = Prompt::new(PositionKind::SetPosition, "Save the week and stats");
        let import = Prompt::new(PositionKind::ImportCharacters, "Read the characters");
        let mut prompts = vec![
            Prompt { fields: [week].into_iter().chain(stats).collect(), ..set },
            Prompt { fields: Roster::fields(), ..import },
        ];
        prompts.extend(
            self.origin.as_ref().map(|_| Prompt::new(PositionKind::DiscardPosition, "Go back to a new game")),
        );
        prompts
    }

    pub(crate) fn apply_position(&mut self, event: &PositionEvent) {
        let origin = Arc::make_mut(self.origin.get_or_insert_default());
        match event {
            PositionEvent::Set(outset) => (origin.week, origin.stats) = (outset.week, outset.stats()),
            PositionEvent::Imported(roster) => roster.describe(origin),
        }
        self.stats = origin.stats;
    }

    pub(crate) fn seat_roster(&mut self, position: &Position, seats: &[Seat]) {
        if let Some(roster) = &position.roster {
            roster.enter(self, seats);
        }
    }
}
