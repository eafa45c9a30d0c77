//! Several nodes on one PostgreSQL database.

use camarilla_harness::Postgres;
use serde_json::json;

use crate::support::{Cable, Player, Server, StandIn, Table, eventually, serve};

fn count(player: &Player, words: &str) -> usize {
    player.get("export").ok()["history"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|line| line["text"].as_str().unwrap().contains(words))
        .count()
}

#[test]
fn two_nodes_are_one_table_to_its_players() {
    let Some(postgres) = Postgres::for_test("two nodes") else { return };
    let nodes = [0, 1].map(|_| Server::at(&postgres.url()));
    let table = Table::by_day(&nodes[0].client, 30);
    let (near, far) = (&table.players[0], table.players[1].at(&nodes[1]));
    let mut socket = far.follow();

    // Every vote is sent to both nodes at once, with one key.
    std::thread::scope(|scope| {
        for (player, node) in
            table.players.iter().flat_map(|player| nodes.iter().map(move |node| (player, node)))
        {
            scope.spawn(move || player.at(node).keyed("vote").vote(player.seat % 30 + 1).ok());
        }
    });
    assert_eq!((count(&far, "voted for"), count(&far, "changed")), (30, 0));
    near.say("table", "from the other node").ok();
    assert_eq!(far.hears("table"), ["from the other node"]);
    let frames = socket.until("from the other node");
    assert_eq!(frames.iter().filter(|frame| frame["type"] == "notice").count(), 30);

    near.post("rooms/table/messages/1/reactions", json!({"emoji": "👀"})).ok();
    socket.until("👀");
    table.host.post("rooms/table/messages/1/pin", json!({})).ok();
    socket.until("\"pinned\":true");
    assert_eq!(far.finds("search", &[("q", "node")]), ["from the other node"]);
    table.host.post("rooms/table/messages/1/delete", json!({})).ok();
    socket.until("\"deleted\":true");
    assert!(far.finds("search", &[("q", "node")]).is_empty());
    table.players[1].does("leave").ok();
    far.get("view").refused(401, "wrong_token");
    while socket.next().is_some() {}
    table.host.post("delete", json!({})).ok();
    table.spectator.at(&nodes[1]).get("view").refused(404, "no_such_table");
}

#[test]
fn with_one_node_killed_play_goes_on_and_each_deadline_fires_once() {
    let Some(postgres) = Postgres::for_test("a killed node") else { return };
    let channel = StandIn::http();
    let node = || Server::of(serve(&postgres.url()).args(["--allow-outbound", &channel.url("")]));
    let (doomed, survivor) = (node(), node());
    let tables: Vec<_> = (0..2 * camarilla_harness::soak_factor().min(10))
        .map(|_| Table::started(&doomed.client, 4, json!({"day_seconds": 5, "night_seconds": 5})))
        .collect();
    // A follower keeps each table in both nodes' memory, so both race for every deadline.
    let _followers: Vec<_> = tables
        .iter()
        .flat_map(|table| [&doomed, &survivor].map(|node| table.spectator.at(node).follow()))
        .collect();
    let watched = Table::lobby(&survivor.client, 4, json!({"day_seconds": 5, "night_seconds": 5})).start();
    watched.host.post("reminders", json!({"type": "webhook", "url": channel.url("/hook")})).ok();

    let mut socket = watched.spectator.at(&doomed).follow();
    socket.until("Day 1");
    drop(doomed);
    // Nobody votes, so the day's own deadline executes everyone.
    for table in tables.iter().chain([&watched]) {
        let player = table.players[0].at(&survivor);
        player.say("table", "still here").ok();
        eventually("the end", || player.view()["status"] == "finished");
        let transcript = player.get("transcript").ok();
        let expiries = transcript["entries"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|entry| entry["action"].to_string().contains("expire"));
        assert_eq!(
            (expiries.count(), count(&player, "Day 1"), count(&player, "The server was down")),
            (2, 1, 0)
        );
    }
    while !channel.next().text().contains("executed") {}
}

#[test]
fn two_nodes_do_not_keep_waking_each_other_for_bots_with_nothing_to_do() {
    let Some(postgres) = Postgres::for_test("bots on two nodes") else { return };
    let nodes = [0, 1].map(|_| Server::at(&postgres.url()));
    let table = Table::lobby(&nodes[0].client, 1, json!({}));
    let _followers = nodes.each_ref().map(|node| table.spectator.at(node).follow());
    table.host.act(json!({"type": "add_bot", "count": 11})).ok();
    let at_rest = || postgres.run("SELECT version FROM tables WHERE wake_at IS NULL");
    eventually("rest", || !at_rest().is_empty());
    let version = at_rest();
    std::thread::sleep(std::time::Duration::from_secs(2));
    assert_eq!(at_rest(), version);
}

#[test]
fn a_lost_database_gives_503_and_service_returns_by_itself() {
    let Some(postgres) = Postgres::for_test("a lost database") else { return };
    let cable = Cable::to(&postgres.url());
    let server = Server::at(&cable.url);
    let table = Table::by_day(&server.client, 4);
    let ann = table.players[0].keyed("once");

    cable.pull_out();
    let refused = ann.vote(2);
    assert!(
        refused.refused(503, "unavailable").contains("cannot use its database")
            && refused.header("retry-after") == "2"
    );
    eventually("bad health", || server.client.get("/healthz").status == 503);
    cable.plug_in();
    eventually("good health", || server.client.get("/healthz").status == 200);
    ann.vote(2).ok();
    assert_eq!(count(&ann, "voted for"), 1);
}
