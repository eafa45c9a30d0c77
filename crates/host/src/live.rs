//! A table's live updates, for all who follow it.

use std::sync::{Arc, OnceLock};

use camarilla_engine::{Caller, RoomId};
use tokio::sync::broadcast::error::TryRecvError;
use tokio::sync::{broadcast, watch};

use crate::history::Stream;
use crate::state::State;
use crate::task::Published;
use crate::{Access, HostError, Line, Message, Sight, Visit};

/// Something that has been committed, before anyone's right to it is checked.
pub(crate) enum Push {
    Notice(Stream, StoredNotice),
    Message(RoomId, Box<Message>),
    /// The table's task reads the message back, and sends that.
    Changed(RoomId, i64),
}

/// A notice on its way to all who read its stream.
pub struct StoredNotice {
    pub line: Line,
    /// It reads the same to each of them, so the pages need word it only once.
    pub worded: OnceLock<Arc<String>>,
}

/// One commit's pushes. It is sent just before the state that it belongs to is published.
pub(crate) struct Bulletin {
    pub edition: u64,
    pub pushes: Vec<Push>,
}

pub enum Update<'a> {
    Notice(&'a StoredNotice),
    /// A new message, or one that has changed.
    Message(&'a RoomId, &'a Message),
}

/// How far somebody has followed a table. It counts secret changes too, so it cannot be read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bookmark(pub(crate) u64);

pub struct Live {
    /// Keeps the table in memory.
    _visit: Visit,
    states: watch::Receiver<Published>,
    bulletins: broadcast::Receiver<Arc<Bulletin>>,
    /// One that came before its state did.
    early: Option<Arc<Bulletin>>,
}

/// The table as it is now, and what has been said on the way there.
pub struct Edition {
    state: Arc<State>,
    bulletins: Vec<Arc<Bulletin>>,
}

impl Visit {
    pub fn follow(&self) -> Result<Live, HostError> {
        let bulletins = self.handle.bulletins.upgrade().ok_or(HostError::Unavailable)?.subscribe();
        let mut states = self.handle.state.clone();
        states.mark_changed();
        Ok(Live { _visit: self.clone(), states, bulletins, early: None })
    }
}

impl Live {
    /// Waits until there is something to ask [`latest`](Self::latest) for. At first there is.
    pub async fn changed(&mut self) {
        // A table whose task has gone has changed too.
        let _ = self.states.changed().await;
    }

    /// `None` once it must be followed afresh: this has fallen too far behind, or the table is reloading.
    pub fn latest(&mut self) -> Option<Edition> {
        self.states.has_changed().ok()?;
        let (state, mut bulletins) = (self.states.borrow_and_update().clone()?.ok()?, Vec::new());
        loop {
            match self.early.take().map_or_else(|| self.bulletins.try_recv(), Ok) {
                Ok(bulletin) if bulletin.edition <= state.edition => bulletins.push(bulletin),
                Err(TryRecvError::Lagged(_)) => return None,
                rest => {
                    self.early = rest.ok();
                    return Some(Edition { state, bulletins });
                }
            }
        }
    }
}

impl Edition {
    pub fn bookmark(&self) -> Bookmark {
        Bookmark(self.state.edition)
    }

    /// `None` if the token has died.
    pub fn caller(&self, access: Access) -> Option<Caller> {
        self.state.caller(access).ok()
    }

    pub fn sight(&self, access: Access) -> Option<Sight> {
        Some(Sight::new(&self.state, self.caller(access)?))
    }

    /// Brings a sight up to date, and says whether it may have changed.
    pub fn refresh(&self, sight: &mut Sight) -> bool {
        sight.refresh(&self.state)
    }

    /// What has been said to a sight's caller since a bookmark.
    pub fn updates(&self, sight: &Sight, since: Bookmark) -> impl Iterator<Item = Update<'_>> + use<'_> {
        let (unheard, caller) =
            (self.bulletins.iter().filter(move |one| one.edition > since.0), sight.caller);
        unheard
            .flat_map(|bulletin| &bulletin.pushes)
            .filter_map(move |push| push.as_seen_by(caller, &self.state))
    }
}

impl Push {
    pub fn notice(stream: Stream, line: Line) -> Self {
        Self::Notice(stream, StoredNotice { line, worded: OnceLock::new() })
    }

    fn as_seen_by(&self, caller: Caller, state: &State) -> Option<Update<'_>> {
        match self {
            Self::Notice(stream, told)
                if *stream == Stream::Public || Some(*stream) == Stream::private_to(caller) =>
            {
                Some(Update::Notice(told))
            }
            Self::Message(room, message)
                if state
                    .readable(room, caller)
                    .is_ok_and(|all| (all.first..=all.last).contains(&message.id)) =>
            {
                Some(Update::Message(room, message))
            }
            _ => None,
        }
    }
}
