//! The right to change one table.

use crate::link::{Link, sql};
use crate::task::Task;
use crate::{Backend, Commit, Store, StoreError};

/// While it lasts, no other node can change the table. Dropping it, or dying, gives it up.
pub struct TableLock {
    store: Store,
    /// The transaction that holds the table's row, where there can be other nodes.
    lock: Option<Link>,
    stale: bool,
}

impl Store {
    /// Waits for a table that the caller knows at this version.
    pub async fn lock(&self, table: &str, version: i64) -> Result<TableLock, StoreError> {
        let Backend::Postgres(postgres) = &*self.0 else {
            return Ok(TableLock { store: self.clone(), lock: None, stale: false });
        };
        let mut lock = postgres.begin().await?;
        let stored =
            lock.one(sql!("SELECT version FROM tables WHERE id = $1 FOR NO KEY UPDATE", table)).await?;
        Ok(TableLock { store: self.clone(), lock: Some(lock), stale: stored != Some((version,)) })
    }
}

impl TableLock {
    /// Whether another node has changed or deleted the table since that version.
    pub fn is_stale(&self) -> bool {
        self.stale
    }

    /// Applies all of a commit or none of it, and returns once it is on disk.
    pub async fn commit(self, commit: Commit) -> Result<(), StoreError> {
        self.end_with(Task::Commit(commit)).await
    }

    /// Deletes the table, and all that is stored about it.
    pub async fn delete(self, table: &str) -> Result<(), StoreError> {
        self.end_with(Task::Delete { table: table.to_owned() }).await
    }

    /// Changes nothing.
    pub async fn pass(self) {
        if let Some(mut lock) = self.lock {
            lock.roll_back().await;
        }
    }

    async fn end_with(self, task: Task) -> Result<(), StoreError> {
        match (&*self.store.0, self.lock) {
            (Backend::Postgres(postgres), Some(lock)) => postgres.finish(lock, task).await,
            _ => self.store.submit(task).await,
        }
    }
}
