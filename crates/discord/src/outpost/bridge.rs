//! Carries what is typed in a table's channels, and thumbs on its placards, to the table in order.

use std::sync::Arc;

use camarilla_engine::form::{self, Answers};
use camarilla_engine::{Caller, RoomId};
use camarilla_host::{HostError, Post, Retry, Visit};
use serde_json::Value;
use tokio::sync::mpsc::UnboundedReceiver;

use super::{Letter, Outpost, Recipient};
use crate::bot::Bot;
use crate::text::escape;
use crate::wire::{Snowflake, list};

pub struct Heard {
    user: Snowflake,
    channel: Snowflake,
    message: Snowflake,
    deed: Deed,
}

enum Deed {
    Said(String),
    Thumb { up: bool },
}

impl Heard {
    pub fn read(event: &str, data: &Value) -> Option<Self> {
        // Any skin tone will do.
        let is_thumb = data["emoji"]["name"].as_str().is_some_and(|emoji| emoji.starts_with('👍'));
        let (user, message, deed) = match event {
            "MESSAGE_CREATE" => (&data["author"]["id"], &data["id"], Deed::Said(words(data)?)),
            "MESSAGE_REACTION_ADD" | "MESSAGE_REACTION_REMOVE" if is_thumb => {
                (&data["user_id"], &data["message_id"], Deed::Thumb { up: event.ends_with("ADD") })
            }
            _ => return None,
        };
        let (user, channel, message) =
            (Snowflake::at(user)?, Snowflake::at(&data["channel_id"])?, Snowflake::at(message)?);
        Some(Self { user, channel, message, deed })
    }
}

/// A plain message or a reply, with its mentions as the names that Discord showed.
fn words(message: &Value) -> Option<String> {
    let mut text = message["content"].as_str().filter(|text| !text.trim().is_empty())?.to_owned();
    for user in list(&message["mentions"]) {
        let name = crate::talk::display_name(&user["member"], user);
        text = text.replace(&format!("<@{}>", form::plain(&user["id"])), &format!("@{name}"));
    }
    matches!(message["type"].as_u64(), Some(0 | 19)).then_some(text)
}

pub async fn run(bot: Arc<Bot>, outpost: Arc<Outpost>, mut events: UnboundedReceiver<Heard>) {
    while let Some(heard) = events.recv().await {
        if !outpost.knows(heard.user) || outpost.is_closed() {
            continue;
        }
        if let Err(error) = carry(&bot, &outpost, &heard).await {
            let what = if matches!(heard.deed, Deed::Said(_)) { "message" } else { "thumbs-up" };
            let line = format!(
                "The table did not take your {what} in <#{}>. {}",
                heard.channel,
                escape(&error.to_string())
            );
            // A failure of the database has been logged.
            let _ = outpost.store(&bot, Letter::queue(&Recipient::Person(heard.user), [line], None)).await;
        }
    }
}

async fn carry(bot: &Bot, outpost: &Outpost, heard: &Heard) -> Result<(), HostError> {
    let visit = bot.visit(outpost.table, heard.user).await?;
    if visit.caller()? == Caller::Spectator {
        return Ok(());
    }
    match &heard.deed {
        Deed::Said(text) => {
            let room: Option<RoomId> = outpost.built(heard.channel).and_then(|built| built.room);
            // Without the intent Discord still shows a message that mentions the bot, but not the rest.
            let Some(room) = room.filter(|_| bot.reads_chat()) else { return Ok(()) };
            let retry = Retry::new(bot.access(heard.user), "", &heard.message.0.to_be_bytes(), &[]);
            let mut echoes = outpost.echoes.lock().await;
            let id = visit
                .post(room.clone(), Post { is_signed: true, ..text.clone().into() }, Some(retry))
                .await?;
            echoes.insert((room, id));
            Ok(())
        }
        &Deed::Thumb { up } => {
            let approval = {
                let shared = outpost.shared();
                let is_it = |key| shared.hung.get(key).is_some_and(|hung| hung.message == heard.message);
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
    }
}

fn is_offered(visit: &Visit, request: &Answers) -> Result<bool, HostError> {
    let prompts = visit.sight()?.prompts;
    let mut alike =
        prompts.iter().filter(|prompt| request.get("type").is_some_and(|kind| kind == prompt.action));
    Ok(alike.any(|prompt| form::check(&prompt.fields, request).is_ok()))
}
