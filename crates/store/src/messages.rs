//! Rooms' messages: how they change, and how they are read.

use crate::link::{Link, Sql, row, sql};
use crate::{Findable, Store, StoreError, Window};

/// A quotation needs only the start of its message, and this keeps a page of replies small.
macro_rules! select_messages {
    ($rest:literal) => {
        concat!(
            "SELECT room, id, at, author, name, text, mentions, reply_to, picture, details, phase, edited_at, pinned, ",
            "(SELECT author FROM messages q WHERE (q.table_id, q.room, q.id) = (m.table_id, m.room, m.reply_to)), ",
            "(SELECT name FROM messages q WHERE (q.table_id, q.room, q.id) = (m.table_id, m.room, m.reply_to)), ",
            "(SELECT substr(text, 1, 400) FROM messages q WHERE (q.table_id, q.room, q.id) = (m.table_id, m.room, m.reply_to)) ",
            "FROM messages m WHERE table_id = $1 AND ",
            $rest
        )
    };
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct MessageRow {
    pub room: String,
    pub id: i64,
    pub at: i64,
    pub author: i64,
    pub name: String,
    pub text: Option<String>,
    pub mentions: String,
    pub reply_to: Option<i64>,
    pub picture: Option<String>,
    pub details: Option<String>,
    pub phase: Option<String>,
    pub edited_at: Option<i64>,
    pub pinned: bool,
    /// The message that it answers, as that is now.
    pub quoted: Option<Quoted>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quoted {
    pub author: i64,
    pub name: String,
    pub start: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reaction {
    pub message: i64,
    pub emoji: String,
    pub holder: i64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Version {
    pub message: i64,
    pub at: i64,
    pub text: String,
}

/// Each list is oldest first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StoredMessages {
    pub rows: Vec<MessageRow>,
    pub reactions: Vec<Reaction>,
    pub versions: Vec<Version>,
}

/// What a commit does to one message. One that has been deleted stays so.
#[derive(Clone, Debug)]
pub enum MessageChange {
    Add {
        at: i64,
        name: String,
        mentions: String,
        reply_to: Option<i64>,
        picture: Option<String>,
        details: String,
        position: i64,
        content: Findable,
    },
    /// Does nothing unless the message is still by the content's author.
    Edit {
        at: i64,
        mentions: String,
        content: Findable,
    },
    /// Erases its text, its earlier versions and its picture.
    Delete,
    Pin(bool),
    React {
        emoji: String,
        holder: i64,
        on: bool,
    },
    /// Brings a message of an earlier version up to date.
    Index {
        position: i64,
        content: Findable,
        is_deleted: bool,
    },
}

macro_rules! of_message {
    ($statement:literal $(and $more:literal)?) => {
        concat!($statement, " WHERE table_id = $1 AND room = $2 AND id = $3" $(, " AND ", $more)?)
    };
}

impl MessageChange {
    /// Whether pages that show the message must show it again.
    pub(crate) fn is_retouch(&self) -> bool {
        !matches!(self, Self::Add { .. } | Self::Index { .. })
    }

    pub(crate) async fn run(
        &self,
        table: &str,
        room: &str,
        id: i64,
        link: &mut Link,
    ) -> Result<u64, StoreError> {
        match self {
            Self::Add { at, name, mentions, reply_to, picture, details, position, content } => {
                let Findable { text, author, phase, .. } = content;
                let insert = "INSERT INTO messages VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, NULL, 0, NULL)";
                link.run(sql!(
                    insert, table, room, id, at, author, name, text, mentions, reply_to, picture, details,
                    phase, position
                ))
                .await?;
                content.add(table, room, id, link).await
            }
            Self::Index { position, content, is_deleted } => {
                let place = of_message!("UPDATE messages SET phase = $4, position = $5");
                link.run(sql!(place, table, room, id, content.phase, position)).await?;
                let added = content.add(table, room, id, link).await?;
                if *is_deleted { Findable::replace(None, table, room, id, link).await } else { Ok(added) }
            }
            Self::Edit { at, mentions, content } => {
                let keep = of_message!(
                    "INSERT INTO versions SELECT table_id, room, id, \
                     (SELECT count(*) FROM versions WHERE table_id = $1 AND room = $2 AND message = $3), \
                     coalesce(edited_at, at), text FROM messages" and "author = $4 AND text IS NOT NULL"
                );
                if link.run(sql!(keep, table, room, id, content.author)).await? == 0 {
                    return Ok(0);
                }
                let edit = of_message!("UPDATE messages SET text = $4, mentions = $5, edited_at = $6");
                link.run(sql!(edit, table, room, id, content.text, mentions, at)).await?;
                revise(table, room, id, Some(content), link).await
            }
            Self::Delete => {
                for erase in [
                    concat!(
                        "DELETE FROM pictures WHERE table_id = $1 AND id = (",
                        of_message!("SELECT picture FROM messages"),
                        ")"
                    ),
                    "DELETE FROM versions WHERE table_id = $1 AND room = $2 AND message = $3",
                    of_message!(
                        "UPDATE messages SET text = NULL, mentions = '[]', reply_to = NULL, picture = NULL, edited_at = NULL, pinned = 0"
                    ),
                ] {
                    link.run(sql!(erase, table, room, id)).await?;
                }
                revise(table, room, id, None, link).await
            }
            Self::Pin(on) => {
                let pin = of_message!("UPDATE messages SET pinned = $4" and "text IS NOT NULL");
                link.run(sql!(pin, table, room, id, on)).await
            }
            Self::React { emoji, holder, on } => {
                let change = if *on {
                    "INSERT INTO reactions VALUES ($1, $2, $3, $4, $5) ON CONFLICT DO NOTHING"
                } else {
                    "DELETE FROM reactions WHERE table_id = $1 AND room = $2 AND message = $3 AND emoji = $4 AND holder = $5"
                };
                link.run(sql!(change, table, room, id, emoji, holder)).await
            }
        }
    }
}

async fn revise(
    table: &str,
    room: &str,
    id: i64,
    content: Option<&Findable>,
    link: &mut Link,
) -> Result<u64, StoreError> {
    let count = of_message!(
        "UPDATE messages SET revision = \
         (SELECT coalesce(max(revision), 0) + 1 FROM messages WHERE table_id = $1 AND room = $2 AND revision IS NOT NULL)"
    );
    link.run(sql!(count, table, room, id)).await?;
    Findable::replace(content, table, room, id, link).await
}

async fn rows(link: &mut Link, select: Sql<'_>) -> Result<Vec<MessageRow>, StoreError> {
    let row = |(
        room,
        id,
        at,
        author,
        name,
        text,
        mentions,
        reply_to,
        picture,
        details,
        phase,
        edited_at,
        pinned,
        by,
        named,
        start,
    )| {
        let quoted = Option::zip(by, named).map(|(author, name)| Quoted { author, name, start });
        let pinned = i64::is_positive(pinned);
        MessageRow {
            room,
            id,
            at,
            author,
            name,
            text,
            mentions,
            reply_to,
            picture,
            details,
            phase,
            edited_at,
            pinned,
            quoted,
        }
    };
    Ok(link.all(select).await?.into_iter().map(row).collect())
}

/// One look-up each, which no planner can turn into a scan.
pub(crate) async fn rows_at(
    link: &mut Link,
    table: &str,
    places: &[(String, i64)],
) -> Result<Vec<MessageRow>, StoreError> {
    if places.is_empty() {
        return Ok(Vec::new());
    }
    let (mut selects, mut values) = (Vec::new(), row![table]);
    // Repeating places up to a power of two keeps the prepared statements few.
    for (room, id) in places.iter().cycle().take(places.len().next_power_of_two()) {
        selects.push(format!(
            "{}room = ${} AND id = ${}",
            select_messages!(""),
            values.len() + 1,
            values.len() + 2
        ));
        values.extend(row![room, id]);
    }
    let found = rows(link, Sql { text: selects.join(" UNION ALL ").into(), values }).await?;
    let row_at =
        |(room, id): &(String, i64)| found.iter().find(|row| (&row.room, row.id) == (room, *id)).cloned();
    Ok(places.iter().filter_map(row_at).collect())
}

impl Store {
    pub async fn messages(
        &self,
        table: &str,
        room: &str,
        window: Window,
    ) -> Result<StoredMessages, StoreError> {
        let (Window { first, last }, link) = (window, &mut self.reader().await?);
        let select = select_messages!("room = $2 AND id BETWEEN $3 AND $4 ORDER BY id");
        let rows = rows(link, sql!(select, table, room, first, last)).await?;
        let select = "SELECT message, emoji, holder FROM reactions \
                      WHERE table_id = $1 AND room = $2 AND message BETWEEN $3 AND $4 ORDER BY message, emoji, holder";
        let reactions = link.all(sql!(select, table, room, first, last)).await?.into_iter();
        let reactions =
            reactions.map(|(message, emoji, holder)| Reaction { message, emoji, holder }).collect();
        let mut versions = Vec::new();
        if rows.iter().any(|row| row.edited_at.is_some()) {
            let select = "SELECT message, at, text FROM versions \
                          WHERE table_id = $1 AND room = $2 AND message BETWEEN $3 AND $4 ORDER BY message, number";
            let found = link.all(sql!(select, table, room, first, last)).await?.into_iter();
            versions.extend(found.map(|(message, at, text)| Version { message, at, text }));
        }
        Ok(StoredMessages { rows, reactions, versions })
    }

    /// From the message `first` on, newest first.
    pub async fn pinned(&self, table: &str, room: &str, first: i64) -> Result<Vec<MessageRow>, StoreError> {
        let link = &mut self.reader().await?;
        // With a bound on the id, a planner could prefer the primary key, and read the whole room.
        let ids: Vec<i64> = link
            .column(sql!(
                "SELECT id FROM messages WHERE table_id = $1 AND room = $2 AND pinned = 1",
                table,
                room
            ))
            .await?;
        let mut places =
            Vec::from_iter(ids.into_iter().filter(|&id| id >= first).map(|id| (room.to_owned(), id)));
        places.sort_by_key(|&(_, id)| -id);
        rows_at(link, table, &places).await
    }

    /// The revision and id of each message that has been edited or deleted since a revision, oldest first.
    pub async fn revised(&self, table: &str, room: &str, since: i64) -> Result<Vec<(i64, i64)>, StoreError> {
        let select = "SELECT revision, id FROM messages \
                      WHERE table_id = $1 AND room = $2 AND revision IS NOT NULL AND revision > $3 ORDER BY revision";
        self.reader().await?.all(sql!(select, table, room, since)).await
    }

    /// The messages that were written while the log's length was within a window.
    pub async fn written_during(&self, table: &str, room: &str, log: Window) -> Result<Window, StoreError> {
        let select = "SELECT coalesce(min(id), 1), coalesce(max(id), 0) FROM messages \
                      WHERE table_id = $1 AND room = $2 AND position BETWEEN $3 AND $4";
        let found = self.reader().await?.one(sql!(select, table, room, log.first, log.last)).await?;
        found.map(|(first, last)| Window { first, last }).ok_or(StoreError::Damaged)
    }

    /// Those who have words standing in a room, from the message `first` on.
    pub async fn authors(&self, table: &str, room: &str, first: i64) -> Result<Vec<i64>, StoreError> {
        let select = "SELECT DISTINCT author FROM messages WHERE table_id = $1 AND room = $2 AND id >= $3 AND text IS NOT NULL";
        self.reader().await?.column(sql!(select, table, room, first)).await
    }

    /// The oldest messages that need [`MessageChange::Index`].
    pub async fn unindexed(&self, table: &str, limit: i64) -> Result<Vec<MessageRow>, StoreError> {
        let select = select_messages!("phase IS NULL ORDER BY at, room, id LIMIT $2");
        rows(&mut self.reader().await?, sql!(select, table, limit)).await
    }
}
