//! Pictures and files that are made from one viewer's view.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Game, Names};

pub trait Documents: Game {
    /// Maps and charts.
    fn drawings(_view: &Self::View, _names: &dyn Names) -> Vec<Drawing> {
        Vec::new()
    }

    /// A file to download.
    fn export(_view: &Self::View, _names: &dyn Names, _file: &str) -> Option<String> {
        None
    }
}

/// A map or chart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Drawing {
    pub key: String,
    /// What it shows, for those who cannot see it.
    pub description: String,
    pub svg: String,
}
