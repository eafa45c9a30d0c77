//! All who follow one table. One task words the table's updates, once for each group of sockets
//! that are shown the same.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use camarilla_host::{Access, Bookmark, Edition, HostError, Live, Loading, Sight, Visit};
use tokio::sync::mpsc::{self, OwnedPermit};
use tokio::time::{Instant, sleep_until};

use crate::beat::Beat;
use crate::encoder::{Commons, Encoder, Frames};

/// A socket that falls more beats behind than this is dropped, and slows nobody.
const BACKLOG: usize = 512;

#[derive(Clone, Default)]
pub(crate) struct Audiences(Arc<Mutex<HashMap<Loading, mpsc::UnboundedSender<Door>>>>);

enum Door {
    Enter(Visit, Box<dyn Encoder>, mpsc::Sender<Arc<Frames>>),
    Leave,
}

/// One socket's place in an audience.
pub(crate) struct Ticket {
    /// Whole frames. It ends when the client must reconnect.
    pub frames: mpsc::Receiver<Arc<Frames>>,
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
                let audience = Audience {
                    live: visit.follow()?,
                    groups: Vec::new(),
                    commons: Commons::default(),
                    held: Vec::new(),
                };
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

struct Audience {
    live: Live,
    groups: Vec<Group>,
    commons: Commons,
    /// What has been drawn, and waits for the half-beat.
    held: Vec<(OwnedPermit<Arc<Frames>>, Arc<Frames>)>,
}

/// Sockets of one caller and one kind, which have all been sent the same.
struct Group {
    sight: Sight,
    heard: Bookmark,
    /// Its sockets have just become this caller's.
    is_new: bool,
    encoder: Box<dyn Encoder>,
    sockets: Vec<(Access, mpsc::Sender<Arc<Frames>>)>,
}

impl Audience {
    async fn serve(
        mut self,
        all: Audiences,
        loading: Loading,
        mut knocks: mpsc::UnboundedReceiver<Door>,
        beat: Beat,
    ) {
        let (mut drawing, mut sending) = (None, None);
        let until = async |due: Option<Instant>| sleep_until(due.unwrap_or_else(Instant::now)).await;
        loop {
            let goes_on = tokio::select! {
                biased;
                () = until(sending), if sending.is_some() => {
                    sending = None;
                    true
                }
                () = until(drawing), if drawing.is_some() => {
                    let goes_on = self.catch_up().await;
                    (drawing, sending) = (None, beat.next_sending().filter(|_| !self.held.is_empty()));
                    goes_on
                }
                () = self.live.changed(), if drawing.is_none() => {
                    drawing = beat.next_drawing();
                    drawing.is_some() || self.catch_up().await
                }
                knock = knocks.recv() => {
                    self.answer(knock.unwrap_or(Door::Leave));
                    true
                }
            };
            if sending.is_none() {
                self.send();
            }
            if !goes_on || self.groups.is_empty() {
                let mut doors = all.doors();
                if !goes_on || knocks.is_empty() {
                    doors.remove(&loading);
                    return;
                }
            }
        }
    }

    fn send(&mut self) {
        for (permit, frames) in std::mem::take(&mut self.held) {
            permit.send(frames);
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
        let room = Vec::with_capacity(self.groups.len());
        let mut groups = std::mem::replace(&mut self.groups, room);
        let moved: Vec<_> = groups.iter_mut().flat_map(|group| group.part_with_strangers(&edition)).collect();
        for mut group in groups.into_iter().chain(moved).filter(|group| !group.sockets.is_empty()) {
            // One page that cannot be drawn must not end the others.
            if let Ok(frames) = catch_unwind(AssertUnwindSafe(|| group.word(&edition, &mut self.commons))) {
                if !frames.is_empty() {
                    group.sockets.retain(|(_, socket)| {
                        let permit = socket.clone().try_reserve_owned();
                        permit.map(|permit| self.held.push((permit, frames.clone()))).is_ok()
                    });
                }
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

    fn word(&mut self, edition: &Edition, commons: &mut Commons) -> Arc<Frames> {
        let mut frames = Frames::default();
        if edition.refresh(&mut self.sight) | std::mem::take(&mut self.is_new) {
            self.encoder.sight(&self.sight, commons, &mut frames);
        }
        for update in edition.updates(&self.sight, self.heard) {
            self.encoder.update(&self.sight, update, commons, &mut frames);
        }
        self.heard = edition.bookmark();
        frames.into()
    }
}
