use serde::{Deserialize, Serialize};

/// An option that is on or off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Switch {
    #[default]
    Off,
    On,
}

impl Switch {
    pub fn on() -> Self {
        Self::On
    }

    pub fn is_on(&self) -> bool {
        *self == Self::On
    }

    pub fn is_off(&self) -> bool {
        *self == Self::Off
    }
}
