//! The headers that every answer carries.

use axum::http::{HeaderValue, header};
use axum::response::Response;

/// Firefox judges a map's linked outlines by `default-src`, so that cannot be `'none'`.
const POLICY: &str = "default-src 'self'; object-src 'none'; frame-src 'none'; worker-src 'self'; \
                      script-src 'self'; style-src 'self'; img-src 'self'; \
                      connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

pub(crate) fn protect(mut response: Response) -> Response {
    for (name, value) in [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        // A table's address lets anyone watch, and a personal link's lets anyone play.
        (header::REFERRER_POLICY, "same-origin"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
