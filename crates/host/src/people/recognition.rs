//! Whose browser a cookie is.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use camarilla_engine::{Moment, Span, digest};
use camarilla_store::{PersonWrite, mark};
use tokio::sync::broadcast;

use crate::{Access, Credential, Host, HostError};

const MOST_REMEMBERED: usize = 20_000;
/// How stale "last seen" can be.
const GLANCE: Span = Span::minutes(10);

/// A device that has not been cut off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Browser {
    pub(super) device: Credential,
    pub(super) person: Credential,
    /// Whether it and its person have rows. Joining by name alone writes none.
    pub(super) is_listed: bool,
    pub(super) was_offered: bool,
    seen_at: Moment,
}

impl Browser {
    pub fn access(self) -> Access {
        Access::Device(self.person)
    }

    /// What its idempotency keys are scoped to. It stays the same when the person does not.
    pub fn sender(self) -> Access {
        Access::Device(self.device)
    }

    pub fn was_offered_a_way_back(self) -> bool {
        self.was_offered
    }
}

pub(crate) struct Browsers {
    known: Mutex<Known>,
    /// The mark of a device or a person that has moved. `None` if any may have.
    moves: broadcast::Sender<Option<i64>>,
}

/// Empty where other nodes can cut a device off, since their news comes a moment late.
#[derive(Default)]
struct Known {
    devices: HashMap<Credential, Browser>,
    /// An answer that was read before a change must not be remembered after it.
    changes: u64,
}

impl Default for Browsers {
    fn default() -> Self {
        Self { known: Mutex::default(), moves: broadcast::Sender::new(256) }
    }
}

impl Browsers {
    fn known(&self) -> MutexGuard<'_, Known> {
        self.known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn changed(&self, person: Credential, moved: &[i64]) {
        let mut known = self.known();
        known.changes += 1;
        known.devices.retain(|device, browser| {
            browser.person != person
                && !moved.contains(&mark(&device.0))
                && !moved.contains(&mark(&browser.person.0))
        });
        moved.iter().for_each(|mark| self.tell(Some(*mark)));
    }

    pub fn tell(&self, moved: Option<i64>) {
        // Sending fails only when no page is open.
        let _ = self.moves.send(moved);
    }

    fn remember(&self, browser: Browser, changes: u64) {
        let mut known = self.known();
        if known.devices.len() >= MOST_REMEMBERED {
            known.devices.clear();
        }
        if known.changes == changes {
            known.devices.insert(browser.device, browser);
        }
    }
}

/// Tells an open page when its browser may no longer be who it was.
pub struct BrowserWatch {
    host: Host,
    browser: Browser,
    moves: broadcast::Receiver<Option<i64>>,
}

impl BrowserWatch {
    /// It is safe to drop. Ask [`now`](Self::now) afterwards, and once at first.
    pub async fn stirred(&mut self) {
        let own = [self.browser.device, self.browser.person].map(|credential| mark(&credential.0));
        while self.moves.recv().await.is_ok_and(|moved| moved.is_some_and(|moved| !own.contains(&moved))) {}
    }

    /// `None` if it has been cut off, and otherwise whether it is the same person's.
    pub async fn now(&self) -> Result<Option<bool>, HostError> {
        Ok(self.host.recognise(self.browser.device).await?.map(|now| now.person == self.browser.person))
    }
}

impl Host {
    /// `None` if the device has been cut off.
    pub async fn recognise(&self, device: Credential) -> Result<Option<Browser>, HostError> {
        let (now, is_fresh) = (self.now(), |browser: &Browser| self.now() - browser.seen_at < GLANCE);
        let (remembered, changes) = {
            let known = self.browsers().known();
            (known.devices.get(&device).copied().filter(is_fresh), known.changes)
        };
        if remembered.is_some() {
            return Ok(remembered);
        }
        let stored = self.store().recognise(&device.0, &digest(&[b"person", &device.0])).await?;
        let person = Credential::read(stored.person)?;
        if stored.holds_grants {
            self.inherit(device, person).await?;
        }
        // So a person's first device stays cut off, even once its own row has been swept away.
        if stored.offered.is_some() && stored.seen_at.is_none() {
            return Ok(None);
        }
        let (is_listed, was_offered) = (stored.seen_at.is_some(), stored.offered == Some(true));
        let mut browser =
            Browser { device, person, is_listed, was_offered, seen_at: stored.seen_at.map_or(now, Moment) };
        if !is_fresh(&browser) {
            // A full disk must not stop anyone from reading.
            let seen = PersonWrite::Seen { device: device.0.to_vec(), at: now.0 };
            let _ = self.store().change_person(&person.0, vec![seen]).await;
            browser.seen_at = now;
        }
        if !self.store().is_shared() {
            self.browsers().remember(browser, changes);
        }
        Ok(Some(browser))
    }

    pub fn watch(&self, browser: Browser) -> BrowserWatch {
        BrowserWatch { host: self.clone(), browser, moves: self.browsers().moves.subscribe() }
    }

    /// The first release granted seats to the cookie itself, where they look like any token's. So they
    /// pass to its person when it is next shown as a cookie.
    async fn inherit(&self, device: Credential, person: Credential) -> Result<(), HostError> {
        for id in self.tables_of(device).await? {
            let Some(visit) = self.visit_if_sound(id, Access::Device(device)).await? else { continue };
            let pass_on = move |draft: &mut crate::draft::Draft, caller| {
                let holders = Vec::from_iter(draft.state.holdings(device));
                if !draft.state.clashes(person, &holders) {
                    holders.into_iter().for_each(|holder| draft.grant(person, holder));
                    draft.claim_pushes(caller, device.id());
                }
                draft.ungrant(device);
                Ok(())
            };
            visit.change(None, pass_on).await?;
        }
        Ok(())
    }
}
