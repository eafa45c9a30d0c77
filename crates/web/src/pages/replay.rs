//! A game, a chapter to a page: its public archive during play, and its replay with the secrets shown.

use axum::http::StatusCode;
use axum::response::Response;
use camarilla_engine::Status;
use camarilla_host::Sight;
use camarilla_page::{Chapter, GamePage, table_url};
use maud::html;

use super::error::ErrorPage;
use super::layout;
use crate::call::Call;
use crate::compression::seen_by;
use crate::problem::Problem;

pub(super) async fn page(call: Call) -> Result<Response, ErrorPage> {
    let sight = call.visit().await?.sight()?;
    if sight.table.status != Status::Finished {
        let detail = "The replay shows every secret, so it opens only when the game is over.";
        return Err(Problem::new(StatusCode::CONFLICT, "not_finished", detail).into());
    }
    book(&call, "replay", &sight, |game| game.replay(&sight))
}

pub(super) async fn archive(call: Call) -> Result<Response, ErrorPage> {
    let sight = call.visit().await?.sight()?;
    book(&call, "archive", &sight, |game| game.archive(&sight))
}

fn book<'a>(
    call: &Call,
    kind: &str,
    sight: &Sight,
    write: impl FnOnce(&dyn GamePage) -> Vec<Chapter<'a>>,
) -> Result<Response, ErrorPage> {
    let game = call.app.game(sight.game.id)?.as_ref();
    let (chapters, wanted) = (write(game), call.param("chapter"));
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
        ((chapters[place].draw)())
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
    Ok(seen_by(
        sight,
        layout::site_with(
            &format!("{}: {}", sight.title, chapters[place].title),
            call.app.assets.links_for(game),
            content,
        ),
    ))
}
