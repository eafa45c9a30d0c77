//! The cookie that identifies a browser. It leads to a person, who needs no account.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderValue, header};
use axum::middleware::Next;
use axum::response::Response;
use camarilla_host::Token;

use crate::app::App;

pub(crate) const COOKIE: &str = "camarilla";
/// The longest that browsers allow. Each page renews it.
const LIFETIME_SECONDS: u32 = 400 * 24 * 3600;

pub(crate) fn device(headers: &HeaderMap) -> Option<Token> {
    // Another program's cookie on the same host may hold bytes that are not text.
    let pairs = headers.get_all(header::COOKIE).iter().flat_map(|line| line.as_bytes().split(|&b| b == b';'));
    pairs
        .filter_map(|pair| str::from_utf8(pair).ok()?.trim().strip_prefix(COOKIE)?.strip_prefix('='))
        .find_map(Token::parse)
}

pub(crate) fn setting(app: &App, headers: &HeaderMap, token: &Token) -> HeaderValue {
    let secure = if app.site.is_https(headers) { "; Secure" } else { "" };
    let cookie = format!(
        "{COOKIE}={}; Path=/; Max-Age={LIFETIME_SECONDS}; HttpOnly; SameSite=Lax{secure}",
        token.reveal()
    );
    HeaderValue::try_from(cookie).expect("a token is hex")
}

pub(crate) async fn renew(State(app): State<App>, request: Request, next: Next) -> Response {
    let cookie = device(request.headers()).map(|token| setting(&app, request.headers(), &token));
    let mut response = next.run(request).await;
    if response
        .headers()
        .get(header::CONTENT_TYPE)
        .is_some_and(|kind| kind.as_bytes().starts_with(b"text/html"))
    {
        response.headers_mut().extend(cookie.map(|cookie| (header::SET_COOKIE, cookie)));
    }
    response
}
