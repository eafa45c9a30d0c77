//! `camarilla link`, and people in backups.

use camarilla_harness::Postgres;
use serde_json::json;

use super::{accept, at, link, lobby_with, says, seat};
use crate::support::{Ran, Server, Table, run};

fn issue(database: &str, table: &Table, place: &[&str]) -> Ran {
    run(&[&["link", &table.spectator.page(), "--database", database], place].concat(), "")
}

fn token(ran: &Ran) -> &str {
    assert_eq!(ran.status, 0, "{}", ran.err);
    ran.out.trim().strip_prefix("http://127.0.0.1:8080/link/").unwrap()
}

/// The link is used at `near`, and the table follows at `far`.
fn a_link_works_once_and_the_table_is_told(database: &str, near: &Server, far: &Server) {
    let (phone, new) = (far.client.browser(), near.client.browser());
    let table = lobby_with(&far.client, &phone, "Friday").start();
    let (role, mut witness) = (at(&table, &phone).view()["game"]["me"].clone(), table.players[0].follow());
    let (issued, for_a_leaver) =
        (issue(database, &table, &["--seat", "4"]), issue(database, &table, &["--seat", "2"]));
    says(&new.get(&format!("/link/{}", token(&issued))), 200, "Ann");
    at(&table, &near.client.bearing(token(&issued))).get("view").refused(401, "wrong_token");
    assert_eq!(seat(&table, &new), json!(null));

    accept(&new, token(&issued), json!({"cut_off": true})).ok();
    witness.until("issued a link to the place of Ann");
    assert_eq!([at(&table, &new).view()["game"]["me"].clone(), seat(&table, &phone)], [role, json!(null)]);
    accept(&phone, token(&issued), json!({})).refused(404, "link_used");

    accept(&new, token(&for_a_leaver), json!({})).refused(409, "already_seated");
    table.players[1].does("leave").ok();
    table.spectator.join("Substitute").ok();
    accept(&phone, token(&for_a_leaver), json!({})).refused(404, "link_revoked");

    accept(&phone, token(&issue(database, &table, &["--host"])), json!({})).ok();
    witness.until("issued a link to the place of the host");
    at(&table, &phone).does("pause").ok();
    table.host.does("resume").ok();
}

#[test]
fn a_link_is_issued_beside_a_running_server_on_sqlite() {
    let folder = tempfile::tempdir().unwrap();
    let database = format!("sqlite://{}", folder.path().join("a.db").display());
    let server = Server::at(&database);
    a_link_works_once_and_the_table_is_told(&database, &server, &server);
}

#[test]
fn a_link_is_issued_beside_two_nodes() {
    let Some(postgres) = Postgres::for_test("an operator's link") else { return };
    let nodes = [0, 1].map(|_| Server::at(&postgres.url()));
    a_link_works_once_and_the_table_is_told(&postgres.url(), &nodes[0], &nodes[1]);
}

#[test]
fn a_link_is_issued_with_no_server_running_and_people_outlast_a_move() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name).display().to_string();
    let mut server = Server::at(&file("a.db"));
    let phone = server.client.browser();
    let table = lobby_with(&server.client, &phone, "Friday");
    let saved = link(&phone);
    server.stop();

    let unheld = issue(&file("a.db"), &table, &["--seat", "9"]);
    assert!(unheld.status == 1 && unheld.err.contains("these seats: 1, 2, 3, 4."), "{unheld:?}");
    for usage in [&[][..], &["--seat", "0"], &["--seat", "1", "--host"]] {
        assert_eq!(issue(&file("a.db"), &table, usage).status, 2);
    }
    let missing = run(&["link", "0123456789abcdef", "--host", "--database", &file("a.db")], "");
    assert!(missing.status == 1 && missing.err.contains("holds no table"), "{missing:?}");
    let issued = issue(&file("a.db"), &table, &["--seat", "1"]);

    let page = table.spectator.page();
    for (copy, name, tokens) in [
        (&["backup"][..], "whole", &[(token(&issued), 1), (&saved, 4)][..]),
        (&["export", &page], "one", &[(&saved, 4)]),
    ] {
        let database = file(&format!("{name}.db"));
        assert_eq!(run(&[copy, &[&file(name), "--database", &file("a.db")]].concat(), "").status, 0);
        assert_eq!(run(&["restore", &file(name), "--database", &database], "").status, 0);
        let moved = Server::at(&database);
        for (token, number) in tokens {
            let browser = moved.client.browser();
            accept(&browser, token, json!({})).ok();
            assert_eq!(seat(&table, &browser), *number, "{name}");
        }
    }
}
