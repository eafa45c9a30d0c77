//! Finding messages in all of a caller's rooms.

use camarilla_engine::RoomId;
use camarilla_host::Search;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::wire;
use crate::call::Call;
use crate::problem::Problem;

/// A message must meet all that is given. An empty value is the same as none.
#[derive(Default, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct SearchQuery {
    /// Whole words, in any order, of at most 200 characters. Case, accents and punctuation do not count.
    pub q: String,
    /// The author's seat, 0 for a host or game master with no seat, or 200 plus a further game master's number.
    by: String,
    room: String,
    /// Such as `day-2`.
    phase: String,
    /// A page's `next`.
    #[serde(alias = "next", alias = "cursor", alias = "before")]
    after: String,
}

impl SearchQuery {
    pub fn search(&self) -> Result<Search, Problem> {
        let given = |value: &String| Some(value.clone()).filter(|value| !value.is_empty());
        let nobody = || Problem::malformed("bad_query", "“by” must be a seat's number.");
        Ok(Search {
            words: self.q.clone(),
            by: given(&self.by).map(|by| Search::author(&by).ok_or_else(nobody)).transpose()?,
            room: given(&self.room).map(RoomId),
            phase: given(&self.phase),
            for_me: false,
            after: given(&self.after),
        })
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Hits {
    /// At most 30, newest first.
    messages: Vec<wire::Hit>,
    /// The following page's `after`.
    next: Option<String>,
}

async fn hits(call: &Call, search: Search) -> Result<Hits, Problem> {
    let found = call.visit().await?.search(search).await?;
    Ok(Hits { messages: found.hits.iter().map(wire::Hit::new).collect(), next: found.next })
}

pub(super) async fn search(call: Call, query: SearchQuery) -> Result<Hits, Problem> {
    hits(&call, query.search()?).await
}

pub(super) async fn list_mentions(call: Call, query: SearchQuery) -> Result<Hits, Problem> {
    hits(&call, Search { for_me: true, ..query.search()? }).await
}
