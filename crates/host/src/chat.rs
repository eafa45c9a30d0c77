//! Messages, reactions and unread marks. None of it enters the log.

use std::sync::Arc;

use camarilla_engine::{Caller, Fault, Moment, Notice, Refusal, RoomId, Seat, Talk, Tone, Viewer, say};
use camarilla_store::{Head, Mark, MessageRow, Reaction, Store, Window, Write};
use serde::{Deserialize, Serialize};

use crate::draft::Draft;
use crate::live::Push;
use crate::state::State;
use crate::{Holder, HostError, Retry, TableId, Visit, find_mentions};

/// The longest message, in characters.
pub const MESSAGE_LIMIT: usize = 4000;
/// Each reaction, and its name.
pub const REACTIONS: [(&str, &str); 6] = [
    ("👍", "Agree"),
    ("👎", "Disagree"),
    ("😂", "Laugh"),
    ("🤔", "Doubt"),
    ("👀", "Watching"),
    ("❤️", "Love"),
];
const PAGE: i64 = 100;

#[derive(Clone, Debug)]
pub struct Message {
    /// Counts from 1 in each room.
    pub id: i64,
    pub at: Moment,
    pub author: Holder,
    /// The author's name at the time.
    pub name: String,
    /// `None` once a moderator has deleted it.
    pub text: Option<String>,
    pub mentions: Vec<Mention>,
    pub reactions: Vec<(&'static str, Vec<Holder>)>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mention {
    pub seat: Seat,
    pub name: String,
}

#[derive(Clone, Copy, Debug)]
pub enum Paging {
    After(i64),
    Before(i64),
    Latest,
}

pub struct MessagePage {
    /// Oldest first.
    pub messages: Vec<Message>,
    /// The `After` of the next page.
    pub next: Option<i64>,
    /// The `Before` of the page before.
    pub earlier: Option<i64>,
}

/// Whether a message in an in-character room steps out of character, as `((this does))`.
pub fn is_aside(text: &str) -> bool {
    let text = text.trim_start();
    text.starts_with("((") || text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("ooc:"))
}

pub(crate) fn check_text(what: &str, limit: usize, text: &str) -> Result<(), Refusal> {
    let length = text.chars().count();
    if length > limit {
        let detail =
            format!("A {what} can have at most {limit} characters, and this one has {length}. Shorten it.");
        return Err(Refusal::malformed("too_long", detail));
    }
    if text.contains('\0') {
        return Err(Refusal::malformed("bad_text", format!("A {what} cannot hold the NUL character.")));
    }
    Ok(())
}

pub(crate) async fn read(
    store: &Store,
    table: TableId,
    room: &RoomId,
    window: Window,
) -> Result<Vec<Message>, HostError> {
    let (rows, reactions) = store.messages(&table.to_string(), &room.0, window).await?;
    let message = |row: MessageRow| {
        let reactors = |emoji: &str| -> Vec<Holder> {
            let theirs = reactions
                .iter()
                .filter(|one| one.message == row.id && one.emoji == emoji && row.text.is_some());
            theirs.map(|one| Holder::from_stored(one.holder)).collect()
        };
        let reactions = REACTIONS
            .iter()
            .map(|&(emoji, _)| (emoji, reactors(emoji)))
            .filter(|(_, by)| !by.is_empty())
            .collect();
        let (author, mentions) = (Holder::from_stored(row.author), serde_json::from_str(&row.mentions)?);
        Ok(Message {
            id: row.id,
            at: Moment(row.at),
            author,
            name: row.name,
            text: row.text,
            mentions,
            reactions,
        })
    };
    rows.into_iter().map(message).collect()
}

impl State {
    /// The messages that a caller may read in a room.
    pub fn readable(&self, room: &RoomId, caller: Caller) -> Result<Window, Refusal> {
        self.room(room, caller.viewer())?;
        Ok(Window { first: self.mark(room, Holder::of(caller)).entered + 1, last: self.head(room).id })
    }

    fn check_message(&self, room: &RoomId, caller: Caller, id: i64) -> Result<(), Refusal> {
        let Window { first, last } = self.readable(room, caller)?;
        let missing =
            || Refusal::new(Fault::Missing, "no_such_message", "There is no such message in this room.");
        (first..=last).contains(&id).then_some(()).ok_or_else(missing)
    }

