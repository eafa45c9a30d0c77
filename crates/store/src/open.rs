//! Opens a database, and brings its schema up to date.

use std::fs::{File, OpenOptions, TryLockError};
use std::path::Path;
use std::sync::Arc;

use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteConnection, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{Connection, SqlSafeStr};

use crate::{Server, Store, StoreError, writer};

/// A released migration is never edited: its checksum is stored, and a change is refused.
const MIGRATIONS: [(&str, &str); 3] = [
    ("tables", include_str!("../migrations/0001_tables.sql")),
    ("letters", include_str!("../migrations/0002_letters.sql")),
    ("outbox", include_str!("../migrations/0003_outbox.sql")),
];
const READERS: u32 = 4;

impl Store {
    /// Opens the file, creating it if need be. A new database keeps `fresh` as its server record;
    /// the one that stands is returned.
    pub async fn open(path: &Path, fresh: Server) -> Result<(Self, Server), StoreError> {
        // Touching the file first gives the system's own reason when it cannot be written.
        drop(private_file(path)?);
        let lock = lock_beside(path)?;
        let options = SqliteConnectOptions::new()
            .filename(path)
            .synchronous(SqliteSynchronous::Full)
            .pragma("fullfsync", "ON")
            .pragma("secure_delete", "FAST");

        let mut connection = SqliteConnection::connect_with(&options).await?;
        migrate(&mut connection).await?;
        sqlx::query("INSERT INTO server VALUES (1, $1, $2) ON CONFLICT DO NOTHING")
            .bind(fresh.secret)
            .bind(fresh.heartbeat)
            .execute(&mut connection)
            .await?;
        let (secret, heartbeat) =
            sqlx::query_as("SELECT secret, heartbeat FROM server").fetch_one(&mut connection).await?;
        let outages = sqlx::query_as("SELECT began, ended FROM outages ORDER BY began")
            .fetch_all(&mut connection)
            .await?;

        let readers = SqlitePoolOptions::new().max_connections(READERS).test_before_acquire(false);
        let readers = readers.connect_lazy_with(options.read_only(true));
        Ok((
            Self { readers, writer: writer::spawn(connection), lock: Arc::new(lock) },
            Server { secret, heartbeat, outages },
        ))
    }
}

/// The database holds every secret, so only its owner may read it.
fn private_file(path: &Path) -> std::io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.read(true).write(true).create(true).truncate(false).open(path)
}

fn lock_beside(path: &Path) -> Result<File, StoreError> {
    let mut name = path.canonicalize()?.into_os_string();
    name.push(".lock");
    let file = private_file(name.as_ref())?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(StoreError::InUse),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

async fn migrate(connection: &mut SqliteConnection) -> Result<(), StoreError> {
    let names: Vec<String> =
        sqlx::query_scalar("SELECT name FROM sqlite_schema").fetch_all(&mut *connection).await?;
    let has = |name: &str| names.iter().any(|known| known == name);
    if !has("outages") && names.iter().any(|name| !name.contains("_sqlx_migrations")) {
        return Err(StoreError::Foreign);
    }
    sqlx::query("PRAGMA journal_mode = WAL").execute(&mut *connection).await?;

    let migration = |(version, (name, sql)): (i64, (&'static str, &'static str))| {
        Migration::new(version, name.into(), MigrationType::Simple, sql.into_sql_str(), false)
    };
    let migrator = Migrator::with_migrations((1..).zip(MIGRATIONS).map(migration).collect());
    migrator.run_direct(None, connection, false).await.map_err(|error| match error {
        MigrateError::VersionMissing(_) => StoreError::TooNew,
        other => sqlx::Error::from(other).into(),
    })
}
