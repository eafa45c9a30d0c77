//! "Since you were here": a few lines for somebody who has been away.

use axum::Json;
use camarilla_engine::{Span, Status, Tone, counted};
use camarilla_host::{Absence, Sight};
use camarilla_page::{Icon, clock_time, countdown};
use maud::{Markup, html};
use serde_json::{Value, json};

use super::history;
use super::stage::call_to_act;
use crate::call::Call;
use crate::problem::Problem;

const MOST_LINES: usize = 6;
/// Sooner than this, it takes a new phase or much talk to have missed anything.
const A_WHILE: Span = Span::hours(1);
const MUCH_TALK: i64 = 10;

pub(in crate::pages) async fn since_page(call: Call) -> Result<Json<Value>, Problem> {
    let visit = call.visit().await?;
    let (absence, sight) = (visit.absence().await?, visit.sight()?);
    let (since, lines) =
        absence.as_ref().map_or((None, [].as_slice()), |Absence { since, lines }| (Some(*since), lines));
    let talk: i64 = sight.rooms.iter().filter(|room| room.last_at >= since).map(|room| room.pressing()).sum();
    let was_long = since.is_some_and(|since| call.app.host.now() - since >= A_WHILE);
    let has_missed = talk >= MUCH_TALK
        || lines.iter().any(|line| line.tone == Tone::Heading)
        || (was_long && (talk > 0 || !lines.is_empty()));
    let (earlier, latest) = lines.split_at(lines.len().saturating_sub(MOST_LINES));
    let content = html! {
        @if has_missed {
            div.card {
                h2.overline { "Since you were here" @if let Some(since) = since { ", " (clock_time(since)) } }
                button.chat-tool #caught-up type="button" aria-label="Dismiss" { (Icon::Cross) }
                @if !latest.is_empty() { ol { @for line in latest { li.line.private[line.private] data-tone=(history::tone(line)) { (history::said(&sight, line)) } } } }
                @if !earlier.is_empty() { p.help { "The History has " (counted(earlier.len(), "earlier line")) "." } }
                (wanted(&sight, call_to_act(&sight, call.app.game(sight.game.id)?.as_ref())))
                (unread(&sight))
            }
        }
    };
    Ok(Json(json!({"html": content.0})))
}

fn wanted(sight: &Sight, call: Option<&str>) -> Markup {
    let table = &sight.table;
    let deadline = table
        .deadlines
        .iter()
        .find(|deadline| deadline.ends_phase)
        .filter(|_| table.status == Status::Playing);
    let is_awaited = sight.caller.seat().is_some_and(|seat| (table.awaited - table.ready).contains(seat));
    html! {
        p data-wanted {
            @match (call, table.status) {
                (Some(call), _) => { b { "Wanted now: " } (call) "." }
                (None, Status::Lobby) => "The game has not started yet.",
                (None, Status::Paused) => "The game is paused.",
                (None, Status::Finished) => "The game is over.",
                (None, Status::Playing) if is_awaited => "You owe no move. Say “Ready” when you are done.",
                (None, Status::Playing) => "Nothing is wanted from you now.",
            }
            @if let Some(deadline) = deadline { " " (table.phase.title()) " ends in " (countdown(deadline.due)) "." }
        }
    }
}

fn unread(sight: &Sight) -> Markup {
    let rooms = Vec::from_iter(sight.rooms.iter().filter(|room| room.pressing() > 0));
    let first = rooms.iter().min_by_key(|room| (!room.mentioned, !room.private));
    let mentions = rooms.iter().filter(|room| room.mentioned).count();
    html! {
        @if !rooms.is_empty() {
            p data-unread {
                (counted(rooms.iter().map(|room| room.unread()).sum::<i64>(), "unread message")) " in " (counted(rooms.len(), "room")) "."
                @if mentions > 0 { " You are mentioned or answered in " @if rooms.len() == 1 { "it" } @else { (mentions) " of them" } "." }
            }
        }
        div.row {
            @if mentions > 0 { button.small type="button" data-panel="mentions" { "See mentions" } }
            @if let Some(first) = first { button.small type="button" data-enter=(first.id) { "Start reading" } }
        }
    }
}
