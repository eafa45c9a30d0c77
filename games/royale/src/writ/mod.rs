//! Marriage writs and their terms (R13 to R15).

mod bonds;
mod family;
mod outlook;
mod reading;
mod wording;

use std::collections::BTreeSet;

use camarilla_diplomacy::{Map, Order, Position, Power, Province, Stage, UnitId};
use camarilla_engine::Text;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub(crate) use self::bonds::{Bonds, Cited};
pub use self::outlook::Prospect;
pub use self::reading::ordinal;
pub(crate) use self::wording::impossible;
pub use self::wording::{Drafting, Kind, MOST_TERMS, Secrecy, TEXT_LIMIT, Wording};
use crate::Realm;
use crate::realm::{Couple, Estate};

/// The public facts against which a match or a term is judged, by the game and by a page alike.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    pub map: &'static Map,
    pub position: &'a Position,
    pub realm: &'a Realm,
    pub cycle: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Writ {
    pub couple: Couple,
    pub terms: Vec<Term>,
    /// The terms that give way to an earlier writ for now.
    pub yielding: BTreeSet<usize>,
}

impl Writ {
    pub fn is_in_force(&self, realm: &Realm) -> bool {
        self.couple.both().iter().all(|&spouse| realm.person(spouse).is_alive())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[schemars(rename = "WritTerm")]
pub struct Term {
    pub clause: Clause,
    /// `None` for both sides. For custody it is the side that gets the children.
    pub binds: Option<Power>,
    /// The first cycle and the last.
    pub from: Option<u32>,
    pub until: Option<u32>,
    pub public: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[schemars(rename = "WritClause")]
pub enum Clause {
    Zone {
        provinces: Vec<Province>,
    },
    NonAggression {
        except: Vec<Province>,
    },
    RequiredOrder {
        order: Order,
        season: Season,
    },
    Proxy {
        unit: UnitId,
    },
    Betrothal {
        couple: Couple,
        terms: Vec<Term>,
    },
    /// With no claim named, all that the spouse has at the wedding.
    Renunciation {
        claim: Option<Estate>,
    },
    Custody {
        children: Children,
    },
    Prisoners,
    FreeText {
        text: Text,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Season {
    Spring,
    Fall,
}

impl Season {
    pub fn stage(self) -> Stage {
        if self == Self::Spring { Stage::Spring } else { Stage::Fall }
    }
}

/// Where two of these cover a child, the one listed first here rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Children {
    First,
    Second,
    Third,
    Fourth,
    Fifth,
    Sons,
    Daughters,
    All,
}

impl Term {
    pub fn runs_in(&self, cycle: u32) -> bool {
        self.from.is_none_or(|from| from <= cycle) && self.until.is_none_or(|until| cycle <= until)
    }

    /// Each side that it binds, with the other side.
    pub fn bound(&self, [one, other]: [Power; 2]) -> impl Iterator<Item = (Power, Power)> {
        [(one, other), (other, one)]
            .into_iter()
            .filter(|(side, _)| self.binds.is_none_or(|binds| binds == *side))
    }

    /// As others may read it. A betrothal is public, but the writ that it promises is not.
    pub(crate) fn for_outsiders(&self) -> Option<Self> {
        let clause = match self.clause {
            Clause::Betrothal { couple, .. } => Clause::Betrothal { couple, terms: Vec::new() },
            ref clause => clause.clone(),
        };
        self.public.then_some(Self { clause, ..*self })
    }
}
