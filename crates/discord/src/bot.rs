//! Starts the bot, and passes each of Discord's events to whatever it concerns.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use camarilla_host::{Access, Host, HostError, TableId, Visit};
use camarilla_store::Outbox;
use serde_json::Value;
use tokio::task::JoinHandle;

use crate::guild::Guild;
use crate::outpost::{self, Outpost};
use crate::rest::{Call, Fault, Rest};
use crate::wire::Snowflake;
use crate::{Config, gateway, lock, permissions, talk};

const MEDIUM: &str = "discord";
/// An application's flags for the message-content intent, verified or not.
const READS_CHAT: u64 = 1 << 18 | 1 << 19;
const EVENTS_REMEMBERED: usize = 1024;
pub const BAD_TOKEN: &str = "Discord refused CAMARILLA_DISCORD_TOKEN. Reset the token on the application's Bot page, and restart with the new one.";
pub const NO_CHAT: &str = "The Message Content intent is off, so what is typed in a channel stays on Discord. \
    /say still reaches the table. Switch the intent on at the application's Bot page, and restart.";

type Report = Arc<dyn Fn(&str) + Send + Sync>;

pub struct Bot {
    pub host: Host,
    pub outbox: Outbox,
    pub rest: Rest,
    pub application: Snowflake,
    pub user: Snowflake,
    /// Where people reach the pages, without a slash at the end.
    pub site: String,
    pub outposts: Mutex<BTreeMap<TableId, Arc<Outpost>>>,
    pub drafts: talk::Drafts,
    reads_chat: AtomicBool,
    interactions: Mutex<VecDeque<Snowflake>>,
    report: Report,
}

/// Runs the bot, which gives `report` lines for the operator. Trouble with Discord never stops
/// the rest of the server. Of several nodes, one at a time runs it. Abort the task to stop it.
pub fn start(
    host: Host,
    config: Config,
    site: String,
    report: impl Fn(&str) + Send + Sync + 'static,
) -> JoinHandle<()> {
    // It fails only if a provider is installed already.
    #[expect(deprecated, reason = "ring lacks post-quantum key exchange, but builds with a C compiler alone")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let report: Report = Arc::new(report);
    tokio::spawn(async move {
        let run = || async {
            match Bot::introduce(host.clone(), Rest::new(config.clone()), site.clone(), report.clone()).await
            {
                Ok(bot) => {
                    let running = Running(bot);
                    gateway::listen(&running.0).await
                }
                Err(cause) => cause,
            }
        };
        let cause = host.on_duty(MEDIUM, run).await;
        tracing::error!("{cause} The bot has stopped, and the pages carry on.");
    })
}

/// Stops the bot's other tasks when this node stops running it.
struct Running(Arc<Bot>);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.outposts().iter().for_each(|outpost| outpost.stop());
    }
}

/// Waits out an outage, however long.
async fn insist(rest: &Rest, call: Call) -> Result<Value, String> {
    let mut failures = 0;
    loop {
        match rest.send(&call).await {
            Ok(answer) => return Ok(answer),
            Err(Fault::Refused { status: 401, .. }) => return Err(BAD_TOKEN.to_owned()),
            Err(fault @ Fault::Refused { .. }) => return Err(format!("{fault}.")),
            Err(fault) => {
                if failures == 0 {
                    tracing::warn!("{fault}. The bot keeps trying.");
                }
                tokio::time::sleep(fault.wait(failures)).await;
                failures += 1;
            }
        }
    }
}

impl Bot {
    async fn introduce(host: Host, rest: Rest, site: String, report: Report) -> Result<Arc<Self>, String> {
        let about = insist(&rest, Call::bare("GET", "/applications/@me".to_owned())).await?;
        let me = insist(&rest, Call::bare("GET", "/users/@me".to_owned())).await?;
        let (application, user) = Snowflake::at(&about["id"])
            .zip(Snowflake::at(&me["id"]))
            .ok_or("Discord did not say who the bot is.")?;
        let commands = talk::commands(host.games());
        insist(&rest, Call::json("PUT", format!("/applications/{application}/commands"), commands)).await?;
        report(&format!(
            "Invite the Discord bot with {}/oauth2/authorize?client_id={application}&scope=bot+applications.commands&permissions={}",
            rest.config().api,
            permissions::invited()
        ));
        let bot = Arc::new(Self {
            outbox: host.outbox(MEDIUM),
            host,
            rest,
            application,
            user,
            site,
            outposts: Mutex::default(),
            drafts: talk::Drafts::default(),
            reads_chat: AtomicBool::new(true),
            interactions: Mutex::default(),
            report,
        });
        if permissions::bits(&about["flags"]) & READS_CHAT == 0 {
            bot.lose_chat();
        }
        // The database has logged why it fails.
        while outpost::resume_all(&bot).await.is_err() {
            tokio::time::sleep(std::time::Duration::from_secs(5)).await;
        }
        Ok(bot)
    }

