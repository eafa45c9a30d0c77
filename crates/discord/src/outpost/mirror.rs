//! Makes one channel's or inbox's copy of a message say what it should, by posting, editing or deleting.

use camarilla_host::{Access, HostError};
use camarilla_store::Posting;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::ledger::{Address, Part, Sent, Typed, erase, note, origin};
use super::{Letter, Outpost, Recipient, Trouble};
use crate::bot::Bot;
use crate::rest::{Call, Fault, File};
use crate::talk::{Control, row};
use crate::wire::{self, Snowflake};

/// A parcel's body, which can be delivered any number of times. It is a stored format.
#[derive(Serialize, Deserialize)]
pub struct Mirror {
    /// It comes first, since waiting parcels are found by how they begin.
    pub of: Address,
    /// A long message takes several of Discord's, and a deleted one takes none.
    pub parts: Vec<String>,
    pub button: Option<Control>,
    /// The message in the same room that it is shown as a reply to.
    pub answers: Option<i64>,
    pub has_picture: bool,
    /// Whose right it is to fetch the picture. `None` for a spectator's.
    pub reader: Option<Snowflake>,
    /// A person's own message, to be deleted too.
    pub retracts: Option<Typed>,
}

impl Mirror {
    fn body(&self) -> String {
        serde_json::to_string(self).expect("a parcel is JSON")
    }

    pub fn queue(&self, recipient: &str) -> Posting {
        Posting::Queue { recipient: recipient.to_owned(), body: self.body() }
    }

    /// Takes the place of every earlier wording that still waits.
    pub fn replace(&self, recipient: &str) -> Posting {
        let start = format!("{{\"of\":{}", serde_json::to_string(&self.of).expect("an address is JSON"));
        Posting::Replace { recipient: recipient.to_owned(), start, body: self.body() }
    }

    /// Whether Discord may have a copy that only the courier can change.
    pub async fn is_sent(&self, bot: &Bot, outpost: &Outpost, recipient: &str) -> Result<bool, HostError> {
        let sent: Option<Sent> = outpost.noted(bot, &self.of.sent(recipient)).await?;
        Ok(sent.is_some_and(|sent| {
            self.parts.is_empty() || sent.parts.iter().any(|part| part.message.is_some())
        }))
    }
}

pub struct Delivery<'a> {
    pub bot: &'a Bot,
    pub outpost: &'a Outpost,
    pub recipient: &'a str,
    pub channel: Snowflake,
    pub mirror: &'a Mirror,
}

/// A message that somebody has deleted by hand stays deleted.
fn unless_missing(answer: Result<Value, Fault>) -> Result<(), Fault> {
    answer.map(drop).or_else(|fault| if fault.is_missing() { Ok(()) } else { Err(fault) })
}

