//! Files that are sent as they are written, so that a long game is never in memory whole.

use axum::body::Body;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use camarilla_host::HostError;
use futures_util::{StreamExt, stream};
use serde::Serialize;
use tokio::sync::mpsc;

const CHUNK: usize = 32 << 10;

pub(crate) struct Download {
    unsent: Vec<u8>,
    chunks: mpsc::Sender<Option<Vec<u8>>>,
}

impl Download {
    /// If the writing fails, the response is broken off, so that nobody takes a part for the whole.
    pub fn start<Writing>(name: &str, media_type: &str, write: impl FnOnce(Self) -> Writing) -> Response
    where
        Writing: Future<Output = Result<Self, HostError>> + Send + 'static,
    {
        let (chunks, mut written) = mpsc::channel(1);
        let writing = write(Self { unsent: Vec::new(), chunks });
        tokio::spawn(async move {
            let Self { unsent, chunks } = writing.await.ok()?;
            chunks.send(Some(unsent)).await.and(chunks.send(None).await).ok()
        });
        let body = stream::poll_fn(move |cx| {
            written.poll_recv(cx).map(|chunk| chunk.ok_or(HostError::Unavailable).transpose())
        });
        // Compression asks for more after the end.
        let body = body.fuse();
        let headers = [
            (header::CONTENT_TYPE, media_type.to_owned()),
            (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
        ];
        (headers, Body::from_stream(body)).into_response()
    }

    /// Waits for the reader, and fails once they have gone.
    pub async fn text(&mut self, text: &str) -> Result<(), HostError> {
        self.unsent.extend(text.as_bytes());
        if self.unsent.len() >= CHUNK {
            let chunk = std::mem::take(&mut self.unsent);
            self.chunks.send(Some(chunk)).await.map_err(|_| HostError::Unavailable)?;
        }
        Ok(())
    }

    /// Adds to a list. `is_open` says whether it has an item already.
    pub async fn items(&mut self, is_open: &mut bool, items: Vec<impl Serialize>) -> Result<(), HostError> {
        for item in items {
            self.unsent.extend(std::mem::replace(is_open, true).then_some(b','));
            serde_json::to_writer(&mut self.unsent, &item)?;
        }
        self.text("").await
    }
}
