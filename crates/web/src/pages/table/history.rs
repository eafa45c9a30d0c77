//! The History tab: everything that this reader has been told.

use axum::Json;
use axum::http::Uri;
use camarilla_engine::{Sentence, Tone};
use camarilla_host::{Line, Sight};
use camarilla_page::{Icon, clock_time, words};
use maud::{Markup, html};
use serde_json::{Value, json};

use crate::api::HistoryQuery;
use crate::body;
use crate::call::Call;
use crate::problem::Problem;

/// The script fills it, newest last, a page at a time.
pub(super) fn frame() -> Markup {
    html! {
        div.feed #history tabindex="0" role="log" aria-label="What has happened" {
            div {
                button.small.earlier type="button" hidden { "Show earlier" }
                ol {}
                p.help.empty { "Nothing has happened yet." }
            }
        }
    }
}

pub(super) fn tone(line: &Line) -> &'static str {
    match line.tone {
        Tone::Heading => "heading",
        Tone::News => "news",
        Tone::Detail => "detail",
        Tone::Warning => "warning",
        Tone::Table => "table",
    }
}

pub(super) fn line(sight: &Sight, line: &Line) -> Markup {
    html! {
        li.line.private[line.private].relayed[!line.to.is_empty()] id=(line.id) data-tone=(tone(line)) data-unseats=[line.unseats] data-topic=[&line.topic] {
            (said(sight, line))
            (clock_time(line.at))
        }
    }
}

pub(super) fn said(sight: &Sight, line: &Line) -> Markup {
    html! {
        p {
            @if line.private {
                span.secrecy {
                    (Icon::Lock)
                    // A reader is not told who else got it, or whether anyone did.
                    @if line.to.is_empty() { "Private" } @else { "To " (words(sight, &Sentence::from(line.to))) }
                }
                " "
            }
            span.said { (words(&line.names(sight), &line.words)) }
        }
    }
}

pub(in crate::pages) async fn history_page(call: Call, uri: Uri) -> Result<Json<Value>, Problem> {
    let visit = call.visit().await?;
    let (page, sight) = (visit.history(body::query::<HistoryQuery>(&uri)?.cursor()).await?, visit.sight()?);
    let lines = html! { @for one in &page.lines { (line(&sight, one)) } };
    Ok(Json(json!({"html": lines.0, "earlier": page.earlier})))
}
