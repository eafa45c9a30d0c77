//! Carries one caller's updates down a WebSocket.

mod handshake;

use std::time::Duration;

use axum::body::Bytes;
use axum::response::Response;
use camarilla_host::{BrowserWatch, Visit};
use futures_util::future::OptionFuture;
use futures_util::{SinkExt, StreamExt};
pub(crate) use handshake::Upgrade;
use tokio::io::AsyncWriteExt;
use tokio::time::{Instant, interval_at, timeout};
use tokio_tungstenite::tungstenite::protocol::{CloseFrame, WebSocketConfig};
use tokio_tungstenite::tungstenite::{self, Message};

use self::handshake::Socket;
use crate::app::App;
use crate::audience::Ticket;
use crate::call::Call;
use crate::encoder::{Encoder, Frames};
use crate::problem::Problem;
use crate::stall::LONGEST_STALL;

/// The default buffers cost 128 KiB a socket, and clients have next to nothing to send.
const READ_BUFFER: usize = 256;
const LONGEST_INCOMING: usize = 32 << 10;
/// Often enough that proxies and routers keep a quiet connection open.
const PULSE: Duration = Duration::from_secs(25);
/// Closes the socket of a device that has been cut off. `live.js` knows it.
const CUT_OFF_CODE: u16 = 4001;

type MakeEncoder = Box<dyn FnOnce(&str) -> Box<dyn Encoder> + Send>;

/// How a socket speaks to one kind of client.
pub(crate) struct Manner {
    /// Whether the client speaks first. What it says is given to `encoder`.
    pub listens: bool,
    pub encoder: MakeEncoder,
    /// Sent at fixed times, whatever else happens. Without one, a ping is.
    pub pulse: Option<fn(&App) -> String>,
}

pub(crate) fn open(call: &Call, upgrade: Upgrade, visit: Visit, manner: Manner) -> Result<Response, Problem> {
    let config = WebSocketConfig::default()
        .read_buffer_size(READ_BUFFER)
        .write_buffer_size(0)
        .max_message_size(Some(LONGEST_INCOMING))
        .max_frame_size(Some(LONGEST_INCOMING));
    let (app, Manner { listens, encoder, pulse }) = (call.app.clone(), manner);
    let watch = call
        .browser
        .filter(|browser| browser.access() == visit.access())
        .map(|browser| app.host.watch(browser));
    upgrade.accept(config, move |mut socket| async move {
        let said = if listens { first_words(&mut socket).await } else { Some(String::new()) };
        let entered = said.and_then(|said| app.audiences.enter(visit, encoder(&said), app.site.beat).ok());
        let Some(ticket) = entered else { return };
        metrics::gauge!("camarilla_sockets").increment(1);
        relay(socket, ticket, watch, || pulse.map(|pulse| pulse(&app))).await;
        metrics::gauge!("camarilla_sockets").decrement(1);
    })
}

async fn first_words(socket: &mut Socket) -> Option<String> {
    Some(timeout(LONGEST_STALL, socket.next()).await.ok()??.ok()?.to_text().ok()?.to_owned())
}

/// It knows nothing of the table's beat, so a pong's timing cannot show that something has changed.
async fn relay(
    mut socket: Socket,
    mut ticket: Ticket,
    mut watch: Option<BrowserWatch>,
    pulse: impl Fn() -> Option<String>,
) {
    // It may have been cut off between its request and the start of the watch.
    let (mut pulses, mut is_in_doubt) = (interval_at(Instant::now() + PULSE, PULSE), true);
    loop {
        if let Some(watch) = watch.as_ref().filter(|_| std::mem::take(&mut is_in_doubt)) {
            let why = match Box::pin(watch.now()).await {
                Ok(Some(true)) => continue,
                Ok(None) => Some(CloseFrame {
                    code: CUT_OFF_CODE.into(),
                    reason: "This device has been cut off.".into(),
                }),
                Ok(Some(false)) | Err(_) => None,
            };
            return drop(timeout(LONGEST_STALL, socket.send(Message::Close(why))).await);
        }
        let (bytes, control) = tokio::select! {
            biased;
            Some(()) = OptionFuture::from(watch.as_mut().map(BrowserWatch::stirred)) => {
                is_in_doubt = true;
                continue;
            }
            frames = ticket.frames.recv() => match frames {
                Some(frames) => (frames.to_bytes(), None),
                None => (Vec::new(), Some(Message::Close(None))),
            },
            _ = pulses.tick() => match pulse() {
                Some(text) => {
                    let mut frames = Frames::default();
                    frames.push(&text);
                    (frames.to_bytes(), None)
                }
                None => (Vec::new(), Some(Message::Ping(Bytes::new()))),
            },
            incoming = socket.next() => match incoming {
                Some(Ok(_)) => continue,
                _ => return,
            },
        };
        let is_last = matches!(control, Some(Message::Close(_)));
        match timeout(LONGEST_STALL, send(&mut socket, bytes, control)).await {
            Ok(Ok(())) if !is_last => {}
            Ok(_) => return,
            Err(_) => return metrics::counter!("camarilla_sockets_dropped_total").increment(1),
        }
    }
}

/// Frames are written past the socket's own buffer, which would keep its largest size for ever.
async fn send(socket: &mut Socket, frames: Vec<u8>, control: Option<Message>) -> tungstenite::Result<()> {
    if let Some(control) = control {
        return socket.send(control).await;
    }
    // The answer to a ping may be half written.
    socket.flush().await?;
    Ok(socket.get_mut().write_all(&frames).await?)
}
