//! Bad input gets its cause named, and changes nothing.

use serde_json::json;

use crate::support::{Rig, Table};

#[test]
fn bad_requests_are_refused_by_name_and_change_nothing() {
    let rig = Rig::new();
    let (table, other) = (Table::by_day(&rig.client, 4), Table::by_day(&rig.client, 4));
    let (player, watcher) = (&table.players[0], &table.spectator);
    let before = (player.view(), player.told());
    let raw = |body: &[u8]| player.client.send("POST", &format!("{}/actions", player.api), body);
    let create = |body| rig.client.post("/api/v1/tables", body);
    let stranger = watcher.through(other.players[0].client.clone());
    for (answer, status, code, cause) in [
        (rig.client.get("/api/v1/tables/0123456789abcdef/view"), 404, "no_such_table", "Check the link"),
        (rig.client.get("/api/v1/tables/nope/view"), 404, "no_such_table", "Check the link"),
        (rig.client.get("/api/v1/tables/%FF/view"), 400, "bad_path", "UTF-8"),
        (rig.client.get("/api/v1/nope"), 404, "no_such_route", "openapi.json"),
        (player.get("actions"), 405, "wrong_method", "GET"),
        (player.get("live"), 426, "not_a_websocket", "WebSocket"),
        (stranger.get("view"), 401, "wrong_token", "another table"),
        (stranger.keyed("k").vote(2), 401, "wrong_token", "another table"),
        (
            watcher.through(rig.client.with("authorization", &player.token)).get("view"),
            401,
            "wrong_token",
            "Bearer",
        ),
        (watcher.vote(2), 401, "no_seat", "watching"),
        (player.does("advance"), 403, "not_allowed", "host"),
        (player.vote(1), 409, "target_self", "yourself"),
        (player.vote(99), 409, "no_such_seat", "99"),
        (
            player.act(json!({"type": "vote", "target": "Bob"})),
            400,
            "bad_field",
            "“target” must be one of 2, 3, 4",
        ),
        (player.act(json!({"type": "act", "target": 2})), 409, "not_night", "It is day"),
        (player.act(json!({"type": "vote", "target": 2, "phase": "day-0"})), 409, "phase_closed", "Too late"),
        (
            player.act(json!({"type": "vote", "target": 2, "prompt": "day-0/vote"})),
            409,
            "prompt_closed",
            "closed",
        ),
        (player.does("fly"), 409, "not_offered", "vote"),
        (raw(b"{\"type\": "), 400, "bad_json", "line 1 column 8"),
        (raw(b"\xff\xfe"), 400, "bad_json", "not valid JSON"),
        (raw(b"[1]"), 400, "bad_json", "object"),
        (raw("[".repeat(100_000).as_bytes()), 400, "bad_json", "recursion"),
        (raw(&vec![b' '; (256 << 10) + 1]), 413, "too_large", "256 KiB"),
        (raw(&vec![b' '; 8 << 20]), 413, "too_large", "256 KiB"),
        (player.keyed(&"k".repeat(256)).vote(2), 400, "bad_idempotency_key", "255"),
        (player.say("table", &"é".repeat(4001)), 400, "too_long", "4000"),
        (player.say("table", " \n"), 400, "empty_message", "text"),
        (player.post("rooms/table/messages", json!({"text": 5})), 400, "bad_field", "text: invalid type"),
        (player.get("rooms/table/messages?after=x"), 400, "bad_query", "after"),
        (player.get("history?before=x"), 400, "bad_cursor", "earlier"),
        (watcher.join("Latecomer"), 409, "already_started", "watch"),
        (create(json!({"game": "poker"})), 400, "unknown_game", "chess-mafia"),
        (create(json!({"title": "No game"})), 400, "bad_field", "game"),
        (create(json!({"game": "chess-mafia", "gamemaster": true})), 400, "bad_field", "game_master"),
        (
            create(json!({"game": "chess-mafia", "options": {"tie": "coin"}})),
            400,
            "bad_option",
            "nobody, random, all",
        ),
        (create(json!({"game": "chess-mafia", "title": "x".repeat(81)})), 400, "bad_title", "80"),
    ] {
        let detail = answer.refused(status, code);
        assert!(detail.contains(cause), "{code}: {detail}");
    }
    assert_eq!((player.view(), player.told()), before);
    assert_eq!(player.hears("table"), [""; 0]);
}

#[test]
fn a_cookie_counts_only_from_our_own_origin() {
    let rig = Rig::new();
    let table = Table::lobby(&rig.client, 0, json!({}));
    let browser = rig.client.browser();
    let player = table.spectator.through(browser.clone());
    player.join("Ann").ok();
    let sockets = [format!("{}/live", player.api), format!("{}/live", player.page())];

    let own = rig.client.address;
    let near_misses =
        [format!("http://{}:1", own.ip()), format!("http://{own}.evil.example"), format!("ftp://{own}")];
    for origin in near_misses.iter().map(String::as_str).chain(["https://evil.example", "null"]) {
        let foreign = browser.with("origin", origin);
        player.through(foreign.clone()).say("table", "forged").refused(403, "foreign_origin");
        assert_eq!(sockets.each_ref().map(|path| foreign.follow(path).err()), [Some(403); 2]);
    }

    let cookie = browser.get("/").header("set-cookie").to_owned();
    assert!(cookie.contains("; HttpOnly; SameSite=Lax") && !cookie.contains("Secure"), "{cookie}");
    assert!(
        browser
            .with("x-forwarded-proto", "https")
            .get("/fairness")
            .header("set-cookie")
            .ends_with("; Secure")
    );
    let unvouched = player.through(rig.client.with("cookie", cookie.split(';').next().unwrap()));
    unvouched.say("table", "forged").refused(401, "no_seat");
    assert_eq!(unvouched.follow().next().unwrap()["view"]["you"]["seat"], json!(null));

    assert_eq!(player.follow().next().unwrap()["view"]["you"]["seat"], 1);
    player.say("table", "genuine").ok();
    assert_eq!(player.hears("table"), ["genuine"]);
}

