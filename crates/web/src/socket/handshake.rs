//! Opens a WebSocket. axum's own keeps the connection to itself, and with it two large buffers.

use std::convert::Infallible;

use axum::body::Body;
use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

use crate::problem::Problem;
use crate::stall::Impatient;

pub(super) type Socket = WebSocketStream<TcpStream>;

/// `None` unless the request asks for a WebSocket. The text is the key that accepts it.
pub(crate) struct Upgrade(Option<(OnUpgrade, String)>);

impl<S: Sync> FromRequestParts<S> for Upgrade {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        let says = |name, word: &str| {
            let mut words = parts
                .headers
                .get_all(name)
                .into_iter()
                .flat_map(|line| line.to_str().unwrap_or_default().split(','));
            words.any(|said| said.trim().eq_ignore_ascii_case(word))
        };
        let asks = parts.method == Method::GET
            && says(header::CONNECTION, "upgrade")
            && says(header::UPGRADE, "websocket")
            && says(header::SEC_WEBSOCKET_VERSION, "13");
        let key = parts
            .headers
            .get(header::SEC_WEBSOCKET_KEY)
            .filter(|_| asks)
            .map(|key| derive_accept_key(key.as_bytes()));
        Ok(Self(parts.extensions.remove().zip(key)))
    }
}

impl Upgrade {
    pub(super) fn accept<Work: Future<Output = ()> + Send>(
        self,
        config: WebSocketConfig,
        work: impl FnOnce(Socket) -> Work + Send + 'static,
    ) -> Result<Response, Problem> {
        let refusal = || {
            Problem::new(StatusCode::UPGRADE_REQUIRED, "not_a_websocket", "Open this route as a WebSocket.")
        };
        let (upgrade, key) = self.0.ok_or_else(refusal)?;
        tokio::spawn(async move {
            // A client must send nothing until it is accepted, so no byte is lost with the old buffer.
            let bare = upgrade.await.ok().and_then(|connection| {
                Some(connection.downcast::<TokioIo<Impatient>>().ok()?.io.into_inner().stream)
            });
            if let Some(stream) = bare {
                work(Socket::from_raw_socket(stream, Role::Server, Some(config)).await).await;
            }
        });
        let headers = [
            (header::CONNECTION, "upgrade"),
            (header::UPGRADE, "websocket"),
            (header::SEC_WEBSOCKET_ACCEPT, &key),
        ];
        Ok((StatusCode::SWITCHING_PROTOCOLS, headers, Body::empty()).into_response())
    }
}
