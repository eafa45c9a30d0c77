//! Carries one caller's updates down a WebSocket.

use std::time::Duration;

use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{Message, WebSocket, WebSocketUpgrade};
use axum::http::StatusCode;
use axum::response::Response;
use camarilla_engine::RoomId;
use camarilla_host::{Line, Live, Sight, Update, Visit};
use tokio::time::{Instant, interval_at, timeout};

use crate::problem::Problem;

/// The default buffers cost 128 KiB a socket, and clients have nothing to send.
const BUFFER: usize = 4096;
/// Often enough that proxies and routers keep a quiet connection open.
const PULSE: Duration = Duration::from_secs(25);
/// A client that takes nothing for this long is dropped.
const LONGEST_SEND: Duration = Duration::from_secs(20);

pub(crate) type Upgrade = Result<WebSocketUpgrade, WebSocketUpgradeRejection>;

/// Words updates for one kind of client.
pub(crate) trait Voice: Send + 'static {
    /// `None` if nothing that the client sees has changed.
    fn sight(&mut self, sight: &Sight) -> Option<String>;
    fn notice(&self, sight: &Sight, line: &Line) -> String;
    fn message(&self, sight: &Sight, room: &RoomId, message: &camarilla_host::Message) -> String;

    /// Sent on a fixed beat, whatever else happens.
    fn pulse(&self) -> Message {
        Message::Ping(Default::default())
    }
}

pub(crate) fn open(upgrade: Upgrade, visit: Visit, voice: impl Voice) -> Result<Response, Problem> {
    let upgrade = upgrade.map_err(|_| {
        Problem::new(StatusCode::UPGRADE_REQUIRED, "not_a_websocket", "Open this route as a WebSocket.")
    })?;
    let live = visit.follow()?;
    Ok(upgrade
        .read_buffer_size(BUFFER)
        .write_buffer_size(0)
        .max_message_size(BUFFER)
        .max_frame_size(BUFFER)
        .on_upgrade(|socket| relay(socket, live, voice)))
}

async fn relay(mut socket: WebSocket, mut live: Live, mut voice: impl Voice) {
    let mut pulse = interval_at(Instant::now() + PULSE, PULSE);
    let Some(Update::Sight(mut sight)) = live.next().await else { return };
    let mut outgoing = voice.sight(&sight).map(Message::text);
    loop {
        if let Some(message) = outgoing {
            let last = matches!(message, Message::Close(_));
            if !matches!(timeout(LONGEST_SEND, socket.send(message)).await, Ok(Ok(()))) || last {
                return;
            }
        }
        outgoing = tokio::select! {
            update = live.next() => match update {
                Some(Update::Sight(new)) => {
                    sight = new;
                    voice.sight(&sight).map(Message::text)
                }
                Some(Update::Notice(line)) => Some(Message::text(voice.notice(&sight, &line))),
                Some(Update::Message(room, message)) => Some(Message::text(voice.message(&sight, &room, &message))),
                None => Some(Message::Close(None)),
            },
            incoming = socket.recv() => match incoming {
                Some(Ok(_)) => None,
                _ => return,
            },
            _ = pulse.tick() => Some(voice.pulse()),
        };
    }
}
