//! The Chat tab.

use axum::Json;
use axum::http::Uri;
use camarilla_engine::{Names, RoomId};
use camarilla_host::{Holder, MESSAGE_LIMIT, Message, Paging, REACTIONS, Sight};
use maud::{Markup, html};
use serde_json::{Value, json};

use super::history::feed;
use crate::api::MessagesQuery;
use crate::body;
use crate::call::Call;
use crate::markup::{Form, Icon, Part, api_url, clock_time, initial, markdown, portrait, words};
use crate::problem::Problem;

pub(super) fn parts(sight: &Sight) -> Vec<Part> {
    let rooms = html! {
        @for room in &sight.rooms {
            button.room id={ "room-" (room.id) } type="button" data-room=(room.id) data-api=(room_url(sight, &room.id))
                data-seen=(room.seen) data-last=(room.last) data-silence=[room.silence.as_ref().map(|refusal| &refusal.detail)] {
                @if room.private { (Icon::Lock) span.unseen { "Private: " } }
                span { (words(sight, &room.title)) }
                (unread_badge(room.unread(), room.mentioned))
            }
        }
    };
    let others = sight.table.members.iter().filter(|member| Some(member.seat) != sight.caller.seat());
    let names = html! { datalist { @for member in others { option value=(sight.seat(member.seat)) {} } } };
    vec![Part::new("room-list", "room-list", rooms), Part::new("mentionable", "", names)]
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
    let mentioned: Vec<_> = message.mentions.iter().map(|mention| mention.name.as_str()).collect();
    html! {
        li.message.mine[me == Some(message.author)].for-me[for_me && message.text.is_some()]
            id={ "message-" (room) "-" (message.id) } data-number=(message.id) {
            @match message.author {
                // A seat that has changed hands must not lend its new face to old words.
                Holder::Seat(seat) if sight.seat(seat) == message.name => (portrait(sight, seat)),
                Holder::Seat(seat) => (initial(&message.name, seat.number())),
                Holder::Host => span.portrait.official { (Icon::Mask) },
            }
            div {
                p.byline { bdi.name { (message.name) } (clock_time(message.at)) }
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
    let who =
        |holder: &Holder| holder.seat().map_or(sight.table.host.title().into(), |seat| sight.seat(seat));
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
