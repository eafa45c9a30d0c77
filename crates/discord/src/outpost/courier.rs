//! Delivers the outbox. Each recipient's letters go in order, and one who must wait delays no other.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use camarilla_host::HostError;
use camarilla_store::{Parcel, Posting};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::time::{Instant, timeout_at};

use super::mirror::{Delivery, Mirror};
use super::{Outpost, Trouble};
use crate::bot::Bot;
use crate::rest::{Call, Fault};
use crate::talk::{Control, row};
use crate::text::pack;
use crate::wire::{self, Snowflake};

const CLOSED_INBOX: [u64; 2] = [50007, 50278];
const OPENING_TOO_FAST: u64 = 40003;
const MALFORMED: u64 = 50035;
const IDLE: Duration = Duration::from_secs(3600);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Recipient {
    /// By the plan's key, which outlasts a channel that is deleted by hand.
    Channel(String),
    Person(Snowflake),
}

impl fmt::Display for Recipient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Channel(key) => f.write_str(key),
            Self::Person(user) => user.fmt(f),
        }
    }
}

/// A parcel's body.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum Mail {
    Letter(Letter),
    Mirror(Box<Mirror>),
}

/// Words that never change once they are sent. It is a stored format.
#[derive(Serialize, Deserialize)]
pub struct Letter {
    pub content: String,
    pub button: Option<Control>,
    nonce: String,
}

impl Letter {
    /// The button goes under the last of the messages.
    pub fn queue(
        to: &Recipient,
        lines: impl IntoIterator<Item = String>,
        button: Option<Control>,
    ) -> Vec<Posting> {
        let messages = pack(lines);
        let count = messages.len();
        let queue = |(n, content)| {
            let letter =
                Self { content, button: button.clone().filter(|_| n == count), nonce: wire::nonce() };
            Posting::Queue { recipient: to.to_string(), body: json!(letter).to_string() }
        };
        (1..).zip(messages).map(queue).collect()
    }
}

struct Courier {
    bot: Arc<Bot>,
    outpost: Arc<Outpost>,
    inboxes: BTreeMap<Snowflake, Snowflake>,
    /// When each recipient is next tried, and how often they have failed.
    held: BTreeMap<String, (Instant, u32)>,
    /// Discord objects to many inboxes being opened at once.
    opens_from: Instant,
}

pub async fn run(bot: Arc<Bot>, outpost: Arc<Outpost>) {
    let mut courier =
        Courier { bot, outpost, inboxes: BTreeMap::new(), held: BTreeMap::new(), opens_from: Instant::now() };
    loop {
        let again = courier.round().await.unwrap_or_else(|_| Instant::now() + Duration::from_secs(5));
        // Either way, it is time for another round.
        let _ = timeout_at(again, courier.outpost.courier.notified()).await;
    }
}

impl Courier {
    /// Tries one letter for each recipient, and says when the next round is due.
    async fn round(&mut self) -> Result<Instant, HostError> {
        let heads = self.bot.outbox.heads(&self.outpost.table.to_string()).await?;
        self.held.retain(|recipient, _| heads.iter().any(|parcel| parcel.recipient == *recipient));
        let mut again = Instant::now() + IDLE;
        for parcel in heads {
            let (due, failures) = self.held.get(&parcel.recipient).copied().unwrap_or((Instant::now(), 0));
            if due > Instant::now() {
                again = again.min(due);
                continue;
            }
            match self.deliver(&parcel).await {
                Ok(()) => self.outpost.note("Messages", None),
                Err(Trouble::Host(error)) => return Err(error),
                Err(Trouble::Discord(fault)) if fault.has_code(&[MALFORMED]) => {
                    tracing::error!("a message of table {} was dropped: {fault}", self.outpost.table);
                }
                Err(Trouble::Discord(fault)) => {
                    let due = Instant::now() + fault.wait(failures);
                    self.held.insert(parcel.recipient.clone(), (due, failures + 1));
                    again = again.min(due);
                    // Trouble with a direct message would show that somebody is being sent one.
                    if self.outpost.channel(&parcel.recipient).is_some() {
                        self.outpost.note("Messages", Some(&Trouble::Discord(fault)));
                    }
                    continue;
                }
            }
            self.held.remove(&parcel.recipient);
            self.outpost.store(&self.bot, vec![Posting::Delivered(parcel.id)]).await?;
        }
        Ok(again)
    }

    async fn deliver(&mut self, parcel: &Parcel) -> Result<(), Trouble> {
        let unreadable = |_| Fault::Refused {
            status: 400,
            code: MALFORMED,
            message: "it is damaged in the outbox".to_owned(),
        };
        let mail: Mail = serde_json::from_str(&parcel.body).map_err(unreadable)?;
        let Ok(user) = Snowflake::try_from(parcel.recipient.clone()) else {
            let channel =
                self.outpost.channel(&parcel.recipient).ok_or(Fault::Later(Duration::from_millis(500)))?;
            let sent = self.send(&mail, &parcel.recipient, channel).await;
            if let Err(Trouble::Discord(Fault::Refused { .. })) = sent {
                self.outpost.doubt_channels();
            }
            return sent;
        };
        let sent = match self.inbox(user).await {
            Ok(inbox) => self.send(&mail, &parcel.recipient, inbox).await,
            Err(fault) => Err(fault.into()),
        };
        match &sent {
            // A deletion may have sent nothing, and so says nothing of the inbox.
            Ok(()) if matches!(&mail, Mail::Mirror(mirror) if mirror.parts.is_empty()) => {}
            Ok(()) => _ = self.outpost.shared().closed_inboxes.remove(&user),
            Err(Trouble::Discord(fault)) if fault.has_code(&CLOSED_INBOX) => {
                _ = self.outpost.shared().closed_inboxes.insert(user)
            }
            Err(Trouble::Discord(fault)) if fault.has_code(&[OPENING_TOO_FAST]) => {
                self.opens_from = Instant::now() + Duration::from_secs(5)
            }
            Err(_) => {}
        }
        sent
    }

    async fn send(&self, mail: &Mail, recipient: &str, channel: Snowflake) -> Result<(), Trouble> {
        match mail {
            Mail::Mirror(mirror) => {
                Delivery { bot: &self.bot, outpost: &self.outpost, recipient, channel, mirror }.run().await
            }
            Mail::Letter(letter) => {
                let rows = Vec::from_iter(letter.button.as_ref().map(|control| row([control.button()])));
                let message = wire::once(wire::message(&letter.content, &rows), &letter.nonce);
                self.bot
                    .rest
                    .send(&Call::json("POST", format!("/channels/{channel}/messages"), message))
                    .await?;
                Ok(())
            }
        }
    }

    async fn inbox(&mut self, user: Snowflake) -> Result<Snowflake, Fault> {
        if let Some(&inbox) = self.inboxes.get(&user) {
            return Ok(inbox);
        }
        if self.opens_from > Instant::now() {
            return Err(Fault::Later(self.opens_from - Instant::now()));
        }
        let opening = Call::json("POST", "/users/@me/channels".to_owned(), json!({"recipient_id": user}));
        let inbox = serde_json::from_value(self.bot.rest.send(&opening).await?["id"].take())?;
        self.inboxes.insert(user, inbox);
        Ok(inbox)
    }
}
