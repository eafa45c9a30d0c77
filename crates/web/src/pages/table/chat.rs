//! The Chat tab.

use axum::Json;
use axum::http::Uri;
use camarilla_engine::{Names, RoomId, Talk};
use camarilla_host::{Holder, MESSAGE_LIMIT, Message, Paging, REACTIONS, RoomSight, Sight, is_aside};
use camarilla_page::{Form, Icon, Part, api_url, clock_time, initial, likeness, markdown, portrait, words};
use maud::{Markup, html};
use serde_json::{Value, json};

use super::history::feed;
use crate::api::MessagesQuery;
use crate::body;
use crate::call::Call;
use crate::problem::Problem;

pub(super) fn parts(sight: &Sight) -> Vec<Part> {
    let categorised = sight.rooms.iter().any(|room| room.category.is_some());
    let rooms = html! {
        @if categorised { button #all-rooms .small type="button" { "Rooms" } }
        @for (place, room) in sight.rooms.iter().enumerate() {
            @if let Some(category) = room.category.filter(|_| place > 0 && sight.rooms[place - 1].category != room.category) {
                p.wing.overline { (category) }
            }
            button.room id={ "room-" (room.id) } type="button" data-room=(room.id) data-api=(room_url(sight, &room.id))
                data-seen=(room.seen) data-last=(room.last) data-voice=[categorised.then(|| voice(sight, room))]
                data-silence=[room.silence.as_ref().map(|refusal| &refusal.detail)] {
                @if room.private { (Icon::Lock) span.unseen { "Private: " } }
                @if room.talk == Talk::InCharacter { (Icon::Mask) span.unseen { "In character: " } }
                span { (words(sight, &room.title)) }
                (unread_badge(room.unread(), room.mentioned))
            }
        }
    };
    let players = sight.table.members.iter().map(|member| (member.seat, sight.seat(member.seat)));
    let personas = sight.personas.iter().map(|persona| (persona.seat, sight.text(persona.name).into()));
    let others = personas.chain(players).filter(|(seat, _)| Some(*seat) != sight.caller.seat());
    let names = html! { datalist { @for (_, name) in others { option value=(name) {} } } };
    vec![Part::new("room-list", "room-list", rooms), Part::new("mentionable", "", names)]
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
            div #suggestions {}
            p #silence .help hidden {}
            p #voice .help hidden {}
            div.joined {
                textarea #draft rows="1" maxlength=(MESSAGE_LIMIT) dir="auto" aria-label="Your message" placeholder="Say something, or @someone" {}
                button.primary aria-label="Send" { (Icon::Send) }
            }
        }
    }
}

pub(super) fn message(sight: &Sight, room: &RoomId, message: &Message) -> Markup {
    let me = Holder::of(sight.caller);
    let for_me = message.mentions.iter().any(|mention| Some(mention.seat) == sight.caller.seat());
    let staged = sight.rooms.iter().any(|known| known.id == *room && known.talk == Talk::InCharacter);
    let aside = staged && message.text.as_deref().is_some_and(is_aside);
    let persona = message
        .author
        .seat()
        .and_then(|seat| sight.persona(seat))
        .filter(|persona| staged && !aside && sight.text(persona.name) == message.name);
    let mentioned: Vec<_> = message.mentions.iter().map(|mention| mention.name.as_str()).collect();
    html! {
        li.message.in-character[staged && !aside].aside[aside].mine[me == Some(message.author)].for-me[for_me && message.text.is_some()]
            id={ "message-" (room) "-" (message.id) } data-number=(message.id) {
            @match message.author {
                Holder::Seat(_) if let Some(picture) = persona.and_then(|persona| persona.portrait) => (likeness(sight, picture)),
                // A seat that has changed hands must not lend its new face to old words.
                Holder::Seat(seat) if sight.seat(seat) == message.name => (portrait(sight, seat)),
                Holder::Seat(seat) => (initial(&message.name, seat.number())),
                Holder::Host => span.portrait.official { (Icon::Mask) },
            }
            div {
                p.byline {
                    bdi.name { (message.name) }
                    @if let Some(persona) = persona { " " small.help { bdi { (sight.seat(persona.seat)) } } }
                    @if aside { " " span.tag { "out of character" } }
                    (clock_time(message.at))
                }
                @match &message.text {
                    Some(text) => {
                        div.text dir="auto" { (markdown::message(text, &mentioned)) }
                        (reactions(sight, room, message))
                    }
                    None => p.help { "This message was deleted." },
                }
            }
        }
    }
}

fn reactions(sight: &Sight, room: &RoomId, message: &Message) -> Markup {
    let (me, url) = (Holder::of(sight.caller), format!("{}/messages/{}", room_url(sight, room), message.id));
    let react = || Form::post(format!("{url}/reactions"));
    let who = |holder: &Holder| {
        holder.seat().map_or(sight.table.host_title.as_str().into(), |seat| sight.seat(seat))
    };
    html! {
        @if me.is_some() {
            details.menu {
                summary aria-label={ "React to " (message.name) } { (Icon::Smile) }
                div.row {
                    (react().class("row").around(html! {
                        @for (emoji, label) in REACTIONS { button.emoji name="emoji" value=(emoji) aria-label=(label) { (emoji) } }
                    }))
                    @if sight.caller.controller().is_some() {
                        (Form::post(format!("{url}/delete")).confirm("Delete this message for everyone?").around(html! { button.small { "Delete" } }))
                    }
                }
            }
        }
        @if !message.reactions.is_empty() {
            div.reactions {
                @for (emoji, by) in &message.reactions {
                    @let mine = me.is_some_and(|me| by.contains(&me));
                    (react().with("emoji", *emoji).with("on", !mine).around(html! {
                        button.reaction aria-pressed=(mine) disabled[me.is_none()] title=(by.iter().map(who).collect::<Vec<_>>().join(", ")) {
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
    let messages = html! { @for one in &page.messages { (message(&sight, &room, one)) } };
    Ok(Json(json!({"html": messages.0, "earlier": page.earlier})))
}