    fn speaker(&self, room: &RoomId, caller: Caller) -> Result<Holder, Refusal> {
        self.table.may_write(self.room(room, caller.viewer())?, caller.viewer())?;
        Holder::required(caller)
    }
}

impl Draft {
    pub fn set_mark(&mut self, room: &RoomId, holder: Holder, mark: Mark) {
        if self.state.mark(room, Some(holder)) != mark {
            let own = Arc::make_mut(&mut self.state.marks).entry(holder).or_default();
            Arc::make_mut(own).insert(room.clone(), mark);
            self.writes.push(Write::Mark { room: room.0.clone(), holder: holder.stored(), mark });
        }
    }

    /// The readers of a room whom a text mentions.
    fn mentioned(&self, room: &RoomId, text: &str) -> Vec<Mention> {
        if !text.contains('@') {
            return Vec::new();
        }
        let roll = self.state.roll();
        let players =
            roll.table.members().iter().map(|member| (member.seat, roll.name(member.seat).into_owned()));
        let personas =
            (self.state.personas.iter()).map(|persona| (persona.seat, roll.words(persona.name).to_owned()));
        let readers =
            players.chain(personas).filter(|&(seat, _)| self.state.room(room, Viewer::Seat(seat)).is_ok());
        let readers: Vec<_> = readers.map(|(seat, name)| Mention { seat, name }).collect();
        let found =
            find_mentions(text, &readers.iter().map(|reader| reader.name.as_str()).collect::<Vec<_>>());
        let wanted =
            readers.iter().enumerate().filter(|(index, _)| found.iter().any(|(_, named)| named == index));
        wanted.map(|(_, reader)| reader.clone()).collect()
    }

    fn post(&mut self, caller: Caller, room: RoomId, text: String) -> Result<i64, HostError> {
        let author = self.state.speaker(&room, caller)?;
        check_text("message", MESSAGE_LIMIT, &text)?;
        if text.trim().is_empty() {
            return Err(Refusal::malformed("empty_message", "A message needs some text.").into());
        }
        let open = self.state.room(&room, caller.viewer())?.room.clone();
        if caller.seat().is_some()
            && !is_aside(&text)
            && let Some(request) = self.state.facts.game.overhear(&open.key, &text)
        {
            self.request(caller, request)?;
        }
        let persona = |seat| self.state.personas.iter().find(|persona| persona.seat == seat);
        let in_character = open.talk == Talk::InCharacter && !is_aside(&text);
        let name = match author {
            Holder::Seat(seat) => match persona(seat).filter(|_| in_character) {
                Some(persona) => self.state.roll().words(persona.name).to_owned(),
                None => self.state.roll().name(seat).into_owned(),
            },
            official => self.state.title_of(official),
        };
        let (id, at, mentions) = (self.state.head(&room).id + 1, self.now, self.mentioned(&room, &text));
        Arc::make_mut(&mut self.state.heads).insert(room.clone(), Head { id, at: at.0 });
        for holder in mentions.iter().map(|mention| Holder::Seat(mention.seat)) {
            self.set_mark(&room, holder, Mark { mentioned: id, ..self.state.mark(&room, Some(holder)) });
        }
        self.set_mark(&room, author, Mark { seen: id, ..self.state.mark(&room, Some(author)) });

        let (text, stored) = (Some(text), serde_json::to_string(&mentions)?);
        let row = MessageRow {
            id,
            at: at.0,
            author: author.stored(),
            name: name.clone(),
            text: text.clone(),
            mentions: stored,
        };
        self.writes.push(Write::Message { room: room.0.clone(), message: row });
        self.pushes.push(Push::Message(
            room,
            Message { id, at, author, name, text, mentions, reactions: Vec::new() },
        ));
        Ok(id)
    }
}

impl Visit {
    pub async fn post(&self, room: RoomId, text: String, retry: Option<Retry>) -> Result<i64, HostError> {
        self.change(retry, move |draft, caller| draft.post(caller, room, text)).await
    }

