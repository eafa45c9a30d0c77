//! One caller's live updates.

use std::sync::{Arc, OnceLock};

use camarilla_engine::{Caller, RoomId};
use tokio::sync::broadcast::error::TryRecvError;
use tokio::sync::{broadcast, watch};

use crate::history::Stream;
use crate::state::State;
use crate::task::Published;
use crate::{HostError, Line, Message, Sight, Visit};

/// Something that has been committed, before anyone's right to it is checked.
pub(crate) enum Push {
    Notice(Stream, Arc<StoredNotice>),
    Message(RoomId, Message),
    /// The table's task reads the message back, and sends that.
    Changed(RoomId, i64),
}

/// A notice on its way to all who read its stream.
pub struct StoredNotice {
    pub line: Line,
    /// It reads the same to each of them, so the pages need word it only once.
    pub worded: OnceLock<String>,
}

/// One commit's pushes. It is sent just before the state that it belongs to is published.
pub(crate) struct Bulletin {
    pub edition: u64,
    pub pushes: Vec<Push>,
}

pub enum Update {
    /// The table has changed, perhaps in no way that this caller can see. Compare before sending.
    Sight(Box<Sight>),
    Notice(Arc<StoredNotice>),
    /// A new message, or one that has changed.
    Message(RoomId, Message),
}

pub struct Live {
    visit: Visit,
    states: watch::Receiver<Published>,
    bulletins: broadcast::Receiver<Arc<Bulletin>>,
    /// One that came before its state did.
    early: Option<Arc<Bulletin>>,
}

impl Visit {
    pub fn follow(self) -> Result<Live, HostError> {
        let bulletins = self.handle.bulletins.upgrade().ok_or(HostError::Unavailable)?.subscribe();
        let mut states = self.handle.state.clone();
        states.mark_changed();
        Ok(Live { visit: self, states, bulletins, early: None })
    }
}

impl Live {
    /// Waits until there is something to ask [`updates`](Self::updates) for. At first there is.
    pub async fn changed(&mut self) {
        // A table whose task has gone has changed too.
        let _ = self.states.changed().await;
    }

    /// The present sight, which holds the names and rooms that the rest refer to, and then all that has
    /// been said since the last call. `None` once the caller must reconnect: their token has died, they
    /// have fallen too far behind, or the table is reloading.
    pub fn updates(&mut self) -> Option<Vec<Update>> {
        self.states.has_changed().ok()?;
        let state = self.states.borrow_and_update().clone()?.ok()?;
        let caller = state.caller(self.visit.access).ok()?;
        let mut updates = vec![Update::Sight(Box::new(Sight::new(&state, caller)))];
        loop {
            match self.early.take().map_or_else(|| self.bulletins.try_recv(), Ok) {
                Ok(bulletin) if bulletin.edition <= state.edition => {
                    updates.extend(bulletin.pushes.iter().filter_map(|push| push.as_seen_by(caller, &state)));
                }
                Err(TryRecvError::Lagged(_)) => return None,
                rest => {
                    self.early = rest.ok();
                    return Some(updates);
                }
            }
        }
    }
}

impl Push {
    pub fn notice(stream: Stream, line: Line) -> Self {
        Self::Notice(stream, Arc::new(StoredNotice { line, worded: OnceLock::new() }))
    }

    fn as_seen_by(&self, caller: Caller, state: &State) -> Option<Update> {
        match self {
            Self::Notice(stream, told)
                if *stream == Stream::Public || Some(*stream) == Stream::private_to(caller) =>
            {
                Some(Update::Notice(told.clone()))
            }
            Self::Message(room, message)
                if state.readable(room, caller).is_ok_and(|all| message.id >= all.first) =>
            {
                Some(Update::Message(room.clone(), message.clone()))
            }
            _ => None,
        }
    }
}
