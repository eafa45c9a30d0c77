//! `camarilla serve`: starting, failing to start, and stopping.

use std::io::BufRead;
use std::net::TcpListener;

use crate::support::{Server, camarilla, run};

#[test]
#[cfg(unix)]
fn with_no_flags_it_keeps_its_database_in_the_data_directory_and_stops_cleanly() {
    let home = tempfile::tempdir().unwrap();
    let mut command = camarilla();
    command.arg("serve").env("HOME", home.path()).env_remove("XDG_DATA_HOME");
    let mut server =
        Server::of(command.env("CAMARILLA_LISTEN", "127.0.0.1:0").env("CAMARILLA_NO_RATE_LIMIT", "1"));
    assert_eq!(server.client.get("/healthz").status, 200);
    let line = (&mut server.said).lines().next().unwrap().unwrap();
    let database = std::path::Path::new(line.strip_prefix("Games are kept in ").unwrap());
    assert!(
        database.starts_with(home.path())
            && database.ends_with("camarilla/camarilla.db")
            && database.exists()
    );

    server.stop();
}

#[test]
fn a_port_in_use_is_named_and_no_database_is_made() {
    let (taken, folder) = (TcpListener::bind("127.0.0.1:0").unwrap(), tempfile::tempdir().unwrap());
    let (address, database) =
        (taken.local_addr().unwrap(), format!("sqlite://{}/test.db", folder.path().display()));
    let ran = run(&["serve", "--listen", &address.to_string(), "--database", &database], "");
    assert!(
        ran.status == 1 && ran.err.contains(&format!("Port {} is already in use", address.port())),
        "{ran:?}"
    );
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_database_that_cannot_be_used_is_named_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (letter, busy) = (folder.path().join("letter.txt"), folder.path().join("busy.db"));
    let words = "Dear Ann, this is not a database. ".repeat(10);
    std::fs::write(&letter, &words).unwrap();
    let _first = Server::on(&busy);
    let url = |path: &std::path::Path| format!("sqlite://{}", path.display());
    for (database, cause) in [
        (url(&folder.path().join("nowhere/test.db")), "Check that its folder exists"),
        (url(folder.path()), "you can write there"),
        (url(&letter), "not a database"),
        (url(&busy), "another Camarilla server is using it"),
        ("postgres://ann:hunter2@127.0.0.1:port/games".to_owned(), "not of the form"),
        ("sqlite::memory:".to_owned(), "must be a file"),
        ("mysql://ann:hunter2@db.example/games".to_owned(), "SQLite or PostgreSQL"),
    ] {
        let ran = run(&["serve", "--listen", "127.0.0.1:0", "--database", &database], "");
        assert!(ran.status == 1 && ran.err.contains(cause) && !ran.err.contains("hunter2"), "{ran:?}");
    }
    assert_eq!(std::fs::read_to_string(letter).unwrap(), words);
}
