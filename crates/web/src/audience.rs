//! All who follow one table. One task words the table's updates, once for each group of sockets
//! that are shown the same.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use axum::body::Bytes;
use camarilla_host::{Access, Bookmark, Edition, HostError, Live, Loading, Sight, TableId, Visit};
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until};

use crate::encoder::{Commons, Encoder, Frames};

/// A socket that falls more beats behind than this is dropped, and slows nobody.
const BACKLOG: usize = 512;

#[derive(Clone, Default)]
pub(crate) struct Audiences(Arc<Mutex<HashMap<Loading, mpsc::UnboundedSender<Door>>>>);

enum Door {
    Enter(Visit, Box<dyn Encoder>, mpsc::Sender<Bytes>),
    Leave,
}

/// One socket's place in an audience.
pub(crate) struct Ticket {
    /// Whole frames. It ends when the client must reconnect.
    pub frames: mpsc::Receiver<Bytes>,
    door: mpsc::UnboundedSender<Door>,
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.frames.close();
        let _ = self.door.send(Door::Leave);
    }
}

impl Audiences {
    fn doors(&self) -> MutexGuard<'_, HashMap<Loading, mpsc::UnboundedSender<Door>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn enter(
        &self,
        visit: Visit,
        encoder: Box<dyn Encoder>,
        beat: Duration,
    ) -> Result<Ticket, HostError> {
        let (mut doors, loading) = (self.doors(), visit.loading());
        let door = match doors.get(&loading).filter(|door| !door.is_closed()) {
            Some(door) => door.clone(),
            None => {
                let (door, knocks) = mpsc::unbounded_channel();
                let audience =
                    Audience { live: visit.follow()?, groups: Vec::new(), commons: Commons::default() };
                tokio::spawn(audience.serve(
                    self.clone(),
                    loading,
                    knocks,
                    Beat { length: beat, table: visit.id() },
                ));
                doors.entry(loading).insert_entry(door).get().clone()
            }
        };
        let (sender, frames) = mpsc::channel(BACKLOG);
        // If it has just closed, so has the ticket.
        let _ = door.send(Door::Enter(visit, encoder, sender));
        Ok(Ticket { frames, door })
    }
}

/// A table's updates leave on a fixed beat. A burst of changes is then drawn once, and the moment of an
/// update cannot betray a secret change just before it.
struct Beat {
    length: Duration,
    /// Sets its place in the bar, so that tables do not all fall due together.
    table: TableId,
}

impl Beat {
    fn next(&self) -> Option<Instant> {
        static FIRST: LazyLock<Instant> = LazyLock::new(Instant::now);
        let (first, now) = (*FIRST, Instant::now());
        let since = (now - first).as_nanos() + u128::from(u64::from_be_bytes(self.table.0));
        Some(now + self.length - Duration::from_nanos(since.checked_rem(self.length.as_nanos())? as u64))
    }
}

struct Audience {
    live: Live,
    groups: Vec<Group>,
    commons: Commons,
}

/// Sockets of one caller and one kind, which have all been sent the same.
struct Group {
    sight: Sight,
    heard: Bookmark,
    /// Its sockets have just become this caller's.
    is_new: bool,
    encoder: Box<dyn Encoder>,
    sockets: Vec<(Access, mpsc::Sender<Bytes>)>,
}

impl Audience {
    async fn serve(
        mut self,
        all: Audiences,
        loading: Loading,
        mut knocks: mpsc::UnboundedReceiver<Door>,
        beat: Beat,
    ) {
        let mut due = None;
        loop {
            let goes_on = tokio::select! {
                biased;
                () = async { sleep_until(due.unwrap_or_else(Instant::now)).await }, if due.is_some() => {
                    due = None;
                    self.catch_up().await
                }
                () = self.live.changed(), if due.is_none() => {
                    due = beat.next();
                    due.is_some() || self.catch_up().await
                }
                knock = knocks.recv() => {
                    self.answer(knock.unwrap_or(Door::Leave));
                    true
                }
            };
            if !goes_on || self.groups.is_empty() {
                let mut doors = all.doors();
                if !goes_on || knocks.is_empty() {
                    doors.remove(&loading);
                    return;
                }
            }
        }
    }

    fn answer(&mut self, knock: Door) {
        if let Door::Enter(visit, mut encoder, socket) = knock {
            let greeting = AssertUnwindSafe(|| {
                let (sight, mut frames) = (visit.sight().ok()?, Frames::default());
                encoder.greet(&sight, &mut self.commons, &mut frames);
                socket.try_send(frames.into()).ok().map(|()| sight)
            });
            if let Ok(Some(sight)) = catch_unwind(greeting) {
                let sockets = vec![(visit.access(), socket)];
                self.seat(Group { heard: sight.bookmark(), sight, is_new: false, encoder, sockets });
            }
            self.commons.tidy();
        } else {
            self.groups.retain_mut(|group| {
                group.sockets.retain(|(_, socket)| !socket.is_closed());
                !group.sockets.is_empty()
            });
        }
    }

    fn seat(&mut self, mut group: Group) {
        let is_alike = |other: &&mut Group| {
            (other.sight.caller, other.heard) == (group.sight.caller, group.heard)
                && other.encoder.kind() == group.encoder.kind()
        };
        match self.groups.iter_mut().find(is_alike) {
            Some(alike) => alike.sockets.append(&mut group.sockets),
            None => self.groups.push(group),
        }
    }

    /// Words all that has happened. `false` if everyone must reconnect.
    async fn catch_up(&mut self) -> bool {
        let Some(edition) = self.live.latest() else { return false };
        let mut groups = std::mem::take(&mut self.groups);
        let moved: Vec<_> = groups.iter_mut().flat_map(|group| group.part_with_strangers(&edition)).collect();
        for mut group in groups.into_iter().chain(moved).filter(|group| !group.sockets.is_empty()) {
            // One page that cannot be drawn must not end the others.
            if catch_unwind(AssertUnwindSafe(|| group.tell(&edition, &mut self.commons))).is_ok() {
                self.seat(group);
            }
            tokio::task::coop::consume_budget().await;
        }
        self.commons.tidy();
        true
    }
}

impl Group {
    /// Returns a group for each socket whose caller has changed, as by taking a seat. One whose token
    /// has died is closed.
    fn part_with_strangers(&mut self, edition: &Edition) -> Vec<Self> {
        let (caller, heard, encoder) = (Some(self.sight.caller), self.heard, &self.encoder);
        let strangers = self.sockets.extract_if(.., |(access, _)| edition.caller(*access) != caller);
        let group = |socket: (Access, _)| {
            let sight = edition.sight(socket.0)?;
            Some(Self { sight, heard, is_new: true, encoder: encoder.duplicate(), sockets: vec![socket] })
        };
        strangers.filter_map(group).collect()
    }

    fn tell(&mut self, edition: &Edition, commons: &mut Commons) {
        let mut frames = Frames::default();
        if edition.refresh(&mut self.sight) | std::mem::take(&mut self.is_new) {
            self.encoder.sight(&self.sight, commons, &mut frames);
        }
        for update in edition.updates(&self.sight, self.heard) {
            self.encoder.update(&self.sight, update, commons, &mut frames);
        }
        self.heard = edition.bookmark();
        let frames = Bytes::from(frames);
        if !frames.is_empty() {
            self.sockets.retain(|(_, socket)| socket.try_send(frames.clone()).is_ok());
        }
    }
}
