//! Everything that a player or the game master can do.

use camarilla_diplomacy::{Order, Power, Province};
use camarilla_engine::{ActionKind, Text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{EnumDiscriminants, EnumString, IntoStaticStr};

use crate::realm::{Couple, Estate, PersonId};
use crate::writ::Wording;
use crate::{Fate, Vote};

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, EnumDiscriminants)]
#[serde(tag = "type", rename_all = "snake_case")]
#[schemars(rename = "RoyaleAction")]
#[strum_discriminants(
    name(ActionType),
    derive(EnumString, IntoStaticStr),
    strum(serialize_all = "snake_case")
)]
pub enum Action {
    /// The powers that a player would like, best first.
    Prefer {
        first: Power,
        second: Option<Power>,
        third: Option<Power>,
    },
    /// One order, exactly as a prompt offers it. It replaces any other for that province.
    Order {
        order: Order,
    },
    /// Several orders, all or none. Send `text`, one order to a line in any usual spelling, or a
    /// list. In Winter they replace all earlier ones. With neither, the saved orders stand as they are.
    Orders {
        #[serde(default)]
        orders: Vec<Order>,
    },
    Cancel {
        province: Province,
    },
    /// Ends the caller's civil disorder, as saving orders also does.
    Return,
    Vote {
        vote: Vote,
    },
    /// Opens a room for these powers and the caller's.
    Convene {
        with: Vec<Power>,
    },
    /// Shows the other side a writ that binds nobody.
    Draft {
        #[serde(flatten)]
        couple: Couple,
        #[serde(default)]
        terms: Vec<Wording>,
    },
    /// The groom's side makes its one formal offer for this couple.
    Offer {
        #[serde(flatten)]
        couple: Couple,
        #[serde(default)]
        terms: Vec<Wording>,
    },
    WithdrawOffer(Couple),
    Accept(Couple),
    /// Takes effect as Court closes, unless another acceptance comes first.
    AcceptWithWait(Couple),
    WithdrawAcceptance(Couple),
    Decline(Couple),
    /// `unit` is the province that it stands in.
    Appoint {
        man: PersonId,
        unit: Province,
    },
    Grant {
        man: PersonId,
        province: Province,
    },
    Renounce {
        person: PersonId,
        claim: Estate,
    },
    /// Carried out as Court closes.
    Sentence {
        man: PersonId,
        fate: Fate,
    },
    /// The game master sets an order, which its owner then cannot change. Send it as `order`, in any usual spelling.
    Overrule {
        ruled: Order,
        reason: Text,
    },
    LiftRuling {
        province: Province,
        reason: Text,
    },
}

impl ActionKind for ActionType {}
