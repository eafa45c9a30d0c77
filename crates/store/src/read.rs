//! Queries. Each sees only what has been committed.

use sqlx::sqlite::SqliteRow;
use sqlx::{FromRow, SqliteConnection, query_as, query_scalar};

use crate::{
    Grant, Head, Mark, MessageRow, Note, NoticeRow, Reaction, Receipt, Snapshot, Store, StoreError, Stored,
    TableRow, Window,
};

async fn rows<Row, T>(
    connection: &mut SqliteConnection,
    sql: &'static str,
    table: &str,
    convert: impl FnMut(Row) -> T,
) -> Result<Vec<T>, StoreError>
where
    Row: for<'r> FromRow<'r, SqliteRow> + Send + Unpin,
{
    Ok(query_as(sql).bind(table).fetch_all(connection).await?.into_iter().map(convert).collect())
}

impl Store {
    pub async fn load(&self, table: &str) -> Result<Option<Stored>, StoreError> {
        let mut moment = self.readers.begin().await?;
        let db = &mut *moment;
        let head = "SELECT game, title, seed, created_at, version, wake_at, sequel FROM tables WHERE id = $1";
        let Some((game, title, seed, created_at, version, wake_at, sequel)) =
            rows(db, head, table, |row| row).await?.pop()
        else {
            return Ok(None);
        };
        let snapshot = "SELECT position, version, state FROM snapshots WHERE table_id = $1";
        let grants = "SELECT holder, credential FROM grants WHERE table_id = $1";
        let texts = "SELECT id, words FROM texts WHERE table_id = $1";
        let uploads = "SELECT uploader, id FROM pictures WHERE table_id = $1 AND uploader IS NOT NULL";
        let streams =
            "SELECT stream, max(number), max(sequence) FROM notices WHERE table_id = $1 GROUP BY stream";
        let heads = "SELECT room, max(id), max(at) FROM messages WHERE table_id = $1 GROUP BY room";
        let marks = "SELECT room, holder, entered, seen, mentioned FROM marks WHERE table_id = $1";
        let notes = "SELECT holder, key, text FROM notes WHERE table_id = $1";
        let letters = "SELECT body FROM letters WHERE table_id = $1";
        Ok(Some(Stored {
            row: TableRow { game, title, seed, created_at },
            version,
            wake_at,
            sequel,
            snapshot: rows(db, snapshot, table, |(position, version, state)| Snapshot {
                position,
                version,
                state,
            })
            .await?
            .pop(),
            grants: rows(db, grants, table, |(holder, credential)| Grant { holder, credential }).await?,
            texts: rows(db, texts, table, |row| row).await?,
            uploads: rows(db, uploads, table, |row| row).await?,
            streams: rows(db, streams, table, |row| row).await?,
            heads: rows(db, heads, table, |(room, id, at)| (room, Head { id, at })).await?,
            marks: rows(db, marks, table, |(room, holder, entered, seen, mentioned)| {
                (room, holder, Mark { entered, seen, mentioned })
            })
            .await?,
            notes: rows(db, notes, table, |(holder, key, text)| Note { holder, key, text }).await?,
            letters: rows(db, letters, table, |(body,)| body).await?,
        }))
    }

    /// The log from this position on.
    pub async fn entries(&self, table: &str, from: i64) -> Result<Vec<String>, StoreError> {
        let sql = "SELECT entry FROM entries WHERE table_id = $1 AND position >= $2 ORDER BY position";
        Ok(query_scalar(sql).bind(table).bind(from).fetch_all(&self.readers).await?)
    }

    pub async fn receipt(&self, table: &str, key: &[u8]) -> Result<Option<Receipt>, StoreError> {
        let sql = "SELECT fingerprint, answer, at FROM receipts WHERE table_id = $1 AND key = $2";
        let row = query_as(sql).bind(table).bind(key).fetch_optional(&self.readers).await?;
        Ok(row.map(|(fingerprint, answer, at)| Receipt { fingerprint, answer, at }))
    }

    pub async fn picture(&self, table: &str, id: &str) -> Result<Option<Vec<u8>>, StoreError> {
        let sql = "SELECT bytes FROM pictures WHERE table_id = $1 AND id = $2";
        Ok(query_scalar(sql).bind(table).bind(id).fetch_optional(&self.readers).await?)
    }

    /// Up to `limit` notices of one stream that end with this number, newest first.
    pub async fn notices(
        &self,
        table: &str,
        stream: i64,
        last: i64,
        limit: i64,
    ) -> Result<Vec<NoticeRow>, StoreError> {
        let sql = "SELECT number, sequence, at, body FROM notices \
                   WHERE table_id = $1 AND stream = $2 AND number <= $3 ORDER BY number DESC LIMIT $4";
        let rows =
            query_as(sql).bind(table).bind(stream).bind(last).bind(limit).fetch_all(&self.readers).await?;
        Ok(rows
            .into_iter()
            .map(|(number, sequence, at, body)| NoticeRow { stream, number, sequence, at, body })
            .collect())
    }

    /// Some of a room's messages, oldest first, and the reactions to them.
    pub async fn messages(
        &self,
        table: &str,
        room: &str,
        window: Window,
    ) -> Result<(Vec<MessageRow>, Vec<Reaction>), StoreError> {
        let messages = "SELECT id, at, author, name, text, mentions FROM messages \
                        WHERE table_id = $1 AND room = $2 AND id BETWEEN $3 AND $4 ORDER BY id";
        let reactions = "SELECT message, emoji, holder FROM reactions \
                         WHERE table_id = $1 AND room = $2 AND message BETWEEN $3 AND $4 ORDER BY message, emoji, holder";
        let Window { first, last } = window;
        let messages =
            query_as(messages).bind(table).bind(room).bind(first).bind(last).fetch_all(&self.readers).await?;
        let reactions = query_as(reactions)
            .bind(table)
            .bind(room)
            .bind(first)
            .bind(last)
            .fetch_all(&self.readers)
            .await?;
        let message =
            |(id, at, author, name, text, mentions)| MessageRow { id, at, author, name, text, mentions };
        let reaction = |(message, emoji, holder)| Reaction { message, emoji, holder };
        Ok((messages.into_iter().map(message).collect(), reactions.into_iter().map(reaction).collect()))
    }

    /// The tables where a credential holds something, newest first.
    pub async fn tables_of(&self, credential: &[u8], limit: i64) -> Result<Vec<String>, StoreError> {
        let sql = "SELECT id FROM tables WHERE id IN (SELECT table_id FROM grants WHERE credential = $1) \
                   ORDER BY created_at DESC, id LIMIT $2";
        Ok(query_scalar(sql).bind(credential).bind(limit).fetch_all(&self.readers).await?)
    }

    /// The tables that have something to do by now.
    pub async fn due(&self, now: i64) -> Result<Vec<String>, StoreError> {
        Ok(query_scalar("SELECT id FROM tables WHERE wake_at <= $1")
            .bind(now)
            .fetch_all(&self.readers)
            .await?)
    }
}
