//! The WebSocket on which Discord says what happens. It resumes wherever it can, since too many
//! fresh sessions in a day reset the token.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_tungstenite::tungstenite::Message;

use crate::bot::Bot;
use crate::rest::Fault;

/// Guilds, their messages, and reactions to those.
const INTENTS: u64 = 1 | 1 << 9 | 1 << 10;
const MESSAGE_CONTENT: u64 = 1 << 15;
const HANDSHAKE: Duration = Duration::from_secs(20);
/// A connection that lasts this long shows that the trouble is over.
const STEADY: Duration = Duration::from_secs(60);
const MOST_RESUMES: u32 = 12;

struct Session {
    id: String,
    url: String,
    sequence: u64,
}

enum End {
    Dropped(String),
    /// Discord has forgotten the session.
    Expired,
    Closed(u16),
}

/// Returns only when Discord will never let the bot in, and says why.
pub async fn listen(bot: &Arc<Bot>) -> String {
    let (mut session, mut failures) = (None, 0);
    loop {
        let began = Instant::now();
        match attend(bot, &mut session).await.unwrap_or_else(|error| End::Dropped(error.to_string())) {
            End::Closed(4004) => return crate::bot::BAD_TOKEN.to_owned(),
            End::Closed(4014) if bot.reads_chat() => {
                bot.lose_chat();
                session = None;
            }
            End::Closed(code @ 4010..=4014) => {
                return format!("Discord's gateway refused the bot, with code {code}.");
            }
            End::Closed(4007 | 4009) | End::Expired => session = None,
            End::Closed(_) => {}
            End::Dropped(cause) => {
                tracing::warn!("Discord's gateway was lost: {}", bot.rest.config().token.scrub(&cause))
            }
        }
        failures = if began.elapsed() > STEADY { 0 } else { failures + 1 };
        // The address for resuming may itself be what has gone.
        session.take_if(|_| failures > MOST_RESUMES);
        // At the slowest, a day of failures stays below Discord's 1,000 fresh sessions.
        let (first, most) = if session.is_some() { (100, 30_000) } else { (1000, 120_000) };
        sleep(Duration::from_millis((first << failures.min(10)).min(most))).await;
    }
}

async fn address(bot: &Bot) -> Result<String, Fault> {
    let gateway: Value = bot.rest.get("/gateway/bot".to_owned()).await?;
    let limit = &gateway["session_start_limit"];
    if limit["remaining"] == 0 {
        tracing::warn!("Discord allows no more sessions today, so the bot waits");
        sleep(Duration::from_millis(limit["reset_after"].as_u64().unwrap_or(0))).await;
    }
    Ok(serde_json::from_value(gateway["url"].clone())?)
}

async fn attend(
    bot: &Arc<Bot>,
    session: &mut Option<Session>,
) -> Result<End, Box<dyn std::error::Error + Send + Sync>> {
    let url = match session {
        Some(session) => session.url.clone(),
        None => match address(bot).await {
            Err(Fault::Refused { status: 401, .. }) => return Ok(End::Closed(4004)),
            found => found?,
        },
    };
    let connecting =
        tokio_tungstenite::connect_async(format!("{}/?v=10&encoding=json", url.trim_end_matches('/')));
    let (mut socket, _) = timeout(HANDSHAKE, connecting).await??;
    let token = bot.rest.config().token.reveal();
    // Until Discord says hello, it owes an answer.
    let (mut beat, mut next_beat, mut answered) = (HANDSHAKE, Instant::now() + HANDSHAKE, false);
    loop {
        let heartbeat = json!({"op": 1, "d": session.as_ref().map(|session| session.sequence)});
        let frame = tokio::select! {
            biased;
            frame = socket.next() => frame.ok_or("it hung up")??,
            () = sleep_until(next_beat) => {
                if !std::mem::take(&mut answered) {
                    return Ok(End::Dropped("it stopped answering".to_owned()));
                }
                next_beat = Instant::now() + beat;
                socket.send(Message::text(heartbeat.to_string())).await?;
                continue;
            }
        };
        let mut payload: Value = match frame {
            Message::Text(text) => serde_json::from_str(&text)?,
            Message::Close(frame) => return Ok(End::Closed(frame.map_or(1006, |frame| frame.code.into()))),
            _ => continue,
        };
        let data = payload["d"].take();
        let reply = match payload["op"].as_u64() {
            Some(0) => {
                let name = payload["t"].as_str().unwrap_or_default();
                if let ("READY", Some(id)) = (name, data["session_id"].as_str()) {
                    let url = data["resume_gateway_url"].as_str().unwrap_or(&url).to_owned();
                    *session = Some(Session { id: id.to_owned(), url, sequence: 0 });
                }
                if let Some((session, sequence)) = session.as_mut().zip(payload["s"].as_u64()) {
                    session.sequence = sequence;
                }
                bot.hear(name, data);
                continue;
            }
            Some(1) => heartbeat,
            Some(9) if data != true => return Ok(End::Expired),
            Some(7 | 9) => return Ok(End::Closed(4000)),
            Some(10) => {
                beat = Duration::from_millis(
                    data["heartbeat_interval"].as_u64().ok_or("its hello has no interval")?,
                );
                (next_beat, answered) = (Instant::now() + beat.mul_f64(fastrand::f64()), true);
                greeting(token, session.as_ref(), bot.reads_chat())
            }
            Some(11) => {
                answered = true;
                continue;
            }
            _ => continue,
        };
        socket.send(Message::text(reply.to_string())).await?;
    }
}

fn greeting(token: &str, session: Option<&Session>, reads_chat: bool) -> Value {
    if let Some(Session { id, sequence, .. }) = session {
        return json!({"op": 6, "d": {"token": token, "session_id": id, "seq": sequence}});
    }
    let intents = if reads_chat { INTENTS | MESSAGE_CONTENT } else { INTENTS };
    let properties = json!({"os": std::env::consts::OS, "browser": "camarilla", "device": "camarilla"});
    json!({"op": 2, "d": {"token": token, "intents": intents, "properties": properties}})
}
