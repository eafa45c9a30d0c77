//! The style sheet, the script, the icon and the maps, built into the binary.

use std::sync::LazyLock;

use axum::Json;
use axum::extract::Path;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};

use crate::problem::Problem;

macro_rules! script {
    ($name:literal) => {
        ($name, "text/javascript; charset=utf-8", include_str!(concat!("../assets/script/", $name)))
    };
}

const STYLE: &str = concat!(
    include_str!("../assets/style/base.css"),
    include_str!("../assets/style/forms.css"),
    include_str!("../assets/style/site.css"),
    include_str!("../assets/style/table.css"),
    include_str!("../assets/style/feeds.css"),
    include_str!("../assets/style/games.css"),
    include_str!("../assets/style/chess-mafia.css"),
    include_str!("../assets/style/parliament.css"),
    include_str!("../assets/style/comrade-stalin.css"),
    include_str!("../assets/style/kingmaker.css"),
    include_str!("../assets/style/royale.css"),
    include_str!("../assets/style/screen.css"),
);

/// Each one's name, media type and text.
const ASSETS: &[(&str, &str, &str)] = &[
    ("style.css", "text/css; charset=utf-8", STYLE),
    ("icon.svg", "image/svg+xml", include_str!("../assets/icon.svg")),
    script!("api.js"),
    script!("atlas.js"),
    script!("chat.js"),
    script!("clock.js"),
    script!("composer.js"),
    script!("dom.js"),
    script!("drafts.js"),
    script!("feed.js"),
    script!("fields.js"),
    script!("finder.js"),
    script!("forms.js"),
    script!("invite.js"),
    script!("live.js"),
    script!("main.js"),
    script!("morph.js"),
    script!("orders.js"),
    script!("peek.js"),
    script!("practice.js"),
    script!("push.js"),
    script!("sandbox.js"),
    script!("screen.js"),
    script!("sections.js"),
    script!("senses.js"),
    script!("split.js"),
    script!("table.js"),
    script!("toast.js"),
    script!("writ.js"),
];

/// Each map's name and outlines.
static MAPS: LazyLock<Vec<(String, String)>> = LazyLock::new(|| crate::games::outline_files().collect());

fn all() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    ASSETS
        .iter()
        .copied()
        .chain(MAPS.iter().map(|(name, svg)| (name.as_str(), "image/svg+xml", svg.as_str())))
}

/// Changes whenever an asset does, so that browsers can keep them for ever.
pub(crate) static VERSION: LazyLock<String> = LazyLock::new(|| {
    let texts: Vec<_> = all().map(|(_, _, text)| text.as_bytes()).collect();
    hex::encode(&camarilla_engine::digest(&texts)[..5])
});

pub(crate) fn url(name: &str) -> String {
    format!("/assets/{}/{name}", *VERSION)
}

pub(crate) async fn serve(Path((version, name)): Path<(String, String)>) -> Result<Response, Problem> {
    let missing = || Problem::new(StatusCode::NOT_FOUND, "no_such_route", "There is no such file.");
    let (_, media_type, text) = all().find(|(known, _, _)| *known == name).ok_or_else(missing)?;
    let keep = if version == *VERSION { "public, max-age=31536000, immutable" } else { "no-store" };
    Ok(([(header::CONTENT_TYPE, media_type), (header::CACHE_CONTROL, keep)], text).into_response())
}

/// A worker can serve only the pages under its own address, so it has no version in its path.
pub(crate) async fn service_worker() -> impl IntoResponse {
    (
        [(header::CONTENT_TYPE, "text/javascript; charset=utf-8")],
        include_str!("../assets/worker/service-worker.js"),
    )
}

/// An iPhone notifies only a site that is on its Home Screen, and that takes a manifest.
pub(crate) async fn manifest() -> impl IntoResponse {
    let icon = serde_json::json!({"src": url("icon.svg"), "sizes": "any", "type": "image/svg+xml"});
    let manifest =
        serde_json::json!({"name": "Camarilla", "scope": "/", "display": "standalone", "icons": [icon]});
    ([(header::CONTENT_TYPE, "application/manifest+json")], Json(manifest))
}
