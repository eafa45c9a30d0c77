//! The game again, with its secrets shown and each night explained step by step.

use chess_mafia::view::{Past, Secrets};
use maud::{Markup, PreEscaped, html};

use super::{Court, chronicle, court, day};
use crate::games::Chapter;
use crate::markup::{name, words};

pub(super) fn chapters(court: Court<'_>) -> Vec<Chapter> {
    let drawings = court.sight.view.as_ref().map(|view| view.drawings(court.sight)).unwrap_or_default();
    let chapter = |past: &Past| {
        let key = past.phase().to_string();
        let content = match past {
            Past::Day { tally, .. } => html! {
                div.card { h2 { "The vote" } (day::tally(court, tally)) (chronicle::outcome(court, past)) }
            },
            Past::Night { secrets, .. } => html! {
                @if let Some(secrets) = secrets {
                    div.card { h2 { "What each piece chose" } (choices(court, secrets)) }
                    div.card.night-steps {
                        div.stack { h2 { "Step by step" } (steps(court, secrets)) }
                        @if let Some(drawing) = drawings.iter().find(|drawing| drawing.key == key) {
                            figure { (PreEscaped(&drawing.svg)) figcaption.help { "A broken arrow had no effect." } }
                        }
                    }
                    div.card { h2 { "At dawn" } (chronicle::outcome(court, past)) (reports(court, secrets)) }
                }
            },
        };
        Chapter { key, title: past.phase().title(), content }
    };
    let bookend = |key: &str, title: &str, content| Chapter {
        key: key.to_owned(),
        title: title.to_owned(),
        content: html! { div.card { (content) } },
    };
    let end = html! { p { b { (court.view.ending.map_or("", |ending| ending.summary())) } } (court::kingdoms(court)) };
    let middle = court.view.past.iter().map(chapter);
    [bookend("deal", "The deal", court::deal(court))]
        .into_iter()
        .chain(middle)
        .chain([bookend("end", "The end", end)])
        .collect()
}

fn choices(court: Court<'_>, secrets: &Secrets) -> Markup {
    let pieces = court.view.pieces();
    html! {
        @if secrets.orders.is_empty() { p { "Everyone stayed in bed." } }
        ul.plain.columns {
            @for (seat, order) in secrets.orders.iter() {
                li { (name(court.sight, *seat)) " (" (pieces[seat]) "): " (words(court.sight, &order.describe(pieces[seat].role))) }
            }
        }
    }
}

pub(super) fn steps(court: Court<'_>, secrets: &Secrets) -> Markup {
    let pieces = court.view.pieces();
    html! {
        @if secrets.resolution.steps.is_empty() { p { "Nothing happened." } }
        ol.steps {
            @for step in &secrets.resolution.steps {
                @let rule = step.rule(&pieces);
                li {
                    (words(court.sight, &step.explain(&pieces))) " "
                    a.rule href={ "/rules/" (court.game.id) "#" (rule) } aria-label={ "Rule " (rule) } { (rule) }
                }
            }
        }
    }
}

fn reports(court: Court<'_>, secrets: &Secrets) -> Markup {
    html! {
        ul.plain {
            @for (&seat, told) in &secrets.resolution.told {
                li {
                    "To " (name(court.sight, seat)) ": "
                    @for sentence in told.sentences() { (words(court.sight, &sentence)) " " }
                }
            }
        }
    }
}
