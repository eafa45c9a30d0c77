use std::path::Path;

use camarilla_store::{Commit, Posting, Server, Store, StoreError, TableRow, Write};
use sqlx::Connection;
use sqlx::sqlite::{SqliteConnectOptions, SqliteConnection};

async fn open(path: &Path) -> Result<(Store, Server), StoreError> {
    Store::open(path, Server { secret: vec![1], heartbeat: 5, outages: Vec::new() }).await
}

fn commit(table: &str, follows: i64, positions: &[i64]) -> Commit {
    let row = TableRow { game: "g".into(), title: "t".into(), seed: vec![0], created_at: 0 };
    let entries =
        positions.iter().map(|&position| Write::Entry { position, entry: format!("{table}{position}") });
    let writes = (follows == 0).then_some(Write::Create(row)).into_iter().chain(entries).collect();
    Commit { table: table.into(), follows, wake_at: Some(100 + follows), writes }
}

async fn run_sql(path: &Path, sql: &'static str) {
    let options = SqliteConnectOptions::new().filename(path).create_if_missing(true);
    let mut connection = SqliteConnection::connect_with(&options).await.unwrap();
    sqlx::query(sql).execute(&mut connection).await.unwrap();
    connection.close().await.unwrap();
}

#[tokio::test]
async fn a_failed_commit_leaves_no_trace_and_spoils_none_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let (store, _) = open(&folder.path().join("a.db")).await.unwrap();
    for table in ["stale", "broken", "fine"] {
        store.commit(commit(table, 0, &[1])).await.unwrap();
    }
    // On one thread all four are queued before the writer runs, so they share a transaction.
    let (stale, again, broken, fine) = tokio::join!(
        store.commit(commit("stale", 7, &[2])),
        store.commit(commit("stale", 0, &[2])),
        store.commit(commit("broken", 1, &[2, 1])),
        store.commit(commit("fine", 1, &[2])),
    );
    assert!(matches!(
        (stale, again, broken, fine),
        (Err(StoreError::Conflict), Err(StoreError::Conflict), Err(StoreError::Database(_)), Ok(()))
    ));
    assert_eq!(store.entries("stale", 1).await.unwrap(), ["stale1"]);
    assert_eq!(store.entries("broken", 1).await.unwrap(), ["broken1"]);
    assert_eq!(store.entries("fine", 1).await.unwrap(), ["fine1", "fine2"]);
    assert_eq!(store.load("broken").await.unwrap().unwrap().version, 1);
    assert_eq!((store.due(99).await.unwrap().len(), store.due(100).await.unwrap().len()), (0, 2));
}

#[tokio::test]
async fn one_server_at_a_time_and_the_next_finds_everything() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.db");
    let (store, _) = open(&path).await.unwrap();
    store.commit(commit("t", 0, &[1])).await.unwrap();
    store.beat(90, vec![(10, 20)]).await.unwrap();
    assert!(matches!(open(&path).await, Err(StoreError::InUse)));
    store.close().await;

    let (store, server) = Store::open(&path, Server::default()).await.unwrap();
    assert_eq!(server, Server { secret: vec![1], heartbeat: 90, outages: vec![(10, 20)] });
    assert_eq!(store.entries("t", 1).await.unwrap(), ["t1"]);
}

#[tokio::test]
async fn files_that_are_not_ours_to_change_are_refused_untouched() {
    let folder = tempfile::tempdir().unwrap();
    let [newer, foreign, text] =
        ["newer.db", "foreign.db", "letter.txt"].map(|name| folder.path().join(name));
    open(&newer).await.unwrap().0.close().await;
    run_sql(&newer, "INSERT INTO _sqlx_migrations VALUES (9999, 'later', '', 1, x'00', 0)").await;
    run_sql(&foreign, "CREATE TABLE recipes (name TEXT)").await;
    std::fs::write(&text, "Dear reader, this is not a database, and it is long enough to tell.").unwrap();
    let contents = || [&foreign, &text].map(|path| std::fs::read(path).unwrap());
    let before = contents();

    assert!(matches!(open(&newer).await, Err(StoreError::TooNew)));
    assert!(matches!(open(&foreign).await, Err(StoreError::Foreign)));
    assert!(open(&text).await.err().unwrap().to_string().contains("not a database"));
    assert!(contents() == before);
}

#[tokio::test]
async fn the_outbox_keeps_each_recipients_order_and_each_medium_apart() {
    let folder = tempfile::tempdir().unwrap();
    let (store, _) = open(&folder.path().join("a.db")).await.unwrap();
    store.commit(commit("t", 0, &[1])).await.unwrap();
    let (mail, push) = (store.outbox("mail"), store.outbox("push"));
    let queue =
        |recipient: &str, body: &str| Posting::Queue { recipient: recipient.into(), body: body.into() };
    let bookmark = Posting::Bookmark { key: "read".into(), value: "3".into() };
    mail.post("t", vec![queue("ann", "1"), queue("bo", "2"), queue("ann", "3"), bookmark]).await.unwrap();
    push.post("t", vec![queue("ann", "4"), Posting::Forget]).await.unwrap();

    let heads = async || Vec::from_iter(mail.heads("t").await.unwrap().into_iter().map(|parcel| parcel.body));
    assert_eq!(heads().await, ["1", "2"]);
    let first = mail.waiting("t", "ann", 1).await.unwrap()[0].id;
    mail.post("t", vec![Posting::Delivered(first), Posting::Discard { recipient: "bo".into() }])
        .await
        .unwrap();
    assert_eq!(heads().await, ["3"]);
    assert_eq!((mail.bookmarks().await.unwrap().len(), push.heads("t").await.unwrap().len()), (1, 0));
}
