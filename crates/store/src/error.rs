use std::sync::Arc;

use sqlx::migrate::MigrateError;

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    /// The table is not at the version that the commit follows, or it already exists.
    #[error("another commit came first")]
    Conflict,
    #[error("another Camarilla server is using it")]
    InUse,
    #[error("it was written by a newer version of Camarilla")]
    TooNew,
    #[error("it was written by an older version of Camarilla, so start this version's server on it once")]
    TooOld,
    #[error("it holds another program's data")]
    Foreign,
    #[error("it is not a Camarilla database")]
    NotOurs,
    #[error("Camarilla needs PostgreSQL 14 or later")]
    OldPostgres,
    #[error("it is damaged")]
    Damaged,
    #[error("its address is not of the form postgres://USER:PASSWORD@HOST:PORT/NAME")]
    BadAddress,
    #[error("its file has been moved, deleted or replaced; put it back, or restart the server")]
    Lost,
    #[error("it does not answer")]
    Silent,
    #[error("it holds no table {0}")]
    NoSuchTable(String),
    #[error("the database already holds table {0}")]
    TableExists(String),
    #[error("the database is closed")]
    Closed,
    #[error("{0}")]
    File(Arc<std::io::Error>),
    #[error("{0}")]
    Database(Arc<sqlx::Error>),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        match error {
            sqlx::Error::PoolTimedOut => Self::Silent,
            sqlx::Error::PoolClosed => Self::Closed,
            other => Self::Database(Arc::new(other)),
        }
    }
}

impl From<MigrateError> for StoreError {
    fn from(error: MigrateError) -> Self {
        match error {
            MigrateError::VersionMissing(_) => Self::TooNew,
            other => sqlx::Error::from(other).into(),
        }
    }
}

impl From<std::io::Error> for StoreError {
    fn from(error: std::io::Error) -> Self {
        Self::File(Arc::new(error))
    }
}
