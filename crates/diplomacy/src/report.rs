//! What became of each order, and why. [`crate::words`] says it in English.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Order, Place, Power, Province, UnitId};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "BoardReport")]
pub struct Report {
    /// One for each unit that had anything to do, and for each build.
    pub lines: Vec<Line>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ignored: Vec<Ignored>,
    /// Provinces left empty by a stand-off, where nobody may retreat.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub standoffs: Vec<Province>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "OrderResult")]
pub struct Line {
    /// `None` for a build.
    pub unit: Option<UnitId>,
    pub power: Power,
    /// As it was understood, with coasts and unit letters put right.
    pub order: Order,
    pub outcome: Outcome,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dislodged: Option<Box<Dislodgement>>,
}

impl Line {
    pub(crate) fn new(unit: Option<UnitId>, power: Power, order: Order, outcome: Outcome) -> Self {
        Self { unit, power, order, outcome, dislodged: None }
    }

    /// Where the unit went, if it went anywhere.
    pub fn arrival(&self) -> Option<Place> {
        self.order.destination().filter(|_| matches!(self.outcome, Outcome::Moved | Outcome::Retreated))
    }

    pub fn failed(&self) -> bool {
        self.dislodged.is_some() || !self.outcome.is_success()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "OrderOutcome")]
pub enum Outcome {
    Held,
    /// It had no legal order, so it held.
    Unordered,
    Moved,
    Bounced {
        strength: u8,
        against: u8,
        by: Province,
        clash: Clash,
    },
    /// No unit dislodges one of its own power.
    OwnUnit,
    /// The fleets that could have carried it had other orders.
    NoConvoy,
    ConvoyBroken {
        at: Province,
    },
    /// Its success would have undone its own cause, so it stayed where it was.
    Paradox,
    Supported,
    Cut {
        from: Province,
    },
    /// The support was for dislodging a unit of the supporter's own power.
    AgainstOwn,
    /// The unit that it meant to support or convoy did something else.
    Unmatched,
    Convoyed,
    /// The army that it convoyed had no whole route.
    Stranded,
    Retreated,
    /// Another unit retreated to the same province.
    Collided {
        with: Province,
    },
    Disbanded,
    /// Dislodged, with no retreat ordered.
    Abandoned,
    /// Dislodged, with nowhere to go.
    Trapped,
    /// Taken off the board in place of a removal that was not ordered.
    Forfeited,
    Built,
}

impl Outcome {
    pub fn is_success(self) -> bool {
        use Outcome::{Built, Convoyed, Disbanded, Held, Moved, Retreated, Supported, Unordered};
        matches!(self, Held | Unordered | Moved | Supported | Convoyed | Retreated | Disbanded | Built)
    }

    pub fn removes(self) -> bool {
        matches!(
            self,
            Self::Collided { .. } | Self::Disbanded | Self::Abandoned | Self::Trapped | Self::Forfeited
        )
    }
}

/// What a move ran into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Clash {
    /// The unit that stayed in the province.
    Defender,
    /// A unit coming the other way.
    HeadToHead,
    /// Another move to the same province.
    Rival,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Dislodgement {
    pub from: Province,
    pub by: Power,
    pub strength: u8,
    pub against: u8,
    pub retreats: Vec<Place>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "IgnoredOrder")]
pub struct Ignored {
    pub power: Power,
    pub order: Order,
    pub why: Illegal,
}

/// Why an order counts for nothing, whatever anyone else orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "IllegalOrder")]
pub enum Illegal {
    NoUnit(Province),
    Foreign(Power),
    WrongTurn,
    Unreachable(Place),
    CoastNeeded(Province),
    NoRoute,
    SupportsItself,
    /// The supported unit could not make that move.
    Hopeless,
    NotAtSea,
    NotAnArmy(Province),
    NotNeeded,
    /// The unit has another order that differs.
    Contradicted,
    NotDislodged,
    ClosedToRetreat(Province),
    NoBuilds,
    NotASite,
    Occupied,
    CannotStand,
    NoRemovals,
}
