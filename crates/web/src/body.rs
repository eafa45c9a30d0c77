//! Request bodies and queries, read within their limits and refused by name.

use std::net::IpAddr;
use std::time::Duration;

use axum::body::{Body, BodyDataStream, HttpBody};
use axum::extract::Query;
use axum::http::{StatusCode, Uri};
use camarilla_engine::Span;
use camarilla_host::{HostError, PICTURE_BYTES, stamp};
use futures_util::StreamExt;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::timeout;

use crate::limits::network;
use crate::problem::Problem;

/// A kind of body: how large it can be, and how long it can take to arrive.
struct Allowance {
    what: &'static str,
    bytes: usize,
    time: Span,
}

const JSON: Allowance = Allowance { what: "A JSON body", bytes: 256 << 10, time: Span::seconds(30) };
const PICTURE: Allowance = Allowance { what: "A picture", bytes: PICTURE_BYTES, time: Span::seconds(120) };
const MOST_DISCARDED: usize = 32 << 20;
/// The longest that an error quotes the request.
const QUOTE_LIMIT: usize = 300;

impl Allowance {
    fn duration(&self) -> Duration {
        Duration::from_millis(self.time.0.unsigned_abs())
    }

    async fn in_time<T>(&self, reading: impl Future<Output = Result<T, Problem>>) -> Result<T, Problem> {
        timeout(self.duration(), reading).await.unwrap_or_else(|_| {
            let detail = format!("{} must arrive within {}. Send it again.", self.what, self.time);
            Err(Problem::new(StatusCode::REQUEST_TIMEOUT, "too_slow", detail))
        })
    }

    async fn read(&self, body: Body) -> Result<Vec<u8>, Problem> {
        let cut_off =
            |_| Problem::malformed("broken_body", "The request stopped before its end. Send it again.");
        let (declared, mut chunks, mut kept) =
            (body.size_hint().lower(), body.into_data_stream(), Vec::new());
        while declared.max(kept.len() as u64) <= self.bytes as u64 {
            let Some(chunk) = chunks.next().await else { return Ok(kept) };
            kept.extend_from_slice(&chunk.map_err(cut_off)?);
        }
        discard(chunks);
        let most = match self.bytes >> 20 {
            0 => format!("{} KiB", self.bytes >> 10),
            whole => format!("{whole} MiB"),
        };
        let detail = format!("{} can be at most {most}, and this one is larger. Send less.", self.what);
        Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", detail))
    }
}

/// A client that is cut off while it sends never reads its refusal, so the rest is thrown away meanwhile.
pub(crate) fn discard(mut chunks: BodyDataStream) {
    tokio::spawn(timeout(JSON.duration(), async move {
        let mut length = 0;
        while let Some(Ok(chunk)) = chunks.next().await.filter(|_| length < MOST_DISCARDED) {
            length += chunk.len();
        }
    }));
}

/// Pictures wait their turn to be read, in a few lanes. So memory is bounded, and an address that
/// stalls holds up one lane alone.
pub(crate) struct Uploads([Semaphore; 8]);

impl Default for Uploads {
    fn default() -> Self {
        Self(std::array::from_fn(|_| Semaphore::new(4)))
    }
}

impl Uploads {
    /// Keep the permit for as long as the bytes.
    pub async fn read(&self, from: IpAddr, body: Body) -> Result<(Vec<u8>, SemaphorePermit<'_>), Problem> {
        let lane = &self.0[stamp(network(from)) as usize % self.0.len()];
        let reading = async {
            let turn = lane.acquire().await.map_err(|_| HostError::Broken)?;
            Ok((PICTURE.read(body).await?, turn))
        };
        PICTURE.in_time(reading).await
    }
}

/// A JSON object. An empty body stands for an empty one.
pub(crate) async fn object(body: Body) -> Result<Value, Problem> {
    let bytes = JSON.in_time(JSON.read(body)).await?;
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii();
    let json: Value = serde_json::from_slice(if text.is_empty() { b"{}" } else { text })
        .map_err(|error| Problem::malformed("bad_json", format!("The body is not valid JSON: {error}.")))?;
    if !json.is_object() {
        return Err(Problem::malformed("bad_json", "The body must be a JSON object, in braces."));
    }
    Ok(json)
}

pub(crate) fn fields<T: DeserializeOwned>(json: Value) -> Result<T, Problem> {
    serde_path_to_error::deserialize(json).map_err(|error| {
        Problem::malformed("bad_field", format!("The body will not do: {}.", cut(&error.to_string())))
    })
}

pub(crate) fn query<T: DeserializeOwned>(uri: &Uri) -> Result<T, Problem> {
    Query::try_from_uri(uri)
        .map(|Query(query)| query)
        .map_err(|error| Problem::malformed("bad_query", format!("{}.", cut(&error.body_text()))))
}

fn cut(cause: &str) -> String {
    cause.chars().take(QUOTE_LIMIT).collect()
}

#[cfg(test)]
mod tests {
    use futures_util::{FutureExt, stream};
    use tokio::time::{Instant, sleep};

    use super::*;

    /// A byte every ten seconds, for ever.
    fn dribble() -> Body {
        let drop = |()| sleep(Duration::from_secs(10)).map(|()| Some((Ok::<_, HostError>(" "), ())));
        Body::from_stream(stream::unfold((), drop))
    }

    #[tokio::test(start_paused = true)]
    async fn a_body_that_never_falls_silent_still_runs_out_of_time() {
        let began = Instant::now();
        assert_eq!(
            object(dribble()).await.unwrap_err().detail,
            "A JSON body must arrive within 30 seconds. Send it again."
        );
        let uploads = Uploads::default();
        assert_eq!(uploads.read([10, 0, 0, 1].into(), dribble()).await.unwrap_err().code, "too_slow");
        assert_eq!(began.elapsed().as_secs(), 30 + 120);
    }

    #[tokio::test]
    async fn one_address_has_four_pictures_in_memory_at_most() {
        let uploads = Uploads::default();
        let read = || uploads.read([10, 0, 0, 1].into(), Body::from("picture")).now_or_never();
        let mut held = Vec::from_iter(std::iter::from_fn(read).take(10));
        assert_eq!(held.len(), 4);
        held.pop();
        assert_eq!(read().unwrap().unwrap().0, b"picture");
    }
}
