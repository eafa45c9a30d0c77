//! Carries one caller's updates down a WebSocket.

mod handshake;

use std::sync::LazyLock;
use std::time::Duration;

use axum::response::Response;
use camarilla_engine::RoomId;
use camarilla_host::{Live, Sight, StoredNotice, TableId, Update, Visit};
use futures_util::{SinkExt, StreamExt};
pub(crate) use handshake::Upgrade;
use tokio::io::AsyncWriteExt;
use tokio::time::{Instant, interval_at, sleep_until, timeout};
use tokio_tungstenite::tungstenite;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::protocol::frame::Frame;
use tokio_tungstenite::tungstenite::protocol::frame::coding::{Data, OpCode};

use self::handshake::Socket;
use crate::call::Call;
use crate::problem::Problem;

/// The default buffers cost 128 KiB a socket, and clients have nothing to send.
const READ_BUFFER: usize = 256;
const LONGEST_INCOMING: usize = 4096;
/// Often enough that proxies and routers keep a quiet connection open.
const PULSE: Duration = Duration::from_secs(25);
/// A client that does not take an update within this is dropped.
const LONGEST_SEND: Duration = Duration::from_secs(20);

/// Words updates for one kind of client.
pub(crate) trait Encoder: Send + 'static {
    /// `None` if nothing that the client sees has changed.
    fn sight(&mut self, before: Option<&Sight>, sight: &Sight) -> Option<String>;
    fn notice(&self, sight: &Sight, notice: &StoredNotice) -> String;
    fn message(&self, sight: &Sight, room: &RoomId, message: &camarilla_host::Message) -> String;

    /// Sent at fixed times, whatever else happens. Without one, a ping is.
    fn pulse(&self) -> Option<String> {
        None
    }
}

pub(crate) fn open(
    call: &Call,
    upgrade: Upgrade,
    visit: Visit,
    encoder: impl Encoder,
) -> Result<Response, Problem> {
    let beat = Beat { length: call.app.site.beat, table: visit.id() };
    let follower = Follower { live: visit.follow()?, encoder, sight: None, frames: Vec::new() };
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_message_size(Some(LONGEST_INCOMING))
        .max_frame_size(Some(LONGEST_INCOMING));
    upgrade.accept(config, move |socket| async move {
        metrics::gauge!("camarilla_sockets").increment(1);
        follower.relay(socket, beat).await;
        metrics::gauge!("camarilla_sockets").decrement(1);
    })
}

/// A table's updates leave on a fixed beat. A burst of changes is then drawn once, and the moment of an
/// update cannot betray a secret change just before it.
struct Beat {
    length: Duration,
    /// Sets its place in the bar, so that tables do not all fall due together.
    table: TableId,
}

impl Beat {
    fn next(&self) -> Option<Instant> {
        static FIRST: LazyLock<Instant> = LazyLock::new(Instant::now);
        let (first, now) = (*FIRST, Instant::now());
        let since = (now - first).as_nanos() + u128::from(u64::from_be_bytes(self.table.0));
        Some(now + self.length - Duration::from_nanos(since.checked_rem(self.length.as_nanos())? as u64))
    }
}

struct Follower<E> {
    live: Live,
    encoder: E,
    sight: Option<Box<Sight>>,
    /// What is yet to be written.
    frames: Vec<Frame>,
}

impl<E: Encoder> Follower<E> {
    async fn relay(mut self, mut socket: Socket, beat: Beat) {
        let mut pulse = interval_at(Instant::now() + PULSE, PULSE);
        let (mut goes_on, mut due) = (self.catch_up(), None);
        loop {
            if !goes_on {
                self.frames.push(Frame::close(None));
            }
            match timeout(LONGEST_SEND, send(&mut socket, std::mem::take(&mut self.frames))).await {
                Ok(Ok(())) if goes_on => {}
                Ok(_) => return,
                Err(_) => return metrics::counter!("camarilla_sockets_dropped_total").increment(1),
            }
            // Pings are answered while a beat is awaited, or a late pong would show that something had changed.
            tokio::select! {
                () = self.live.changed(), if due.is_none() => {
                    due = beat.next();
                    goes_on = due.is_some() || self.catch_up();
                }
                () = async { sleep_until(due.unwrap_or_else(Instant::now)).await }, if due.is_some() => {
                    (goes_on, due) = (self.catch_up(), None);
                }
                _ = pulse.tick() => self.frames.push(self.encoder.pulse().map_or_else(|| Frame::ping(Vec::new()), text_frame)),
                incoming = socket.next() => if !matches!(incoming, Some(Ok(_))) {
                    return;
                },
            }
        }
    }

    /// Words all that has happened. `false` if the client must reconnect.
    fn catch_up(&mut self) -> bool {
        let Some(updates) = self.live.updates() else { return false };
        for update in updates {
            let text = match (update, &self.sight) {
                (Update::Sight(sight), _) => {
                    let before = self.sight.take();
                    self.encoder.sight(before.as_deref(), self.sight.insert(sight))
                }
                (Update::Notice(notice), Some(sight)) => Some(self.encoder.notice(sight, &notice)),
                (Update::Message(room, message), Some(sight)) => {
                    Some(self.encoder.message(sight, &room, &message))
                }
                (_, None) => None,
            };
            self.frames.extend(text.map(text_frame));
        }
        true
    }
}

fn text_frame(text: String) -> Frame {
    Frame::message(text, OpCode::Data(Data::Text), true)
}

/// Writes them all at once, past the socket's own buffer, which would keep its largest size for ever.
async fn send(socket: &mut Socket, frames: Vec<Frame>) -> tungstenite::Result<()> {
    if frames.is_empty() {
        return Ok(());
    }
    let mut bytes = Vec::with_capacity(frames.iter().map(Frame::len).sum());
    frames.into_iter().try_for_each(|frame| frame.format(&mut bytes))?;
    // The answer to a ping may be half written.
    socket.flush().await?;
    Ok(socket.get_mut().write_all(&bytes).await?)
}
