//! One connection to either database, so that each statement is written once.

use std::borrow::Cow;
use std::fmt::Write as _;
use std::time::Duration;

use futures_util::future::BoxFuture;
use futures_util::stream::{BoxStream, StreamExt};
use sqlx::pool::PoolConnection;
use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;
use sqlx::{AssertSqlSafe, FromRow, Postgres, Row, Sqlite, query};

use crate::StoreError;

/// How long PostgreSQL gets for one statement, since a broken network never answers at all.
pub(crate) const PATIENCE: Duration = Duration::from_secs(10);
/// Rows are inserted a power of two at a time, up to this, which keeps the prepared statements few.
pub(crate) const MOST_ROWS: usize = 32;

#[derive(Clone, Debug)]
pub(crate) enum Value<'a> {
    Integer(Option<i64>),
    Text(Option<Cow<'a, str>>),
    Bytes(Cow<'a, [u8]>),
}

#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Integer,
    Text,
    Bytes,
}

pub(crate) trait AsValue {
    fn as_value(&self) -> Value<'_>;
}

macro_rules! values {
    ($($type:ty: $value:ident => $made:expr;)+) => {$(
        impl AsValue for $type {
            fn as_value(&self) -> Value<'_> {
                let $value = self;
                $made
            }
        }
    )+};
}

values! {
    i64: number => Value::Integer(Some(*number));
    bool: truth => Value::Integer(Some((*truth).into()));
    Option<i64>: number => Value::Integer(*number);
    str: text => Value::Text(Some(text.into()));
    Option<String>: text => Value::Text(text.as_deref().map(Cow::from));
    [u8]: bytes => Value::Bytes(bytes.into());
}

/// A statement and its parameters. Its text is always ours, never a user's.
pub(crate) struct Sql<'a> {
    pub text: Cow<'static, str>,
    pub values: Vec<Value<'a>>,
}

macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => {{
        $crate::link::Sql { text: $text.into(), values: $crate::link::row![$($value),*] }
    }};
}

macro_rules! row {
    () => { Vec::new() };
    ($($value:expr),+ $(,)?) => {{
        use $crate::link::AsValue;
        vec![$($value.as_value()),+]
    }};
}

pub(crate) use {row, sql};

