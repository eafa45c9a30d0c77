//! The tables in memory, and the round that wakes the others.

use std::collections::HashMap;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use camarilla_engine::form::brief;
use camarilla_engine::{AnyGame, Moment, Refusal, Span, digest};
use camarilla_store::{Outbox, Server, Store, StoreError};

use crate::task::{self, Handle};
use crate::uptime::Uptime;
use crate::{Access, Credential, HostError, Purpose, Retry, Sight, TableId, Token, Visit, World};

/// How often the stored deadlines are looked at.
const ROUND: Duration = Duration::from_secs(1);
const ROUNDS_PER_HEARTBEAT: u64 = 5;
const ROUNDS_PER_SWEEP: u64 = 3600;
/// How long an idempotency key is remembered.
const RECEIPTS_LAST: Span = Span::hours(7 * 24);
const MOST_TABLES_LISTED: i64 = 50;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// A table that nobody has used or followed for this long leaves memory.
    pub idle: Duration,
    /// One bot moves on each beat.
    pub bot_beat: Span,
}

impl Default for Settings {
    fn default() -> Self {
        Self { idle: Duration::from_secs(300), bot_beat: Span(600) }
    }
}

/// Clones share everything.
#[derive(Clone)]
pub struct Host(Arc<Shared>);

struct Shared {
    store: Store,
    games: Vec<Arc<dyn AnyGame>>,
    world: Arc<dyn World>,
    settings: Settings,
    secret: Vec<u8>,
    uptime: Uptime,
    tables: Mutex<HashMap<TableId, Arc<Handle>>>,
    closed: AtomicBool,
}

impl Host {
    pub async fn open(
        database: &Path,
        games: Vec<Arc<dyn AnyGame>>,
        world: Arc<dyn World>,
        settings: Settings,
    ) -> Result<Self, StoreError> {
        let now = world.now();
        let fresh =
            Server { secret: world.random(Purpose::Id).to_vec(), heartbeat: now.0, outages: Vec::new() };
        let (store, server) = Store::open(database, fresh).await?;
        let uptime = Uptime::resume(&server, now);
        let (tables, closed) = (Mutex::default(), AtomicBool::new(false));
        let host = Self(Arc::new(Shared {
            store,
            games,
            world,
            settings,
            secret: server.secret,
            uptime,
            tables,
            closed,
        }));
        host.beat().await?;
        tokio::spawn(host.clone().make_rounds());
        Ok(host)
    }

    /// Records the moment of stopping, so that the outage is measured from it.
    pub async fn close(&self) {
        self.0.closed.store(true, Ordering::Relaxed);
        if let Err(error) = self.beat().await {
            tracing::error!("the last heartbeat was not stored: {error}");
        }
        self.0.store.close().await;
        self.tables().clear();
    }

    /// A token is checked each time that the visit is used, since it can die at any moment.
    pub async fn visit(&self, id: TableId, access: Access) -> Result<Visit, HostError> {
        let handle =
            self.tables().entry(id).or_insert_with(|| Arc::new(task::spawn(self.clone(), id))).clone();
        handle.state.clone().wait_for(Option::is_some).await.map_err(|_| HostError::Unavailable)?;
        let visit = Visit { host: self.clone(), handle, access: Access::Anonymous };
        // Nobody is shown a phase whose time has run out.
        if visit.now()?.0.next_chore().is_some_and(|(at, _)| at <= self.now()) {
            visit.change(None, |_, _| Ok(())).await?;
        }
        Ok(Visit { access, ..visit })
    }

    /// A device's tables, newest first.
    pub async fn tables_of(&self, device: Credential) -> Result<Vec<Sight>, HostError> {
        let mut sights = Vec::new();
        for id in self
            .store()
            .tables_of(&device.0, MOST_TABLES_LISTED)
            .await?
            .iter()
            .filter_map(|id| id.parse().ok())
        {
            // One damaged table must not hide the others.
            sights.extend(self.visit(id, Access::Device(device)).await.and_then(|visit| visit.sight()).ok());
        }
        Ok(sights)
    }

