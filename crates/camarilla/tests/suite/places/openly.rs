//! Nobody comes by a seat's secrets without the table being told.

use camarilla_harness::Postgres;
use serde_json::json;

use super::{Claim, accept, hosted_by_a_player, invite, is_out, replace, role, slow};
use crate::support::{Player, Server, Table};

/// `near` takes the requests, and the table follows at `far`.
fn every_way_in_is_announced_before_it_shows_a_secret(near: &Server, far: &Server) {
    let request = json!({"game": "chess-mafia", "game_master": true, "options": slow()});
    let table = Table::open(&near.client, request, 6).start();
    let (stranger, mut witness) = (table.spectator.at(far), table.players[0].at(far).follow());
    let mut check = |seat: usize, words: &str, way_in: &dyn Fn() -> Player| {
        let old = table.players[seat - 1].at(far);
        let (piece, mut socket) = (role(&old), old.follow());
        let new = way_in().at(far);
        assert_eq!(role(&new), piece);
        witness.until(words);
        // A lender watches on, and every other token has died.
        if old.get("view").status == 200 {
            assert_eq!(role(&old), json!(null));
        } else {
            while socket.next().is_some() {}
        }
    };
    check(2, "granted claim", &|| {
        let claim = Claim::of(&stranger, json!({"seat": 2}));
        claim.claimant.at(near).get("view").refused(401, "claim_pending");
        claim.vouch(&table.host).ok();
        claim.claimant
    });
    check(3, "Eve took over", &|| {
        replace(&table, 3, "guest").ok();
        stranger.holding(&accept(&stranger, "Eve", &invite(&table, 3)).ok())
    });
    check(4, "Fay took over", &|| {
        replace(&table, 4, "guest").ok();
        let claim = Claim::of(&stranger, json!({"seat": 4, "name": "Fay"}));
        claim.vouch(&table.host).ok();
        claim.claimant
    });
    check(5, "Gus took over", &|| {
        let loan = &table.players[4].post("loans", json!({})).ok()["invitation"];
        stranger.holding(&accept(&stranger, "Gus", loan).ok())
    });
    let invitation = &table.host.post("facilitators", json!({})).ok()["invitation"];
    stranger.post("facilitators/join", json!({"invitation": invitation, "name": "Hal"})).ok();
    witness.until("Hal has become a game master");
}

fn no_host_rival_or_spectator_gets_in_alone(near: &Server, far: &Server) {
    let table = hosted_by_a_player(&near.client, 6, slow());
    let (host, rival, stranger) = (table.host.at(far), table.players[1].at(far), table.spectator.at(far));
    let piece = role(&table.players[4]);
    for intruder in [&host, &rival, &stranger] {
        for (route, body) in [
            ("invitations", json!({"seat": 5})),
            ("facilitators", json!({})),
            ("actions", json!({"type": "replace", "seat": 5, "with": "guest"})),
            ("actions", json!({"type": "seat_guest", "seat": 5, "name": "Eve", "host": false})),
            ("actions", json!({"type": "elect_host", "seat": 2})),
            ("claims", json!({"seat": 5, "name": "Eve"})),
        ] {
            assert!((400..500).contains(&intruder.post(route, body.clone()).status), "{route} {body}");
        }
    }
    let claim = Claim::of(&stranger, json!({"seat": 5}));
    [&host, &rival].iter().for_each(|player| _ = claim.vouch(player).ok());
    for route in ["view", "history", "export", "news", "rooms/table/messages"] {
        claim.claimant.get(route).refused(401, "claim_pending");
    }
    assert_eq!(claim.claimant.client.follow(&format!("{}/live", stranger.api)).err(), Some(401));
    claim.deny(&table.players[4]).ok();
    is_out(&claim.claimant);
    assert_eq!(role(&table.players[4].at(far)), piece);
}

#[test]
fn on_sqlite() {
    let folder = tempfile::tempdir().unwrap();
    let server = Server::on(&folder.path().join("test.db"));
    every_way_in_is_announced_before_it_shows_a_secret(&server, &server);
    no_host_rival_or_spectator_gets_in_alone(&server, &server);
}

#[test]
fn across_two_nodes_on_postgres() {
    let Some(postgres) = Postgres::for_test("ways in on two nodes") else { return };
    let [near, far] = [0, 1].map(|_| Server::at(&postgres.url()));
    every_way_in_is_announced_before_it_shows_a_secret(&near, &far);
    no_host_rival_or_spectator_gets_in_alone(&near, &far);
}

#[test]
fn an_invitation_that_two_nodes_are_given_at_once_seats_one_guest() {
    let Some(postgres) = Postgres::for_test("an invitation on two nodes") else { return };
    let nodes = [0, 1].map(|_| Server::at(&postgres.url()));
    let table = Table::started(&nodes[0].client, 4, slow());
    replace(&table, 2, "guest").ok();
    let (invitation, stranger) = (&invite(&table, 2), &table.spectator);
    let mut answers = std::thread::scope(|scope| {
        let guests = [(&nodes[0], "Eve"), (&nodes[1], "Fay")];
        guests
            .map(|(node, name)| scope.spawn(move || accept(&stranger.at(node), name, invitation).status))
            .map(|guest| guest.join().unwrap())
    });
    answers.sort_unstable();
    assert_eq!(answers, [200, 409]);
}
