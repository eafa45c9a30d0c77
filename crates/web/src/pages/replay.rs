//! A game, a chapter to a page: its public archive during play, and its replay with the secrets shown.

use axum::http::StatusCode;
use camarilla_engine::Status;
use camarilla_host::Sight;
use maud::{Markup, html};

use super::{Mishap, layout};
use crate::call::Call;
use crate::games::Chapter;
use crate::markup::table_url;
use crate::problem::Problem;

pub(super) async fn page(call: Call) -> Result<Markup, Mishap> {
    let sight = call.visit().await?.sight()?;
    if sight.table.status != Status::Finished {
        let detail = "The replay shows every secret, so it opens only when the game is over.";
        return Err(Problem::new(StatusCode::CONFLICT, "not_finished", detail).into());
    }
    book("replay", &sight, &call.app.game(sight.game.id)?.replay(&sight), call.param("chapter"))
}

pub(super) async fn archive(call: Call) -> Result<Markup, Mishap> {
    let sight = call.visit().await?.sight()?;
    book("archive", &sight, &call.app.game(sight.game.id)?.archive(&sight), call.param("chapter"))
}

fn book(kind: &str, sight: &Sight, chapters: &[Chapter], wanted: &str) -> Result<Markup, Mishap> {
    let place =
        chapters.iter().position(|chapter| wanted.is_empty() || chapter.key == wanted).ok_or_else(|| {
            Problem::new(
                StatusCode::NOT_FOUND,
                "no_such_chapter",
                format!("This game's {kind} has no such chapter."),
            )
        })?;
    let table = table_url(sight.id);
    let url = |place: usize| format!("{table}/{kind}/{}", chapters[place].key);
    let content = html! {
        p.help { "The " (kind) " of " a href=(table) { bdi { (sight.title) } } }
        nav.chapters aria-label="Chapters" {
            @for (n, chapter) in chapters.iter().enumerate() {
                a href=(url(n)) aria-current=[(n == place).then_some("page")] { (chapter.title) }
            }
        }
        h1 { (chapters[place].title) }
        (chapters[place].content)
        nav.row.spread aria-label="Turn the page" {
            @match place.checked_sub(1) {
                Some(before) => a.button href=(url(before)) rel="prev" { "← " (chapters[before].title) },
                None => span {},
            }
            @match chapters.get(place + 1) {
                Some(next) => a.button.primary href=(url(place + 1)) rel="next" { (next.title) " →" },
                None => a.button.primary href=(table) { "Back to the table" },
            }
        }
    };
    Ok(layout::site(&format!("{}: {}", sight.title, chapters[place].title), content))
}
