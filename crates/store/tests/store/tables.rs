use camarilla_store::{
    Findable, Grant, Head, Mark, MessageChange, Note, NoticeRow, Posting, REMINDERS, Reaction, Receipt,
    Search, Snapshot, Store, StoreError, StoredMessages, Version, Write,
};

use crate::{ALL, Place, commit, log, on_both};

on_both!(
    a_failed_commit_leaves_no_trace_and_spoils_none_beside_it,
    every_kind_of_write_is_read_back,
    a_deleted_table_leaves_nothing_and_takes_nothing_else,
    a_long_gap_between_beats_is_one_outage,
    the_outbox_keeps_each_recipients_order_and_each_medium_apart,
    a_parcel_that_is_put_off_holds_up_only_its_own_recipient,
);

/// Something in each of the schema's tables, with words that hold the table's id.
pub async fn furnish(store: &Store, table: &str) {
    let words = || format!("{table} words; '$1' \"é\" 語");
    let notice = |stream, number, sequence| {
        Write::Notice(NoticeRow { stream, number, sequence, at: 1, body: words() })
    };
    let change = |room: &str, id, change| Write::Message { room: room.into(), id, change };
    let content = |text| Findable { text, author: 1, phase: "lobby".into(), called: vec![2] };
    let message = |room, id| {
        let (name, mentions, details) = ("Ann".into(), "[]".into(), "{}".into());
        let (reply_to, content) = (Some(id - 1), content("unedited".into()));
        change(
            room,
            id,
            MessageChange::Add {
                at: 10 * id,
                name,
                mentions,
                reply_to,
                picture: None,
                details,
                position: 1,
                content,
            },
        )
    };
    let edit = |id| {
        change("a", id, MessageChange::Edit { at: 30, mentions: "[]".into(), content: content(words()) })
    };
    let react = |emoji: &str, on| change("a", 1, MessageChange::React { emoji: emoji.into(), holder: 2, on });
    let mut first = commit(table, 0, &Vec::from_iter(1..=75));
    first.writes.extend([
        Write::Snapshot(Snapshot { position: 70, version: "1".into(), state: words() }),
        Write::Grant(Grant { holder: 1, credential: vec![0, 1] }),
        Write::Grant(Grant { holder: 2, credential: vec![2] }),
        Write::Revoke { holder: 2 },
        Write::Receipt { key: vec![7], receipt: Receipt { fingerprint: vec![8], answer: words(), at: 50 } },
        Write::Text { id: "x".into(), words: "before".into() },
        Write::Text { id: "x".into(), words: words() },
        Write::Picture { id: "p".into(), uploader: Some(1), bytes: vec![0, 255] },
        Write::Picture { id: "q".into(), uploader: Some(2), bytes: vec![1] },
        Write::ClaimPicture { id: "q".into() },
        notice(-1, 1, 1),
        notice(3, 1, 2),
        notice(-1, 2, 3),
        message("a", 1),
        message("a", 2),
        message("b", 1),
        edit(1),
        edit(2),
        change("a", 2, MessageChange::Delete),
        edit(2),
        change("a", 1, MessageChange::Pin(true)),
        Write::ChatSettings(words()),
        react("👍", true),
        react("👀", true),
        react("👀", false),
        Write::Mark {
            room: "a".into(),
            holder: 1,
            mark: Mark { entered: 0, seen: 2, mentioned: 1, muted: true, put_away: 3 },
        },
        Write::Note(Note { holder: 1, key: "n".into(), text: words() }),
        Write::Admissions(words()),
        Write::Letter { id: "x".into(), body: words() },
        Write::Subscribe { id: "s".into(), body: words() },
        Write::Subscribe { id: "t".into(), body: words() },
        Write::Remind { subscription: "s".into(), body: words(), supersedes: false },
        Write::Remind { subscription: "t".into(), body: words(), supersedes: false },
        Write::Remind { subscription: "s".into(), body: "second".into(), supersedes: false },
        Write::Unsubscribe { id: "t".into() },
        Write::Sequel("next".into()),
    ]);
    store.commit(first).await.unwrap();
    store.outbox("m").post(table, vec![Posting::Bookmark { key: "k".into(), value: words() }]).await.unwrap();
}

