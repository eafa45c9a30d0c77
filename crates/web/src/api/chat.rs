//! Rooms' messages, and the table's history.

use camarilla_host::Paging;
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::wire;
use super::wire::Nothing;
use crate::call::Call;
use crate::problem::Problem;

#[derive(Deserialize, JsonSchema)]
pub(crate) struct MessagesQuery {
    /// Gives the page after this message. With neither this nor `before`, the first page.
    #[serde(default, deserialize_with = "message_id", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "u64")]
    after: Option<i64>,
    /// Gives the page before this message.
    #[serde(default, deserialize_with = "message_id", skip_serializing_if = "Option::is_none")]
    #[schemars(with = "u64")]
    before: Option<i64>,
}

/// `after=` with nothing after it means the same as leaving it out.
fn message_id<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<i64>, D::Error> {
    let text = String::deserialize(deserializer)?;
    let id = (!text.is_empty()).then(|| text.parse::<u64>().map(|id| id.try_into().unwrap_or(i64::MAX)));
    id.transpose().map_err(|_| de::Error::custom("it must be a message's id, which is a whole number"))
}

impl MessagesQuery {
    pub fn paging(&self) -> Result<Option<Paging>, Problem> {
        match (self.after, self.before) {
            (Some(_), Some(_)) => Err(Problem::malformed("bad_query", "Give “after” or “before”, not both.")),
            (after, before) => Ok(after.map(Paging::After).or(before.map(Paging::Before))),
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Messages {
    /// At most 100, oldest first.
    messages: Vec<wire::Message>,
    /// The following page's `after`.
    next: Option<i64>,
    /// The previous page's `before`.
    earlier: Option<i64>,
}

pub(super) async fn list_messages(call: Call, query: MessagesQuery) -> Result<Messages, Problem> {
    let paging = query.paging()?.unwrap_or(Paging::After(0));
    let page = call.visit().await?.messages(&call.room(), paging).await?;
    Ok(Messages {
        messages: page.messages.iter().map(wire::Message::new).collect(),
        next: page.next,
        earlier: page.earlier,
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewMessage {
    /// Markdown, of at most 4,000 characters. `@Name` mentions a player.
    text: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct PostedMessage {
    id: i64,
}

pub(super) async fn post_message(call: Call, message: NewMessage) -> Result<PostedMessage, Problem> {
    Ok(PostedMessage { id: call.visit().await?.post(call.room(), message.text, call.retry).await? })
}

/// Ids count from 1, so a path that holds no number names a message that is missing.
fn message_in_path(call: &Call) -> i64 {
    call.param("message").parse().unwrap_or(0)
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewReaction {
    /// One of 👍 👎 😂 🤔 👀 ❤️.
    emoji: String,
    /// `false` takes the reaction back.
    on: Option<bool>,
}

pub(super) async fn react(call: Call, NewReaction { emoji, on }: NewReaction) -> Result<Nothing, Problem> {
    call.visit()
        .await?
        .react(call.room(), message_in_path(&call), emoji, on.unwrap_or(true), call.retry)
        .await?;
    Ok(Nothing {})
}

pub(super) async fn delete_message(call: Call, _: Nothing) -> Result<Nothing, Problem> {
    call.visit().await?.delete_message(call.room(), message_in_path(&call), call.retry).await?;
    Ok(Nothing {})
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ReadMark {
    /// The id of the last message read.
    up_to: i64,
}

pub(super) async fn mark_read(call: Call, mark: ReadMark) -> Result<Nothing, Problem> {
    call.visit().await?.mark_read(call.room(), mark.up_to, call.retry).await?;
    Ok(Nothing {})
}

#[derive(Deserialize, JsonSchema)]
pub(crate) struct HistoryQuery {
    /// A page's `earlier`. Without it, the latest page.
    #[serde(default)]
    before: String,
}

impl HistoryQuery {
    pub fn cursor(&self) -> Option<&str> {
        Some(self.before.as_str()).filter(|cursor| !cursor.is_empty())
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct History {
    /// At most 100, oldest first.
    notices: Vec<wire::Notice>,
    /// The previous page's `before`.
    earlier: Option<String>,
}

pub(super) async fn history(call: Call, query: HistoryQuery) -> Result<History, Problem> {
    let visit = call.visit().await?;
    let (page, sight) = (visit.history(query.cursor()).await?, visit.sight()?);
    Ok(History {
        notices: page.lines.iter().map(|line| wire::Notice::new(line, &sight)).collect(),
        earlier: page.earlier,
    })
}
