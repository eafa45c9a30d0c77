//! Request bodies and queries, read within their limits and refused by name.

use std::time::Duration;

use axum::body::Body;
use axum::extract::Query;
use axum::http::{StatusCode, Uri};
use futures_util::StreamExt;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::problem::Problem;

pub(crate) const JSON_BYTES: usize = 256 << 10;
/// A client that is cut off while it sends never reads the refusal, so this much is thrown away first.
const MOST_DISCARDED: usize = 32 << 20;
const LONGEST_SILENCE: Duration = Duration::from_secs(30);
/// The longest that an error quotes the request.
const QUOTE_LIMIT: usize = 300;

pub(crate) async fn read(body: Body, what: &str, limit: usize) -> Result<Vec<u8>, Problem> {
    let cut_off = || Problem::malformed("broken_body", "The request stopped before its end. Send it again.");
    let (mut chunks, mut kept, mut length) = (body.into_data_stream(), Vec::new(), 0);
    while length <= limit + MOST_DISCARDED {
        match tokio::time::timeout(LONGEST_SILENCE, chunks.next()).await {
            Ok(Some(Ok(chunk))) => {
                length += chunk.len();
                if length <= limit {
                    kept.extend_from_slice(&chunk);
                }
            }
            Ok(None) => break,
            _ => return Err(cut_off()),
        }
    }
    if length > limit {
        let most =
            if limit < 1 << 20 { format!("{} KiB", limit >> 10) } else { format!("{} MiB", limit >> 20) };
        let detail = format!("{what} can be at most {most}, and this one is larger. Send less.");
        return Err(Problem::new(StatusCode::PAYLOAD_TOO_LARGE, "too_large", detail));
    }
    Ok(kept)
}

/// A JSON object. An empty body stands for an empty one.
pub(crate) async fn object(body: Body) -> Result<Value, Problem> {
    let bytes = read(body, "A JSON body", JSON_BYTES).await?;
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
