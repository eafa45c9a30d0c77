//! The game again, with its secrets shown and each night explained step by step.

use camarilla_page::{Chapter, Seen, name, words};
use chess_mafia::View;
use chess_mafia::view::{Past, Secrets};
use maud::{Markup, PreEscaped, html};

use crate::{chronicle, day, players};

pub(crate) fn chapters(seen: Seen<'_, View>) -> Vec<Chapter> {
    let drawings = seen.sight.view.as_ref().map(|view| view.drawings(seen.sight)).unwrap_or_default();
    let chapter = |past: &Past| {
        let key = past.phase().to_string();
        let content = match past {
            Past::Day { tally, .. } => html! {
                div.card { h2 { "The vote" } (day::tally(seen, tally)) (chronicle::outcome(seen, past)) }
            },
            Past::Night { secrets, .. } => html! {
                @if let Some(secrets) = secrets {
                    div.card { h2 { "What each piece chose" } (choices(seen, secrets)) }
                    div.card.night-steps {
                        div.stack { h2 { "Step by step" } (chronicle::steps(seen, secrets)) }
                        @if let Some(drawing) = drawings.iter().find(|drawing| drawing.key == key) {
                            figure { (PreEscaped(&drawing.svg)) figcaption.help { "A broken arrow had no effect." } }
                        }
                    }
                    div.card { h2 { "At dawn" } (chronicle::outcome(seen, past)) (reports(seen, secrets)) }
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
    let end = html! { p { b { (seen.view.ending.map_or("", |ending| ending.summary())) } } (players::kingdoms(seen)) };
    let middle = seen.view.past.iter().map(chapter);
    [bookend("deal", "The deal", players::deal(seen))]
        .into_iter()
        .chain(middle)
        .chain([bookend("end", "The end", end)])
        .collect()
}

fn choices(seen: Seen<'_, View>, secrets: &Secrets) -> Markup {
    let pieces = seen.view.pieces();
    html! {
        @if secrets.orders.is_empty() { p { "Everyone stayed in bed." } }
        ul.plain.columns {
            @for (seat, order) in secrets.orders.iter() {
                li { (name(seen.sight, *seat)) " (" (pieces[seat]) "): " (words(seen.sight, &order.describe(pieces[seat].role))) }
            }
        }
    }
}

fn reports(seen: Seen<'_, View>, secrets: &Secrets) -> Markup {
    html! {
        ul.plain {
            @for (&seat, told) in &secrets.resolution.told {
                li {
                    "To " (name(seen.sight, seat)) ": "
                    @for sentence in told.sentences() { (words(seen.sight, &sentence)) " " }
                }
            }
        }
    }
}
