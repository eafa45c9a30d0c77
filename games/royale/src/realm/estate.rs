//! Crowns and titles.

use std::fmt;
use std::str::FromStr;

use camarilla_diplomacy::{Map, Power, Province};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::PersonId;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Estate {
    /// Named by the country that it rules.
    Crown(Power),
    Title(Province),
}

impl Estate {
    /// "the crown of France", "the duchy of Gascony".
    pub fn words(self, map: &Map) -> String {
        match self {
            Self::Crown(country) => format!("the crown of {}", map.power_name(country)),
            Self::Title(province) => format!("the duchy of {}", map.name(province)),
        }
    }

    /// "King of France", "Duchess of Gascony".
    pub fn rank(self, map: &Map, is_man: bool) -> String {
        match self {
            Self::Crown(country) => {
                format!("{} of {}", if is_man { "King" } else { "Queen" }, map.power_name(country))
            }
            Self::Title(province) => {
                format!("{} of {}", if is_man { "Duke" } else { "Duchess" }, map.name(province))
            }
        }
    }

    pub fn crown(self) -> Option<Power> {
        if let Self::Crown(country) = self { Some(country) } else { None }
    }
}

impl fmt::Display for Estate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Crown(country) => write!(f, "crown-{country}"),
            Self::Title(province) => write!(f, "title-{province}"),
        }
    }
}

impl FromStr for Estate {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once('-') {
            Some(("crown", country)) => country.parse().map(Self::Crown),
            Some(("title", province)) => province.parse().map(Self::Title),
            _ => Err("a claim is such as crown-FRA or title-GAS".to_owned()),
        }
    }
}

camarilla_diplomacy::stored_as_text!(Estate, "Estate", "A crown or a title, such as crown-FRA or title-GAS.");

/// A crown or a title, and who has it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Dignity {
    pub estate: Estate,
    /// The first king, or the grantee.
    pub founder: PersonId,
    /// `None` for a crown in civil disorder.
    pub holder: Option<PersonId>,
    /// The heir first.
    pub line: Vec<PersonId>,
}
