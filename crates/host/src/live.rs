//! One caller's live updates.

use std::sync::Arc;

use camarilla_engine::RoomId;
use tokio::sync::{broadcast, watch};

use crate::history::Stream;
use crate::task::Published;
use crate::{HostError, Line, Message, Sight, Visit};

/// Something that has been committed, before anyone's right to it is checked.
#[derive(Clone)]
pub(crate) enum Push {
    Notice(Stream, Line),
    Message(RoomId, Message),
    /// The table's task reads the message back, and sends that.
    Changed(RoomId, i64),
}

pub enum Update {
    /// The table has changed, perhaps in no way that this caller can see. Compare before sending.
    Sight(Box<Sight>),
    Notice(Line),
    /// A new message, or one that has changed.
    Message(RoomId, Message),
}

pub struct Live {
    visit: Visit,
    states: watch::Receiver<Published>,
    pushes: broadcast::Receiver<Arc<Push>>,
}

impl Visit {
    /// Follows the table, starting with its present sight.
    pub fn follow(self) -> Result<Live, HostError> {
        let pushes = self.handle.pushes.upgrade().ok_or(HostError::Unavailable)?.subscribe();
        let mut states = self.handle.state.clone();
        states.mark_changed();
        Ok(Live { visit: self, states, pushes })
    }
}

impl Live {
    /// `None` once the caller must reconnect: their token has died, they have fallen too far
    /// behind, or the table is reloading. Changes made while nobody is asking merge into one sight.
    pub async fn next(&mut self) -> Option<Update> {
        loop {
            // A sight goes first, so that it holds the names and rooms that a push refers to.
            let push = tokio::select! {
                biased;
                changed = self.states.changed() => {
                    changed.ok()?;
                    return self.visit.sight().ok().map(|sight| Update::Sight(Box::new(sight)));
                }
                push = self.pushes.recv() => push.ok()?,
            };
            let (state, caller) = self.visit.now().ok()?;
            match &*push {
                Push::Notice(stream, line)
                    if *stream == Stream::Public || Some(*stream) == Stream::private_to(caller) =>
                {
                    return Some(Update::Notice(line.clone()));
                }
                Push::Message(room, message)
                    if state.readable(room, caller).is_ok_and(|all| message.id >= all.first) =>
                {
                    return Some(Update::Message(room.clone(), message.clone()));
                }
                _ => {}
            }
        }
    }
}