    pub fn games(&self) -> &[Arc<dyn AnyGame>] {
        &self.0.games
    }

    pub fn game(&self, id: &str) -> Result<&Arc<dyn AnyGame>, Refusal> {
        self.games().iter().find(|game| game.info().id == id).ok_or_else(|| {
            let ids: Vec<_> = self.games().iter().map(|game| game.info().id).collect();
            Refusal::malformed(
                "unknown_game",
                format!("There is no game “{}”. The games are: {}.", brief(id), ids.join(", ")),
            )
        })
    }

    pub fn now(&self) -> Moment {
        let now = self.0.world.now();
        if self.0.world.leaps_are_outages() {
            self.0.uptime.observe(now);
        }
        now
    }

    pub fn new_token(&self) -> Token {
        Token::from_bytes(self.0.world.random(Purpose::Token))
    }

    /// The credential of an account that another service vouches for. No token amounts to it.
    pub fn account(&self, service: &str, id: &str) -> Credential {
        Credential(self.derive(&[b"account", service.as_bytes(), id.as_bytes()]))
    }

    pub fn outbox(&self, medium: &'static str) -> Outbox {
        self.store().outbox(medium)
    }

    pub fn tables_in_memory(&self) -> usize {
        self.tables().len()
    }

    /// Tokens are stored only as hashes, so a retry's token is worked out again from its key.
    pub(crate) fn token_for(&self, scope: &[u8], retry: Option<Retry>) -> Token {
        retry.map_or_else(
            || self.new_token(),
            |retry| Token::from_bytes(self.derive(&[b"token", scope, &retry.key])),
        )
    }

    /// The same for the same parts, and unguessable without this server's secret.
    pub(crate) fn derive(&self, parts: &[&[u8]]) -> [u8; 32] {
        digest(&[&self.0.secret, &digest(parts)])
    }

    pub(crate) fn store(&self) -> &Store {
        &self.0.store
    }

    pub(crate) fn world(&self) -> Arc<dyn World> {
        self.0.world.clone()
    }

    pub(crate) fn settings(&self) -> Settings {
        self.0.settings
    }

    pub(crate) fn uptime(&self) -> &Uptime {
        &self.0.uptime
    }

    fn tables(&self) -> MutexGuard<'_, HashMap<TableId, Arc<Handle>>> {
        self.0.tables.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn forget(&self, id: TableId) {
        self.tables().remove(&id);
    }

    /// Lets an idle table leave memory, unless a visit still holds it.
    pub(crate) fn release(&self, id: TableId) -> bool {
        let mut tables = self.tables();
        let unused = tables.get(&id).is_none_or(|handle| Arc::strong_count(handle) == 1);
        if unused {
            tables.remove(&id);
        }
        unused
    }

    async fn beat(&self) -> Result<(), StoreError> {
        let (now, outages) = (self.now(), self.uptime().unstored());
        let count = outages.len();
        self.store().beat(now.0, outages).await.inspect(|()| self.uptime().mark_stored(count))
    }

    async fn make_rounds(self) {
        for round in 1.. {
            tokio::time::sleep(ROUND).await;
            if self.0.closed.load(Ordering::Relaxed) {
                return;
            }
            if let Err(error) = self.make_round(round).await {
                tracing::error!("the database failed: {error}");
            }
        }
    }

    async fn make_round(&self, round: u64) -> Result<(), StoreError> {
        for id in self.store().due(self.now().0).await?.iter().filter_map(|id| id.parse().ok()) {
            let host = self.clone();
            // A table that fails has logged why, and the next round tries it again.
            tokio::spawn(async move {
                host.visit(id, Access::Anonymous).await?.change(None, |_, _| Ok(())).await
            });
        }
        if round.is_multiple_of(ROUNDS_PER_HEARTBEAT) {
            self.beat().await?;
        }
        if round.is_multiple_of(ROUNDS_PER_SWEEP) {
            self.store().forget_receipts((self.now() - RECEIPTS_LAST).0).await?;
        }
        Ok(())
    }
}
