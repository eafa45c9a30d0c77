//! The state, the actions and events that change it, and how each event does.

use std::sync::Arc;

use camarilla_engine::{ActionKind, Moment, Phase, Refusal, Seat, Seats, Text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{EnumDiscriminants, EnumString, IntoStaticStr};

use crate::day::{Day, Tally, Verdict};
use crate::night::{Night, Order, Orders, Resolution};
use crate::{Correction, Deal, Ending, Options, Piece, Pieces, Remedy};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ChessMafia {
    pub(crate) options: Options,
    pub(crate) pieces: Arc<Pieces>,
    pub(crate) living: Seats,
    pub(crate) fallen: Vec<Fall>,
    pub(crate) period: Period,
    /// The number of the current day or night. Each of the two is counted from 1.
    pub(crate) number: u32,
    pub(crate) ends: Moment,
    pub(crate) chapters: Vec<Chapter>,
    /// Phases that have closed since the last death.
    pub(crate) bloodless: u32,
    pub(crate) whispers: Vec<Seats>,
    pub(crate) corrections: Vec<Correction>,
    pub(crate) ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "DayOrNight")]
pub enum Time {
    Night,
    Day,
}

impl Time {
    pub fn phase(self, number: u32) -> Phase {
        Phase::new(if self == Self::Day { "day" } else { "night" }, number)
    }

    pub(crate) fn next(self) -> Self {
        if self == Self::Day { Self::Night } else { Self::Day }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Period {
    Day(Day),
    Night(Night),
}

/// A phase that has closed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum Chapter {
    Day { number: u32, tally: Tally, verdict: Verdict },
    Night { number: u32, orders: Arc<Orders>, resolution: Arc<Resolution> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Fall {
    pub seat: Seat,
    pub cause: Cause,
    pub time: Time,
    pub number: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Executed,
    /// Executed for not voting.
    Abstained,
    Killed,
    /// By the game master.
    Struck,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, EnumDiscriminants)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
#[schemars(rename = "ChessMafiaAction")]
#[strum_discriminants(
    name(ActionType),
    derive(EnumString, IntoStaticStr),
    strum(serialize_all = "snake_case")
)]
pub enum Action {
    /// By day, votes to execute a player, or changes that vote.
    Vote { target: Seat },
    /// By night, uses the role's ability, or changes that choice. Only a King has `send_to`,
    /// and without it he stands the target down.
    Act { target: Seat, send_to: Option<Seat> },
    /// Takes back tonight's choice.
    Rest,
    /// Opens a private room with another living player.
    Whisper { target: Seat },
    /// The game master takes a player out of the game.
    Strike { target: Seat, reason: Text },
    /// The game master brings a dead player back.
    Revive { target: Seat, reason: Text },
}

impl ActionKind for ActionType {}

/// Their JSON is a stored format: add, never change.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Voted {
        voter: Seat,
        target: Seat,
        was: Option<Seat>,
    },
    /// The seat has changed hands.
    VoteWithdrawn {
        voter: Seat,
        was: Seat,
    },
    DayExtended {
        ends: Moment,
    },
    DayClosed(Verdict),
    Ordered {
        player: Seat,
        order: Option<Order>,
    },
    NightClosed(Arc<Resolution>),
    Began {
        time: Time,
        number: u32,
        ends: Moment,
    },
    WhisperOpened {
        pair: Seats,
    },
    /// `voided` had a vote or a night's choice that named the player.
    Struck {
        player: Seat,
        reason: Text,
        voided: Seats,
    },
    Revived {
        player: Seat,
        reason: Text,
    },
    Ended(Ending),
}

impl Period {
    fn fresh(time: Time) -> Self {
        match time {
            Time::Day => Self::Day(Day::default()),
            Time::Night => Self::Night(Night::default()),
        }
    }
}

impl ChessMafia {
    pub(crate) fn dealt(options: &Options, deal: &Deal) -> Self {
        Self {
            options: options.clone(),
            pieces: Arc::new(deal.pieces.clone()),
            living: deal.pieces.keys().copied().collect(),
            fallen: Vec::new(),
            period: Period::fresh(options.first_phase),
            number: 1,
            ends: deal.ends,
            chapters: Vec::new(),
            bloodless: 0,
            whispers: Vec::new(),
            corrections: Vec::new(),
            ending: None,
        }
    }

