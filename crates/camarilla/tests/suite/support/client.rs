//! An HTTP and WebSocket client for a test's own server.

use std::net::{SocketAddr, TcpStream};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use serde_json::Value;
use tungstenite::client::IntoClientRequest;
use tungstenite::{HandshakeError, Message, WebSocket};
use ureq::Agent;
use ureq::http::{HeaderMap, Request};

const PATIENCE: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct Client {
    pub address: SocketAddr,
    agent: Agent,
    headers: Vec<(&'static str, String)>,
}

#[derive(Debug)]
pub struct Answer {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    pub bytes: Vec<u8>,
}

impl Client {
    pub fn new(address: SocketAddr) -> Self {
        let config =
            Agent::config_builder().proxy(None).http_status_as_error(false).timeout_global(Some(PATIENCE));
        Self { address, agent: config.build().into(), headers: Vec::new() }
    }

    pub fn with(&self, name: &'static str, value: &str) -> Self {
        let mut client = self.clone();
        client.headers.retain(|(known, _)| *known != name);
        client.headers.push((name, value.to_owned()));
        client
    }

    pub fn bearing(&self, token: &str) -> Self {
        self.with("authorization", &format!("Bearer {token}"))
    }

    pub fn keyed(&self, key: &str) -> Self {
        self.with("idempotency-key", key)
    }

    /// Sends requests as the site's own page does, and has no cookie yet.
    pub fn newcomer(&self) -> Self {
        self.with("origin", &format!("http://{}", self.address))
    }

    /// Holds a cookie of its own, and no seat.
    pub fn browser(&self) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        self.newcomer().with("cookie", &format!("camarilla={:040x}", MADE.fetch_add(1, Ordering::Relaxed)))
    }

    /// The same, with the cookie that an answer has set.
    pub fn keeping(&self, answer: &Answer) -> Self {
        answer.ok();
        self.with("cookie", answer.header("set-cookie").split_once(';').expect("a cookie is set").0)
    }

    /// `None` if the server could not be reached.
    pub fn try_send(&self, method: &str, path: &str, body: &[u8]) -> Option<Answer> {
        let request = Request::builder().method(method).uri(format!("http://{}{path}", self.address));
        let request =
            self.headers.iter().fold(request, |request, (name, value)| request.header(*name, value));
        let response = match method {
            "GET" => self.agent.run(request.body(()).unwrap()),
            _ => self.agent.run(request.body(body).unwrap()),
        };
        let (head, mut body) = response.ok()?.into_parts();
        let bytes = body.read_to_vec().ok()?;
        let text = String::from_utf8_lossy(&bytes).into_owned();
        Some(Answer { status: head.status.as_u16(), headers: head.headers, text, bytes })
    }

    pub fn send(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> Answer {
        self.try_send(method, path, body.as_ref()).expect("the server answers")
    }

    pub fn get(&self, path: &str) -> Answer {
        self.send("GET", path, "")
    }

    pub fn post(&self, path: &str, body: Value) -> Answer {
        self.send("POST", path, body.to_string())
    }

    /// The error is the status of a refused handshake.
    pub fn follow(&self, path: &str) -> Result<Socket, u16> {
        let mut request = format!("ws://{}{path}", self.address).into_client_request().unwrap();
        for (name, value) in &self.headers {
            request.headers_mut().insert(*name, value.parse().unwrap());
        }
        let stream = TcpStream::connect(self.address).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        match tungstenite::client(request, stream) {
            Ok((socket, _)) => Ok(Socket(socket)),
            Err(HandshakeError::Failure(tungstenite::Error::Http(response))) => {
                Err(response.status().as_u16())
            }
            Err(error) => panic!("{error}"),
        }
    }
}

impl Answer {
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.text);
        serde_json::from_str(&self.text).unwrap()
    }

    /// Checks a refusal's form, and returns its detail.
    #[track_caller]
    pub fn refused(&self, status: u16, code: &str) -> String {
        assert_eq!(
            (self.status, self.header("content-type")),
            (status, "application/problem+json"),
            "{}",
            self.text
        );
        let problem: Value = serde_json::from_str(&self.text).unwrap();
        assert_eq!(problem["code"], code, "{problem}");
        problem["detail"].as_str().unwrap().to_owned()
    }
}

pub struct Socket(WebSocket<TcpStream>);

impl Socket {
    /// `None` once the server has closed it. The steady pulse is left out.
    pub fn next(&mut self) -> Option<Value> {
        // Each pulse starts the read's own timeout again.
        let began = Instant::now();
        loop {
            assert!(began.elapsed() < PATIENCE, "nothing but pulses arrived");
            match self.0.read().expect("a frame arrives") {
                Message::Text(text) => {
                    let frame: Value = serde_json::from_str(&text).unwrap();
                    if frame["type"] != "pulse" {
                        return Some(frame);
                    }
                }
                Message::Close(_) => return None,
                _ => {}
            }
        }
    }

    pub fn send(&mut self, text: &str) {
        self.0.send(Message::text(text)).unwrap();
    }

    /// Returns what comes before the pong.
    pub fn ping(&mut self) -> Vec<Message> {
        self.0.send(Message::Ping(Default::default())).unwrap();
        std::iter::repeat_with(|| self.0.read().unwrap()).take_while(|frame| !frame.is_pong()).collect()
    }

    /// Every frame up to and including the first that holds this text.
    pub fn until(&mut self, text: &str) -> Vec<Value> {
        let mut frames = Vec::new();
        while frames.last().is_none_or(|frame: &Value| !frame.to_string().contains(text)) {
            frames.push(self.next().expect("the socket stays open"));
        }
        frames
    }
}
