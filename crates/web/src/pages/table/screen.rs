//! The shared screen, for a television. It is always a spectator, whoever's browser opens it.

use std::sync::Arc;

use axum::http::{StatusCode, Uri};
use axum::response::Response;
use camarilla_engine::{Status, counted};
use camarilla_host::{Access, Sight, Visit};
use camarilla_page::{GamePage, Icon, Seen, name, portrait, switch, table_url};
use maud::{Markup, html};

use super::live::Layout;
use super::region::{ServerInfo, region};
use super::{invite, live};
use crate::call::Call;
use crate::compression::seen_by;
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

const LAYOUT: Layout = Layout { name: "screen", regions };

fn regions(seen: Seen<'_>, game: &dyn GamePage, around: &ServerInfo) -> Vec<Markup> {
    let alerts = |seen: Seen<'_>| {
        html! {
            @if seen.table.pause.is_some() { p.alert { "The game is paused." } }
            @if let Some(sequel) = seen.sequel {
                p.alert { "Another game is gathering, with the same people. " a #sequel-screen href={ (table_url(sequel)) "/screen" } { "Show the new table" } }
            }
        }
    };
    let show = || match seen.table.status {
        Status::Lobby => vec![
            seen.card("gathering", (), |seen| gathering(&seen, &around.reach)),
            seen.card("primer", (), |seen| game.primer(&seen)),
        ],
        _ => game.screen().map(|screen| screen(seen)).unwrap_or_default(),
    };
    vec![
        region(seen, "notices", seen.sequel, || vec![seen.panel("screen-alerts", "", seen.sequel, alerts)]),
        region(seen, "show", seen.play(), show),
    ]
}

async fn watch(call: &Call) -> Result<(Visit, Arc<dyn GamePage>), Problem> {
    let visit = call.visit_as(Access::Anonymous).await?;
    let info = visit.game()?;
    let game = call.app.game(info.id)?.clone();
    if game.screen().is_none() {
        return Err(Problem::new(
            StatusCode::NOT_FOUND,
            "no_screen",
            format!("{} has no shared screen.", info.name),
        ));
    }
    Ok((visit, game))
}

pub(in crate::pages) async fn screen_page(call: Call) -> Result<Response, ErrorPage> {
    let (visit, game) = watch(&call).await?;
    let sight = visit.sight()?;
    let body = Seen::whole(&sight, &|seen| {
        html! {
            header.masthead {
                a.brand href=(table_url(sight.id)) aria-label="Back to the table" { (Icon::Mask) }
                h1 { bdi { (sight.title) } }
                (switch("sound", "Sound"))
            }
            main #screen data-url={ (table_url(sight.id)) "/screen" } data-version=(call.app.assets.version) data-now=(call.app.host.now().0) {
                p #offline hidden role="status" { "Connection lost. Reconnecting…" }
                @for region in regions(seen, game.as_ref(), &ServerInfo::of(&call)) { (region) }
            }
        }
    });
    Ok(seen_by(
        &sight,
        layout::document(&sight.title, call.app.assets.links_for(game.as_ref()), "on-screen", body),
    ))
}

pub(in crate::pages) async fn screen_live(
    call: Call,
    uri: Uri,
    upgrade: Upgrade,
) -> Result<Response, Problem> {
    live::follow(&call, &uri, upgrade, watch(&call).await?.0, LAYOUT)
}
