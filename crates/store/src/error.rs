use std::sync::Arc;

#[derive(Clone, Debug, thiserror::Error)]
pub enum StoreError {
    /// The table is not at the version that the commit follows, or it already exists.
    #[error("another commit came first")]
    Conflict,
    #[error("another Camarilla server is using it")]
    InUse,
    #[error("it was written by a newer version of Camarilla")]
    TooNew,
    #[error("it holds another program's data")]
    Foreign,
    #[error("the database is closed")]
    Closed,
    #[error("{0}")]
    File(Arc<std::io::Error>),
    #[error("{0}")]
    Database(Arc<sqlx::Error>),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        Self::Database(Arc::new(error))
    }
}

impl From<std::io::Error> for StoreError {
    fn from(error: std::io::Error) -> Self {
        Self::File(Arc::new(error))
    }
}
