//! The settings of a server on the internet.

use std::io::{BufRead, Read, Write};
use std::net::TcpStream;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Client, Rig, Server, StandIn, Table, eventually, run, serve};

#[test]
fn a_key_restricts_creating_tables_and_nothing_else() {
    let rig = Rig::with(|rig| rig.site.creation_key = Some("open sesame".to_owned()));
    let create = |key: Value| rig.client.post("/api/v1/tables", json!({"game": "chess-mafia", "key": key}));
    assert!(create(Value::Null).refused(403, "wrong_key").contains("takes its key"));
    assert!(create("open".into()).refused(403, "wrong_key").contains("not this server's key"));
    Table::open(&rig.client, json!({"game": "chess-mafia", "key": "open sesame"}), 4).start();
    for page in ["/", "/new/chess-mafia", "/api/v1/server"] {
        assert!(!rig.client.get(page).text.contains("sesame"));
    }
}

#[test]
fn behind_a_trusted_proxy_links_use_the_public_url_and_each_caller_has_their_own_limit() {
    for trusted in [true, false] {
        let rig = Rig::with(|rig| {
            rig.site.rate_limits = true;
            rig.site.public_url = "https://games.example.org".parse().ok();
            rig.site.trusted_proxies.extend(trusted.then(|| "127.0.0.1/32".parse::<ipnet::IpNet>().unwrap()));
        });
        let browser = rig.client.browser().with("origin", "https://games.example.org");
        let host = Table::lobby(&browser, 0, json!({})).host.through(browser);
        assert!(
            host.post("links", json!({})).ok()["url"]
                .as_str()
                .unwrap()
                .starts_with("https://games.example.org/t/")
        );
        assert!(
            rig.client
                .browser()
                .with("origin", "https://games.example.org")
                .with("host", "games.example.org")
                .get("/")
                .header("set-cookie")
                .ends_with("; Secure")
        );

        let export = |from: &str| host.through(rig.client.with("x-forwarded-for", from)).get("export").status;
        eventually("the limit", || export("192.0.2.1") == 429);
        // The limit lifts a little every few seconds, so one try could slip through.
        assert_eq!([export("192.0.2.2"), export("192.0.2.2")] == [200; 2], trusted);
    }
}

#[test]
#[cfg(unix)]
fn logs_and_metrics_count_requests_and_hold_no_secret() {
    let (folder, web, mail) = (tempfile::tempdir().unwrap(), StandIn::http(), StandIn::smtp());
    let log = folder.path().join("log");
    let mut command = serve(folder.path().join("a.db").to_str().unwrap());
    command.args([
        "--log-format",
        "json",
        "--log-level",
        "debug",
        "--metrics-listen",
        "127.0.0.1:0",
        "--allow-outbound",
        &web.url(""),
    ]);
    command.args([
        "--mail-from",
        "games@example.org",
        "--smtp-url",
        &format!("smtp://ann:hush@{}", mail.address),
    ]);
    let mut server = Server::of(
        command.env("CAMARILLA_CREATION_KEY", "hush").stderr(std::fs::File::create(&log).unwrap()),
    );
    let address = (&mut server.said).lines().find_map(|line| {
        line.unwrap().strip_prefix("Metrics are at http://")?.strip_suffix("/metrics")?.parse().ok()
    });
    let metrics = || Client::new(address.unwrap()).get("/metrics").text;

    let table =
        Table::open(&server.client, json!({"game": "chess-mafia", "key": "hush", "title": "hush"}), 4)
            .start();
    let (ann, _socket) = (&table.players[0], table.spectator.follow());
    (0..5).for_each(|_| web.will_answer(500));
    table.host.post("reminders", json!({"type": "webhook", "url": web.url("/hush")})).ok();
    ann.post("reminders", json!({"type": "email", "address": "hush@example.org"})).ok();
    ann.post("notes", json!({"key": "notes", "text": "hush"})).ok();
    for path in [format!("{}/me/{}", ann.page(), ann.token), "/hush?hush".to_owned(), "/metrics".to_owned()] {
        assert!(!server.client.get(&path).text.contains("camarilla_"));
    }
    eventually("both failures", || metrics().matches("outcome=\"put_off\"").count() == 2);
    let counted = metrics();
    let seats =
        "camarilla_requests_total{method=\"POST\",route=\"/api/v1/tables/{id}/seats\",status=\"200\"} 4";
    for line in [
        seats,
        "camarilla_sockets 1",
        "camarilla_database_up 1",
        "camarilla_reminders_waiting 2",
        "# TYPE camarilla_commit_seconds histogram",
    ] {
        assert!(counted.lines().any(|found| found == line), "{line} in {counted}");
    }

    server.stop();
    let log = std::fs::read_to_string(log).unwrap();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.iter().any(|line| line["route"] == "/t/{id}/me/{token}" && line["status"] == 200));
    assert!(lines.iter().any(|line| line["level"] == "WARN" && line["medium"] == "webhook"));
    for secret in ["hush", &ann.token, &table.host.token] {
        assert!(!log.contains(secret) && !counted.contains(secret), "{log}");
    }
}

