//! As much of a browser as the server can tell.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use futures_util::StreamExt;
use http_body_util::{BodyExt, Full};
use hyper::body::Bytes;
use hyper::client::conn::http1::{self, SendRequest};
use hyper::{Method, Request};
use hyper_util::rt::TokioIo;
use serde_json::Value;
use tokio::net::TcpStream;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{Message, Utf8Bytes};

use crate::Outcome;

const AGENT: &str =
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Mobile Safari/537.36";

pub(crate) struct Browser {
    address: SocketAddr,
    cookie: String,
    connection: Option<SendRequest<Full<Bytes>>>,
}

async fn connect(address: SocketAddr) -> Outcome<TcpStream> {
    let stream = TcpStream::connect(address).await?;
    stream.set_nodelay(true)?;
    Ok(stream)
}

impl Browser {
    pub fn new(address: SocketAddr) -> Self {
        Self { address, cookie: String::new(), connection: None }
    }

    /// The same person, on a connection of its own.
    pub fn at(&self, address: SocketAddr) -> Self {
        Self { cookie: self.cookie.clone(), ..Self::new(address) }
    }

    pub fn hang_up(&mut self) {
        self.connection = None;
    }

    pub async fn get(&mut self, path: &str) -> Outcome<String> {
        self.send(Method::GET, path, String::new()).await
    }

    pub async fn post(&mut self, path: &str, body: &Value) -> Outcome<Value> {
        Ok(serde_json::from_str(&self.send(Method::POST, path, body.to_string()).await?)?)
    }

    /// Anything but success ends the run.
    async fn send(&mut self, method: Method, path: &str, body: String) -> Outcome<String> {
        let mut connection = match self.connection.take().filter(|connection| !connection.is_closed()) {
            Some(connection) => connection,
            None => {
                let (sender, driver) = http1::handshake(TokioIo::new(connect(self.address).await?)).await?;
                tokio::spawn(driver);
                sender
            }
        };
        let request = Request::builder()
            .method(method)
            .uri(path)
            .header("host", self.address.to_string())
            .header("origin", format!("http://{}", self.address))
            .header("user-agent", AGENT)
            .header("cookie", &self.cookie)
            .header("content-type", "application/json")
            .header("idempotency-key", format!("{:032x}", fastrand::u128(..)))
            .body(Full::from(body))?;
        connection.ready().await?;
        let (head, body) = connection.send_request(request).await?.into_parts();
        let text = String::from_utf8(body.collect().await?.to_bytes().into())?;
        self.connection = Some(connection);
        if let Some(cookie) = head.headers.get("set-cookie") {
            cookie.to_str()?.split(';').next().unwrap_or_default().clone_into(&mut self.cookie);
        }
        if head.status.is_success() {
            Ok(text)
        } else {
            Err(format!("{path} answered {}: {text}", head.status).into())
        }
    }

    /// Opens the page's socket, and waits for its first frame.
    pub async fn follow(&self, page: &str) -> Outcome<Socket> {
        let mut request = format!("ws://{}{page}/live", self.address).into_client_request()?;
        request.headers_mut().insert("cookie", self.cookie.parse()?);
        request.headers_mut().insert("origin", format!("http://{}", self.address).parse()?);
        let config = WebSocketConfig::default().read_buffer_size(8 << 10);
        let (socket, _) =
            tokio_tungstenite::client_async_with_config(request, connect(self.address).await?, Some(config))
                .await?;
        let mut socket = Socket { socket, frames: 0, bytes: 0 };
        socket.frame().await?;
        Ok(Socket { frames: 0, bytes: 0, ..socket })
    }
}

pub(crate) struct Socket {
    socket: WebSocketStream<TcpStream>,
    pub frames: u64,
    pub bytes: u64,
}

impl Socket {
    async fn frame(&mut self) -> Outcome<Utf8Bytes> {
        loop {
            if let Message::Text(text) = self.socket.next().await.ok_or("the server closed a socket")?? {
                (self.frames, self.bytes) = (self.frames + 1, self.bytes + text.len() as u64);
                return Ok(text);
            }
        }
    }

    /// Adds up what it is sent, until it closes. The pulse comes whatever happens, and is left out.
    pub async fn count(mut self, bytes: Arc<AtomicU64>) {
        while let Ok(frame) = self.frame().await {
            if !frame.starts_with(r#"{"type":"pulse""#) {
                bytes.fetch_add(frame.len() as u64, Ordering::Relaxed);
            }
        }
    }

    /// Waits for a vote's line of history, which comes after the tally that counts it.
    pub async fn vote(&mut self) -> Outcome<()> {
        loop {
            let frame = self.frame().await?;
            if frame.contains(r#""type":"notice""#)
                && (frame.contains(" voted for ") || frame.contains(" changed their vote "))
            {
                return Ok(());
            }
        }
    }
}
