//! Duels of honour (P28 to P34). Everything about a duel is public.

pub mod bout;
mod challenge;
mod fight;
mod notices;

use std::sync::Arc;

pub use bout::{Bout, Corner, Defeat, Hand, Plight};
use camarilla_engine::{Audience, Moment, Refusal, Reminder, Span, Timer, TimerKind};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ids::place;
use crate::{CharacterId, DuelId, Event, Parliament, Prestige};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Duel {
    pub id: DuelId,
    pub week: u32,
    /// The challenger, then the defender.
    pub duellists: [CharacterId; 2],
    pub seconds: [Second; 2],
    /// The duel that this one follows up.
    pub follows: Option<DuelId>,
    pub step: Step,
    /// How many steps it has taken. It names the present one's scene and deadline.
    pub steps: u32,
    #[schemars(with = "i64")]
    pub due: Moment,
    pub bout: Option<Bout>,
    pub verdict: Option<Verdict>,
    pub truce: Option<Truce>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Second {
    Nobody,
    Asked(CharacterId),
    Stands(CharacterId),
}

impl Second {
    pub fn character(self) -> Option<CharacterId> {
        match self {
            Self::Nobody => None,
            Self::Asked(character) | Self::Stands(character) => Some(character),
        }
    }
}

/// What a duel is waiting for. Each has a day (P34).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "DuelStep")]
pub enum Step {
    Seconding(Corner),
    /// A Dreamer's (P9).
    Consent,
    Fighting,
    /// The loser's second may challenge the winner (P33).
    FollowUp,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "DuelVerdict")]
pub enum Verdict {
    Withdrawn,
    Refused,
    Void,
    Lost { by: Corner, how: Defeat, cost: Prestige },
}

/// The seven game days in which nobody else can challenge the duellists (P33).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Truce {
    #[schemars(with = "i64")]
    pub until: Moment,
    /// Stages that end early bring this game day, and the end of the truce, sooner.
    pub last_day: u32,
}

impl Duel {
    pub fn duellist(&self, corner: Corner) -> CharacterId {
        self.duellists[corner as usize]
    }

    pub fn second(&self, corner: Corner) -> Second {
        self.seconds[corner as usize]
    }

    /// Whether it is still to be decided.
    pub fn is_on(&self) -> bool {
        self.verdict.is_none()
    }

    pub fn loser(&self) -> Option<CharacterId> {
        let Verdict::Lost { by, .. } = self.verdict? else { return None };
        Some(self.duellist(by))
    }

    /// The key of the present step's deadline.
    pub fn scene(&self) -> String {
        format!("duel-{}-{}", self.id, self.steps)
    }

    pub fn truce_key(&self) -> String {
        format!("truce-{}", self.id)
    }

    /// Whose move it is.
    pub fn waits_for(&self) -> Option<CharacterId> {
        match self.step {
            Step::Seconding(corner) => self.second(corner).character().or(Some(self.duellist(corner))),
            Step::Consent => Some(self.duellist(Corner::Defender)),
            Step::Fighting => Some(self.duellist(self.bout.as_ref()?.losing)),
            Step::FollowUp => self.second(self.bout.as_ref()?.losing).character(),
            Step::Over => None,
        }
    }

    pub(crate) fn timers(&self, day: Span) -> impl Iterator<Item = Timer> {
        let reminder = Some(Reminder {
            before: Span(day.0 / 4),
            warning: "A duel is waiting for you, and time is nearly up.",
        });
        let step = (self.step != Step::Over).then(|| Timer {
            key: self.scene(),
            label: format!("duel {}", self.id),
            due: self.due,
            kind: TimerKind::Scene,
            reminder,
        });
        // Everyone sees it, but it is nobody's deadline, so it is not the host's to move.
        let truce = self.truce.map(|truce| {
            let (label, kind) =
                (format!("the truce after duel {}", self.id), TimerKind::Secret(Audience::Everyone));
            Timer { key: self.truce_key(), label, due: truce.until, kind, reminder: None }
        });
        step.into_iter().chain(truce)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum DuelAction {
    Challenge {
        target: CharacterId,
        second: CharacterId,
    },
    /// Replaces a second who has not answered.
    NameSecond {
        second: CharacterId,
    },
    StandSecond {
        duel: DuelId,
    },
    RefuseSecond {
        duel: DuelId,
    },
    WithdrawChallenge,
    AcceptChallenge,
    RefuseChallenge,
    FightAlone,
    Escalate,
    Yield,
    Fall,
    Die,
    FollowUp {
        duel: DuelId,
    },
    WaiveFollowUp {
        duel: DuelId,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DuelEvent {
    pub duel: DuelId,
    pub pass: Pass,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pass {
    Challenged { duellists: [CharacterId; 2], follows: Option<DuelId> },
    Seconded { corner: Corner, second: Second },
    Stepped { step: Step, due: Moment },
    Rolled(Bout),
    Decided(Verdict),
    Truce(Option<Truce>),
}

impl Pass {
    pub(crate) fn of(self, duel: DuelId) -> Event {
        DuelEvent { duel, pass: self }.into()
    }
}

impl Parliament {
    pub(crate) fn duel(&self, id: DuelId) -> Result<&Duel, Refusal> {
        self.duels
            .get(place(id.0))
            .map(Arc::as_ref)
            .ok_or_else(|| Refusal::illegal("no_such_duel", format!("There is no duel {id}.")))
    }

    fn duel_of(&self, character: CharacterId) -> Option<&Duel> {
        self.duels.iter().map(Arc::as_ref).find(|duel| duel.is_on() && duel.duellists.contains(&character))
    }

    pub(crate) fn apply_duel(&mut self, &DuelEvent { duel: id, ref pass }: &DuelEvent) {
        if let Pass::Challenged { duellists, follows } = *pass {
            let (seconds, step, due) =
                ([Second::Nobody; 2], Step::Seconding(Corner::Challenger), Moment::default());
            let duel = Duel {
                id,
                week: self.week,
                duellists,
                seconds,
                follows,
                step,
                steps: 0,
                due,
                bout: None,
                verdict: None,
                truce: None,
            };
            self.duels.push(Arc::new(duel));
        }
        let Some(duel) = self.duels.get_mut(place(id.0)).map(Arc::make_mut) else { return };
        match *pass {
            Pass::Challenged { .. } => {}
            Pass::Seconded { corner, second } => duel.seconds[corner as usize] = second,
            Pass::Stepped { step, due } => (duel.step, duel.steps, duel.due) = (step, duel.steps + 1, due),
            Pass::Rolled(ref bout) => duel.bout = Some(bout.clone()),
            Pass::Decided(verdict) => (duel.verdict, duel.step) = (Some(verdict), Step::Over),
            Pass::Truce(truce) => duel.truce = truce,
        }
    }
}
