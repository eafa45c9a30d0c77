//! What a substitute has missed: the story so far as their seat was told it, and the rooms to read.

use axum::http::Uri;
use camarilla_engine::{Moment, Names, Tone, counted};
use camarilla_host::{Line, Visit};
use camarilla_page::{Listing, table_url, words};
use maud::{Markup, html};
use serde::Deserialize;

use super::history;
use crate::body;
use crate::call::Call;
use crate::pages::error::ErrorPage;
use crate::pages::layout;

/// Of the history, at a hundred notices each.
const MOST_PAGES: usize = 10;
const MOST_LINES: usize = 60;

#[derive(Deserialize)]
struct Query {
    /// For somebody who is back from lending their seat: when they left.
    #[serde(default)]
    since: i64,
}

/// The latest that matter, oldest first, and whether there are earlier ones.
async fn story(visit: &Visit, since: Moment) -> Result<(Vec<Line>, bool), ErrorPage> {
    let matters = |line: &Line| {
        line.at >= since
            && (matches!(line.tone, Tone::Heading | Tone::News)
                || (line.private && line.tone != Tone::Warning))
    };
    let (mut lines, mut cursor) = (Vec::new(), None);
    for _ in 0..MOST_PAGES {
        let page = visit.history(cursor.as_deref()).await?;
        cursor = page.earlier.filter(|_| page.lines.first().is_some_and(|first| first.at >= since));
        lines.splice(..0, page.lines.into_iter().filter(matters));
        if cursor.is_none() || lines.len() > MOST_LINES {
            break;
        }
    }
    let earlier = lines.drain(..lines.len().saturating_sub(MOST_LINES)).count();
    Ok((lines, earlier > 0 || cursor.is_some()))
}

pub(in crate::pages) async fn missed_page(call: Call, uri: Uri) -> Result<Markup, ErrorPage> {
    let visit = call.visit().await?;
    let ((lines, has_earlier), sight) =
        (story(&visit, Moment(body::query::<Query>(&uri)?.since)).await?, visit.sight()?);
    let listing = Listing::of_table(call.app.game(sight.game.id)?.as_ref(), &sight.table.options);
    let briefing = sight.view.as_ref().map(|view| view.briefing()).unwrap_or_default();
    let unread = Vec::from_iter(sight.rooms.iter().filter(|room| room.unread() > 0));
    let onward = html! { a.button.primary href=(table_url(sight.id)) { "Go to the table" } };
    let content = html! {
        h1 { "What you have missed" }
        div.card {
            p { "“" bdi { (sight.title) } "” is in " (sight.table.phase.title()) "." }
            @if let Some(persona) = sight.caller.seat().and_then(|seat| sight.persona(seat)) { p { "You play " bdi.name { (sight.text(persona.name)) } "." } }
            @for sentence in &briefing { p { (words(&sight, sentence)) } }
            div.row { (onward) a.button.quiet href={ "/rules/" (listing.id()) } target="_blank" { "Rules" } }
        }
        @if !unread.is_empty() {
            div.card {
                h2 { "To read under Chat" }
                ul.plain { @for room in unread { li { (words(&sight, &room.title)) ": " (counted(room.unread(), "message")) } } }
            }
        }
        @if !lines.is_empty() {
            div.card {
                h2 { "The story so far" }
                @if has_earlier { p.help { "This is the latest. The table's History has all of it." } }
                ol.recap { @for line in &lines { (history::line(&sight, line)) } }
            }
        }
    };
    Ok(layout::site("What you have missed", content))
}
