//! Serves the assets, the service worker and the manifest.

use axum::Json;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use camarilla_page::assets::SHARED_ASSETS;
use serde_json::json;

use crate::app::App;
use crate::compression::public;
use crate::problem::Problem;

const SCRIPT: &str = "text/javascript; charset=utf-8";

pub(crate) async fn asset(
    State(app): State<App>,
    Path((version, path)): Path<(String, String)>,
) -> Result<Response, Problem> {
    let missing = || Problem::new(StatusCode::NOT_FOUND, "no_such_route", "There is no such file.");
    let (bytes, current) = app.assets.find(&version, &path).ok_or_else(missing)?;
    let media_type = match path.rsplit('.').next() {
        Some("css") => "text/css; charset=utf-8",
        Some("js") => SCRIPT,
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    };
    let keep = if current { "public, max-age=31536000, immutable" } else { "no-store" };
    Ok(public(([(header::CONTENT_TYPE, media_type), (header::CACHE_CONTROL, keep)], bytes.to_vec())))
}

/// A worker can serve only the pages under its own address, so it has no version in its path.
pub(crate) async fn service_worker() -> impl IntoResponse {
    ([(header::CONTENT_TYPE, SCRIPT)], include_str!("../assets/worker/service-worker.js"))
}

/// An iPhone notifies only a site that is on its Home Screen, and that takes a manifest.
pub(crate) async fn manifest() -> impl IntoResponse {
    let icon = |size: u32, purpose: &str| {
        let src = SHARED_ASSETS.url(&format!("icon-{size}.png"));
        json!({"src": src, "sizes": format!("{size}x{size}"), "type": "image/png", "purpose": purpose})
    };
    let manifest = json!({
        "id": "/",
        "name": "Camarilla",
        "short_name": "Camarilla",
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "theme_color": "#3a1420",
        "background_color": "#3a1420",
        "icons": [icon(192, "any"), icon(512, "any"), icon(512, "maskable")],
    });
    ([(header::CONTENT_TYPE, "application/manifest+json")], Json(manifest))
}
