//! Reading one room.

use camarilla_engine::{Refusal, RoomId, Status};
use camarilla_store::Window;

use super::rooms::no_such_message;
use super::{Message, read};
use crate::{HostError, Retrospect, Upload, Visit};

const PAGE: i64 = 100;
/// How many messages lead up to the one that a page is around.
const LEAD: i64 = 15;

#[derive(Clone, Copy, Debug)]
pub enum Paging {
    After(i64),
    Before(i64),
    Around(i64),
    Latest,
}

pub struct MessagePage {
    /// Oldest first.
    pub messages: Vec<Message>,
    /// The `After` of the next page.
    pub next: Option<i64>,
    /// The `Before` of the page before.
    pub earlier: Option<i64>,
}

impl Paging {
    fn within(self, all: Window) -> Window {
        let ending_at = |last: i64| Window { first: all.first.max(last.saturating_sub(PAGE - 1)), last };
        match self {
            Self::After(id) => {
                let first = all.first.max(id.saturating_add(1));
                Window { first, last: all.last.min(first.saturating_add(PAGE - 1)) }
            }
            Self::Before(id) => ending_at(all.last.min(id.saturating_sub(1))),
            Self::Around(id) => {
                ending_at(all.last.min(all.first.max(id.saturating_sub(LEAD)).saturating_add(PAGE - 1)))
            }
            Self::Latest => ending_at(all.last),
        }
    }
}

impl Visit {
    pub async fn messages(&self, room: &RoomId, paging: Paging) -> Result<MessagePage, HostError> {
        let (state, caller) = self.now()?;
        self.page_of(room, state.readable(room, caller)?, paging).await
    }

    async fn page_of(&self, room: &RoomId, all: Window, paging: Paging) -> Result<MessagePage, HostError> {
        let messages = read(self.host.store(), &self.now()?.0, room, paging.within(all)).await?;
        Ok(MessagePage {
            next: messages.last().map(|message| message.id).filter(|&id| id < all.last),
            earlier: messages.first().map(|message| message.id).filter(|&id| id > all.first),
            messages,
        })
    }

    /// `None` for one that the caller may not read, too.
    pub async fn find(&self, room: &RoomId, id: i64) -> Result<Option<Message>, HostError> {
        let (state, caller) = self.now()?;
        if state.check_message(room, caller, id).is_err() {
            return Ok(None);
        }
        Ok(read(self.host.store(), &state, room, Window { first: id, last: id }).await?.pop())
    }

    /// Newest first, without their reactions and earlier versions.
    pub async fn pins(&self, room: &RoomId) -> Result<Vec<Message>, HostError> {
        let (state, caller) = self.now()?;
        let first = state.readable(room, caller)?.first;
        let rows = self.host.store().pinned(&self.id().to_string(), &room.0, first).await?;
        rows.into_iter().map(|row| Message::new(row, &state)).collect()
    }

    /// Unlike a portrait, it is served during anonymous play too.
    pub async fn picture_in(&self, room: &RoomId, id: i64) -> Result<Upload, HostError> {
        let (state, caller) = self.now()?;
        state.check_message(room, caller, id)?;
        let picture =
            self.find(room, id).await?.and_then(|message| message.picture).ok_or_else(no_such_message)?;
        self.stored_picture(&picture.picture_id.to_string()).await
    }

    /// The revision and id of each message that has been edited or deleted since a revision, oldest first.
    /// Revisions count from 1 in each room. They count what the caller may not read too, so they are never shown.
    pub async fn revised(&self, room: &RoomId, since: i64) -> Result<Vec<(i64, i64)>, HostError> {
        let (state, caller) = self.now()?;
        let first = state.readable(room, caller)?.first;
        let mut revised = self.host.store().revised(&self.id().to_string(), &room.0, since).await?;
        revised.retain(|&(_, id)| id >= first);
        Ok(revised)
    }

    /// The first page of what was said during a chapter of a finished game.
    pub async fn said_during(&self, room: &RoomId, chapter: &Retrospect) -> Result<MessagePage, HostError> {
        let (state, caller) = self.now()?;
        if state.table.status() != Status::Finished {
            return Err(Refusal::illegal("not_finished", "Finish this game first.").into());
        }
        let all = state.readable(room, caller)?;
        let then = self.host.store().written_during(&self.id().to_string(), &room.0, chapter.log).await?;
        self.page_of(room, Window { first: then.first.max(all.first), ..then }, Paging::After(0)).await
    }
}
