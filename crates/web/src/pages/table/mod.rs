//! The table's page. It is a fixed frame around regions, whose parts follow the game live.

mod about;
mod banner;
mod chat;
mod controls;
mod history;
mod invite;
mod live;
mod lobby;
mod notebook;
mod people;
mod reminders;
mod screen;
mod stage;

use camarilla_engine::Status;
use camarilla_host::Sight;
pub(super) use chat::messages_page;
pub(super) use history::history_page;
pub(super) use invite::{copy_box, invite_code};
pub(super) use live::live;
use maud::{Markup, Render, html};
pub(super) use screen::{screen_live, screen_page};
pub(super) use stage::call_to_act;

use super::{Mishap, layout};
use crate::call::Call;
use crate::markup::{Icon, Part, table_url};
use crate::site::Reach;
use crate::{GamePage, assets};

/// A place on the page whose parts can come and go.
struct Region {
    id: &'static str,
    parts: Vec<Part>,
}

impl Render for Region {
    fn render(&self) -> Markup {
        html! { div.region id=(self.id) { @for part in &self.parts { (part.markup) } } }
    }
}

/// What a page shows of the server that it came from.
struct Surroundings {
    reach: Reach,
    sends_mail: bool,
}

impl Surroundings {
    fn of(call: &Call) -> Self {
        Self { reach: call.reach.clone(), sends_mail: call.app.reminders.sends_mail() }
    }
}

fn regions(sight: &Sight, game: &dyn GamePage, around: &Surroundings) -> [Region; 6] {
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

pub(super) async fn page(call: Call) -> Result<Markup, Mishap> {
    let sight = call.visit().await?.sight()?;
    let game = call.app.game(sight.game.id)?.as_ref();
    let [banner, stage, rooms, notebook, about, tabs] = regions(&sight, game, &Surroundings::of(&call));
    let body = html! {
        header.masthead {
            a.brand href="/" aria-label="Camarilla: front page" { (Icon::Mask) }
            h1 { bdi { (sight.title) } }
            a.rules-link href={ "/rules/" (sight.game.id) } target="_blank" { (Icon::Book) "Rules" }
        }
        main #table data-url=(table_url(sight.id)) data-now=(call.app.host.now().0) data-version=(*assets::VERSION) data-pane="game" {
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
    Ok(layout::document(&sight.title, "at-table", body))
}
