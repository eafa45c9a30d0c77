//! The shared screen, for a television. It is always a spectator, whoever's browser opens it.

use std::sync::Arc;

use axum::http::StatusCode;
use axum::response::Response;
use camarilla_engine::{Status, counted};
use camarilla_host::{Access, Sight, Visit};
use camarilla_page::{GamePage, Icon, Part, name, portrait, switch, table_url};
use maud::{Markup, html};

use super::region::{Region, ServerInfo};
use super::{invite, live};
use crate::call::Call;
use crate::pages::error::ErrorPage;
use crate::pages::layout;
use crate::problem::Problem;
use crate::site::Reach;
use crate::socket::Upgrade;

fn gathering(sight: &Sight, reach: &Reach) -> Markup {
    html! {
        h2 { "Scan to take a seat" }
        img.qr src={ (table_url(sight.id)) "/invite.svg" } alt="The link as a QR code" width="168" height="168";
        p.help { (invite::link(reach, sight.id)) }
        p { b { (counted(sight.table.members.len(), "player")) } }
        ul.row { @for member in &sight.table.members { li.person { (portrait(sight, member.seat)) (name(sight, member.seat)) } } }
    }
}

fn regions(sight: &Sight, game: &dyn GamePage, around: &ServerInfo) -> Vec<Region> {
    let paused = html! { @if sight.table.pause.is_some() { p.alert { "The game is paused." } } };
    let parts = match sight.table.status {
        Status::Lobby => {
            vec![
                Part::card("gathering", gathering(sight, &around.reach)),
                Part::card("primer", game.primer(sight)),
            ]
        }
        _ => game.screen(sight).unwrap_or_default(),
    };
    vec![Region { id: "notices", parts: vec![Part::new("paused", "", paused)] }, Region { id: "show", parts }]
}

async fn watch(call: &Call) -> Result<(Visit, Arc<dyn GamePage>), Problem> {
    let visit = call.visit_as(Access::Anonymous).await?;
    let sight = visit.sight()?;
    let game = call.app.game(sight.game.id)?.clone();
    if game.screen(&sight).is_none() {
        return Err(Problem::new(
            StatusCode::NOT_FOUND,
            "no_screen",
            format!("{} has no shared screen.", sight.game.name),
        ));
    }
    Ok((visit, game))
}

pub(in crate::pages) async fn screen_page(call: Call) -> Result<Markup, ErrorPage> {
    let (visit, game) = watch(&call).await?;
    let sight = visit.sight()?;
    let body = html! {
        header.masthead {
            a.brand href=(table_url(sight.id)) aria-label="Back to the table" { (Icon::Mask) }
            h1 { bdi { (sight.title) } }
            (switch("sound", "Sound"))
        }
        main #screen data-url={ (table_url(sight.id)) "/screen" } data-version=(call.app.assets.version) data-now=(call.app.host.now().0) {
            p #offline hidden role="status" { "Connection lost. Reconnecting…" }
            @for region in regions(&sight, game.as_ref(), &ServerInfo::of(&call)) { (region) }
        }
    };
    Ok(layout::document(&sight.title, call.app.assets.links_for(game.as_ref()), "on-screen", body))
}

pub(in crate::pages) async fn screen_live(call: Call, upgrade: Upgrade) -> Result<Response, Problem> {
    let (visit, game) = watch(&call).await?;
    live::follow(call, upgrade, visit, game, regions)
}
