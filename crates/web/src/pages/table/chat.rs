//! The Chat tab.

use std::hash::Hash;

use axum::Json;
use axum::http::Uri;
use camarilla_engine::{HostRole, Names, RoomId, Talk};
use camarilla_host::{Holder, MESSAGE_LIMIT, Message, Paging, REACTIONS, RoomSight, Sight, is_aside};
use camarilla_page::{Form, Icon, Seen, api_url, clock_time, initial, likeness, markdown, portrait, stamp};
use maud::{Markup, html};
use serde_json::{Value, json};

use super::history::feed;
use super::region::region;
use crate::api::MessagesQuery;
use crate::body;
use crate::call::Call;
use crate::problem::Problem;

/// A page of long messages holds fewer of them.
const LARGEST_PAGE: usize = 256 << 10;

/// `unread` stands for how far each room has been read.
pub(super) fn rooms(seen: Seen<'_>, unread: impl Hash) -> Markup {
    let each = seen
        .rooms
        .iter()
        .map(|room| (&room.id, &room.title, room.private, room.talk, room.category, &room.silence));
    let rooms = Vec::from_iter(each);
    let list = || html! { div.room-list { (room_list(seen)) } };
    region(seen, "rooms", (stamp(&rooms), &unread), || {
        vec![
            seen.part("room-list", (stamp(&rooms), &unread), list),
            seen.public("mentionable", (), mentionable),
        ]
    })
}

fn mentionable(seen: Seen<'_>, (): ()) -> Markup {
    let players = seen.table.members.iter().map(|member| (member.seat, seen.seat(member.seat)));
    let personas = seen.personas.iter().map(|persona| (persona.seat, seen.text(persona.name).into()));
    html! { div { datalist { @for (seat, name) in personas.chain(players) { option value=(name) data-seat=(seat) {} } } } }
}

fn room_list(seen: Seen<'_>) -> Markup {
    let categorised = seen.rooms.iter().any(|room| room.category.is_some());
    html! {
        @if categorised { button #all-rooms .small type="button" { "Rooms" } }
        @for (place, room) in seen.rooms.iter().enumerate() {
            @if let Some(category) = room.category.filter(|_| place > 0 && seen.rooms[place - 1].category != room.category) {
                p.wing.overline { (category) }
            }
            @let reading = (room.seen, room.last, room.mentioned);
            @let inputs = (&room.title, room.private, room.talk, &room.silence, categorised, reading);
            (seen.part(format_args!("room-{}", room.id), inputs, || html! {
                button.room type="button" data-room=(room.id) data-api=(room_url(&seen, &room.id))
                    data-voice=[categorised.then(|| voice(&seen, room))] data-silence=[room.silence.as_ref().map(|refusal| &refusal.detail)] {
                    @if room.private { (Icon::Lock) span.unseen { "Private: " } }
                    @if room.talk == Talk::InCharacter { (Icon::Mask) span.unseen { "In character: " } }
                    span { (seen.say(room.title.clone())) }
                    (seen.part(format_args!("unread-{}", room.id), reading, || html! {
                        span.contents data-seen=(room.seen) data-last=(room.last) { (unread_badge(room.unread(), room.mentioned)) }
                    }))
                }
            }))
        }
    }
}

/// Who the reader is when they write in a room.
fn voice(sight: &Sight, room: &RoomSight) -> String {
    match sight.caller.seat().and_then(|seat| sight.persona(seat)) {
        Some(persona) if room.talk == Talk::InCharacter => {
            format!("In character, as {}. Start with (( to step out.", sight.text(persona.name))
        }
        _ if room.talk == Talk::InCharacter => "This room is in character.".to_owned(),
        _ => "Out of character.".to_owned(),
    }
}

fn room_url(sight: &Sight, room: &RoomId) -> String {
    api_url(sight.id, &format!("rooms/{room}"))
}

pub(super) fn unread_badge(unread: i64, mentioned: bool) -> Markup {
    html! {
        @if unread > 0 {
            span.badge.unread {
                @if mentioned { span aria-hidden="true" { "@" } }
                @if unread > 99 { "99+" } @else { (unread) }
                span.unseen { " unread" @if mentioned { ", and you are mentioned" } }
            }
        }
    }
}

pub(super) fn frame() -> Markup {
    html! {
        (feed("messages", "Messages", "Nobody has spoken here yet."))
        form #composer method="dialog" {
            div #mention-choices {}
            p #silence .help hidden {}
            p #voice .help hidden {}
            div.joined {
                textarea #draft rows="1" maxlength=(MESSAGE_LIMIT) dir="auto" aria-label="Your message" placeholder="Say something, or @someone" {}
                button.primary aria-label="Send" { (Icon::Send) }
            }
        }
    }
}

/// All about its reader that a message is drawn from. Those who are alike in this get the same.
#[derive(Clone, Copy, Hash)]
pub(super) struct Reader {
    is_present: bool,
    moderates: bool,
    is_author: bool,
    is_mentioned: bool,
    /// In the order of the message's own.
    reacted: [bool; REACTIONS.len()],
}

