//! Backups, exports and deletion.

use camarilla_engine::Span;
use camarilla_harness::Postgres;
use serde_json::{Value, json};

use crate::support::{Player, Rig, Server, Table, run};

fn id(table: &Table) -> &str {
    table.host.api.rsplit('/').next().unwrap()
}

/// A deadline is left out, since a restore counts as an outage.
fn known_to(player: &Player) -> (Value, Vec<String>, String) {
    (player.view()["game"].clone(), player.hears("table"), player.told())
}

#[test]
fn a_running_server_is_backed_up_and_the_game_goes_on_from_a_restore() {
    let (folder, postgres) = (tempfile::tempdir().unwrap(), Postgres::for_test("a restore to PostgreSQL"));
    let path = |name: &str| folder.path().join(name).display().to_string();
    let mut database = format!("sqlite://{}", path("first.db"));
    let mut server = Server::at(&database);
    let mut ann = Table::by_day(&server.client, 4).players.remove(0);

    for (step, next) in postgres.iter().map(Postgres::url).chain([path("last.db")]).enumerate() {
        ann.vote(2 + step as u64).ok();
        ann.say("table", "Before the backup").ok();
        let (before, file) = (known_to(&ann), path(&format!("backup {step}")));
        let saved = run(&["backup", &file, "--database", &database], "");
        assert!(saved.status == 0 && saved.out.starts_with("Saved 1 table"), "{saved:?}");
        ann.say("table", "After it").ok();

        assert_eq!(run(&["restore", &file, "--database", &next], "").status, 0);
        (server, database) = (Server::at(&next), next);
        ann = ann.at(&server);
        assert_eq!(known_to(&ann), before);
    }
    ann.vote(4).ok();
}

#[test]
fn a_table_is_exported_deleted_and_brought_back_and_each_slip_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    let (database, file, letter) = (path("games.db"), path("table"), path("letter"));
    std::fs::write(&letter, "Dear Ann, this is not a database. ".repeat(10)).unwrap();
    let server = Server::at(&database);
    let (table, other) = (Table::by_day(&server.client, 4), Table::by_day(&server.client, 4));
    let (before, on_it) =
        (known_to(&table.players[0]), |args: &[&str]| run(&[args, &["--database", &database]].concat(), ""));
    assert_eq!(
        on_it(&["export", &format!("https://games.example.org{}", table.host.page()), &file]).status,
        0
    );

    for (ran, cause) in [
        (on_it(&["backup", &letter]), "exists already"),
        (on_it(&["backup", &path("nowhere/file")]), "no folder"),
        (on_it(&["export", "0000000000000000", &path("new")]), "holds no table"),
        (on_it(&["delete", id(&table)]), "Stop it first"),
        (on_it(&["restore", &file]), "another Camarilla server"),
        (run(&["backup", &path("new"), "--database", &path("absent.db")], ""), "no database at"),
        (run(&["restore", &letter, "--database", &path("absent.db")], ""), "not a database"),
    ] {
        assert!(ran.status == 1 && ran.err.contains(cause), "{ran:?}");
    }
    assert!(["new", "absent.db"].iter().all(|name| !folder.path().join(name).exists()));

    drop(server);
    assert!(on_it(&["restore", &file]).err.contains("already holds table"));
    assert_eq!([0, 1].map(|_| on_it(&["delete", id(&table)]).status), [0, 1]);
    assert_eq!(on_it(&["restore", &file]).status, 0);
    let server = Server::at(&database);
    assert_eq!(known_to(&table.players[0].at(&server)), before);
    other.players[0].at(&server).vote(2).ok();
}

#[test]
fn a_download_holds_all_that_its_caller_may_know_and_no_more() {
    let rig = Rig::new();
    let table = Table::started(&rig.client, 4, json!({"first_phase": "day", "whispers": "on"}));
    let ann = &table.players[0];
    ann.act(json!({"type": "whisper", "target": 2})).ok();
    ann.say(&ann.room("Player 2"), "between us").ok();
    for n in 0..205 {
        ann.say("table", &n.to_string()).ok();
        ann.vote(2 + n % 2).ok();
    }
    let own = ann.get("export").ok();
    let texts = |list: &Value| {
        Vec::from_iter(list.as_array().unwrap().iter().map(|one| one["text"].as_str().unwrap().to_owned()))
    };
    assert_eq!((&own["view"], texts(&own["rooms"][0]["messages"])), (&ann.view(), ann.hears("table")));
    let history = texts(&own["history"]);
    assert_eq!(
        (
            history[0].as_str(),
            history.iter().filter(|line| line.starts_with("Player 1") && line.contains("vote")).count()
        ),
        ("Player 1 joined.", 205)
    );
    let secrets = |player: &Player| {
        ["between us", "You are a", "\"entries\""].map(|secret| player.get("export").text.contains(secret))
    };
    assert_eq!(
        [ann, &table.players[2], &table.host].map(secrets),
        [[true, true, false], [false, true, false], [false; 3]]
    );

    table.execute(table.cast("white king"));
    assert_eq!(run(&["verify", "-"], table.host.get("export").ok()["transcript"].to_string()).status, 0);
}

#[test]
fn a_host_deletes_a_table_unless_they_are_playing_it_with_others() {
    let rig = Rig::new();
    let mut table = Table::lobby(&rig.client, 3, json!({"first_phase": "day"}));
    table.players.push(table.spectator.holding(&table.host.join("Hal").ok()));
    let table = table.start();
    let (delete, mut socket) =
        (|player: &Player| player.post("delete", json!({})), table.players[0].follow());
    delete(&table.spectator).refused(401, "no_seat");
    delete(&table.players[0]).refused(403, "not_allowed");
    table.host.does("pause").ok();
    delete(&table.host).refused(409, "game_in_progress");

    let impartial = Table::by_day(&rig.client, 4);
    delete(&impartial.host).ok();
    impartial.players[0].get("view").refused(404, "no_such_table");

    table.players[1..3].iter().chain([&table.players[0]]).for_each(|player| _ = player.does("leave").ok());
    delete(&table.host).ok();
    while socket.next().is_some() {}
    assert_eq!(rig.client.get(&table.host.page()).status, 404);
}

#[test]
fn a_deadline_that_passed_while_its_table_was_in_a_file_gets_its_grace() {
    let (mut from, mut to) = (Rig::new(), Rig::with(|rig| rig.luck = 1));
    let (table, file) = (Table::by_day(&from.client, 4), from.folder.path().join("table"));
    from.stop();
    to.wait(Span::hours(100));
    to.stop();
    let moved = async {
        camarilla_store::back_up(&from.database(), &file, Some(id(&table))).await?;
        camarilla_store::Backup::open(&file).await?.restore(&to.database(), to.now().0).await
    };
    tokio::runtime::Runtime::new().unwrap().block_on(moved).unwrap();
    to.restart_after(Span::ZERO);
    let ann = table.players[0].through(to.client.bearing(&table.players[0].token));
    assert!(
        ann.view()["phase"] == "day-1" && ann.told().contains("down for 4 days 4 hours"),
        "{}",
        ann.told()
    );
    ann.vote(2).ok();
}
