//! Pages, the JSON API and live updates.
//!
//! [`router`] serves a [`Host`]. Every request becomes a `Call`, which says who is asking, and
//! every answer is made from that caller's own `Sight`. Pages are rendered here, and the
//! browser's script changes things only through the same API that outside programs use.

mod api;
mod app;
mod assets;
mod audience;
mod beat;
mod body;
mod call;
mod compression;
mod cookie;
mod download;
mod encoder;
mod files;
mod headers;
mod limits;
mod minting;
mod observe;
mod pages;
mod pasted;
mod problem;
mod server;
mod shelves;
mod site;
mod socket;
mod stall;
mod user_agent;

use std::sync::Arc;

use axum::extract::State;
use axum::http::{Method, StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router, middleware};
use camarilla_host::Host;
use camarilla_page::GamePage;
use camarilla_reminders::Reminders;
pub use server::serve;
pub use site::Site;
use tower_http::catch_panic::CatchPanicLayer;

use crate::app::{App, Services};
use crate::assets::SiteAssets;
use crate::limits::Limits;
use crate::problem::Problem;

/// Give it to [`serve`].
pub fn router(host: Host, games: Vec<Arc<dyn GamePage>>, site: Site, reminders: Reminders) -> Router {
    let (assets, limits) = (SiteAssets::new(&games), site.rate_limits.then(Limits::new));
    let app = Arc::new(Services {
        host,
        games,
        assets,
        limits,
        site,
        reminders,
        audiences: Default::default(),
        uploads: Default::default(),
    });
    Router::new()
        .merge(api::routes(&app))
        .merge(pages::routes().layer(middleware::from_fn_with_state(app.clone(), cookie::renew)))
        .route("/assets/{version}/{*path}", get(files::asset))
        .route("/service-worker.js", get(files::service_worker))
        .route("/manifest.webmanifest", get(files::manifest))
        .route("/healthz", get(health))
        .fallback(no_such_route)
        .method_not_allowed_fallback(wrong_method)
        // In one call, since each boxes every request again.
        .layer((
            middleware::from_fn(observe::request),
            compression::layer(),
            CatchPanicLayer::custom(|_| Problem::from(camarilla_host::HostError::Broken).into_response()),
        ))
        .with_state(app)
}

async fn health(State(app): State<App>) -> Result<Json<serde_json::Value>, Problem> {
    let failing = || {
        Problem::new(
            StatusCode::SERVICE_UNAVAILABLE,
            "unavailable",
            "The server cannot use its database. Its log has the cause.",
        )
    };
    app.host.is_healthy().then(|| Json(serde_json::json!({"status": "ok"}))).ok_or_else(failing)
}

async fn no_such_route(uri: Uri) -> Response {
    let missing = |detail| Problem::new(StatusCode::NOT_FOUND, "no_such_route", detail);
    if uri.path().starts_with("/api") {
        missing("There is no such route. /api/v1/openapi.json lists them.").into_response()
    } else {
        pages::ErrorPage::from(missing("There is no such page. Check the link.")).into_response()
    }
}

async fn wrong_method(method: Method) -> Problem {
    let detail = format!("This route does not take {method}. /api/v1/openapi.json says what it takes.");
    Problem::new(StatusCode::METHOD_NOT_ALLOWED, "wrong_method", detail)
}
