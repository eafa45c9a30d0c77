//! Puts up, corrects and takes down the standing messages. Only their latest state is ever sent.

use std::sync::Arc;
use std::time::Duration;

use camarilla_host::{Access, HostError};
use tokio::time::{sleep, timeout};

use super::placards::{Art, Sheet};
use super::plan::place_key;
use super::record::{HUNG, Hung, bookmark};
use super::{Outpost, Trouble};
use crate::bot::Bot;
use crate::picture;
use crate::rest::{Call, Fault, File};
use crate::wire::{self, Snowflake};

const THUMBS_UP: &str = "%F0%9F%91%8D";
/// Drawing is dear, so a busy table is not followed move by move.
const REST: Duration = Duration::from_millis(500);

struct Billposter {
    bot: Arc<Bot>,
    outpost: Arc<Outpost>,
}

pub async fn run(bot: Arc<Bot>, outpost: Arc<Outpost>) {
    let (billposter, mut failures, mut wait) = (Billposter { bot, outpost }, 0, Duration::MAX);
    loop {
        // Either way, it is time for another round.
        let _ = timeout(wait, billposter.outpost.billposter.notified()).await;
        let outcome = billposter.round().await;
        billposter.outpost.note("Standing messages", outcome.as_ref().err());
        failures = if outcome.is_ok() { 0 } else { failures + 1 };
        wait = outcome.as_ref().err().map_or(Duration::MAX, |trouble| trouble.wait(failures));
        sleep(Trouble::pause(&outcome, REST)).await;
    }
}

impl Hung {
    fn path(&self) -> String {
        format!("/channels/{}/messages/{}", self.channel, self.message)
    }
}

impl Billposter {
    async fn round(&self) -> Result<(), Trouble> {
        let (sheets, hung) = {
            let shared = self.outpost.shared();
            (shared.sheets.clone(), shared.hung.clone())
        };
        // The table's own message is always there, once the keeper has made a pass.
        if sheets.is_empty() {
            return Ok(());
        }
        let mut outcome = Ok(());
        for (key, old) in hung.iter().filter(|(key, _)| sheets.iter().all(|sheet| sheet.key != **key)) {
            outcome = outcome.and(self.take_down(key, old).await);
        }
        let mut blocked = Vec::new();
        for sheet in sheets.iter() {
            let Some(channel) =
                self.outpost.channel(&place_key(sheet.place)).filter(|id| !blocked.contains(id))
            else {
                continue;
            };
            let old = hung.get(&sheet.key).filter(|old| old.channel == channel).cloned();
            outcome =
                outcome.and(self.hang(sheet, channel, old).await.inspect_err(|_| blocked.push(channel)));
        }
        outcome
    }

    async fn take_down(&self, key: &str, old: &Hung) -> Result<(), Trouble> {
        if !old.lasting && self.outpost.built(old.channel).is_some() {
            self.unless_missing(Call::bare("DELETE", old.path())).await?;
        }
        Ok(self.remember(key, None).await?)
    }

    async fn hang(&self, sheet: &Sheet, channel: Snowflake, old: Option<Hung>) -> Result<(), Trouble> {
        let before = old.as_ref().map(|old| old.message).unwrap_or_default();
        let mut hung = match self.correct(sheet, old).await? {
            Some(hung) => hung,
            None if self.outpost.is_closed() => return Ok(()),
            None => {
                // The same on a retry, and new for a message that replaces a deleted one.
                let nonce = wire::fingerprint(&[format!("{channel}/{before}/{}", sheet.key).as_bytes()]);
                let message = wire::once(sheet.message.clone(), &nonce);
                let call = Call::attaching(
                    "POST",
                    format!("/channels/{channel}/messages"),
                    message,
                    self.file(sheet).await?,
                );
                let mut posted = self.bot.rest.send(&call).await?;
                let message = serde_json::from_value(posted["id"].take()).map_err(Fault::from)?;
                // A retry is answered with the first try's message, which may be out of date.
                let is_current = posted["content"] == sheet.message["content"];
                let fingerprint = if is_current { sheet.fingerprint.clone() } else { String::new() };
                Hung { channel, message, fingerprint, thumbed: false, lasting: false }
            }
        };
        hung.lasting = sheet.lasting;
        self.remember(&sheet.key, Some(hung.clone())).await?;
        if hung.fingerprint != sheet.fingerprint {
            self.outpost.billposter.notify_one();
        }
        if sheet.approval.is_some() && !hung.thumbed {
            self.bot
                .rest
                .send(&Call::bare("PUT", format!("{}/reactions/{THUMBS_UP}/@me", hung.path())))
                .await?;
            self.remember(&sheet.key, Some(Hung { thumbed: true, ..hung })).await?;
        }
        Ok(())
    }

    /// `None` if there is no such message, or no longer.
    async fn correct(&self, sheet: &Sheet, old: Option<Hung>) -> Result<Option<Hung>, Trouble> {
        let Some(old) = old else { return Ok(None) };
        let call = if old.fingerprint != sheet.fingerprint {
            Call::attaching("PATCH", old.path(), sheet.message.clone(), self.file(sheet).await?)
        } else if self.outpost.shared().doubted.contains(&old.message) {
            Call::bare("GET", old.path())
        } else {
            return Ok(Some(old));
        };
        let doubted = self.outpost.shared().doubted.remove(&old.message);
        let found = self.unless_missing(call).await;
        // The doubt lasts until the message is found or replaced.
        if doubted && !matches!(found, Ok(true)) {
            self.outpost.shared().doubted.insert(old.message);
        }
        Ok(found?.then(|| Hung { fingerprint: sheet.fingerprint.clone(), ..old }))
    }

    /// Whether the message was there.
    async fn unless_missing(&self, call: Call) -> Result<bool, Fault> {
        self.bot
            .rest
            .send(&call)
            .await
            .map(|_| true)
            .or_else(|fault| if fault.is_missing() { Ok(false) } else { Err(fault) })
    }

    async fn file(&self, sheet: &Sheet) -> Result<Option<File>, HostError> {
        Ok(match &sheet.art {
            Some(Art::Drawing(drawing)) => picture::render(drawing.clone()).await,
            Some(Art::Picture(picture)) => {
                let visit = self.bot.host.visit(self.outpost.table, Access::Anonymous).await?;
                let upload = visit.picture(&picture.picture_id.to_string()).await?;
                let name = upload.media_type.replace("image/", "picture.");
                Some(File { name, description: "A player's picture".to_owned(), bytes: upload.bytes })
            }
            None => None,
        })
    }

    async fn remember(&self, key: &str, hung: Option<Hung>) -> Result<(), HostError> {
        let posting = {
            let all = &mut self.outpost.shared().hung;
            if all.get(key) == hung.as_ref() {
                return Ok(());
            }
            all.remove(key);
            all.extend(hung.map(|hung| (key.to_owned(), hung)));
            bookmark(HUNG, all)
        };
        self.outpost.store(&self.bot, vec![posting]).await
    }
}
