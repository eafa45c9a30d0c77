//! What waits to be sent through a medium such as Discord, and that medium's bookmarks.
//!
//! A sender stores parcels in the same change as the bookmark that says how far it has read, so a
//! crash neither loses one nor queues it twice.

use sqlx::{SqliteConnection, query, query_as};

use crate::writer::Task;
use crate::{Store, StoreError};

/// One medium's part of the database. It reaches nothing else.
#[derive(Clone)]
pub struct Outbox {
    store: Store,
    medium: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parcel {
    pub id: i64,
    pub recipient: String,
    pub body: String,
}

#[derive(Clone, Debug)]
pub enum Posting {
    Bookmark {
        key: String,
        value: String,
    },
    Queue {
        recipient: String,
        body: String,
    },
    Delivered(i64),
    /// Drops all that waits for a recipient who no longer exists.
    Discard {
        recipient: String,
    },
    /// Drops the table's bookmarks and parcels.
    Forget,
}

impl Store {
    pub fn outbox(&self, medium: &'static str) -> Outbox {
        Outbox { store: self.clone(), medium }
    }
}

impl Outbox {
    /// Applies all of the postings or none, and returns once they are on disk.
    pub async fn post(&self, table: &str, postings: Vec<Posting>) -> Result<(), StoreError> {
        self.store.submit(Task::Post { medium: self.medium, table: table.to_owned(), postings }).await
    }

    /// Every bookmark's table, key and value.
    pub async fn bookmarks(&self) -> Result<Vec<(String, String, String)>, StoreError> {
        let sql = "SELECT table_id, key, value FROM bookmarks WHERE medium = $1";
        Ok(query_as(sql).bind(self.medium).fetch_all(&self.store.readers).await?)
    }

    /// The oldest parcel of each recipient at a table.
    pub async fn heads(&self, table: &str) -> Result<Vec<Parcel>, StoreError> {
        let sql = "SELECT id, recipient, body FROM outbox WHERE id IN \
                   (SELECT min(id) FROM outbox WHERE medium = $1 AND table_id = $2 GROUP BY recipient) ORDER BY id";
        Ok(parcels(query_as(sql).bind(self.medium).bind(table).fetch_all(&self.store.readers).await?))
    }

    /// The oldest few of one recipient's parcels.
    pub async fn waiting(&self, table: &str, recipient: &str, limit: i64) -> Result<Vec<Parcel>, StoreError> {
        let sql = "SELECT id, recipient, body FROM outbox \
                   WHERE medium = $1 AND table_id = $2 AND recipient = $3 ORDER BY id LIMIT $4";
        let select = query_as(sql).bind(self.medium).bind(table).bind(recipient).bind(limit);
        Ok(parcels(select.fetch_all(&self.store.readers).await?))
    }
}

fn parcels(rows: Vec<(i64, String, String)>) -> Vec<Parcel> {
    rows.into_iter().map(|(id, recipient, body)| Parcel { id, recipient, body }).collect()
}

impl Posting {
    pub(crate) async fn run(
        &self,
        medium: &str,
        table: &str,
        connection: &mut SqliteConnection,
    ) -> Result<(), StoreError> {
        let sql = |sql: &'static str| query(sql).bind(medium).bind(table);
        let statement = match self {
            Self::Bookmark { key, value } => sql("INSERT INTO bookmarks VALUES ($1, $2, $3, $4) \
                 ON CONFLICT (medium, table_id, key) DO UPDATE SET value = $4")
            .bind(key)
            .bind(value),
            Self::Queue { recipient, body } => {
                sql("INSERT INTO outbox (medium, table_id, recipient, body) VALUES ($1, $2, $3, $4)")
                    .bind(recipient)
                    .bind(body)
            }
            Self::Delivered(id) => {
                sql("DELETE FROM outbox WHERE medium = $1 AND table_id = $2 AND id = $3").bind(id)
            }
            Self::Discard { recipient } => {
                sql("DELETE FROM outbox WHERE medium = $1 AND table_id = $2 AND recipient = $3")
                    .bind(recipient)
            }
            Self::Forget => {
                sql("DELETE FROM bookmarks WHERE medium = $1 AND table_id = $2")
                    .execute(&mut *connection)
                    .await?;
                sql("DELETE FROM outbox WHERE medium = $1 AND table_id = $2")
            }
        };
        statement.execute(connection).await?;
        Ok(())
    }
}
