//! A person's tables on the front page: what is waiting for them, what is in play, and what is over.

use axum::http::Uri;
use camarilla_engine::{Outcome, Status, counted};
use camarilla_host::Sight;
use camarilla_page::{GamePage, countdown, name, table_url};
use maud::{Markup, html};
use serde::Deserialize;

use super::call_to_act;
use crate::body;
use crate::call::Call;
use crate::problem::Problem;
use crate::shelves::{Page, Shelf, Shelves};

const MOST_WINNERS: usize = 4;

/// The page of each list.
#[derive(Default, Deserialize)]
struct Pages {
    waiting: Option<usize>,
    playing: Option<usize>,
    finished: Option<usize>,
}

/// `None` for someone with no table.
pub(super) async fn sections(call: &Call, uri: &Uri) -> Result<Option<Markup>, Problem> {
    let Ok(person) = call.person() else { return Ok(None) };
    let (asked, shelves): (Pages, _) =
        (body::query(uri).unwrap_or_default(), Shelves::of(&call.app, person).await?);
    let mut pages = Vec::new();
    for (shelf, number) in
        [(Shelf::Waiting, asked.waiting), (Shelf::Playing, asked.playing), (Shelf::Finished, asked.finished)]
    {
        pages.push(shelves.page(shelf, number).await?);
    }
    pages.retain(|page| !page.sights.is_empty() || page.last > 1);
    Ok(if pages.is_empty() {
        None
    } else {
        Some(html! {
            p { a href="/me" { "Your devices and reminders" } }
            @for page in &pages { (section(call, page)?) }
        })
    })
}

fn section(call: &Call, page: &Page) -> Result<Markup, Problem> {
    let (key, title) = match page.shelf {
        Shelf::Waiting => ("waiting", "Waiting for you"),
        Shelf::Playing => ("playing", "In play"),
        Shelf::Finished => ("finished", "Finished"),
    };
    let turn = |to: usize, label| html! { a.button.small href={ "/?" (key) "=" (to) "#" (key) } { (label) } };
    Ok(html! {
        section aria-labelledby=(key) {
            h2 id=(key) { (title) }
            ul.own-tables { @for sight in &page.sights { li { (card(sight, call.app.game(sight.game.id)?.as_ref())) } } }
            @if page.last > 1 {
                nav.row aria-label={ (title) ": pages" } {
                    @if page.number > 1 { (turn(page.number - 1, "Previous")) }
                    span.help { "Page " (page.number) " of " (page.last) }
                    @if page.number < page.last { (turn(page.number + 1, "Next")) }
                }
            }
        }
    })
}

fn card(sight: &Sight, game: &dyn GamePage) -> Markup {
    let table = &sight.table;
    let unread: i64 = sight.rooms.iter().map(|room| room.unread()).sum();
    let has_won =
        table.outcome.as_ref().zip(sight.caller.seat()).is_some_and(|(end, seat)| end.winners.contains(seat));
    html! {
        a.card href=(table_url(sight.id)) {
            div {
                b { bdi { (sight.title) } }
                p.help {
                    (sight.game.name) " · "
                    @match table.status {
                        Status::Lobby => { "Waiting to start, with " (counted(table.members.len(), "player")) }
                        Status::Paused => { (table.phase.title()) ", paused" }
                        Status::Playing => {
                            (table.phase.title())
                            @if let Some(deadline) = table.deadlines.iter().find(|deadline| deadline.ends_phase) {
                                " · " (countdown(deadline.due)) " left"
                            }
                        }
                        Status::Finished => (table.outcome.as_ref().map_or("Finished", |outcome| outcome.summary)),
                    }
                    @if unread > 0 { " · " (unread) " unread" }
                }
                @if let Some(outcome) = table.outcome.as_ref().filter(|end| !end.winners.is_empty()) { p.help { (winners(sight, outcome)) } }
            }
            @if let Some(words) = call_to_act(sight, game) { span.tag.urgent { (words) } } @else if has_won { span.tag { "You won" } }
        }
    }
}

fn winners(sight: &Sight, outcome: &Outcome) -> Markup {
    let (count, shown) = (outcome.winners.len(), outcome.winners.len().min(MOST_WINNERS));
    html! {
        "Won by "
        @for (place, seat) in outcome.winners.iter().take(shown).enumerate() {
            @if place > 0 { @if place + 1 == count { " and " } @else { ", " } }
            (name(sight, seat))
        }
        @if count > shown { " and " (count - shown) " more" }
    }
}