    pub(crate) fn time(&self) -> Time {
        match self.period {
            Period::Day(_) => Time::Day,
            Period::Night(_) => Time::Night,
        }
    }

    pub(crate) fn piece(&self, seat: Seat) -> Piece {
        self.pieces[&seat]
    }

    pub(crate) fn seats_where(&self, wanted: impl Fn(Piece) -> bool) -> Seats {
        self.pieces.iter().filter(|(_, piece)| wanted(**piece)).map(|(seat, _)| *seat).collect()
    }

    pub(crate) fn dead(&self) -> Seats {
        self.fallen.iter().map(|fall| fall.seat).collect()
    }

    pub(crate) fn check_alive(&self, seat: Seat) -> Result<(), Refusal> {
        match (self.living.contains(seat), self.pieces.contains_key(&seat)) {
            (true, _) => Ok(()),
            (false, true) => Err(Refusal::illegal("target_dead", "That player is dead. Pick a living one.")),
            (false, false) => {
                Err(Refusal::illegal("no_such_seat", format!("Nobody sits in seat {seat} at this table.")))
            }
        }
    }

    /// A target is another living player.
    pub(crate) fn check_target(&self, player: Seat, target: Seat) -> Result<(), Refusal> {
        if player == target {
            return Err(Refusal::illegal(
                "target_self",
                "You cannot pick yourself. Pick another living player.",
            ));
        }
        self.check_alive(target)
    }

    pub(crate) fn apply(&mut self, event: &Event) {
        match (event, &mut self.period) {
            (&Event::Voted { voter, target, .. }, Period::Day(day)) => _ = day.votes.insert(voter, target),
            (&Event::VoteWithdrawn { voter, .. }, Period::Day(day)) => {
                day.votes.remove(&voter);
                day.excused.insert(voter);
            }
            (&Event::DayExtended { ends }, Period::Day(day)) => {
                (self.ends, day.extensions) = (ends, day.extensions + 1)
            }
            (&Event::DayClosed(verdict), Period::Day(day)) => {
                self.chapters.push(Chapter::Day {
                    number: self.number,
                    tally: Tally::of(&day.votes),
                    verdict,
                });
                self.bloodless += 1;
                self.bury(verdict.executed, Cause::Executed);
                self.bury(verdict.abstained - verdict.executed, Cause::Abstained);
            }
            (&Event::Ordered { player, order: Some(order) }, Period::Night(night)) => {
                _ = night.orders.insert(player, order)
            }
            (Event::Ordered { player, order: None }, Period::Night(night)) => _ = night.orders.remove(player),
            (Event::NightClosed(resolution), Period::Night(night)) => {
                let orders = Arc::new(night.orders.clone());
                self.chapters.push(Chapter::Night {
                    number: self.number,
                    orders,
                    resolution: resolution.clone(),
                });
                self.bloodless += 1;
                self.bury(resolution.killed, Cause::Killed);
            }
            (&Event::Began { time, number, ends }, _) => {
                (self.period, self.number, self.ends) = (Period::fresh(time), number, ends)
            }
            (&Event::WhisperOpened { pair }, _) => self.whispers.push(pair),
            (&Event::Struck { player, voided, reason }, period) => {
                match period {
                    Period::Day(day) => {
                        day.votes.retain(|voter, _| !voided.with(player).contains(*voter));
                        day.excused = day.excused | voided;
                    }
                    Period::Night(night) => {
                        night.orders.retain(|actor, _| !voided.with(player).contains(*actor))
                    }
                }
                self.bury(player.into(), Cause::Struck);
                self.note(player, Remedy::Struck, reason);
            }
            (&Event::Revived { player, reason }, period) => {
                if let Period::Day(day) = period {
                    day.excused.insert(player);
                }
                self.living.insert(player);
                self.fallen.retain(|fall| fall.seat != player);
                self.note(player, Remedy::Revived, reason);
            }
            (&Event::Ended(ending), _) => self.ending = Some(ending),
            // An event of the other time of day, which no decision gives.
            _ => {}
        }
    }

    fn note(&mut self, seat: Seat, remedy: Remedy, reason: Text) {
        self.corrections.push(Correction { seat, remedy, reason, time: self.time(), number: self.number });
    }

    fn bury(&mut self, dead: Seats, cause: Cause) {
        for seat in dead.iter() {
            self.living.remove(seat);
            self.fallen.push(Fall { seat, cause, time: self.time(), number: self.number });
            self.bloodless = 0;
        }
    }
}
