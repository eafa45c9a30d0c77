//! The record: each Parliament's minutes, and how the game ended.

use kingmaker::Session;
use kingmaker::view::Author;
use maud::{Markup, html};

use super::hall::Hall;
use super::ledger;
use crate::games::Chapter;
use crate::markup::{count, table_url};

fn minutes(hall: Hall<'_>, session: &Session, number: usize) -> Markup {
    html! {
        ol.steps.minutes { @for line in &session.minutes { li { (hall.prose(line)) } } }
        details.fold #fold-paste {
            summary { "For a forum" }
            textarea #minutes-text readonly rows="6" aria-label="The minutes as plain text" { (hall.view.minutes(number, hall.sight).unwrap_or_default()) }
            button type="button" data-copy="minutes-text" { "Copy the minutes" }
        }
    }
}

pub(super) fn latest(hall: Hall<'_>) -> Markup {
    let (Some(session), number) = (hall.view.sessions.last(), hall.view.sessions.len()) else {
        return html! {};
    };
    let nothing_since = hall.view.ledger.last().is_none_or(|line| line.by == Author::Parliament);
    let is_news = hall.view.sitting().is_none() && nothing_since;
    html! {
        details.fold id={ "fold-minutes-" (hall.table.phase) } open[is_news] {
            summary { "Minutes of Parliament " (number) }
            (minutes(hall, session, number))
            @if number > 1 { a href={ (table_url(hall.id)) "/archive/parliament-1" } { "Earlier Parliaments" } }
        }
    }
}

pub(super) fn result(hall: Hall<'_>) -> Markup {
    let (view, winners) = (hall.view, &hall.view.winners);
    html! {
        h2 { @if winners.is_empty() { "Nobody wins" } @else { (hall.factions(winners.iter().copied())) @if winners.len() == 1 { " wins" } @else { " win" } } }
        @match (view.sessions.last().filter(|_| view.practice), winners.first()) {
            (Some(session), Some(&winner)) => p { "Nobody was voted more than their " (count(session.gains(winner), "card")) "." },
            (Some(_), None) => p { "Parliament passed nothing." },
            (None, Some(_)) => p { "The crown is won, and a second faction has confirmed it." },
            (None, None) => p { "Nothing was recorded for a year, so the campaign was closed." },
        }
    }
}

pub(super) fn chapters(hall: Hall<'_>) -> Vec<Chapter> {
    let chapter = |key: String, title: String, content: Markup| Chapter {
        key,
        title,
        content: html! { div.card { (content) } },
    };
    let parliaments = (1..).zip(&hall.view.sessions).map(|(number, session)| {
        chapter(
            format!("parliament-{number}"),
            format!("Parliament {number}"),
            minutes(hall, session, number),
        )
    });
    let ledger = hall.view.ending.map(|_| {
        chapter(
            "ledger".to_owned(),
            "The final position".to_owned(),
            html! { (ledger::holdings(hall)) (ledger::entries(hall)) },
        )
    });
    parliaments.chain(ledger).collect()
}
