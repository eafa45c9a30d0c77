//! Nothing acknowledged is lost, and one table's fault harms no other.

use std::sync::atomic::{AtomicUsize, Ordering};

use camarilla_engine::Span;
use camarilla_harness::Postgres;
use serde_json::{Value, json};

use crate::support::{Player, Rig, Server, Table, eventually, serve};

/// One seat's numbered requests: a message, then a vote, and so on.
struct Writer {
    player: Player,
    acknowledged: u64,
}

impl Writer {
    fn target(&self, n: u64) -> u64 {
        (self.player.seat + n / 2 % 3) % 4 + 1
    }

    fn text(&self, n: u64) -> String {
        format!("{} says {n}", self.player.seat)
    }

    /// `false` if the server died. The request may have been stored or not, and is sent again later.
    fn write(&mut self) -> bool {
        let n = self.acknowledged;
        let (route, body) = match n % 2 {
            0 => ("rooms/table/messages", json!({"text": self.text(n)})),
            _ => ("actions", json!({"type": "vote", "target": self.target(n)})),
        };
        let (client, path) =
            (self.player.client.keyed(&n.to_string()), format!("{}/{route}", self.player.api));
        let Some(answer) = client.try_send("POST", &path, body.to_string().as_bytes()) else { return false };
        answer.ok();
        self.acknowledged += 1;
        true
    }

    fn check(&self) {
        let own = |text: &String| text.starts_with(&format!("{} ", self.player.seat));
        let stored: Vec<_> = self.player.hears("table").into_iter().filter(own).collect();
        let sent = |count| (0..count).step_by(2).map(|n| self.text(n)).collect::<Vec<_>>();
        assert!(
            [self.acknowledged, self.acknowledged + 1].map(sent).contains(&stored),
            "{}: {stored:?}",
            self.acknowledged
        );

        let tally = self.player.view()["game"]["day"]["tally"].clone();
        let by_me = |count: &&Value| count["voters"].as_array().unwrap().contains(&self.player.seat.into());
        let vote = tally.as_array().unwrap().iter().find(by_me).and_then(|count| count["target"].as_u64());
        let last_vote = |count| (1..count).step_by(2).last().map(|n| self.target(n));
        assert!([self.acknowledged, self.acknowledged + 1].map(last_vote).contains(&vote));

        // A vote that was applied twice would leave the same tally, and one more line of history.
        let (history, name) =
            (self.player.get("export").ok()["history"].take(), format!("Player {} ", self.player.seat));
        let is_own_vote = |line: &&Value| {
            line["text"].as_str().is_some_and(|text| text.starts_with(&name) && text.contains("vote"))
        };
        let votes = history.as_array().unwrap().iter().filter(is_own_vote).count() as u64;
        assert!([self.acknowledged / 2, self.acknowledged.div_ceil(2)].contains(&votes));
    }
}

#[test]
fn kill_9_under_concurrent_writes_loses_nothing_acknowledged() {
    let folder = tempfile::tempdir().unwrap();
    kill_repeatedly(folder.path().join("test.db").to_str().unwrap());
}

#[test]
fn kill_9_on_postgresql_loses_nothing_acknowledged() {
    if let Some(postgres) = Postgres::for_test("kill -9 on PostgreSQL") {
        kill_repeatedly(&postgres.url());
    }
}

fn kill_repeatedly(database: &str) {
    let (mut server, mut rng) = (Server::at(database), fastrand::Rng::with_seed(9));
    let players = (0..3).flat_map(|_| Table::by_day(&server.client, 4).players);
    let mut writers: Vec<_> = players.map(|player| Writer { player, acknowledged: 0 }).collect();

    let kills = 10 * camarilla_harness::soak_factor() / 3;
    for _ in 0..kills {
        let (written, enough) = (&AtomicUsize::new(0), rng.usize(20..300));
        std::thread::scope(|scope| {
            for writer in &mut writers {
                scope.spawn(move || {
                    while writer.write() {
                        written.fetch_add(1, Ordering::Relaxed);
                    }
                });
            }
            eventually("the writes", || written.load(Ordering::Relaxed) >= enough);
            drop(server);
        });
        server = Server::at(database);
        for writer in &mut writers {
            writer.player = writer.player.at(&server);
            writer.check();
        }
    }
    println!(
        "{kills} kills, {} writes acknowledged",
        writers.iter().map(|writer| writer.acknowledged).sum::<u64>()
    );
}