    pub fn reads_chat(&self) -> bool {
        self.reads_chat.load(Ordering::Relaxed)
    }

    pub fn lose_chat(&self) {
        self.reads_chat.store(false, Ordering::Relaxed);
        (self.report)(NO_CHAT);
    }

    pub fn access(&self, user: Snowflake) -> Access {
        Access::Device(self.host.account(MEDIUM, &user.to_string()))
    }

    pub async fn visit(&self, table: TableId, user: Snowflake) -> Result<Visit, HostError> {
        self.host.visit(table, self.access(user)).await
    }

    pub fn outposts(&self) -> Vec<Arc<Outpost>> {
        lock(&self.outposts).values().cloned().collect()
    }

    /// The table that a channel was made for.
    pub fn outpost_at(&self, channel: Snowflake) -> Option<Arc<Outpost>> {
        self.outposts().into_iter().find(|outpost| outpost.built(channel).is_some())
    }

    /// The guild's name, and what the bot lacks there.
    pub async fn check(&self, guild: Snowflake) -> Result<(String, Option<String>), Fault> {
        let guild = Guild::fetch(&self.rest, guild).await?;
        let held = guild.permissions(&self.rest, self.user).await?;
        Ok((guild.name, permissions::shortfall(held)))
    }

    /// Never waits, so that nothing delays the next event.
    pub fn hear(self: &Arc<Self>, name: &str, data: Value) {
        let in_guild = |id: &Value| {
            let guild = Snowflake::at(id);
            self.outposts().into_iter().filter(move |outpost| Some(outpost.guild) == guild)
        };
        match name {
            "INTERACTION_CREATE" if self.is_new(&data["id"]) => {
                _ = tokio::spawn(talk::answer(self.clone(), data))
            }
            "GUILD_CREATE" => {
                // A fresh session has missed whatever happened before it.
                in_guild(&data["id"]).for_each(|outpost| outpost.doubt_everything());
                tokio::spawn(self.clone().report_on(Snowflake::at(&data["id"]).unwrap_or_default()));
            }
            "GUILD_UPDATE" => in_guild(&data["id"]).for_each(|outpost| outpost.doubt_roles()),
            "GUILD_ROLE_UPDATE" | "GUILD_ROLE_CREATE" | "GUILD_MEMBER_UPDATE" => {
                in_guild(&data["guild_id"]).for_each(|outpost| outpost.doubt_roles());
            }
            "CHANNEL_UPDATE" | "CHANNEL_DELETE" => {
                if let Some(outpost) = Snowflake::at(&data["id"]).and_then(|channel| self.outpost_at(channel))
                {
                    outpost.doubt_channels();
                }
            }
            _ => {
                if let Some(outpost) =
                    Snowflake::at(&data["channel_id"]).and_then(|channel| self.outpost_at(channel))
                {
                    outpost.hear(name, data);
                }
            }
        }
    }

    /// Discord can send an event twice.
    fn is_new(&self, id: &Value) -> bool {
        let mut seen = lock(&self.interactions);
        let Some(id) = Snowflake::at(id).filter(|id| !seen.contains(id)) else { return false };
        seen.truncate(EVENTS_REMEMBERED);
        seen.push_front(id);
        true
    }

    async fn report_on(self: Arc<Self>, guild: Snowflake) {
        match self.check(guild).await {
            Ok((name, lack)) => (self.report)(&format!(
                "Discord server “{}”: {}",
                camarilla_engine::form::brief(&name),
                lack.as_deref().unwrap_or("The bot has every permission that it needs.")
            )),
            Err(fault) => {
                tracing::warn!("the bot's permissions in server {guild} cannot be checked: {fault}")
            }
        }
    }
}
