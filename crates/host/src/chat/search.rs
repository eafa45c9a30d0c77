//! Searching every room that a caller may read.

use camarilla_engine::{Phase, Refusal, RoomId};

use super::{Message, check_text};
use crate::{Holder, HostError, Visit};

/// The longest search, in characters.
pub const SEARCH_LIMIT: usize = 200;
const PAGE: usize = 30;

/// A message must meet all that is given.
#[derive(Default)]
pub struct Search {
    pub words: String,
    pub by: Option<Holder>,
    pub room: Option<RoomId>,
    pub phase: Option<String>,
    /// Only what mentions or answers the caller.
    pub for_me: bool,
    /// A page's `next`.
    pub after: Option<String>,
}

/// It has no reactions and no earlier versions.
pub struct Hit {
    pub room: RoomId,
    pub message: Message,
}

pub struct Hits {
    /// Newest first.
    pub hits: Vec<Hit>,
    /// It names the last hit, and so counts nothing.
    pub next: Option<String>,
}

impl Search {
    /// A seat's number, 0 for a host or game master with no seat, or 200 and a further game master's number.
    pub fn author(typed: &str) -> Option<Holder> {
        let number = typed.parse().ok()?;
        Some(Holder::from_stored(number)).filter(|holder| holder.stored() == number)
    }

    /// What [`author`](Self::author) reads.
    pub fn number_of(author: Holder) -> i64 {
        author.stored()
    }
}

impl Visit {
    pub async fn search(&self, search: Search) -> Result<Hits, HostError> {
        let (state, caller) = self.now()?;
        check_text("search", SEARCH_LIMIT, &search.words)?;
        let rooms = match &search.room {
            Some(room) => vec![state.room(room, caller.viewer())?],
            None => state.rooms_of(caller.viewer()).collect(),
        };
        let mut readable = Vec::new();
        for open in rooms {
            readable.push((open.id.0.clone(), state.readable(&open.id, caller)?));
        }
        let place = |cursor: &str| {
            let (room, id) = cursor
                .rsplit_once('.')
                .and_then(|(room, id)| Some((RoomId(room.to_owned()), id.parse().ok()?)))?;
            state.check_message(&room, caller, id).ok().map(|()| (room.0, id))
        };
        let bad_cursor = || Refusal::malformed("bad_cursor", "“after” must be a page's “next”.");
        let query = camarilla_store::Search {
            rooms: readable.into_iter().filter(|(_, window)| window.first <= window.last).collect(),
            words: search.words,
            author: search.by.map(Holder::stored),
            called: search.for_me.then(|| Holder::required(caller)).transpose()?.map(Holder::stored),
            phase: search.phase,
            before: search.after.map(|cursor| place(&cursor).ok_or_else(bad_cursor)).transpose()?,
            limit: PAGE + 1,
        };
        let mut rows = self.host.store().search(&self.id().to_string(), &query).await?;
        let has_more = rows.len() > PAGE;
        rows.truncate(PAGE);
        let next = rows.last().filter(|_| has_more).map(|row| format!("{}.{}", row.room, row.id));
        let hit = |row: camarilla_store::MessageRow| {
            Ok(Hit { room: RoomId(row.room.clone()), message: Message::new(row, &state)? })
        };
        Ok(Hits { hits: rows.into_iter().map(hit).collect::<Result<_, HostError>>()?, next })
    }

    /// Every phase that the table has been in, oldest first.
    pub async fn phases(&self) -> Result<Vec<Phase>, HostError> {
        let reading = self.read_to_the_end(&self.now()?.0).await?;
        Ok([Phase::LOBBY].into_iter().chain(reading.chronicle.calendar.iter().copied()).collect())
    }
}
