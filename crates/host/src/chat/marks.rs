//! What each reader keeps about a room: how far they have read, and whether they want to hear of it.

use std::sync::Arc;

use camarilla_engine::RoomId;
use camarilla_store::{Mark, Write};

use crate::draft::Draft;
use crate::{Holder, HostError, Retry, Visit};

impl Draft {
    pub fn set_mark(&mut self, room: &RoomId, holder: Holder, mark: Mark) {
        if self.state.mark(room, Some(holder)) != mark {
            let own = Arc::make_mut(&mut self.state.marks).entry(holder).or_default();
            Arc::make_mut(own).insert(room.clone(), mark);
            self.writes.push(Write::Mark { room: room.0.clone(), holder: holder.stored(), mark });
        }
    }
}

impl Visit {
    /// `change` is also given the id of the room's last message.
    async fn change_mark(
        &self,
        room: RoomId,
        retry: Option<Retry>,
        change: impl FnOnce(Mark, i64) -> Mark + Send + 'static,
    ) -> Result<(), HostError> {
        self.change(retry, move |draft, caller| {
            let (last, holder) = (draft.state.readable(&room, caller)?.last, Holder::required(caller)?);
            draft.set_mark(&room, holder, change(draft.state.mark(&room, Some(holder)), last));
            Ok(())
        })
        .await
    }

    pub async fn mark_read(&self, room: RoomId, up_to: i64, retry: Option<Retry>) -> Result<(), HostError> {
        self.change_mark(room, retry, move |mark, last| Mark { seen: mark.seen.max(up_to.min(last)), ..mark })
            .await
    }

    /// What is not given stays as it is. A room that is put away comes back with its next message.
    pub async fn arrange_room(
        &self,
        room: RoomId,
        muted: Option<bool>,
        put_away: Option<bool>,
        retry: Option<Retry>,
    ) -> Result<(), HostError> {
        let change = move |mark: Mark, last| Mark {
            muted: muted.unwrap_or(mark.muted),
            put_away: put_away.map_or(mark.put_away, |away| if away { last + 1 } else { 0 }),
            ..mark
        };
        self.change_mark(room, retry, change).await
    }
}
