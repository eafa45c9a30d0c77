//! Compresses only what holds no secret.
//!
//! A compressed answer is shorter when one part repeats another. So a player who can put words on your
//! page, and watch its length on the network, could test guesses at what else is on it.

use axum::Extension;
use axum::http::{Extensions, HeaderMap, StatusCode, Version};
use axum::response::{IntoResponse, Response};
use camarilla_engine::Caller;
use camarilla_host::Sight;
use tower_http::CompressionLevel;
use tower_http::compression::{CompressionLayer, Predicate};

#[derive(Clone)]
struct Public;

/// An answer that anyone who can ask for it would be given.
pub(crate) fn public(answer: impl IntoResponse) -> Response {
    (Extension(Public), answer).into_response()
}

/// An answer that is made from this sight alone.
pub(crate) fn seen_by(sight: &Sight, answer: impl IntoResponse) -> Response {
    if sight.caller == Caller::Spectator { public(answer) } else { answer.into_response() }
}

pub(crate) fn layer() -> CompressionLayer<impl Predicate> {
    let is_public =
        |_: StatusCode, _: Version, _: &HeaderMap, marks: &Extensions| marks.get::<Public>().is_some();
    CompressionLayer::new().quality(CompressionLevel::Precise(3)).compress_when(is_public)
}