    /// For words that others have already seen under their author's own name, as on a chat server.
    pub async fn post_signed(
        &self,
        room: RoomId,
        text: String,
        retry: Option<Retry>,
    ) -> Result<i64, HostError> {
        self.change(retry, move |draft, caller| {
            if caller.seat().is_some() && draft.state.table.is_masked() {
                let detail = "While play is anonymous, it would tie your name to your alias.";
                return Err(Refusal::illegal("anonymous", detail).into());
            }
            draft.post(caller, room, text)
        })
        .await
    }

    pub async fn messages(&self, room: &RoomId, paging: Paging) -> Result<MessagePage, HostError> {
        let (state, caller) = self.now()?;
        let all = state.readable(room, caller)?;
        let ending_at = |last: i64| Window { first: all.first.max(last.saturating_sub(PAGE - 1)), last };
        let window = match paging {
            Paging::After(id) => {
                let first = all.first.max(id.saturating_add(1));
                Window { first, last: all.last.min(first.saturating_add(PAGE - 1)) }
            }
            Paging::Before(id) => ending_at(all.last.min(id.saturating_sub(1))),
            Paging::Latest => ending_at(all.last),
        };
        let messages = read(self.host.store(), self.id(), room, window).await?;
        let next = messages.last().map(|message| message.id).filter(|&id| id < all.last);
        Ok(MessagePage {
            next,
            earlier: messages.first().map(|message| message.id).filter(|&id| id > all.first),
            messages,
        })
    }

    /// Reacting is a way of speaking, and needs the same right.
    pub async fn react(
        &self,
        room: RoomId,
        message: i64,
        emoji: String,
        on: bool,
        retry: Option<Retry>,
    ) -> Result<(), HostError> {
        self.change(retry, move |draft, caller| {
            let holder = draft.state.speaker(&room, caller)?.stored();
            draft.state.check_message(&room, caller, message)?;
            if REACTIONS.iter().all(|(known, _)| *known != emoji) {
                let known = REACTIONS.map(|(emoji, _)| emoji).join(" ");
                return Err(
                    Refusal::malformed("bad_reaction", format!("A reaction is one of {known}.")).into()
                );
            }
            draft.writes.push(Write::Reaction {
                room: room.0.clone(),
                reaction: Reaction { message, emoji, holder },
                on,
            });
            draft.pushes.push(Push::Changed(room, message));
            Ok(())
        })
        .await
    }

    /// Erases a message's text, for a moderator who can read it.
    pub async fn delete_message(&self, room: RoomId, id: i64, retry: Option<Retry>) -> Result<(), HostError> {
        let found = read(self.host.store(), self.id(), &room, Window { first: id, last: id }).await?.pop();
        self.change(retry, move |draft, caller| {
            draft.state.check_message(&room, caller, id)?;
            if caller.controller().is_none() {
                return Err(
                    Refusal::forbidden("not_allowed", "Only the table's host can delete messages.").into()
                );
            }
            let open = draft.state.room(&room, caller.viewer())?.room.clone();
            if !open.readers.includes(draft.state.table.known_host().caller().viewer()) {
                let detail =
                    "While play is anonymous, moderating a private room would show that you are in it.";
                return Err(Refusal::illegal("anonymous", detail).into());
            }
            if found.is_some_and(|message| message.text.is_some()) {
                let words = say![draft.state.table.host_title(), " deleted a message in “", open.title, "”."];
                draft.tell(Notice::to(open.readers, Tone::Table, words));
                draft.writes.push(Write::DeleteMessage { room: room.0.clone(), id });
                draft.pushes.push(Push::Changed(room, id));
            }
            Ok(())
        })
        .await
    }

    pub async fn mark_read(&self, room: RoomId, up_to: i64, retry: Option<Retry>) -> Result<(), HostError> {
        self.change(retry, move |draft, caller| {
            let (last, holder) = (draft.state.readable(&room, caller)?.last, Holder::required(caller)?);
            let mark = draft.state.mark(&room, Some(holder));
            draft.set_mark(&room, holder, Mark { seen: mark.seen.max(up_to.min(last)), ..mark });
            Ok(())
        })
        .await
    }
}
