//! The table's history, and when the caller last looked at it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::wire::{self, Nothing};
use crate::call::Call;
use crate::problem::Problem;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct HistoryQuery {
    /// A page's `earlier`. Without it, the latest page.
    #[serde(default)]
    before: String,
}

impl HistoryQuery {
    pub fn cursor(&self) -> Option<&str> {
        Some(self.before.as_str()).filter(|cursor| !cursor.is_empty())
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct History {
    /// At most 100, oldest first.
    notices: Vec<wire::Notice>,
    /// The previous page's `before`.
    earlier: Option<String>,
}

pub(super) async fn history(call: Call, query: HistoryQuery) -> Result<History, Problem> {
    let visit = call.visit().await?;
    let (page, sight) = (visit.history(query.cursor()).await?, visit.sight()?);
    Ok(History {
        notices: page.lines.iter().map(|line| wire::Notice::new(line, &sight)).collect(),
        earlier: page.earlier,
    })
}

pub(super) async fn be_here(call: Call, _: Nothing) -> Result<Nothing, Problem> {
    call.visit().await?.be_here(call.retry).await?;
    Ok(Nothing {})
}
