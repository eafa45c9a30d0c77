//! Where things are on the site.

use camarilla_host::TableId;

pub const API_ROOT: &str = "/api/v1";

pub fn table_url(id: TableId) -> String {
    format!("/t/{id}")
}

/// A route of the API under one table.
pub fn api_url(id: TableId, rest: &str) -> String {
    format!("{API_ROOT}/tables/{id}/{rest}")
}
