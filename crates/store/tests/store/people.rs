use camarilla_store::{Backup, DeviceRow, Grant, LinkRow, PersonWrite, Store, StoreError, Write, back_up};

use crate::{Place, commit, on_both};

on_both!(
    a_link_is_used_by_one_device_only,
    an_export_takes_its_own_people_and_undoes_no_cutting_off,
    a_sweep_keeps_whoever_holds_a_seat,
);

/// The person and their one device and link all have this byte in their names.
async fn seat(store: &Store, table: &str, person: u8) {
    let mut founding = commit(table, 0, &[1]);
    founding.writes.push(Write::Grant(Grant { holder: 1, credential: vec![person] }));
    store.commit(founding).await.unwrap();
    enrol(store, person).await;
}

async fn enrol(store: &Store, person: u8) {
    let device = DeviceRow { credential: vec![person, 0], label: "Phone".into(), added_at: 1, seen_at: 1 };
    let (credential, purpose) = (vec![person, 1], String::new());
    let link = LinkRow {
        credential,
        person: vec![person],
        purpose,
        ends_at: None,
        revoked: false,
        used_by: Vec::new(),
    };
    let writes = vec![
        PersonWrite::Enrol { link_salt: vec![0], at: 1 },
        PersonWrite::FirstDevice(device),
        PersonWrite::AddLink(link),
    ];
    store.change_person(&[person], writes).await.unwrap();
}

async fn a_link_is_used_by_one_device_only(place: Place) {
    let store = place.open().await;
    enrol(&store, 1).await;
    let using =
        |by| store.change_person(&[1], vec![PersonWrite::UseLink { credential: vec![1, 1], by: vec![by] }]);
    using(7).await.unwrap();
    using(7).await.unwrap();
    assert!(matches!(using(8).await, Err(StoreError::Conflict)));
}

async fn an_export_takes_its_own_people_and_undoes_no_cutting_off(place: Place) {
    let (store, file, elsewhere) = (place.open().await, place.folder.path().join("copy"), Place::sqlite());
    seat(&store, "moving", 1).await;
    seat(&store, "staying", 2).await;
    back_up(&place.database, &file, Some("moving")).await.unwrap();
    Backup::open(&file).await.unwrap().restore(&elsewhere.database, 60).await.unwrap();
    let moved = elsewhere.open().await;
    assert_eq!(moved.devices(&[1]).await.unwrap(), store.devices(&[1]).await.unwrap());
    assert!(moved.link(&[1, 1]).await.unwrap().is_some());
    assert_eq!((moved.devices(&[2]).await.unwrap(), moved.link(&[2, 1]).await.unwrap()), (Vec::new(), None));

    store.change_person(&[1], vec![PersonWrite::CutOff { device: vec![1, 0], at: 2 }]).await.unwrap();
    store.sweep_people(3, 0).await.unwrap();
    store.lock("moving", 1).await.unwrap().delete("moving").await.unwrap();
    store.close().await;
    Backup::open(&file).await.unwrap().restore(&place.database, 60).await.unwrap();
    let known = place.open().await.recognise(&[1, 0], &[1]).await.unwrap();
    assert_eq!((known.offered, known.seen_at), (Some(false), None));
}

async fn a_sweep_keeps_whoever_holds_a_seat(place: Place) {
    let store = place.open().await;
    seat(&store, "t", 1).await;
    enrol(&store, 2).await;
    store.sweep_people(9, 9).await.unwrap();
    for (person, is_kept) in [(1, true), (2, false)] {
        assert_eq!(store.link_salt(&[person]).await.unwrap().is_some(), is_kept);
        assert_eq!(store.devices(&[person]).await.unwrap().len(), usize::from(is_kept));
        assert_eq!(store.link(&[person, 1]).await.unwrap().is_some(), is_kept);
    }
}
