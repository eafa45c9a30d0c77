//! The list of rooms, and the panel about one.

use axum::Json;
use camarilla_engine::{HostRole, Names, Refusal, Span, Talk};
use camarilla_host::{Disclosure, Holder, RoomSight, Sight};
use camarilla_page::{Form, Icon, clock_time, in_character, portrait, table_url, words};
use maud::{Markup, html};
use serde_json::Value;

use super::bar::{audience, marks, unread_badge};
use super::fetching::{fetched, room_url};
use super::hits;
use crate::call::Call;
use crate::problem::Problem;

/// A private room is put away once the reader's other rooms have talked on for so long without it.
const GROWS_OLD: Span = Span::hours(14 * 24);

pub(super) async fn list(call: Call) -> Result<Json<Value>, Problem> {
    let sight = call.visit().await?.sight()?;
    let latest = sight.rooms.iter().filter_map(|room| room.last_at).max();
    let is_old = |room: &RoomSight| {
        room.put_away
            || (room.private
                && room.last_at.zip(latest).is_some_and(|(own, latest)| latest - own > GROWS_OLD))
    };
    let (mut unread, read): (Vec<_>, Vec<_>) =
        sight.rooms.iter().partition(|room| room.pressing() > 0 && !room.put_away);
    unread.sort_by_key(|room| (!room.mentioned, !room.private));
    let (old, current): (Vec<_>, Vec<_>) = read.into_iter().partition(|room| is_old(room));
    let mut groups = vec![("Unread", unread)];
    for room in current {
        let heading = room.category.unwrap_or(if room.private { "Private" } else { "The table" });
        match groups.iter_mut().find(|(known, _)| *known == heading) {
            Some((_, rooms)) => rooms.push(room),
            None => groups.push((heading, vec![room])),
        }
    }
    let rows = |rooms: &[&RoomSight]| html! { ul { @for room in rooms { (row(&sight, room)) } } };
    Ok(fetched(html! {
        @for (heading, rooms) in groups.iter().filter(|(_, rooms)| !rooms.is_empty()) {
            div.room-group { h3.overline { (heading) } (rows(rooms)) }
        }
        @if !old.is_empty() { details.room-group.fold #old-rooms { summary { "Put away (" (old.len()) ")" } (rows(&old)) } }
        p.panel-foot { a.button.small href={ (table_url(sight.id)) "/record" } download { "Download these rooms" } }
    }))
}

fn row(sight: &Sight, room: &RoomSight) -> Markup {
    html! {
        li id={ "door-" (room.id) } {
            button.door.hushed[room.pressing() == 0] type="button" data-enter=(room.id) value=(room.id) {
                span {
                    b { (marks(room)) (words(sight, &room.title)) }
                    @if room.private { small { (audience(sight, room)) } }
                }
                @if let Some(at) = room.last_at { (clock_time(at)) }
                (unread_badge(room.unread(), room.mentioned))
            }
        }
    }
}

pub(super) async fn details(call: Call) -> Result<Json<Value>, Problem> {
    let (visit, id) = (call.visit().await?, call.room());
    let (pins, sight) = (visit.pins(&id).await?, visit.sight()?);
    let room = sight.room(&id).ok_or_else(Refusal::no_such_room)?;
    let setting = |name: &str, is_on: bool, [turn_on, turn_off]: [&str; 2]| {
        let form = Form::post(format!("{}/settings", room_url(&sight, &id)))
            .called("A room's setting")
            .with(name, !is_on);
        form.id(format!("{name}-{id}"))
            .around(html! { button.small { (if is_on { turn_off } else { turn_on }) } })
    };
    Ok(fetched(html! {
        div.stack.panel-part {
            h3 { (words(&sight, &room.title)) }
            div.row {
                @if Holder::of(sight.caller).is_some() {
                    (setting("muted", room.muted, ["Mute", "Unmute"]))
                    (setting("put_away", room.put_away, ["Put away", "Bring back"]))
                }
                a.button.small href={ (table_url(sight.id)) "/record?room=" (id) } download { "Download" }
            }
            @if room.muted { p.help { "Muted: only a mention or a reply asks for your attention." } }
            @if room.put_away { p.help { "It comes back with its next message." } }
            (opening(&sight, room))
        }
        h3.overline.panel-part { (Icon::Pin) " Pinned" }
        @if pins.is_empty() { p.help.panel-part { "Nothing is pinned here." } }
        ul { @for pin in &pins { (hits::hit(&sight, room, pin, "")) } }
        div.stack.panel-part { h3.overline { "Who can read it" } (members(&sight, room)) }
    }))
}

fn members(sight: &Sight, room: &RoomSight) -> Markup {
    html! {
        @if !room.private { p.help { "Every player, and anyone who has the table's link." } }
        ul.plain {
            @for seat in room.members.iter() {
                li.row {
                    (portrait(sight, seat))
                    bdi.name { @if room.talk == Talk::InCharacter { (in_character(sight, seat)) } @else { (sight.seat(seat)) } }
                    @if let Some(part) = sight.part_of(seat).filter(|part| *part != sight.seat(seat)) { span.tag { (part) } }
                }
            }
        }
        @if room.private && sight.table.host == HostRole::GameMaster { p.help { "The " (sight.game.master) " reads every room." } }
        @if room.talk == Talk::InCharacter { p.help { "It is in character. Start a message with (( to say something as yourself." } }
        @if room.first > 1 { p.help { "What was said before you came is not shown to you." } }
    }
}

fn opening(sight: &Sight, room: &RoomSight) -> Markup {
    let form = |agree: bool| {
        Form::post(format!("{}/open", room_url(sight, &room.id)))
            .id(format!("open-{}", room.id))
            .called("Opening a room")
            .with("agree", agree)
    };
    let question = "Once everyone has agreed, anyone with the table's link can read this room, and nobody can write in it. That cannot be undone.";
    html! {
        @match (room.disclosure, sight.caller.seat()) {
            (Some(Disclosure::Opened), _) => p.help { "Its members have opened it to the table. The replay shows its talk." },
            (Some(Disclosure::Pending { agreed, waiting }), Some(me)) if (agreed | waiting).contains(me) => {
                p.help {
                    "The game is over. If its members and all who have spoken in it agree, this room is opened to the table, and the replay shows its talk."
                    @if !agreed.is_empty() { " Agreed: " (words(sight, &agreed.into())) ". Waiting for: " (words(sight, &waiting.into())) "." }
                }
                @if agreed.contains(me) { (form(false).around(html! { button.small { "Keep it private" } })) }
                @else { (form(true).confirm(question).around(html! { button.small { "Agree to open it" } })) }
            }
            _ => {}
        }
    }
}
