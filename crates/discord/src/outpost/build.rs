//! Makes the guild's channels match the plan. Building and repairing are the same thing.

use camarilla_store::Posting;
use serde_json::{Value, json};

use super::keeper::Keeper;
use super::plan::Wanted;
use super::record::{Built, Pending};
use super::{Recipient, Trouble};
use crate::guild::{Channel, Overwrite};
use crate::rest::{Call, Fault};
use crate::wire::Snowflake;

const TEXT: u8 = 0;
const CATEGORY: u8 = 4;

impl Keeper {
    /// Brings the record into line with the channels that the guild really has.
    pub fn take_stock(&mut self, present: &[Channel]) {
        self.record.channels.retain(|_, built| present.iter().any(|channel| channel.id == built.id));
        let Some(Pending { key, name, after }) = self.record.pending.take() else { return };
        let is_ours = |channel: &&Channel| {
            channel.id > after
                && channel.name == name
                && channel.overwrites().iter().any(|overwrite| overwrite.id == self.bot.user)
                && self.bot.outpost_at(channel.id).is_none()
        };
        if let Some(channel) = present.iter().find(is_ours) {
            self.record.channels.insert(key, Built { id: channel.id, name, room: None });
        }
    }

    /// Takes access away before it builds anything. One channel's trouble does not stop the others.
    pub async fn build(
        &mut self,
        plan: &[Wanted],
        present: &[Channel],
        may_create: bool,
    ) -> Result<(), Trouble> {
        let mut outcome = Ok(());
        let mut unwanted: Vec<_> = self
            .record
            .channels
            .keys()
            .filter(|key| plan.iter().all(|one| one.key != **key))
            .cloned()
            .collect();
        unwanted.sort_by_key(|key| key.starts_with("wing/"));
        for key in unwanted {
            outcome = outcome.and(self.remove(key, present).await);
        }
        let found = |keeper: &Self, wanted: &Wanted| {
            let built = keeper.record.channels.get(&wanted.key)?;
            present.iter().find(|channel| channel.id == built.id)
        };
        // Missing categories go first, so that channels can be put back in them.
        let mut steps: Vec<_> = plan.iter().map(|wanted| (wanted, found(self, wanted))).collect();
        steps.sort_by_key(|(wanted, channel)| (wanted.parent.is_some(), channel.is_none()));
        let newest = present.iter().map(|channel| channel.id).max().unwrap_or_default();
        let mut may_create = may_create;
        for (wanted, channel) in steps {
            let done = match channel {
                Some(channel) => self.correct(wanted, channel).await,
                None if may_create => self.create(wanted, newest).await.inspect_err(|_| may_create = false),
                None => continue,
            };
            outcome = outcome.and(done);
        }
        outcome
    }

    fn overwrites(&self, wanted: &Wanted) -> std::collections::BTreeSet<Overwrite> {
        wanted.overwrites(self.record.guild, self.bot.user)
    }

    fn settings(&self, wanted: &Wanted) -> (Option<Snowflake>, Value) {
        let parent =
            wanted.parent.as_ref().and_then(|key| self.record.channels.get(key)).map(|built| built.id);
        let overwrites: Vec<_> = self.overwrites(wanted).into_iter().map(Overwrite::to_json).collect();
        (parent, json!({"parent_id": parent, "permission_overwrites": overwrites}))
    }

    async fn create(&mut self, wanted: &Wanted, after: Snowflake) -> Result<(), Trouble> {
        let (key, name) = (wanted.key.clone(), wanted.name.clone());
        self.record.pending = Some(Pending { key: key.clone(), name: name.clone(), after });
        self.save(Vec::new()).await?;
        let (_, mut body) = self.settings(wanted);
        body["name"] = name.as_str().into();
        body["type"] = if wanted.parent.is_some() { TEXT } else { CATEGORY }.into();
        let made = self
            .bot
            .rest
            .send(&Call::json("POST", format!("/guilds/{}/channels", self.record.guild), body))
            .await?;
        let made: Channel = serde_json::from_value(made).map_err(Fault::from)?;
        self.record.pending = None;
        self.record.channels.insert(key.clone(), Built { id: made.id, name, room: wanted.room.clone() });
        self.in_order.insert(key);
        self.publish();
        Ok(())
    }

    async fn correct(&mut self, wanted: &Wanted, channel: &Channel) -> Result<(), Trouble> {
        let (path, (parent, settings)) = (format!("/channels/{}", channel.id), self.settings(wanted));
        let overwrites = self.overwrites(wanted);
        // Discord may drop the overwrite of a member who has left. Asking again would never end.
        let dropped = self
            .accepted
            .get(&channel.id)
            .is_some_and(|(asked, got)| *asked == overwrites && *got == channel.overwrites());
        if channel.parent_id != parent || (channel.overwrites() != overwrites && !dropped) {
            let changed = self.bot.rest.send(&Call::json("PATCH", path.clone(), settings)).await?;
            let changed: Channel = serde_json::from_value(changed).map_err(Fault::from)?;
            self.accepted.insert(channel.id, (overwrites, changed.overwrites()));
        }
        self.in_order.insert(wanted.key.clone());
        let Some(built) = self.record.channels.get_mut(&wanted.key) else { return Ok(()) };
        built.room.clone_from(&wanted.room);
        if built.name != wanted.name {
            self.bot.rest.send(&Call::json("PATCH", path, json!({"name": wanted.name}))).await?;
            built.name.clone_from(&wanted.name);
        }
        Ok(())
    }

    async fn remove(&mut self, key: String, present: &[Channel]) -> Result<(), Trouble> {
        let id = self.record.channels[&key].id;
        // A category in which somebody keeps a channel of their own is left to them.
        let is_foreign =
            |channel: &Channel| channel.parent_id == Some(id) && self.bot.outpost_at(channel.id).is_none();
        if !present.iter().any(|channel| is_foreign(channel) && !self.removed.contains(&channel.id)) {
            match self.bot.rest.send(&Call::bare("DELETE", format!("/channels/{id}"))).await {
                Err(fault) if !fault.is_missing() => return Err(fault.into()),
                _ => _ = self.removed.insert(id),
            }
        }
        self.record.channels.remove(&key);
        self.accepted.remove(&id);
        Ok(self.save(vec![Posting::Discard { recipient: Recipient::Channel(key).to_string() }]).await?)
    }
}
