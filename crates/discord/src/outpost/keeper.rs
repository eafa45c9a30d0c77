//! Follows a table, and makes a pass whenever it or the guild may have changed.

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::sync::Arc;
use std::time::Duration;

use camarilla_engine::Status;
use camarilla_host::{Access, HostError, Live};
use camarilla_store::Posting;
use tokio::time::{Instant, sleep, sleep_until};

use super::gathering::Gathering;
use super::plan::Layout;
use super::record::{Closing, Record};
use super::{Outpost, Trouble, placards};
use crate::bot::Bot;
use crate::guild::{Channel, Guild, Overwrite};
use crate::lock;
use crate::wire::Snowflake;

/// Changes that come this close together share a pass.
const BREATH: Duration = Duration::from_millis(200);
/// Without a privileged intent, Discord does not say when a member is given a role.
const ROLES_LAST: Duration = Duration::from_secs(300);

type Overwrites = BTreeSet<Overwrite>;

pub struct Keeper {
    pub bot: Arc<Bot>,
    pub outpost: Arc<Outpost>,
    pub record: Record,
    stored: Record,
    /// The keys of the channels whose members are known to be right.
    pub in_order: BTreeSet<String>,
    /// The overwrites last asked for in each channel, and those that Discord kept.
    pub accepted: BTreeMap<Snowflake, (Overwrites, Overwrites)>,
    /// The channels deleted in this pass.
    pub removed: BTreeSet<Snowflake>,
    /// What was last built in full.
    built: Option<Layout>,
    /// Whether each player sees every channel.
    vetted: BTreeMap<Snowflake, bool>,
    vetted_until: Instant,
}

pub async fn run(bot: Arc<Bot>, outpost: Arc<Outpost>, record: Record) {
    let mut keeper = Keeper {
        bot,
        outpost: outpost.clone(),
        stored: record.clone(),
        record,
        in_order: BTreeSet::new(),
        accepted: BTreeMap::new(),
        removed: BTreeSet::new(),
        built: None,
        vetted: BTreeMap::new(),
        vetted_until: Instant::now(),
    };
    let (mut live, mut failures) = (None, 0);
    loop {
        let outcome = keeper.pass(&mut live).await;
        outpost.note("Channels", outcome.as_ref().err());
        failures = if outcome.is_ok() { 0 } else { failures + 1 };
        let again = outcome
            .as_ref()
            .err()
            .map_or(keeper.vetted_until, |trouble| Instant::now() + trouble.wait(failures));
        if outcome.is_ok() && outpost.is_closed() {
            // An archived table can leave memory.
            live = None;
            outpost.keeper.notified().await;
            continue;
        }
        tokio::select! {
            () = change(&mut live) => {}
            () = outpost.keeper.notified() => {}
            () = sleep_until(again) => {}
        }
        sleep(Trouble::pause(&outcome, BREATH)).await;
        // The pass reads the table afresh, so it covers every update that is waiting.
        while futures_util::FutureExt::now_or_never(change(&mut live)).is_some() {}
    }
}

async fn change(live: &mut Option<Live>) {
    let Some(following) = live else { return std::future::pending().await };
    following.changed().await;
    if following.latest().is_none() {
        *live = None;
    }
}