impl Reader {
    pub fn of(sight: &Sight, message: &Message) -> Self {
        let me = Holder::of(sight.caller);
        let reacted =
            |place: usize| message.reactions.get(place).zip(me).is_some_and(|((_, by), me)| by.contains(&me));
        Self {
            is_present: me.is_some(),
            moderates: sight.caller.controller().is_some(),
            is_author: me == Some(message.author),
            is_mentioned: message.mentions.iter().any(|mention| Some(mention.seat) == sight.caller.seat()),
            reacted: std::array::from_fn(reacted),
        }
    }
}

/// The sight gives only what all the room's readers know.
pub(super) fn message(sight: &Sight, room: &RoomId, message: &Message, reader: Reader) -> Markup {
    let staged = sight.rooms.iter().any(|known| known.id == *room && known.talk == Talk::InCharacter);
    let aside = staged && message.text.as_deref().is_some_and(is_aside);
    let persona = message
        .author
        .seat()
        .and_then(|seat| sight.persona(seat))
        .filter(|persona| staged && !aside && sight.text(persona.name) == message.name);
    let mentioned: Vec<_> = message.mentions.iter().map(|mention| mention.name.as_str()).collect();
    html! {
        li.message.in-character[staged && !aside].aside[aside].mine[reader.is_author].for-me[reader.is_mentioned && message.text.is_some()]
            id={ "message-" (room) "-" (message.id) } data-number=(message.id) {
            @match message.author {
                Holder::Seat(_) if let Some(picture) = persona.and_then(|persona| persona.portrait) => (likeness(sight, picture)),
                // A seat that has changed hands must not lend its new face to old words.
                Holder::Seat(seat) if sight.seat(seat) == message.name => (portrait(sight, seat)),
                Holder::Seat(seat) => (initial(&message.name, seat.number())),
                // An initial in its old seat's colour would pass for whoever sits there now.
                Holder::Unseated(_) => span.portrait.official { (Icon::People) },
                Holder::Host | Holder::Facilitator(_) | Holder::Lender(_) => span.portrait.official { (Icon::Mask) },
            }
            div {
                p.byline {
                    bdi.name { (message.name) }
                    @if let Some(persona) = persona { " " small.help { bdi { (sight.seat(persona.seat)) } } }
                    @if matches!(message.author, Holder::Unseated(_)) { " " span.tag { "in the lobby" } }
                    @if aside { " " span.tag { "out of character" } }
                    (clock_time(message.at))
                }
                @match &message.text {
                    Some(text) => {
                        div.text dir="auto" { (markdown::message(text, &mentioned)) }
                        (reactions(sight, room, message, reader))
                    }
                    None => p.help { "This message was deleted." },
                }
            }
        }
    }
}

fn reactions(sight: &Sight, room: &RoomId, message: &Message, reader: Reader) -> Markup {
    let url = format!("{}/messages/{}", room_url(sight, room), message.id);
    let react = || Form::post(format!("{url}/reactions")).called("A reaction");
    let who = |holder: &Holder| match holder {
        Holder::Unseated(_) => "Somebody in the lobby".into(),
        _ => holder.seat().map_or(sight.table.host_title.as_str().into(), |seat| sight.seat(seat)),
    };
    // A masked host must not show which private rooms they are in.
    let is_moderated =
        sight.table.host != HostRole::Masked || sight.rooms.iter().any(|one| one.id == *room && !one.private);
    html! {
        @if reader.is_present {
            details.menu {
                summary aria-label={ "React to " (message.name) } { (Icon::Smile) }
                div.row {
                    (react().class("row").around(html! {
                        @for (emoji, label) in REACTIONS { button.emoji name="emoji" value=(emoji) aria-label=(label) { (emoji) } }
                    }))
                    @if reader.moderates && is_moderated {
                        (Form::post(format!("{url}/delete")).confirm("Delete this message for everyone?").around(html! { button.small { "Delete" } }))
                    }
                }
            }
        }
        @if !message.reactions.is_empty() {
            div.reactions {
                @for ((emoji, by), mine) in message.reactions.iter().zip(reader.reacted) {
                    (react().with("emoji", *emoji).with("on", !mine).around(html! {
                        button.reaction aria-pressed=(mine) disabled[!reader.is_present] title=(by.iter().map(who).collect::<Vec<_>>().join(", ")) {
                            (emoji) " " (by.len())
                        }
                    }))
                }
            }
        }
    }
}

pub(in crate::pages) async fn messages_page(call: Call, uri: Uri) -> Result<Json<Value>, Problem> {
    let (visit, room) = (call.visit().await?, call.room());
    let paging = body::query::<MessagesQuery>(&uri)?.paging()?.unwrap_or(Paging::Latest);
    let (page, sight) = (visit.messages(&room, paging).await?, visit.sight()?);
    let (mut drawn, mut size, mut earlier) = (Vec::new(), 0, page.earlier);
    for one in page.messages.iter().rev() {
        if size > LARGEST_PAGE {
            earlier = Some(one.id + 1);
            break;
        }
        let html = message(&sight, &room, one, Reader::of(&sight, one)).0;
        size += html.len();
        drawn.push(html);
    }
    Ok(Json(json!({"html": String::from_iter(drawn.into_iter().rev()), "earlier": earlier})))
}
