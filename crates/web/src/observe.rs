//! Counts and logs each request, by its route. A path is never recorded, since it can hold a token.

use std::time::Instant;

use axum::extract::{MatchedPath, Request};
use axum::http::Method;
use axum::middleware::Next;
use axum::response::Response;

use crate::headers;

pub(crate) async fn request(request: Request, next: Next) -> Response {
    let route = request.extensions().get::<MatchedPath>().cloned();
    let method = match *request.method() {
        Method::GET => "GET",
        Method::POST => "POST",
        _ => "other",
    };
    let began = Instant::now();
    let response = headers::protect(next.run(request).await);
    let (route, status, took) =
        (route.as_ref().map_or("other", MatchedPath::as_str), response.status(), began.elapsed());
    tracing::debug!(
        method,
        route,
        status = status.as_u16(),
        ms = took.as_millis() as u64,
        "a request was answered"
    );
    let (route, status) = (route.to_owned(), status.as_str().to_owned());
    metrics::counter!("camarilla_requests_total", "method" => method, "route" => route, "status" => status)
        .increment(1);
    metrics::histogram!("camarilla_request_seconds", "method" => method).record(took);
    response
}