impl Keeper {
    async fn pass(&mut self, live: &mut Option<Live>) -> Result<(), Trouble> {
        if live.is_none() {
            match self.bot.host.visit(self.outpost.table, Access::Anonymous).await {
                // A deleted table takes its channels with it.
                Err(HostError::Refused(_)) => return self.demolish(Vec::new()).await,
                visit => *live = Some(visit?.follow()?),
            }
        }
        let closing = self.outpost.shared().closing;
        if closing == Some(Closing::Delete) {
            return self.demolish(vec![Posting::Forget]).await;
        }
        let gathering = Gathering::of(&self.bot, &self.outpost).await?;
        let (sight, mut postings) = (&gathering.public.sight, Vec::new());
        let sheets = placards::sheets(&self.bot.site, sight);
        let mut layout = Layout {
            title: sight.title.clone(),
            wings: sight.categories(),
            rooms: gathering.rooms(),
            overseen: false,
            archived: closing.is_some(),
        };
        for sheet in &sheets {
            if layout.wings.iter().flat_map(|wing| &wing.channels).all(|place| place.title != sheet.place) {
                layout.wings[0].channels.push(camarilla_engine::Channel::board(sheet.place));
            }
        }

        let was_overseen = self.record.overseen;
        let vetted = self.vet(&gathering).await;
        layout.overseen = self.record.overseen;
        if layout.overseen && !was_overseen {
            super::relay::warn_of_overseer(&gathering, &layout, &mut postings);
            self.save(take(&mut postings)).await?;
        }
        let built = match vetted {
            Ok(()) => self.furnish(&layout, &gathering).await,
            Err(trouble) => {
                self.in_order.clear();
                self.built = None;
                Err(trouble)
            }
        };
        // What is said is queued even while Discord is down. The counts move only if it is stored.
        let (before, _chat) = (self.record.clone(), self.outpost.chat.clone().lock_owned().await);
        let mut relayed = self.relay(&gathering, &layout, &mut postings).await;
        if relayed.is_ok() {
            relayed = self.save(postings).await;
        }
        if relayed.is_err() {
            self.record = before;
        }
        self.outpost.shared().sheets = Arc::new(sheets);
        self.outpost.billposter.notify_one();
        built.and(relayed.map_err(Trouble::from))
    }

    /// Finds out whether any player is the guild's owner or an Administrator.
    async fn vet(&mut self, gathering: &Gathering) -> Result<(), Trouble> {
        let players = gathering.players();
        if take(&mut self.outpost.shared().roles_doubted) || self.vetted_until <= Instant::now() {
            (self.vetted, self.vetted_until) = (BTreeMap::new(), Instant::now() + ROLES_LAST);
        }
        self.vetted
            .extend(take(&mut self.outpost.shared().administrators).into_iter().map(|user| (user, true)));
        // Once play has begun, rooms do not move back and forth. An anonymous game's have no channels,
        // and a warning that came with a substitute would say who that is.
        let table = &gathering.public.sight.table;
        if (self.record.overseen && table.status != Status::Lobby) || table.masks.have_been_on() {
            return Ok(());
        }
        let unknown: Vec<_> = players.iter().filter(|user| !self.vetted.contains_key(user)).collect();
        if !unknown.is_empty() {
            let guild = Guild::fetch(&self.bot.rest, self.record.guild).await?;
            for &user in unknown {
                self.vetted.insert(user, guild.shows_all_to(&self.bot.rest, user).await?);
            }
        }
        self.record.overseen = players.iter().any(|user| self.vetted[user]);
        Ok(())
    }

    async fn survey(&mut self) -> Result<Vec<Channel>, Trouble> {
        let present: Vec<Channel> =
            self.bot.rest.get(format!("/guilds/{}/channels", self.record.guild)).await?;
        self.removed.clear();
        self.take_stock(&present);
        self.publish();
        Ok(present)
    }

    async fn furnish(&mut self, layout: &Layout, gathering: &Gathering) -> Result<(), Trouble> {
        if !take(&mut self.outpost.shared().channels_doubted) && self.built.as_ref() == Some(layout) {
            return Ok(());
        }
        self.built = None;
        self.in_order.clear();
        let present = self.survey().await?;
        layout.shelve(&mut self.record, gathering, &present);
        self.build(&layout.plan(&self.record), &present, !layout.archived).await?;
        self.built = Some(layout.clone());
        Ok(())
    }

    async fn demolish(&mut self, last: Vec<Posting>) -> Result<(), Trouble> {
        let present = self.survey().await?;
        self.build(&[], &present, false).await?;
        self.outpost.store(&self.bot, last).await?;
        lock(&self.bot.outposts).remove(&self.outpost.table);
        self.outpost.stop();
        Ok(())
    }

    /// Stores the record and these postings together.
    pub async fn save(&mut self, mut postings: Vec<Posting>) -> Result<(), HostError> {
        self.publish();
        postings.extend((self.record != self.stored).then(|| self.record.bookmark()));
        if !postings.is_empty() {
            self.outpost.store(&self.bot, postings).await?;
            self.stored = self.record.clone();
        }
        Ok(())
    }

    /// Lets the other tasks use the channels.
    pub fn publish(&self) {
        self.outpost.shared().channels.clone_from(&self.record.channels);
    }
}
