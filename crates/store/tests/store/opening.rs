use camarilla_store::{Store, StoreError};

use crate::{Place, commit, log, on_both};

on_both!(
    the_next_server_finds_everything,
    a_newer_version_s_database_is_refused,
    another_program_s_database_is_refused
);

async fn the_next_server_finds_everything(place: Place) {
    let first = place.try_open().await.unwrap();
    first.store.commit(commit("t", 0, &[1])).await.unwrap();
    first.store.beat(90, 100).await.unwrap();
    first.store.close().await;

    let next = Store::open(&place.database, b"another", 200).await.unwrap();
    assert_eq!((next.secret, log(&next.store, "t").await), (first.secret, vec!["t1".into()]));
    assert_eq!(next.store.beat(200, 0).await.unwrap(), [(90, 200)]);
}

async fn a_newer_version_s_database_is_refused(place: Place) {
    place.open().await.close().await;
    let record = if place.postgres.is_some() { "camarilla_migrations" } else { "_sqlx_migrations" };
    let columns = "version, description, success, checksum, execution_time";
    place.run_sql(&format!("INSERT INTO {record} ({columns}) VALUES (9999, 'later', true, '', 0)")).await;
    assert!(matches!(place.try_open().await, Err(StoreError::TooNew)));
}

async fn another_program_s_database_is_refused(place: Place) {
    place.run_sql("CREATE TABLE recipes (name TEXT)").await;
    let contents = || match &place.postgres {
        Some(postgres) => postgres.run("\\dt").into_bytes(),
        None => std::fs::read(place.folder.path().join("a.db")).unwrap(),
    };
    let before = contents();
    assert!(matches!(place.try_open().await, Err(StoreError::Foreign)));
    assert!(contents() == before);
}

#[tokio::test]
async fn a_file_has_one_server_at_a_time() {
    let place = Place::sqlite();
    let _first = place.open().await;
    assert!(matches!(place.try_open().await, Err(StoreError::InUse)));
}

#[tokio::test]
#[cfg(unix)]
async fn nothing_is_acknowledged_into_a_file_that_has_gone() {
    let place = Place::sqlite();
    let store = place.open().await;
    for (follows, name) in [(0, "a.db"), (1, "a.db-wal")] {
        let [file, away] = [name, "away"].map(|name| place.folder.path().join(name));
        std::fs::rename(&file, &away).unwrap();
        assert!(matches!(store.commit(commit("t", follows, &[])).await, Err(StoreError::Lost)));
        std::fs::copy(&away, &file).unwrap();
        assert!(matches!(store.commit(commit("t", follows, &[])).await, Err(StoreError::Lost)));
        std::fs::rename(&away, &file).unwrap();
        store.commit(commit("t", follows, &[])).await.unwrap();
    }
}
