//! Durable storage for tables, in SQLite.
//!
//! All writing goes through [`Store::commit`], which returns only once the [`Commit`] is on disk.
//! Commits that arrive together share a transaction. The store knows no game and no rule: logs,
//! snapshots and notices are text to it.

mod error;
mod open;
mod outbox;
mod read;
mod rows;
mod write;
mod writer;

use std::fs::File;
use std::sync::Arc;

pub use error::StoreError;
pub use outbox::{Outbox, Parcel, Posting};
pub use rows::{
    Grant, Head, Mark, MessageRow, Note, NoticeRow, Reaction, Receipt, Server, Snapshot, Stored, TableRow,
    Window,
};
use sqlx::SqlitePool;
use tokio::sync::{mpsc, oneshot};
pub use write::{Commit, Write};
use writer::{Order, Task};

/// A handle to one database. Clones share it.
#[derive(Clone)]
pub struct Store {
    readers: SqlitePool,
    writer: mpsc::Sender<Order>,
    /// Keeps a second server away for as long as this one runs.
    lock: Arc<File>,
}

impl Store {
    /// Applies all of a commit or none of it, and returns once it is on disk.
    pub async fn commit(&self, commit: Commit) -> Result<(), StoreError> {
        self.submit(Task::Commit(commit)).await
    }

    /// Records that the server is running, and any outage that has just ended.
    pub async fn beat(&self, now: i64, outages: Vec<(i64, i64)>) -> Result<(), StoreError> {
        self.submit(Task::Beat { now, outages }).await
    }

    /// Forgets the idempotency keys of requests made before this time.
    pub async fn forget_receipts(&self, before: i64) -> Result<(), StoreError> {
        self.submit(Task::ForgetReceipts { before }).await
    }

    /// Finishes what has been submitted, and frees the database for another server.
    pub async fn close(&self) {
        self.readers.close().await;
        // Being closed already is as good as closing.
        let _ = self.submit(Task::Close).await;
        let _ = self.lock.unlock();
    }

    async fn submit(&self, task: Task) -> Result<(), StoreError> {
        let (reply, answer) = oneshot::channel();
        self.writer.send(Order { task, reply }).await.map_err(|_| StoreError::Closed)?;
        answer.await.map_err(|_| StoreError::Closed)?
    }
}