#[test]
#[cfg(unix)]
fn a_server_that_is_stopped_answers_the_request_in_hand_and_closes_its_sockets() {
    let folder = tempfile::tempdir().unwrap();
    let mut server = Server::of(
        serve(folder.path().join("a.db").to_str().unwrap())
            .args(["--log-level", "info"])
            .stderr(Stdio::piped()),
    );
    let ann = Table::by_day(&server.client, 4).players.remove(0);
    let (mut socket, mut slow) = (ann.follow(), TcpStream::connect(server.client.address).unwrap());
    let body = json!({"text": "last words"}).to_string();
    let head = format!(
        "host: a\r\nauthorization: Bearer {}\r\nexpect: 100-continue\r\ncontent-length: {}",
        ann.token,
        body.len()
    );
    write!(slow, "POST {}/rooms/table/messages HTTP/1.1\r\n{head}\r\n\r\n", ann.api).unwrap();
    slow.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();

    server.signal("TERM");
    let mut log = std::io::BufReader::new(server.child.stderr.take().unwrap()).lines();
    log.find(|line| line.as_ref().unwrap().contains("stopping")).unwrap().unwrap();
    slow.write_all(body.as_bytes()).unwrap();
    assert!(std::io::read_to_string(slow).unwrap().starts_with("HTTP/1.1 200"));
    while socket.next().is_some() {}
    assert_eq!(server.child.wait().unwrap().code(), Some(0));
    assert!(!folder.path().join("a.db-wal").exists());
}

#[test]
fn a_bad_setting_is_named_before_anything_starts() {
    let folder = tempfile::tempdir().unwrap();
    let database = folder.path().join("a.db");
    for (settings, status, cause) in [
        (&["--public-url", "games.example.org"][..], 2, "such as https://"),
        (&["--public-url", "https://example.org/games"], 2, "nothing after"),
        (&["--trusted-proxy", "proxy"], 2, "IP address or a network"),
        (&["--creation-key", " "], 2, "give a key"),
        (&["--smtp-url", "smtp://mail.invalid"], 2, "--mail-from"),
        (&["--smtp-url", "ann:hunter2@mail.invalid", "--mail-from", "a@example.org"], 1, "smtps://USER"),
        (
            &["--smtp-url", "smtp://ann:hunter2@mail.invalid", "--mail-from", "a@example.org"],
            1,
            "unencrypted",
        ),
        (&["--smtp-url", "smtps://ann:hunter2@mail.invalid", "--mail-from", "games"], 1, "--mail-from must"),
    ] {
        let ran = run(
            &[&["serve", "--listen", "127.0.0.1:0", "--database", database.to_str().unwrap()], settings]
                .concat(),
            "",
        );
        assert!(ran.status == status && ran.err.contains(cause) && !ran.err.contains("hunter2"), "{ran:?}");
    }
    assert!(!database.exists());
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let ran = run(&["completions", shell], "");
        assert!(
            ran.status == 0 && ran.out.contains("backup") && ran.out.contains("trusted-proxy"),
            "{shell}"
        );
    }
}
