//! An empty PostgreSQL database for one test.

use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicU32, Ordering};

const VARIABLE: &str = "CAMARILLA_TEST_POSTGRES";

/// Dropping it drops the database.
pub struct Postgres {
    server: String,
    name: String,
}

impl Postgres {
    /// Without a server to make it on, it says that the test was skipped.
    pub fn for_test(test: &str) -> Option<Self> {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let Ok(server) = std::env::var(VARIABLE) else {
            crate::skip(test, "PostgreSQL; run it as `.ci/postgres cargo test`");
            return None;
        };
        let name = format!("test_{}_{}", std::process::id(), MADE.fetch_add(1, Ordering::Relaxed));
        let made = Self { server, name };
        made.psql("postgres", &format!("CREATE DATABASE {}", made.name)).expect("a test's database is made");
        Some(made)
    }

    pub fn url(&self) -> String {
        format!("{}/{}", self.server, self.name)
    }

    /// Returns its rows, one to a line.
    pub fn run(&self, sql: &str) -> String {
        self.psql(&self.name, sql).expect("a test's statement runs")
    }

    /// Runs a file that `pg_dump` wrote.
    pub fn load(&self, dump: &Path) {
        let mut psql = Command::new("psql");
        let output = psql.args(["-Xq1", "-v", "ON_ERROR_STOP=1", "-f"]).arg(dump).arg(self.url()).output();
        let output = output.expect("psql runs");
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }

    fn psql(&self, database: &str, sql: &str) -> Result<String, String> {
        let output =
            Command::new("psql").args(["-XAtc", sql, &format!("{}/{database}", self.server)]).output();
        let (output, text) = (output.map_err(|error| error.to_string())?, |bytes| {
            String::from_utf8_lossy(bytes).trim().to_owned()
        });
        if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        let _ = self.psql("postgres", &format!("DROP DATABASE {} WITH (FORCE)", self.name));
    }
}
