//! The record: each Parliament's minutes, and how the game ended.

use camarilla_engine::counted;
use camarilla_page::{Chapter, Seen, table_url};
use kingmaker::View;
use kingmaker::view::{Author, SessionView};
use maud::{Markup, html};

use crate::fragments::Fragments;
use crate::ledger;

fn minutes(seen: Seen<'_, View>, session: &SessionView, number: usize) -> Markup {
    html! {
        ol.steps.minutes { @for line in session.minutes.iter() { li { (seen.prose(line)) } } }
        details.fold #fold-paste {
            summary { "For a forum" }
            textarea #minutes-text readonly rows="6" aria-label="The minutes as plain text" { (seen.view.minutes(number, seen.sight).unwrap_or_default()) }
            button type="button" data-copy="minutes-text" { "Copy the minutes" }
        }
    }
}

/// Whether the last Parliament is over, and nothing has been entered since.
pub(crate) fn is_news(view: &View) -> bool {
    view.sitting().is_none()
        && view.ledger.line(view.ledger.len()).is_none_or(|line| line.by == Author::Parliament)
}

pub(crate) fn latest(seen: Seen<'_, View>) -> Markup {
    let (Some(session), number) = (seen.view.sessions.last(), seen.view.sessions.len()) else {
        return html! {};
    };
    html! {
        details.fold id={ "fold-minutes-" (seen.table.phase) } open[is_news(seen.view)] {
            summary { "Minutes of Parliament " (number) }
            (seen.when_opened("minutes", session.minutes.len(), |seen| minutes(seen, session, number)))
            @if number > 1 { a href={ (table_url(seen.id)) "/archive/parliament-1" } { "Earlier Parliaments" } }
        }
    }
}

pub(crate) fn result(seen: Seen<'_, View>) -> Markup {
    let (view, winners) = (seen.view, &seen.view.winners);
    html! {
        h2 { @if winners.is_empty() { "Nobody wins" } @else { (seen.factions(winners.iter().copied())) @if winners.len() == 1 { " wins" } @else { " win" } } }
        @match (view.sessions.last().filter(|_| view.practice), winners.first()) {
            (Some(session), Some(&winner)) => p { "Nobody was voted more than their " (counted(session.gains(winner), "card")) "." },
            (Some(_), None) => p { "Parliament passed nothing." },
            (None, Some(_)) => p { "The crown is won, and a second faction has confirmed it." },
            (None, None) => p { "Nothing was recorded for a year, so the campaign was closed." },
        }
    }
}

pub(crate) fn chapters(seen: Seen<'_, View>) -> Vec<Chapter<'_>> {
    let parliaments = (1..).zip(&seen.view.sessions).map(|(number, session)| {
        let draw = move || html! { div.card { (minutes(seen, session, number)) } };
        Chapter::new(format!("parliament-{number}"), format!("Parliament {number}"), draw)
    });
    let position = move || html! { div.card { (ledger::holdings(seen)) (ledger::entries(seen)) } };
    parliaments
        .chain(seen.view.ending.map(|_| Chapter::new("ledger", "The final position", position)))
        .collect()
}
