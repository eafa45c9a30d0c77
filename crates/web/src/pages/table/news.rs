//! What has happened to the reader. It heads the game's page until they say that they have seen it.

use axum::Json;
use camarilla_page::{Form, Seen, api_url, clock_time, table_url, words};
use maud::{Markup, html};
use serde_json::{Value, json};

use crate::call::Call;
use crate::problem::Problem;

/// The script fetches its lines.
pub(super) fn card(seen: Seen<'_>) -> Markup {
    seen.panel("own-news", "card", seen.news, |seen| {
        html! {
            @if seen.news.unseen() > 0 {
                h2.overline data-reveal={ "news-" (seen.news.last) } { "News for you" }
                div.stack data-own data-fetch={ (table_url(seen.id)) "/news" } data-edition={ (seen.news.seen) "-" (seen.news.last) } aria-live="polite" {}
            }
        }
    })
}

pub(in crate::pages) async fn news_page(call: Call) -> Result<Json<Value>, Problem> {
    let visit = call.visit().await?;
    let (news, sight) = (visit.news().await?, visit.sight()?);
    let content = html! {
        @if let Some(&(last, _)) = news.last() {
            ul.plain { @for (_, line) in &news { li { (words(&line.names(&sight), &line.words)) " " small.help { (clock_time(line.at)) } } } }
            (Form::post(api_url(sight.id, "news/read")).id("news-read").called("Your news is read").with("up_to", last).around(html! {
                button.small { @if last < sight.news.last { "Next" } @else { "Got it" } }
            }))
        }
    };
    Ok(Json(json!({"html": content.0})))
}