/// A limit on the size of the server's files stands in for the disk's, and can be lifted while it runs.
#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_gives_503_and_service_returns_by_itself() {
    let folder = tempfile::tempdir().unwrap();
    let (command, mut shell) =
        (serve(folder.path().join("a.db").to_str().unwrap()), std::process::Command::new("/bin/sh"));
    shell
        .env_clear()
        .args(["-c", "trap '' XFSZ; exec \"$0\" \"$@\""])
        .arg(command.get_program())
        .args(command.get_args());
    let server = Server::of(shell.stderr(std::process::Stdio::null()));
    let limit = |bytes| {
        rlimit::prlimit(
            server.child.id() as i32,
            rlimit::Resource::FSIZE,
            Some((bytes, rlimit::INFINITY)),
            None,
        )
        .unwrap()
    };
    let ann = Table::by_day(&server.client, 4).players.remove(0);
    let say = |n: usize| ann.keyed(&n.to_string()).say("table", &n.to_string());

    limit(1 << 20);
    let stored = (0..10_000).find(|&n| say(n).status != 200).unwrap();
    limit(0);
    assert!(say(stored).refused(503, "unavailable").contains("cannot use its database"));
    eventually("bad health", || server.client.get("/healthz").status == 503);
    limit(rlimit::INFINITY);
    eventually("good health", || server.client.get("/healthz").status == 200);
    say(stored).ok();
    assert_eq!(ann.hears("table"), Vec::from_iter((0..=stored).map(|n| n.to_string())));
}

#[test]
fn a_panic_stays_in_its_request() {
    let rig = Rig::new();
    let (cursed, neighbour) = (Table::masquerade(&rig.client, 13), Table::by_day(&rig.client, 4));
    let (before, mut socket) = (cursed.players[0].view(), cursed.players[2].follow());
    let detail = cursed.players[0].act(json!({"type": "call", "guest": 13})).refused(500, "broken");
    assert!(!detail.contains("fault in the rules"));
    assert_eq!(cursed.players[0].view(), before);
    neighbour.players[0].vote(2).ok();
    cursed.players[0].act(json!({"type": "call", "guest": 3})).ok();
    socket.until("toast-1/toast");
}

#[test]
fn a_long_game_comes_back_the_same_from_its_snapshot() {
    let mut rig = Rig::new();
    let table = Table::by_day(&rig.client, 4);
    table.players[0].post("notes", json!({"key": "notes", "text": "watch 2"})).ok();
    for n in 0..230 {
        table.players[0].vote(2 + n % 3).ok();
    }
    let seen = || (table.players[0].view(), table.players[0].told(), table.host.view());
    let before = seen();
    rig.restart_after(Span::ZERO);
    assert_eq!(seen(), before);
}

#[test]
fn the_database_holds_no_token_and_no_deleted_message() {
    let mut rig = Rig::new();
    if rig.postgres.is_some() {
        return;
    }
    let table = Table::lobby(&rig.client, 1, json!({}));
    table.players[0].say("table", "words regretted").ok();
    table.players[0].say("table", "words kept").ok();
    table.host.post("rooms/table/messages/1/delete", json!({})).ok();
    rig.stop();
    let files = std::fs::read_dir(rig.folder.path())
        .unwrap()
        .map(|file| std::fs::read(file.unwrap().path()).unwrap());
    let stored = String::from_utf8_lossy(&files.collect::<Vec<_>>().concat()).into_owned();
    let found = ["words kept", "words regretted", &table.host.token, &table.players[0].token]
        .map(|text| stored.contains(text));
    assert_eq!(found, [true, false, false, false]);
}
