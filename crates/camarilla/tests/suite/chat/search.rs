//! Finding messages.

use serde_json::json;

use super::{on_both_databases, parliament_with_a_meeting};
use crate::support::{Rig, Table};

on_both_databases!(
    words_are_found_whatever_their_case_accents_and_script_and_are_never_syntax,
    a_search_is_narrowed_by_author_room_and_phase,
    pages_run_newest_first_through_recent_and_old_messages,
    the_lobby_of_an_anonymous_game_is_found_under_no_seat,
);

fn words_are_found_whatever_their_case_accents_and_script_and_are_never_syntax(rig: Rig) {
    let table = Table::lobby(&rig.client, 1, json!({}));
    let said = [
        "The CAFÉ in Łódź, on the Straße",
        "明日、東京都で会おう",
        "東京 京都",
        "Cafe\u{301}s or NEAR it: 100% “sure”",
        "ΟΔΟΣ Привет 서울에서 ｶﾞｽ 🗡️",
        "カス",
        "Donʼt touch Ann's Camarilla™ ⭐ 葛\u{e0100}城市",
    ];
    said.iter().for_each(|text| _ = table.players[0].say("table", text).ok());
    for (words, wanted) in [
        ("cafe", &[0][..]),
        ("STRASSE lodz", &[0]),
        ("cafés", &[3]),
        ("東京都", &[1]),
        ("東京", &[2, 1]),
        ("会", &[1]),
        ("οδός ПРИВЕТ 서울", &[4]),
        ("ガス", &[4]),
        ("🗡", &[4]),
        ("dont don't ann camarilla ⭐ 葛城", &[6]),
        ("OR near", &[3]),
        ("cafe OR sure", &[]),
        ("\"cafe", &[0]),
        ("caf*", &[]),
        ("-cafe", &[0]),
        ("100%", &[3]),
        ("%", &[]),
        ("§rtable", &[]),
        ("terms:cafe", &[]),
        ("') OR 1=1 --", &[]),
    ] {
        assert_eq!(table.spectator.seeks(words), Vec::from_iter(wanted.iter().map(|&n| said[n])), "{words}");
    }
    table.spectator.get(&format!("search?q={}", "a".repeat(201))).refused(400, "too_long");
    table.spectator.get("search?q=a%00").refused(400, "bad_text");
    table.spectator.get("search?q=a&by=Ann").refused(400, "bad_query");
    assert!(Table::lobby(&rig.client, 1, json!({})).spectator.seeks("cafe").is_empty());
}

fn a_search_is_narrowed_by_author_room_and_phase(rig: Rig) {
    let (table, cellar) = parliament_with_a_meeting(&rig, true);
    let (one, two, outsider) = (&table.players[0], &table.players[1], &table.players[2]);
    let early = table.phase();
    one.say(&cellar, "grain a").ok();
    two.say("table", "grain b").ok();
    table.host.does("advance").ok();
    one.say("table", "grain c").ok();
    table.host.say(&cellar, "grain d").ok();
    let found =
        |more: (&str, &str)| one.finds("search", &[("q", "grain"), more]).concat().replace("grain ", "");
    let filters =
        [("by", ""), ("by", "1"), ("by", "0"), ("room", &cellar), ("phase", &early), ("phase", "\" OR \"")];
    assert_eq!(filters.map(found), ["dcba", "ca", "d", "da", "ba", ""]);
    assert_eq!(one.finds("search", &[("by", "2")]), ["grain b"]);
    assert_eq!((outsider.seeks("grain").len(), table.host.seeks("grain").len()), (2, 4));
    assert_eq!(one.get("search?q=d").ok()["messages"][0]["room"], cellar);
    assert!(one.on_page("chat/filters").contains(&early));

    let [secret, missing] = [cellar.as_str(), "0123456789abcdef"].map(|room| {
        [format!("room={room}"), format!("after={room}.1")]
            .map(|query| outsider.get(&format!("search?q=grain&{query}")).text)
    });
    assert!(secret == missing && secret[0].contains("no_such_room") && secret[1].contains("bad_cursor"));
}

fn pages_run_newest_first_through_recent_and_old_messages(rig: Rig) {
    let table = Table::lobby(&rig.client, 8, json!({"edits": "on"}));
    let one = &table.players[0];
    (0..40).for_each(|n| _ = one.say("table", &format!("needle {n}")).ok());
    // More than PostgreSQL looks through before it turns to its index.
    std::thread::scope(|scope| {
        for player in &table.players {
            scope.spawn(|| (0..130).for_each(|_| _ = player.say("table", "hay").ok()));
        }
    });
    (40..50).for_each(|n| _ = one.say("table", &format!("needle {n}")).ok());
    assert_eq!(one.seeks("needle"), Vec::from_iter((0..50).rev().map(|n| format!("needle {n}"))));

    let first = one.get("search?q=needle").ok();
    one.touch(first["messages"][29]["id"].as_u64().unwrap(), "delete", json!({})).ok();
    let second = one.get(&format!("search?q=needle&after={}", first["next"].as_str().unwrap())).ok();
    assert_eq!([&second["messages"][0]["text"], &second["next"]], [&json!("needle 19"), &json!(null)]);
    let around = one.get("rooms/table/messages?around=500").ok();
    assert_eq!([&around["earlier"], &around["next"]], [485, 584]);
}

fn the_lobby_of_an_anonymous_game_is_found_under_no_seat(rig: Rig) {
    let table = Table::lobby(&rig.client, 4, json!({"anonymous": "on", "edits": "on", "first_phase": "day"}));
    table.players[0].say("table", "hello @Player 2").ok();
    table.players[2].write("table", json!({"text": "hello again", "reply_to": 1})).ok();
    let table = table.start();
    assert_eq!(table.spectator.seeks("hello").len(), 2);
    for (seat, player) in ["1", "2", "3", "4"].into_iter().zip(&table.players) {
        assert!(
            player.finds("search", &[("by", seat)]).is_empty() && player.finds("mentions", &[]).is_empty()
        );
        player.touch(1, "edit", json!({"text": "it was me"})).refused(403, "not_your_message");
    }
}

#[test]
fn a_deleted_tables_words_leave_the_file_whether_it_had_much_of_the_index_or_little() {
    let mut rig = Rig::new();
    let [kept, small, large] = [(); 3].map(|()| Table::lobby(&rig.client, 1, json!({"edits": "on"})));
    for (table, word, times) in [(&kept, "xylophone", 1), (&small, "zanzibar", 1), (&large, "quixote", 120)] {
        (0..times).for_each(|_| _ = table.players[0].say("table", word).ok());
    }
    kept.players[0].say("table", "juggernaut").ok();
    [&small, &large].iter().for_each(|table| _ = table.host.post("delete", json!({})).ok());
    kept.players[0].touch(2, "delete", json!({})).ok();
    assert_eq!(kept.spectator.seeks("xylophone"), ["xylophone"]);
    rig.stop();
    if rig.postgres.is_none() {
        let file =
            String::from_utf8_lossy(&std::fs::read(rig.folder.path().join(Rig::FILE)).unwrap()).into_owned();
        assert_eq!(
            ["ylophone", "anzibar", "uixote", "uggernaut"].map(|word| file.contains(word)),
            [true, false, false, false]
        );
    }
}