#[test]
fn users_text_stays_text_on_every_page() {
    let rig = Rig::new();
    let mark = "<x-mark a=\"'>";
    let master = rig.client.browser();
    let table =
        Table::open(&rig.client, json!({"game": "chess-mafia", "title": mark, "game_master": true}), 0);
    table.host.through(master.clone()).post("devices", json!({"token": table.host.token})).ok();
    let seat = |n| table.spectator.holding(&table.spectator.join(&format!("{mark}{n}'); --")).ok());
    let table = Table { players: (1..=6).map(seat).collect(), ..table };
    let (player, page) = (table.players[0].clone(), table.host.page());
    player.say("table", &format!("{mark} @{mark}2'); -- `{mark}` [{mark}](https://a.example/{mark})")).ok();
    player.post("rooms/table/messages/1/reactions", json!({"emoji": "👍"})).ok();
    for key in ["notes", "side.2"] {
        player.post("notes", json!({"key": key, "text": format!("</textarea>{mark}")})).ok();
    }
    let check = |routes: &[&str]| {
        for (client, route) in routes.iter().flat_map(|route| [(&master, route), (&player.client, route)]) {
            let answer = client.get(&format!("{page}{route}"));
            assert!(
                answer.text.contains("&lt;x-mark") && !answer.text.contains("<x-mark"),
                "{route}: {}",
                answer.text
            );
            assert!(
                answer
                    .header("content-security-policy")
                    .starts_with("default-src 'self'; object-src 'none'; frame-src 'none'; worker-src 'self'; script-src 'self';")
            );
        }
        assert!(master.get("/").text.contains("&lt;x-mark") && !master.get("/").text.contains("<x-mark"));
    };
    check(&["", "/history", "/rooms/table", &format!("/me/{}", player.token)]);

    let table = table.start();
    let (pawn, king) = (table.cast("white pawn"), table.cast("white king"));
    pawn.act(json!({"type": "act", "target": king.seat})).ok();
    check(&[""]);
    table.host.does("advance").ok();
    table.host.act(json!({"type": "strike", "target": pawn.seat, "reason": mark})).ok();
    check(&["", "/history"]);
    table.execute(king);
    check(&["", "/history", "/replay", "/replay/night-1", "/replay/day-1", "/replay/end"]);
    assert!(!player.get("transcript").header("content-disposition").contains("mark"));
}

#[test]
fn a_flood_is_limited_and_thirty_people_behind_one_router_are_not() {
    let rig = Rig::with(|rigging| rigging.site.rate_limits = true);
    let table = Table::by_day(&rig.client, 30);
    for (round, player) in (0..10).flat_map(|round| table.players.iter().map(move |player| (round, player))) {
        player.say("table", &format!("Round {round}")).ok();
    }
    let flood = (0..20_000).map(|_| table.players[0].vote(1)).find(|answer| answer.status == 429).unwrap();
    assert!(flood.refused(429, "rate_limited").contains("from your seat"));
    assert_eq!(flood.header("retry-after"), "1");
    table.players[1].vote(1).ok();
}

#[test]
fn c4_a_portrait_is_redrawn_and_only_a_picture_will_do() {
    let rig = Rig::new();
    let table = Table::lobby(&rig.client, 2, json!({}));
    let player = &table.players[0];
    let upload = |file: &[u8]| player.client.send("POST", &format!("{}/pictures", player.api), file);
    let png = |width, height| {
        let mut file = std::io::Cursor::new(Vec::new());
        image::GrayImage::new(width, height).write_to(&mut file, image::ImageFormat::Png).unwrap();
        file.into_inner()
    };
    upload(b"<svg xmlns='http://www.w3.org/2000/svg'/>").refused(400, "bad_picture");
    upload(&png(9, 9)[..40]).refused(400, "bad_picture");
    upload(&png(5001, 5000)).refused(413, "picture_too_large");
    assert!(upload(&vec![0; (5 << 20) + 1]).refused(413, "too_large").contains("5 MiB"));

    let id = upload(&[png(9, 9), b"stowaway".to_vec()].concat()).ok()["id"].clone();
    let portrait = json!({"type": "portrait", "picture": id});
    table.players[1].act(portrait.clone()).refused(400, "no_such_picture");
    player.act(portrait).ok();
    assert_eq!(table.spectator.view()["seats"][0]["portrait"], id);
    let route = format!("pictures/{}", id.as_str().unwrap());
    let served = table.spectator.get(&route);
    assert_eq!((served.header("content-type"), served.text.contains("stowaway")), ("image/jpeg", false));
    table.host.act(json!({"type": "remove_portrait", "seat": 1})).ok();
    table.spectator.get(&route).refused(404, "no_such_picture");
}
