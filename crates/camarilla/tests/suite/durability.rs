//! Nothing acknowledged is lost, and one table's fault harms no other.

use std::sync::atomic::{AtomicUsize, Ordering};

use camarilla_engine::Span;
use serde_json::{Value, json};

use crate::support::{Client, Player, Rig, Server, Table, eventually};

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

    fn reconnect(&mut self, client: &Client) {
        self.player = self.player.through(client.bearing(&self.player.token));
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
    }
}

#[test]
fn kill_9_under_concurrent_writes_loses_nothing_acknowledged() {
    let folder = tempfile::tempdir().unwrap();
    let (database, mut rng) = (folder.path().join("test.db"), fastrand::Rng::with_seed(9));
    let mut server = Server::on(&database);
    let players = (0..3).flat_map(|_| Table::by_day(&server.client, 4).players);
    let mut writers: Vec<_> = players.map(|player| Writer { player, acknowledged: 0 }).collect();

    let kills = 3 * camarilla_harness::soak_factor();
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
        server = Server::on(&database);
        for writer in &mut writers {
            writer.reconnect(&server.client);
            writer.check();
        }
    }
    println!(
        "{kills} kills, {} writes acknowledged",
        writers.iter().map(|writer| writer.acknowledged).sum::<u64>()
    );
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
