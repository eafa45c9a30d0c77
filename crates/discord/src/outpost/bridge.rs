//! Carries what is typed in a table's channels, and thumbs on its placards, to the table in order.

use std::collections::BTreeSet;
use std::sync::Arc;

use camarilla_engine::Caller;
use camarilla_engine::form::{self, Answers};
use camarilla_host::{HostError, Visit};
use serde_json::Value;
use tokio::sync::OwnedMutexGuard;
use tokio::sync::mpsc::UnboundedReceiver;

use super::typing::Said;
use super::{Letter, Outpost, Recipient};
use crate::bot::Bot;
use crate::text::escape;
use crate::wire::{Snowflake, list};

const PLAIN: u64 = 0;
const REPLY: u64 = 19;

pub enum Heard {
    Said(Said),
    Edited { message: Snowflake, text: String, at: String },
    Deleted(Vec<Snowflake>),
    Thumb { user: Snowflake, channel: Snowflake, message: Snowflake, up: bool },
}

impl Heard {
    pub fn read(event: &str, data: &Value) -> Option<Self> {
        // Any skin tone will do.
        let is_thumb = data["emoji"]["name"].as_str().is_some_and(|emoji| emoji.starts_with('👍'));
        let (channel, message) = (Snowflake::at(&data["channel_id"])?, Snowflake::at(&data["id"]));
        Some(match event {
            "MESSAGE_CREATE" => Self::Said(Said {
                user: Snowflake::at(&data["author"]["id"])?,
                channel,
                message: message?,
                text: words(data)?,
                answers: Snowflake::at(&data["message_reference"]["message_id"])
                    .filter(|_| data["type"] == REPLY),
            }),
            // A link's preview or a pin is an update too, but leaves this timestamp as it was.
            "MESSAGE_UPDATE" => Self::Edited {
                message: message?,
                text: words(data)?,
                at: data["edited_timestamp"].as_str()?.to_owned(),
            },
            "MESSAGE_DELETE" => Self::Deleted(vec![message?]),
            "MESSAGE_DELETE_BULK" => {
                Self::Deleted(list(&data["ids"]).iter().filter_map(Snowflake::at).collect())
            }
            "MESSAGE_REACTION_ADD" | "MESSAGE_REACTION_REMOVE" if is_thumb => Self::Thumb {
                user: Snowflake::at(&data["user_id"])?,
                channel,
                message: Snowflake::at(&data["message_id"])?,
                up: event.ends_with("ADD"),
            },
            _ => return None,
        })
    }
}

/// A plain message or a reply, with its mentions as the names that Discord showed.
fn words(message: &Value) -> Option<String> {
    let mut text = message["content"].as_str().filter(|text| !text.trim().is_empty())?.to_owned();
    for user in list(&message["mentions"]) {
        let name = crate::talk::display_name(&user["member"], user);
        text = text.replace(&format!("<@{}>", form::plain(&user["id"])), &format!("@{name}"));
    }
    matches!(message["type"].as_u64(), Some(PLAIN | REPLY)).then_some(text)
}

/// Whom to tell what. A purge of many messages gives each person each reason once.
#[derive(Default)]
struct Refusals(BTreeSet<(Snowflake, String)>);

impl Refusals {
    fn add(&mut self, outcome: Result<(), HostError>, user: Snowflake, what: &str, channel: Snowflake) {
        if let Err(error) = outcome {
            let why = escape(&error.to_string());
            self.0.insert((user, format!("The table did not take {what} in <#{channel}>. {why}")));
        }
    }
}

/// A failure of the database has been logged, so none is reported here.
pub async fn run(
    bot: Arc<Bot>,
    outpost: Arc<Outpost>,
    mut events: UnboundedReceiver<Heard>,
    recovering: OwnedMutexGuard<()>,
) {
    let _ = outpost.recover_typing(&bot).await;
    drop(recovering);
    while let Some(heard) = events.recv().await {
        if outpost.is_closed() {
            continue;
        }
        let mut refusals = Refusals::default();
        let _ = carry(&bot, &outpost, heard, &mut refusals).await;
        for (user, line) in refusals.0 {
            let _ = outpost.store(&bot, Letter::queue(&Recipient::Person(user), [line], None)).await;
        }
    }
}

async fn carry(bot: &Bot, outpost: &Outpost, heard: Heard, refusals: &mut Refusals) -> Result<(), HostError> {
    match heard {
        Heard::Said(said) if outpost.knows(said.user) => {
            let _chat = outpost.chat.lock().await;
            refusals.add(outpost.say(bot, &said).await, said.user, "your message", said.channel);
        }
        Heard::Edited { message, text, at } => {
            let _chat = outpost.chat.lock().await;
            let Some(found) = outpost.typed_as(bot, message).await? else { return Ok(()) };
            let (user, channel) = (found.1.user, found.1.channel);
            refusals.add(outpost.edit(bot, found, &text, &at).await, user, "your edit", channel);
        }
        Heard::Deleted(messages) => {
            for message in messages {
                let _chat = outpost.chat.lock().await;
                let Some(found) = outpost.typed_as(bot, message).await? else { continue };
                let (user, channel) = (found.1.user, found.1.channel);
                refusals.add(outpost.delete(bot, found).await, user, "the deletion of your message", channel);
            }
        }
        Heard::Thumb { user, channel, message, up } if outpost.knows(user) => {
            refusals.add(thumb(bot, outpost, user, message, up).await, user, "your thumbs-up", channel);
        }
        Heard::Said(_) | Heard::Thumb { .. } => {}
    }
    Ok(())
}

async fn thumb(
    bot: &Bot,
    outpost: &Outpost,
    user: Snowflake,
    message: Snowflake,
    up: bool,
) -> Result<(), HostError> {
    let visit = bot.visit(outpost.table, user).await?;
    if visit.caller()? == Caller::Spectator {
        return Ok(());
    }
    let approval = {
        let shared = outpost.shared();
        let is_it = |key| shared.hung.get(key).is_some_and(|hung| hung.message == message);
        shared.sheets.iter().find(|sheet| is_it(&sheet.key)).and_then(|sheet| sheet.approval.clone())
    };
    let Some(approval) = approval else { return Ok(()) };
    // A thumb that agrees with the table, as a repeated event does, changes nothing.
    match (up, is_offered(&visit, &approval.take_back)?) {
        (true, false) => visit.act(approval.give, None).await,
        (false, true) => visit.act(approval.take_back, None).await,
        _ => Ok(()),
    }
}

fn is_offered(visit: &Visit, request: &Answers) -> Result<bool, HostError> {
    let prompts = visit.sight()?.prompts;
    let mut alike =
        prompts.iter().filter(|prompt| request.get("type").is_some_and(|kind| kind == prompt.action));
    Ok(alike.any(|prompt| form::check(&prompt.fields, request).is_ok()))
}
