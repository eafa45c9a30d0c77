//! The table's page. It is a fixed frame around regions, whose parts follow the game live.

use axum::response::Response;
use camarilla_engine::Status;
use camarilla_host::Sight;
use camarilla_page::{GamePage, Icon, Part, table_url};
use maud::{Markup, html};

use super::live::follow;
use super::region::{Region, ServerInfo};
use super::stage::call_to_act;
use super::{about, banner, chat, history, lobby, notebook, stage};
use crate::call::Call;
use crate::pages::error::ErrorPage;
use crate::pages::layout;
use crate::problem::Problem;
use crate::socket::Upgrade;

fn regions(sight: &Sight, game: &dyn GamePage, around: &ServerInfo) -> [Region; 6] {
    let stage = match sight.table.status {
        Status::Lobby => lobby::parts(sight, game, &around.reach),
        _ => stage::parts(sight, game),
    };
    [
        Region { id: "banner", parts: banner::parts(sight, game) },
        Region { id: "stage", parts: stage },
        Region { id: "rooms", parts: chat::parts(sight) },
        Region { id: "notebook", parts: notebook::parts(sight, game) },
        Region { id: "about", parts: about::parts(sight, around) },
        Region { id: "tabs", parts: vec![tabs(sight, game)] },
    ]
}

fn tabs(sight: &Sight, game: &dyn GamePage) -> Part {
    let unread: i64 = sight.rooms.iter().map(|room| room.unread()).sum();
    let mentioned = sight.rooms.iter().any(|room| room.mentioned);
    let tab = |pane: &str, icon: Icon, label: &str, badge: Markup| {
        html! { button.tab id={ "tab-" (pane) } type="button" data-pane=(pane) { (icon) span { (label) } (badge) } }
    };
    let your_move = html! {
        @if call_to_act(sight, game).is_some() { span.badge { span aria-hidden="true" { "!" } span.unseen { "your move" } } }
    };
    let tabs = html! {
        (tab("game", Icon::Crown, "Game", your_move))
        (tab("chat", Icon::Speech, "Chat", chat::unread_badge(unread, mentioned)))
        (tab("history", Icon::Scroll, "History", html! {}))
        (tab("notebook", Icon::Quill, "Notebook", html! {}))
        (tab("about", Icon::People, "Table", html! {}))
    };
    Part::new("tab-list", "tab-list", tabs)
}

pub(in crate::pages) async fn page(call: Call) -> Result<Markup, ErrorPage> {
    let sight = call.visit().await?.sight()?;
    let game = call.app.game(sight.game.id)?.as_ref();
    let [banner, stage, rooms, notebook, about, tabs] = regions(&sight, game, &ServerInfo::of(&call));
    let body = html! {
        header.masthead {
            a.brand href="/" aria-label="Camarilla: front page" { (Icon::Mask) }
            h1 { bdi { (sight.title) } }
            a.rules-link href={ "/rules/" (sight.game.id) } target="_blank" { (Icon::Book) "Rules" }
        }
        main #table data-url=(table_url(sight.id)) data-now=(call.app.host.now().0) data-version=(call.app.assets.version) data-pane="game" {
            (banner)
            p #offline hidden role="status" { "Connection lost. Reconnecting…" }
            section.pane #pane-game aria-label="Game" tabindex="0" { (stage) }
            nav aria-label="Parts of the table" { (tabs) }
            section.pane #pane-chat aria-label="Chat" { (rooms) (chat::frame()) }
            section.pane #pane-history aria-label="History" { (history::frame()) }
            section.pane #pane-notebook aria-label="Notebook" tabindex="0" { (notebook) }
            section.pane #pane-about aria-label="Table" tabindex="0" { (about) }
        }
    };
    Ok(layout::document(&sight.title, call.app.assets.links_for(game), "at-table", body))
}

pub(in crate::pages) async fn live(call: Call, upgrade: Upgrade) -> Result<Response, Problem> {
    let visit = call.visit().await?;
    let game = call.app.game(visit.sight()?.game.id)?.clone();
    follow(call, upgrade, visit, game, |sight, game, around| regions(sight, game, around).into())
}
