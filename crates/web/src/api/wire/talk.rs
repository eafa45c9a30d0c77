//! Messages, notices, rumours and complaints.

use camarilla_engine::{Names, Seat, Seats, Tone};
use camarilla_host::{Holder, Line};
use schemars::JsonSchema;
use serde::Serialize;

use super::time::Time;

#[derive(Serialize, JsonSchema)]
pub(in crate::api) struct Message {
    /// Counts from 1 in each room.
    id: i64,
    at: Time,
    /// Null for a host or game master who has no seat, and for the lobby's talk once an anonymous game has started.
    seat: Option<Seat>,
    /// The author's name at the time, or their character's.
    name: String,
    /// Markdown, as it was sent. Empty once deleted.
    text: String,
    deleted: bool,
    mentions: Seats,
    reactions: Vec<Reaction>,
}

#[derive(Serialize, JsonSchema)]
struct Reaction {
    emoji: &'static str,
    seats: Seats,
    /// Whether a host or game master who has no seat reacted too.
    host: bool,
}

impl Message {
    pub fn new(message: &camarilla_host::Message) -> Self {
        let reaction = |(emoji, by): &(&'static str, Vec<Holder>)| Reaction {
            emoji,
            seats: by.iter().filter_map(|holder| holder.seat()).collect(),
            host: by.iter().any(|holder| holder.seat().is_none()),
        };
        Self {
            id: message.id,
            at: message.at.into(),
            seat: message.author.seat(),
            name: message.name.clone(),
            text: message.text.clone().unwrap_or_default(),
            deleted: message.text.is_none(),
            mentions: message.mentions.iter().map(|mention| mention.seat).collect(),
            reactions: message.reactions.iter().map(reaction).collect(),
        }
    }
}

/// One line of the table's history.
#[derive(Serialize, JsonSchema)]
pub(in crate::api) struct Notice {
    id: String,
    at: Time,
    tone: Tone,
    private: bool,
    /// Whom a private notice went to. Only a game master is told.
    to: Seats,
    text: String,
}

impl Notice {
    pub fn new(line: &Line, names: &dyn Names) -> Self {
        let Line { at, tone, private, to, .. } = *line;
        Self {
            id: line.id.clone(),
            at: at.into(),
            tone,
            private,
            to,
            text: line.words.spell(&line.names(names)),
        }
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Rumour {
    id: String,
    /// Which round of news it goes out with, from 1.
    batch: u32,
    published: bool,
    text: String,
}

impl Rumour {
    pub fn new(
        &camarilla_host::Rumour { text, batch, published, .. }: &camarilla_host::Rumour,
        names: &dyn Names,
    ) -> Self {
        Self { id: text.text_id.to_string(), batch, published, text: names.text(text).to_owned() }
    }
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Complaint {
    id: String,
    at: Time,
    from: String,
    text: String,
    reply: Option<String>,
}

impl Complaint {
    pub fn new(
        &camarilla_host::Complaint { text, at, from, reply }: &camarilla_host::Complaint,
        names: &dyn Names,
    ) -> Self {
        let words = |text| names.text(text).to_owned();
        Self {
            id: text.text_id.to_string(),
            at: at.into(),
            from: words(from),
            text: words(text),
            reply: reply.map(words),
        }
    }
}
