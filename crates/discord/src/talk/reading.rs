//! Rooms, history, pictures and undelivered letters, for one person's eyes.

use std::sync::Arc;

use camarilla_engine::RoomId;
use camarilla_host::{HostError, MESSAGE_LIMIT, Paging, Visit};
use camarilla_store::Posting;
use serde_json::Value;

use super::interaction::{Interaction, refusal};
use super::suggest::{drawings, find, rooms};
use super::widgets::{Control, Screen, labelled, row, text_box};
use crate::outpost::{Mail, Outpost, notice_line};
use crate::text::{MESSAGE, clip, escape, length, tail};
use crate::{chat, picture};

const LETTERS_AT_ONCE: i64 = 50;

pub fn reply_modal(control: &Control) -> Value {
    control.modal("Reply", vec![labelled("Your message", None, text_box("text", MESSAGE_LIMIT, true, None))])
}

fn latest(lines: Vec<String>, none: &str) -> Screen {
    if lines.is_empty() { Screen::of([none]) } else { Screen::of(tail(lines)) }
}

async fn transcript(visit: &Visit, room: RoomId) -> Result<Screen, HostError> {
    let page = visit.messages(&room, Paging::Latest).await?;
    let sight = visit.sight()?;
    let said =
        page.messages.iter().map(|message| chat::lines(message, sight.quote(&room, message)).join("\n"));
    let screen = latest(said.filter(|lines| !lines.is_empty()).collect(), "Nothing has been said here.");
    Ok(screen.with([row([Control::Reply(visit.id(), room).button()])]))
}

impl Interaction {
    fn room(&self, visit: &Visit) -> Result<RoomId, HostError> {
        Ok(find(rooms(&visit.sight()?), &self.option("room").unwrap_or_default(), "rooms")?.item)
    }

    pub async fn read_room(&self, outpost: &Outpost) -> Result<Screen, HostError> {
        let visit = self.visit(outpost).await?;
        transcript(&visit, self.room(&visit)?).await
    }

    pub async fn say(&self, outpost: &Outpost) -> Result<Screen, HostError> {
        self.reply(outpost, self.room(&self.visit(outpost).await?)?).await
    }

    pub async fn reply(&self, outpost: &Outpost, room: RoomId) -> Result<Screen, HostError> {
        let (visit, text) =
            (self.visit(outpost).await?, self.option("text").or_else(|| self.typed().remove("text")));
        visit.post(room.clone(), text.unwrap_or_default(), self.retry()).await?;
        transcript(&visit, room).await
    }

    pub async fn history(&self, outpost: &Outpost) -> Result<Screen, HostError> {
        let visit = self.visit(outpost).await?;
        let (page, sight) = (visit.history(None).await?, visit.sight()?);
        let line =
            |line: &camarilla_host::Line| notice_line(line, &sight) + if line.private { " 🔒" } else { "" };
        Ok(latest(page.lines.iter().map(line).collect(), "Nothing has happened yet."))
    }

    pub async fn picture(&self, outpost: &Outpost) -> Result<Screen, HostError> {
        let sight = self.visit(outpost).await?.sight()?;
        let drawing = find(drawings(&sight), &self.option("which").unwrap_or_default(), "pictures")?.item;
        let screen = Screen::of([escape(&clip(&drawing.description, 900))]);
        let file = picture::render(drawing)
            .await
            .ok_or_else(|| refusal("That picture cannot be drawn. It is on the web."))?;
        Ok(Screen { file: Some(file), ..screen })
    }

    /// Whether letters wait for the caller because their inbox is closed.
    pub async fn has_post(&self, outpost: &Outpost) -> Result<bool, HostError> {
        let (table, user) = (outpost.table.to_string(), self.user.to_string());
        Ok(outpost.has_closed_inbox(self.user)
            && !self.bot.outbox.waiting(&table, &user, 1).await?.is_empty())
    }

    pub async fn inbox(&self, outpost: Arc<Outpost>) -> Result<Screen, HostError> {
        let waiting = self
            .bot
            .outbox
            .waiting(&outpost.table.to_string(), &self.user.to_string(), LETTERS_AT_ONCE + 1)
            .await?;
        let (mut lines, mut parcels, mut used) = (Vec::new(), Vec::new(), 0);
        let (mut shown, mut has_more) = (Vec::new(), waiting.len() > LETTERS_AT_ONCE as usize);
        let mut rest = None;
        for parcel in waiting.iter().take(LETTERS_AT_ONCE as usize) {
            let (content, mirror) = match serde_json::from_str(&parcel.body)? {
                Mail::Letter(letter) => (vec![letter.content], None),
                Mail::Mirror(mirror) if mirror.is_sent(&self.bot, &outpost, &parcel.recipient).await? => {
                    continue;
                }
                Mail::Mirror(mirror) if shown.contains(&mirror.of) => (Vec::new(), None),
                Mail::Mirror(mirror) => (mirror.parts.clone(), Some(mirror)),
            };
            used += content.iter().map(|part| length(part) + 1).sum::<usize>();
            if used > MESSAGE + 1 {
                has_more = true;
                // A message too long for one answer is collected a part at a time.
                if let Some(mut mirror) = mirror.filter(|_| lines.is_empty()) {
                    lines.push(mirror.parts.remove(0));
                    rest = Some(mirror.replace(&parcel.recipient));
                }
                break;
            }
            shown.extend(mirror.map(|mirror| mirror.of));
            lines.extend(content);
            parcels.push(Posting::Delivered(parcel.id));
        }
        parcels.extend(rest);
        if lines.is_empty() && has_more && !parcels.is_empty() {
            lines.push("These messages have been deleted.".to_owned());
        }
        if lines.is_empty() {
            return Ok(Screen::of([
                "Nothing is waiting for you. /history and /read show what you have been sent.",
            ]));
        }
        let more = has_more.then(|| Control::Inbox(outpost.table).primary("More"));
        let buttons = row(more.into_iter().chain([Control::Play(outpost.table, 0).secondary("Your moves")]));
        Ok(Screen { collected: Some((outpost, parcels)), ..Screen::of(lines).with([buttons]) })
    }
}