impl Delivery<'_> {
    pub(super) async fn run(&self) -> Result<(), Trouble> {
        let (parts, mut sent) = (&self.mirror.parts, self.sent(&self.mirror.of).await?);
        for (n, content) in parts.iter().enumerate() {
            let button = self.mirror.button.as_ref().filter(|_| n + 1 == parts.len());
            let body = wire::message(content, &Vec::from_iter(button.map(|control| row([control.button()]))));
            let fingerprint = wire::fingerprint(&[body.to_string().as_bytes()]);
            let message = self.post(&mut sent, n, &body, &fingerprint).await?;
            if sent.parts[n].fingerprint != fingerprint {
                unless_missing(self.bot.rest.send(&Call::json("PATCH", self.path(message), body)).await)?;
                sent.parts[n].fingerprint = fingerprint;
                self.save(&sent, None).await?;
            }
        }
        while sent.parts.len() > parts.len() {
            // If its answer was lost, only sending its nonce again can find it.
            let last = sent.parts.len() - 1;
            let message = self.post(&mut sent, last, &wire::message("-# Deleted", &[]), "").await?;
            unless_missing(self.bot.rest.send(&Call::bare("DELETE", self.path(message))).await)?;
            sent.parts.pop();
            self.save(&sent, Some(erase(origin(message)))).await?;
        }
        match self.mirror.retracts.as_ref().filter(|typed| typed.channel == self.channel) {
            Some(typed) => self.retract(typed).await,
            None => Ok(()),
        }
    }

    fn path(&self, message: Snowflake) -> String {
        format!("/channels/{}/messages/{message}", self.channel)
    }

    /// A channel that has been made again holds nothing of the old one's.
    async fn sent(&self, of: &Address) -> Result<Sent, HostError> {
        let sent: Option<Sent> = self.outpost.noted(self.bot, &of.sent(self.recipient)).await?;
        let nothing = Sent { channel: self.channel, parts: Vec::new() };
        Ok(sent.filter(|sent| sent.channel == self.channel).unwrap_or(nothing))
    }

    async fn save(&self, sent: &Sent, more: Option<Posting>) -> Result<(), HostError> {
        let key = self.mirror.of.sent(self.recipient);
        let posting = if sent.parts.is_empty() { erase(key) } else { note(key, sent) };
        Ok(self
            .bot
            .outbox
            .post(&self.outpost.table.to_string(), [posting].into_iter().chain(more).collect())
            .await?)
    }

    /// Posts a part unless it is there, and returns its id.
    async fn post(
        &self,
        sent: &mut Sent,
        n: usize,
        body: &Value,
        fingerprint: &str,
    ) -> Result<Snowflake, Trouble> {
        let is_first_try = n == sent.parts.len();
        if is_first_try {
            sent.parts.push(Part {
                message: None,
                nonce: wire::nonce(),
                fingerprint: fingerprint.to_owned(),
            });
            self.save(sent, None).await?;
        } else if let Some(message) = sent.parts[n].message {
            return Ok(message);
        } else if sent.parts[n].fingerprint != fingerprint {
            // Either wording may be the one that Discord keeps.
            sent.parts[n].fingerprint.clear();
            self.save(sent, None).await?;
        }
        // A part that an edit adds can land far below the rest.
        let (answered, file) = match n {
            0 => (self.answered().await?, self.picture().await?),
            _ => (sent.parts[n - 1].message, None),
        };
        let body = wire::replying(wire::once(body.clone(), &sent.parts[n].nonce), answered);
        let (path, has_file) = (format!("/channels/{}/messages", self.channel), file.is_some());
        let mut answer = self.bot.rest.send(&Call::attaching("POST", path.clone(), body.clone(), file)).await;
        // The words must not wait behind a picture that Discord will not take.
        if has_file && matches!(answer, Err(Fault::Refused { .. })) {
            answer = self.bot.rest.send(&Call::json("POST", path, body)).await;
        }
        if is_first_try && matches!(answer, Err(Fault::Refused { .. } | Fault::Later(_))) {
            sent.parts.pop();
            self.save(sent, None).await?;
        }
        let message = serde_json::from_value(answer?["id"].take()).map_err(Fault::from)?;
        sent.parts[n].message = Some(message);
        // The bot does not hear what is typed in an inbox.
        let is_channel = self.outpost.channel(self.recipient).is_some();
        self.save(sent, is_channel.then(|| note(origin(message), &self.mirror.of))).await?;
        Ok(message)
    }

    async fn answered(&self) -> Result<Option<Snowflake>, HostError> {
        let Some(at) = self.mirror.answers.map(|id| self.mirror.of.sibling(id)) else { return Ok(None) };
        let typed: Option<Typed> = self.outpost.noted(self.bot, &at.typed()).await?;
        Ok(match typed.filter(|typed| typed.channel == self.channel && typed.shows.is_some()) {
            Some(typed) => Some(typed.message),
            None => self.sent(&at).await?.parts.first().and_then(|part| part.message),
        })
    }

    async fn picture(&self) -> Result<Option<File>, HostError> {
        if !self.mirror.has_picture {
            return Ok(None);
        }
        let access = self.mirror.reader.map_or(Access::Anonymous, |user| self.bot.access(user));
        let Address { room, id } = &self.mirror.of;
        let fetch =
            async { self.bot.host.visit(self.outpost.table, access).await?.picture_in(room, *id).await };
        let upload = match fetch.await {
            Err(HostError::Refused(_)) => return Ok(None),
            upload => upload?,
        };
        let name = if upload.media_type == "image/png" { "picture.png" } else { "picture.jpg" };
        let description = "A picture from the table's chat".to_owned();
        Ok(Some(File { name: name.to_owned(), description, bytes: upload.bytes }))
    }

    async fn retract(&self, typed: &Typed) -> Result<(), Trouble> {
        match unless_missing(self.bot.rest.send(&Call::bare("DELETE", self.path(typed.message))).await) {
            Err(Fault::Refused { .. }) => {
                let line = format!(
                    "Your message https://discord.com/channels/{}/{}/{} was deleted at the table. \
                     The bot may not delete it on Discord, so it is still there.",
                    self.outpost.guild, typed.channel, typed.message
                );
                Ok(self
                    .outpost
                    .store(self.bot, Letter::queue(&Recipient::Person(typed.user), [line], None))
                    .await?)
            }
            outcome => Ok(outcome?),
        }
    }
}
