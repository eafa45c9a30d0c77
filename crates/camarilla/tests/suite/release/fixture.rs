//! Reads the recordings, and serves copies of their databases.

use std::io::Read;
use std::path::{Path, PathBuf};

use camarilla_engine::Moment;
use camarilla_harness::Postgres;
use camarilla_reminders::Mailer;
use serde_json::Value;
use sqlx::Connection;
use tempfile::TempDir;

use crate::support::{Client, Player, Rig, Rigging, StandIn};

pub fn path(file: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/format-1").join(file)
}

pub fn read(file: &str) -> Vec<u8> {
    let bytes = std::fs::read(path(file)).unwrap_or_else(|error| panic!("{file}: {error}"));
    if path(file).extension().is_none_or(|extension| extension != "gz") {
        return bytes;
    }
    let mut plain = Vec::new();
    flate2::read::GzDecoder::new(&bytes[..]).read_to_end(&mut plain).unwrap();
    plain
}

pub fn json(file: &str) -> Value {
    serde_json::from_slice(&read(file)).unwrap()
}

pub fn items(json: &Value) -> &[Value] {
    json.as_array().map_or(&[], Vec::as_slice)
}

pub fn text(json: &Value) -> &str {
    json.as_str().unwrap_or_else(|| panic!("{json} is not text"))
}

/// Makes a test for each database, from a function of a [`Release`].
macro_rules! on_both_databases {
    ($($test:ident),+) => {$(
        mod $test {
            use crate::release::fixture::Release;

            #[test]
            fn sqlite() {
                super::$test(Release::of("sqlite", None));
            }

            #[test]
            fn postgres() {
                if let Some(postgres) = camarilla_harness::Postgres::for_test(stringify!($test)) {
                    super::$test(Release::of("postgres", Some(postgres)));
                }
            }
        }
    )+};
}
pub(super) use on_both_databases;

/// One database's recording, and an empty database of that kind.
pub struct Release {
    pub kind: &'static str,
    pub tables: Vec<Recorded>,
    pub mail: StandIn,
    moment: Moment,
    place: Option<(TempDir, Option<Postgres>)>,
}

/// A table's entry in `tables.json`.
pub struct Recorded(pub Value);

impl Release {
    pub fn of(kind: &'static str, postgres: Option<Postgres>) -> Self {
        let listing = json(&format!("{kind}/tables.json"));
        Self {
            kind,
            tables: items(&listing["tables"]).iter().cloned().map(Recorded).collect(),
            mail: StandIn::smtp(),
            moment: Moment(listing["moment"].as_i64().unwrap()),
            place: Some((TempDir::new().unwrap(), postgres)),
        }
    }

    fn place(&self) -> &(TempDir, Option<Postgres>) {
        self.place.as_ref().expect("the database is not yet served")
    }

    /// Unpacks one of this database's files.
    pub fn unpack(&self, file: &str, name: &str) -> PathBuf {
        let path = self.place().0.path().join(name);
        std::fs::write(&path, read(&format!("{}/{file}", self.kind))).unwrap();
        path
    }

    /// Puts the recorded database in place of the empty one.
    pub fn load(&self) {
        match &self.place().1 {
            Some(postgres) => postgres.load(&self.unpack("database.sql.gz", "dump.sql")),
            None => _ = self.unpack("database.sqlite.gz", Rig::FILE),
        }
    }

    pub fn url(&self) -> String {
        let (folder, postgres) = self.place();
        postgres
            .as_ref()
            .map_or(format!("sqlite://{}", folder.path().join(Rig::FILE).display()), Postgres::url)
    }

    /// Returns the ids of the tables that had one.
    pub fn delete_snapshots(&self) -> Vec<String> {
        const DELETE: &str = "DELETE FROM snapshots RETURNING table_id";
        if let Some(postgres) = &self.place().1 {
            return postgres.run(DELETE).lines().map(str::to_owned).collect();
        }
        tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap().block_on(async {
            let mut database = sqlx::SqliteConnection::connect(&self.url()).await.unwrap();
            let tables = sqlx::query_scalar(DELETE).fetch_all(&mut database).await.unwrap();
            database.close().await.unwrap();
            tables
        })
    }

    /// Its clock stands at the moment of recording, so the day on which a test runs changes nothing.
    pub fn serve(&mut self) -> Rig {
        let mailer = Mailer::new(&format!("smtp://{}", self.mail.address), "games@example.org").unwrap();
        let (folder, postgres) = self.place.take().expect("the database is served once");
        Rig::on(Rigging { mailer: Some(mailer), ..Rigging::default() }, folder, postgres, self.moment)
    }
}

impl Recorded {
    pub fn name(&self) -> &str {
        text(&self.0["name"])
    }

    pub fn is_finished(&self) -> bool {
        self.0["stage"] == "finished"
    }

    /// `spectator`, `host`, a seat's number, or `link` for the holder of a personal link.
    pub fn viewer(&self, client: &Client, who: &str) -> Player {
        let token = text(&self.0["tokens"][who]).to_owned();
        let client = if token.is_empty() { client.clone() } else { client.bearing(&token) };
        let api = format!("/api/v1/tables/{}", text(&self.0["id"]));
        Player { seat: who.parse().unwrap_or(0), token, client, api }
    }

    pub fn players(&self, client: &Client) -> Vec<Player> {
        let viewers = self.0["tokens"].as_object().unwrap().keys().map(|who| self.viewer(client, who));
        viewers.filter(|viewer| viewer.seat != 0).collect()
    }
}
