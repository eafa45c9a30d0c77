//! One table's presence in one guild.
//!
//! Four tasks serve it, so that a slow one holds up no other. The `keeper` follows the table, builds
//! its channels and fills the outbox. The `courier` empties the outbox. The `billposter` keeps the
//! standing messages true. The `bridge` carries chat and thumbs back to the table. They keep
//! the `ledger`, which ties Discord's messages to the table's.

mod billposter;
mod bridge;
mod build;
mod copies;
mod courier;
mod gathering;
mod keeper;
mod ledger;
mod mirror;
mod placards;
mod plan;
mod record;
mod relay;
mod typing;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use camarilla_host::{HostError, TableId};
use camarilla_store::Posting;
pub use courier::{Letter, Mail, Recipient};
pub use record::Closing;
use record::{Built, Hung, Record, bookmark};
pub use relay::notice_line;
use serde_json::Value;
use tokio::sync::{Notify, mpsc};
use tokio::task::AbortHandle;

use crate::bot::Bot;
use crate::lock;
use crate::rest::Fault;
use crate::wire::Snowflake;

/// Why a task could not finish a pass.
#[derive(Debug, thiserror::Error)]
enum Trouble {
    #[error(transparent)]
    Discord(#[from] Fault),
    #[error(transparent)]
    Host(#[from] HostError),
}

impl Trouble {
    /// The least time between two passes. Refusals count towards a ban, however busy the table is.
    fn pause(outcome: &Result<(), Self>, usual: Duration) -> Duration {
        if matches!(outcome, Err(Self::Discord(Fault::Refused { .. }))) {
            Duration::from_secs(5)
        } else {
            usual
        }
    }

    /// Never long, since a pass reports only the first of its troubles.
    fn wait(&self, failures: u32) -> Duration {
        match self {
            Self::Discord(fault) => fault.wait(failures).min(Duration::from_secs(60)),
            Self::Host(_) => Duration::from_secs(1 << failures.min(6)),
        }
    }
}

pub struct Outpost {
    pub table: TableId,
    pub guild: Snowflake,
    shared: Mutex<Shared>,
    /// The bridge holds it while it changes a message and its notes, so that the keeper finds both or neither.
    chat: Arc<tokio::sync::Mutex<()>>,
    keeper: Notify,
    courier: Notify,
    billposter: Notify,
    bridge: mpsc::UnboundedSender<bridge::Heard>,
}

/// What the tasks tell each other.
#[derive(Default)]
struct Shared {
    /// Every account that has asked for a place. The table alone says what each holds.
    people: BTreeSet<Snowflake>,
    closing: Option<Closing>,
    channels: BTreeMap<String, Built>,
    sheets: Arc<Vec<placards::Sheet>>,
    hung: BTreeMap<String, Hung>,
    /// The standing messages that may have been deleted.
    doubted: BTreeSet<Snowflake>,
    channels_doubted: bool,
    roles_doubted: bool,
    /// Those whose commands have shown them to be Administrators since the keeper last looked.
    administrators: BTreeSet<Snowflake>,
    closed_inboxes: BTreeSet<Snowflake>,
    trouble: BTreeMap<&'static str, String>,
    tasks: Vec<AbortHandle>,
}

pub async fn resume_all(bot: &Arc<Bot>) -> Result<(), HostError> {
    let mut tables = BTreeMap::<String, BTreeMap<String, String>>::new();
    for (table, key, value) in bot.outbox.bookmarks().await? {
        tables.entry(table).or_default().insert(key, value);
    }
    for (table, bookmarks) in tables {
        // One damaged record must not stop the other tables.
        match table.parse().ok().zip(record::read(&bookmarks)) {
            Some((table, (record, shared))) => Outpost::launch(bot, table, record, shared),
            None => {
                tracing::error!("the Discord record of table {table} is damaged, so the bot leaves it alone")
            }
        }
    }
    Ok(())
}

impl Outpost {
    pub async fn found(
        bot: &Arc<Bot>,
        table: TableId,
        guild: Snowflake,
        host: Snowflake,
    ) -> Result<(), HostError> {
        if !lock(&bot.outposts).contains_key(&table) {
            let record = Record { guild, ..Record::default() };
            bot.outbox.post(&table.to_string(), vec![record.bookmark(), record::person(host)]).await?;
            Self::launch(bot, table, record, Shared { people: [host].into(), ..Shared::default() });
        }
        Ok(())
    }

    fn launch(bot: &Arc<Bot>, table: TableId, record: Record, shared: Shared) {
        let (bridge, heard) = mpsc::unbounded_channel();
        let outpost = Arc::new(Self {
            table,
            guild: record.guild,
            shared: Mutex::new(Shared { channels: record.channels.clone(), ..shared }),
            chat: Arc::default(),
            keeper: Notify::new(),
            courier: Notify::new(),
            billposter: Notify::new(),
            bridge,
        });
        let recovering = outpost.chat.clone().try_lock_owned().expect("no task has started");
        lock(&bot.outposts).insert(table, outpost.clone());
        let tasks = [
            tokio::spawn(keeper::run(bot.clone(), outpost.clone(), record)),
            tokio::spawn(courier::run(bot.clone(), outpost.clone())),
            tokio::spawn(billposter::run(bot.clone(), outpost.clone())),
            tokio::spawn(bridge::run(bot.clone(), outpost.clone(), heard, recovering)),
        ];
        outpost.shared().tasks = tasks.iter().map(|task| task.abort_handle()).collect();
    }

    fn shared(&self) -> std::sync::MutexGuard<'_, Shared> {
        lock(&self.shared)
    }

    pub async fn store(&self, bot: &Bot, postings: Vec<Posting>) -> Result<(), HostError> {
        bot.outbox.post(&self.table.to_string(), postings).await?;
        self.courier.notify_one();
        Ok(())
    }

    pub fn stop(&self) {
        self.shared().tasks.iter().for_each(AbortHandle::abort);
    }

    /// Call it before giving the account a place, so that a crash between the two loses nobody.
    pub async fn enrol(&self, bot: &Bot, user: Snowflake) -> Result<(), HostError> {
        self.store(bot, vec![record::person(user)]).await?;
        self.shared().people.insert(user);
        Ok(())
    }

    pub async fn close(&self, bot: &Bot, closing: Closing) -> Result<(), HostError> {
        self.store(bot, vec![bookmark(record::CLOSING, &closing)]).await?;
        self.shared().closing = Some(closing);
        self.doubt_channels();
        Ok(())
    }

    pub fn is_closed(&self) -> bool {
        self.shared().closing.is_some()
    }

    pub fn knows(&self, user: Snowflake) -> bool {
        self.shared().people.contains(&user)
    }

    pub fn has_closed_inbox(&self, user: Snowflake) -> bool {
        self.shared().closed_inboxes.contains(&user)
    }

    pub fn built(&self, channel: Snowflake) -> Option<Built> {
        self.shared().channels.values().find(|built| built.id == channel).cloned()
    }

    fn channel(&self, key: &str) -> Option<Snowflake> {
        self.shared().channels.get(key).map(|built| built.id)
    }

    /// What Discord is refusing to do for this table.
    pub fn trouble(&self) -> Vec<String> {
        self.shared().trouble.iter().map(|(task, trouble)| format!("{task}: {trouble}")).collect()
    }

    /// Logs a trouble when it begins, and not on every retry. A rate limit is none.
    fn note(&self, task: &'static str, trouble: Option<&Trouble>) {
        let trouble = trouble.filter(|trouble| !matches!(trouble, Trouble::Discord(Fault::Later(_))));
        let Some(trouble) = trouble.map(Trouble::to_string) else {
            self.shared().trouble.remove(task);
            return;
        };
        if self.shared().trouble.insert(task, trouble.clone()).as_ref() != Some(&trouble) {
            tracing::warn!("{task} of table {} must wait: {trouble}", self.table);
        }
    }

    pub fn saw_administrator(&self, user: Snowflake) {
        self.shared().administrators.insert(user);
        self.keeper.notify_one();
    }

    pub fn doubt_channels(&self) {
        self.shared().channels_doubted = true;
        self.keeper.notify_one();
    }

    pub fn doubt_roles(&self) {
        self.shared().roles_doubted = true;
        self.doubt_channels();
    }

    pub fn doubt_everything(&self) {
        let messages = self.shared().hung.values().map(|hung| hung.message).collect();
        self.doubt_messages(messages);
        self.doubt_roles();
    }

    fn doubt_messages(&self, messages: Vec<Snowflake>) {
        let mut shared = self.shared();
        let ours: Vec<_> =
            shared.hung.values().map(|hung| hung.message).filter(|id| messages.contains(id)).collect();
        shared.doubted.extend(ours);
        self.billposter.notify_one();
    }

    /// An event in one of this table's channels.
    pub fn hear(&self, name: &str, data: Value) {
        let Some(heard) = bridge::Heard::read(name, &data) else { return };
        if let bridge::Heard::Deleted(messages) = &heard {
            self.doubt_messages(messages.clone());
        }
        // Sending fails only once the outpost has stopped.
        let _ = self.bridge.send(heard);
    }
}