/// PostgreSQL refuses the NUL character, which only a mistyped id can bring this far.
fn without_nul(text: Cow<'_, str>) -> Cow<'_, str> {
    if text.contains('\0') { text.replace('\0', "\u{fffd}").into() } else { text }
}

macro_rules! bound {
    ($sql:expr, $text:expr) => {{
        let Sql { text, values } = $sql;
        let statement = match text {
            Cow::Borrowed(text) => query(text),
            Cow::Owned(text) => query(AssertSqlSafe(text)),
        };
        values.into_iter().fold(statement, |statement, value| match value {
            Value::Integer(number) => statement.bind(number),
            Value::Text(text) => statement.bind(text.map($text).map(Cow::into_owned)),
            Value::Bytes(bytes) => statement.bind(bytes.into_owned()),
        })
    }};
}

macro_rules! cells {
    ($row:expr, $kinds:expr) => {{
        let row = $row?;
        let cell = |(column, kind): (usize, &Kind)| match kind {
            Kind::Integer => row.try_get(column).map(Value::Integer),
            Kind::Text => row.try_get(column).map(|text: Option<String>| Value::Text(text.map(Cow::from))),
            Kind::Bytes => row.try_get(column).map(|bytes: Vec<u8>| Value::Bytes(bytes.into())),
        };
        Ok($kinds.iter().enumerate().map(cell).collect::<Result<_, _>>()?)
    }};
}

pub(crate) trait Record: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow> {}
impl<T: for<'r> FromRow<'r, SqliteRow> + for<'r> FromRow<'r, PgRow>> Record for T {}

/// An `async fn` is compiled again in every crate that awaits it, and swells that caller's future. The
/// drivers are large, so they stay behind this.
pub(crate) type Pending<'a, T> = BoxFuture<'a, Result<T, StoreError>>;

enum Rows {
    Sqlite(Vec<SqliteRow>),
    Postgres(Vec<PgRow>),
}

enum Connection {
    Sqlite(PoolConnection<Sqlite>),
    Postgres(PoolConnection<Postgres>),
}

/// Dropped in a transaction or in the middle of a statement, it is closed instead of being reused.
pub(crate) struct Link {
    connection: Connection,
    in_transaction: bool,
    waiting: bool,
}

impl From<PoolConnection<Sqlite>> for Link {
    fn from(connection: PoolConnection<Sqlite>) -> Self {
        Self { connection: Connection::Sqlite(connection), in_transaction: false, waiting: false }
    }
}

impl From<PoolConnection<Postgres>> for Link {
    fn from(connection: PoolConnection<Postgres>) -> Self {
        Self { connection: Connection::Postgres(connection), in_transaction: false, waiting: false }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        match &mut self.connection {
            Connection::Sqlite(connection) if self.in_transaction => connection.close_on_drop(),
            Connection::Postgres(connection) if self.in_transaction || self.waiting => {
                connection.close_on_drop();
            }
            _ => {}
        }
    }
}

pub(crate) async fn in_time<T>(work: impl Future<Output = sqlx::Result<T>>) -> Result<T, StoreError> {
    Ok(tokio::time::timeout(PATIENCE, work).await.map_err(|_| StoreError::Silent)??)
}

impl Link {
    pub fn is_sqlite(&self) -> bool {
        matches!(self.connection, Connection::Sqlite(_))
    }

    /// Returns how many rows changed.
    pub fn run<'a>(&'a mut self, sql: Sql<'a>) -> Pending<'a, u64> {
        Box::pin(async move {
            self.waiting = true;
            let changed = match &mut self.connection {
                Connection::Sqlite(db) => bound!(sql, |text| text).execute(&mut **db).await?.rows_affected(),
                Connection::Postgres(db) => {
                    in_time(bound!(sql, without_nul).execute(&mut **db)).await?.rows_affected()
                }
            };
            self.waiting = false;
            Ok(changed)
        })
    }

    fn fetch<'a>(&'a mut self, sql: Sql<'a>) -> Pending<'a, Rows> {
        Box::pin(async move {
            self.waiting = true;
            let rows = match &mut self.connection {
                Connection::Sqlite(db) => Rows::Sqlite(bound!(sql, |text| text).fetch_all(&mut **db).await?),
                Connection::Postgres(db) => {
                    Rows::Postgres(in_time(bound!(sql, without_nul).fetch_all(&mut **db)).await?)
                }
            };
            self.waiting = false;
            Ok(rows)
        })
    }

    pub async fn all<T: Record>(&mut self, sql: Sql<'_>) -> Result<Vec<T>, StoreError> {
        let (rows, mut records) = (self.fetch(sql).await?, Vec::new());
        match rows {
            Rows::Sqlite(rows) => {
                rows.iter().try_for_each(|row| T::from_row(row).map(|one| records.push(one)))
            }
            Rows::Postgres(rows) => {
                rows.iter().try_for_each(|row| T::from_row(row).map(|one| records.push(one)))
            }
        }?;
        Ok(records)
    }

    pub async fn one<T: Record>(&mut self, sql: Sql<'_>) -> Result<Option<T>, StoreError> {
        Ok(self.all(sql).await?.pop())
    }

    pub async fn column<T>(&mut self, sql: Sql<'_>) -> Result<Vec<T>, StoreError>
    where
        (T,): Record,
    {
        Ok(self.all(sql).await?.into_iter().map(|(value,)| value).collect())
    }

    /// Rows of any shape, one at a time and with no limit on how long they take.
    pub fn stream<'a>(
        &'a mut self,
        sql: Sql<'_>,
        kinds: &'a [Kind],
    ) -> BoxStream<'a, Result<Vec<Value<'static>>, StoreError>> {
        match &mut self.connection {
            Connection::Sqlite(db) => {
                bound!(sql, |text| text).fetch(&mut **db).map(move |row| cells!(row, kinds)).boxed()
            }
            Connection::Postgres(db) => {
                bound!(sql, without_nul).fetch(&mut **db).map(move |row| cells!(row, kinds)).boxed()
            }
        }
    }

    /// Inserts rows with few statements, since each costs a trip to another thread or machine.
    pub async fn insert(&mut self, into: &str, rows: Vec<Vec<Value<'_>>>) -> Result<(), StoreError> {
        self.insert_with(into, rows, "").await
    }

    /// The same, with a clause that says what to do about conflicts.
    pub async fn insert_with(
        &mut self,
        into: &str,
        rows: Vec<Vec<Value<'_>>>,
        clause: &str,
    ) -> Result<(), StoreError> {
        let mut rows = rows.into_iter();
        while rows.len() > 0 {
            let count = 1 << rows.len().min(MOST_ROWS).ilog2();
            let (mut text, mut values) = (format!("INSERT INTO {into} VALUES "), Vec::new());
            for row in rows.by_ref().take(count) {
                self.write_list(&mut text, values.len(), row.len());
                text.push(',');
                values.extend(row);
            }
            text.pop();
            text.push_str(clause);
            self.run(Sql { text: text.into(), values }).await?;
        }
        Ok(())
    }

    /// Writes `count` parameters in brackets, after `before` others.
    pub fn write_list(&self, text: &mut String, before: usize, count: usize) {
        for number in 1..=count {
            text.push(if number == 1 { '(' } else { ',' });
            // SQLite finds a numbered parameter by searching all the others.
            if self.is_sqlite() {
                text.push('?');
            } else {
                let _ = write!(text, "${}", before + number);
            }
        }
        text.push(')');
    }

    /// SQLite ends a transaction by itself when the disk is full, which sqlx's own transactions do
    /// not notice. Plain statements leave nothing to fall out of step.
    pub async fn begin_writing(&mut self) -> Result<(), StoreError> {
        self.begin(if self.is_sqlite() { "BEGIN IMMEDIATE" } else { "BEGIN ISOLATION LEVEL READ COMMITTED" })
            .await
    }

    /// All that follows sees one moment.
    pub async fn begin_reading(&mut self) -> Result<(), StoreError> {
        self.begin(if self.is_sqlite() { "BEGIN" } else { "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" })
            .await
    }

    async fn begin(&mut self, statement: &'static str) -> Result<(), StoreError> {
        self.in_transaction = true;
        self.run(sql!(statement)).await.map(drop)
    }

    pub async fn commit(&mut self) -> Result<(), StoreError> {
        self.run(sql!("COMMIT")).await.map(|_| self.in_transaction = false)
    }

    pub async fn roll_back(&mut self) {
        self.in_transaction = self.run(sql!("ROLLBACK")).await.is_err();
    }
}