async fn found(store: &Store, table: &str, words: &str) -> Vec<(String, i64)> {
    let rooms = [("a".into(), ALL), ("b".into(), ALL)].into();
    let search = Search { rooms, words: words.into(), limit: 9, ..Search::default() };
    store.search(table, &search).await.unwrap().into_iter().map(|row| (row.room, row.id)).collect()
}

/// All that can be read about a furnished table.
pub async fn inventory(store: &Store, table: &str) -> String {
    let mut bookmarks = store.outbox("m").bookmarks().await.unwrap();
    bookmarks.retain(|(of, ..)| of == table);
    let parcels = store.outbox(REMINDERS).waiting(table, "s", 9).await.unwrap();
    let all = (
        store.load(table).await.unwrap(),
        log(store, table).await,
        store.receipts(table, &[vec![7]]).await.unwrap(),
        store.picture(table, "p").await.unwrap(),
        store.notices(table, -1, 9, 9).await.unwrap(),
        store.messages(table, "a", ALL).await.unwrap(),
        found(store, table, "WORDS e 語").await,
        bookmarks,
        Vec::from_iter(parcels.into_iter().map(|parcel| parcel.body)),
    );
    format!("{all:?}")
}

async fn a_failed_commit_leaves_no_trace_and_spoils_none_beside_it(place: Place) {
    let store = place.open().await;
    for table in ["stale", "broken", "fine"] {
        store.commit(commit(table, 0, &[1])).await.unwrap();
    }
    // On one thread all four are queued before SQLite's writer runs, so they share a transaction.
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
    assert_eq!(log(&store, "stale").await, ["stale1"]);
    assert_eq!(log(&store, "broken").await, ["broken1"]);
    assert_eq!(log(&store, "fine").await, ["fine1", "fine2"]);
    assert_eq!(store.version("broken").await.unwrap(), Some(1));
    assert_eq!((store.due(99).await.unwrap().len(), store.due(100).await.unwrap().len()), (0, 2));
}

async fn every_kind_of_write_is_read_back(place: Place) {
    let (store, words) = (place.open().await, "t words; '$1' \"é\" 語");
    furnish(&store, "t").await;
    let stored = store.load("t").await.unwrap().unwrap();
    assert_eq!(
        (stored.version, stored.length, stored.wake_at, stored.sequel.as_deref()),
        (1, 75, Some(100), Some("next"))
    );
    assert_eq!(log(&store, "t").await, Vec::from_iter((1..=75).map(|position| format!("t{position}"))));
    assert_eq!(stored.grants, [Grant { holder: 1, credential: vec![0, 1] }]);
    assert_eq!(store.texts("t", &["y".into(), "x".into()]).await.unwrap(), [("x".into(), words.into())]);
    assert_eq!(stored.uploads, [(1, "p".into())]);
    assert_eq!(stored.streams, [(-1, 2, 3), (3, 1, 2)]);
    assert_eq!(stored.heads, [("a".into(), Head { id: 2, at: 20 }), ("b".into(), Head { id: 1, at: 10 })]);
    assert_eq!(
        stored.marks,
        [("a".into(), 1, Mark { entered: 0, seen: 2, mentioned: 1, muted: true, put_away: 3 })]
    );
    assert_eq!(stored.admissions.as_deref(), Some(words));
    assert_eq!([stored.letters, stored.subscriptions, vec![stored.notes[0].text.clone()]], [[words]; 3]);
    assert_eq!(store.outbox(REMINDERS).count().await.unwrap(), 2);
    assert_eq!(store.picture("t", "p").await.unwrap(), Some(vec![0, 255]));
    assert_eq!(store.picture("t", "p\0").await.unwrap(), None);
    assert_eq!(store.tables_of(&[0, 1], 9).await.unwrap(), ["t"]);

    assert_eq!(stored.chat_settings.as_deref(), Some(words));
    assert_eq!(found(&store, "t", "WORDS e 語").await, [("a".into(), 1)]);
    assert_eq!(found(&store, "t", "unedited").await, [("b".into(), 1)]);
    assert_eq!(store.revised("t", "a", 0).await.unwrap(), [(1, 1), (3, 2)]);
    assert_eq!(Vec::from_iter(store.pinned("t", "a", 1).await.unwrap().iter().map(|row| row.id)), [1]);
    let StoredMessages { rows: messages, reactions, versions } = store.messages("t", "a", ALL).await.unwrap();
    assert_eq!(versions, [Version { message: 1, at: 10, text: "unedited".into() }]);
    assert_eq!(Vec::from_iter(messages.iter().map(|message| message.text.as_deref())), [Some(words), None]);
    assert_eq!(reactions, [Reaction { message: 1, emoji: "👍".into(), holder: 2 }]);
    for (before, left) in [(50, 1), (51, 0)] {
        store.forget_receipts(before).await.unwrap();
        assert_eq!(store.receipts("t", &[vec![7], vec![5], vec![6]]).await.unwrap().len(), left);
    }
}

