use camarilla_engine::{BadLog, Fault, Refusal};
use camarilla_store::StoreError;

#[derive(Clone, Debug, thiserror::Error)]
pub enum HostError {
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(
        "The server cannot use its database just now, so that may not have been saved. Try again in a moment."
    )]
    Unavailable,
    #[error("Something went wrong in the server, and nothing was changed. Its log has the cause.")]
    Broken,
}

impl HostError {
    pub fn no_such_table() -> Self {
        Refusal::new(
            Fault::Missing,
            "no_such_table",
            "There is no such table. Check the link, or ask the host for it again.",
        )
        .into()
    }
}

/// The cause goes to the operator. It can hold paths and secrets, so callers never see it.
impl From<StoreError> for HostError {
    fn from(error: StoreError) -> Self {
        tracing::error!("the database failed: {error}");
        metrics::counter!("camarilla_database_errors_total").increment(1);
        Self::Unavailable
    }
}

impl From<BadLog> for HostError {
    fn from(error: BadLog) -> Self {
        tracing::error!("stored data cannot be read: {error}");
        Self::Broken
    }
}

impl From<serde_json::Error> for HostError {
    fn from(error: serde_json::Error) -> Self {
        BadLog::from(error).into()
    }
}