async fn a_deleted_table_leaves_nothing_and_takes_nothing_else(place: Place) {
    let store = place.open().await;
    furnish(&store, "doomed").await;
    furnish(&store, "kept").await;
    let kept = inventory(&store, "kept").await;
    store.lock("doomed", 1).await.unwrap().delete("doomed").await.unwrap();
    let late = Posting::Queue { recipient: "s".into(), body: "late".into() };
    store.outbox(REMINDERS).post("doomed", vec![late]).await.unwrap();
    assert_eq!(inventory(&store, "doomed").await, inventory(&store, "never").await);
    assert_eq!(inventory(&store, "kept").await, kept);

    // A backup holds every row, and SQLite's own files must not keep even the bytes.
    camarilla_store::back_up(&place.database, &place.folder.path().join("copy"), None).await.unwrap();
    let files = std::fs::read_dir(place.folder.path())
        .unwrap()
        .map(|file| std::fs::read(file.unwrap().path()).unwrap());
    let bytes = String::from_utf8_lossy(&Vec::from_iter(files).concat()).into_owned();
    assert_eq!(["kept words", "doomed"].map(|words| bytes.contains(words)), [true, false]);
}

async fn a_long_gap_between_beats_is_one_outage(place: Place) {
    let store = place.open().await;
    assert_eq!(store.beat(25, 20).await.unwrap(), []);
    let (one, other) = tokio::join!(store.beat(90, 20), store.beat(90, 20));
    assert_eq!([one.unwrap(), other.unwrap()], [[(25, 90)]; 2]);
    // A second node, whose clock is a minute slow.
    store.beat(30, 20).await.unwrap();
    store.probe().await.unwrap();
    assert_eq!(store.beat(91, 0).await.unwrap(), [(25, 90), (90, 91)]);
}

fn queue(recipient: &str, body: &str) -> Posting {
    Posting::Queue { recipient: recipient.into(), body: body.into() }
}

async fn the_outbox_keeps_each_recipients_order_and_each_medium_apart(place: Place) {
    let store = place.open().await;
    store.commit(commit("t", 0, &[1])).await.unwrap();
    let (mail, push) = (store.outbox("mail"), store.outbox("push"));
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

async fn a_parcel_that_is_put_off_holds_up_only_its_own_recipient(place: Place) {
    let store = place.open().await;
    store.commit(commit("t", 0, &[1])).await.unwrap();
    let mail = store.outbox("mail");
    mail.post("t", vec![queue("ann", "1"), queue("ann", "2"), queue("bo", "3")]).await.unwrap();
    let id = mail.due(0, 9, 9).await.unwrap()[0].id;
    mail.post("t", vec![Posting::PutOff { id, until: 60 }]).await.unwrap();
    let due = async |now| {
        Vec::from_iter(
            mail.due(now, 9, 9).await.unwrap().into_iter().map(|parcel| (parcel.body, parcel.failures)),
        )
    };
    assert_eq!(due(59).await, [("3".into(), 0)]);
    assert_eq!(due(60).await, [("3".into(), 0), ("1".into(), 1)]);

    let mut other = commit("other", 0, &[1]);
    other.writes.extend([("old", false), ("new", true)].map(|(body, supersedes)| Write::Remind {
        subscription: "cy".into(),
        body: body.into(),
        supersedes,
    }));
    store.commit(other).await.unwrap();
    let reminders = store.outbox(REMINDERS);
    reminders.post("t", vec![queue("ann", "4"), queue("bo", "5")]).await.unwrap();
    let one_a_table = reminders.due(0, 1, 9).await.unwrap();
    assert_eq!(Vec::from_iter(one_a_table.iter().map(|parcel| &parcel.body)), ["new", "4"]);
}
