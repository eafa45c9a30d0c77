//! Replies, edits, pins, pictures, dice and read marks.

use camarilla_engine::Span;
use serde_json::{Value, json};

use super::{invite_to_the_meeting, on_both_databases, parliament_with_a_meeting};
use crate::support::{Player, Rig, Table};

on_both_databases!(
    an_edit_keeps_the_earlier_text_and_a_deletion_leaves_none_of_it,
    pins_are_the_members_in_private_and_the_hosts_in_public,
);

fn with_edits(rig: &Rig) -> Table {
    Table::lobby(&rig.client, 4, json!({"edits": "on", "first_phase": "day"}))
}

fn standing(who: &Player) -> Value {
    let room = &who.view()["rooms"][0];
    json!([room["unread"], room["mentioned"]])
}

fn an_edit_keeps_the_earlier_text_and_a_deletion_leaves_none_of_it(mut rig: Rig) {
    let table = with_edits(&rig);
    let (one, two) = (&table.players[0], &table.players[1]);
    let mut socket = two.follow();
    let picture = one.upload("?medium=true");
    one.write("table", json!({"text": "I trust zanzibar", "picture": picture})).ok();
    two.write("table", json!({"text": "Really?", "reply_to": 1})).ok();
    one.touch(1, "edit", json!({"text": "I trust quixote"})).ok();
    socket.until("quixote");
    rig.restart_after(Span::seconds(1));

    let edited = two.message("table", 1);
    assert_eq!(
        [&edited["text"], &edited["edited"], &edited["earlier"][0]["text"]],
        [&json!("I trust quixote"), &json!(true), &json!("I trust zanzibar")]
    );
    assert_eq!((two.seeks("zanzibar").len(), two.seeks("quixote").len()), (0, 1));
    assert_eq!((two.message("table", 2)["reply_to"].clone(), standing(one)), (json!(1), json!([1, true])));
    assert_eq!(
        two.on_page("rooms/table").matches("quixote").count(),
        2,
        "the message, and the reply's quote"
    );
    let kept = image::load_from_memory(&two.get("rooms/table/messages/1/picture").bytes).unwrap();
    assert_eq!(kept.width(), 1024);

    one.touch(1, "delete", json!({})).ok();
    one.touch(1, "edit", json!({"text": "back"})).refused(409, "message_deleted");
    assert!(two.seeks("trust").is_empty() && !two.told().contains("deleted"));
    two.get(&format!("pictures/{}", picture.as_str().unwrap())).refused(404, "no_such_picture");
    let mut everything =
        [two.on_page("rooms/table"), two.on_page("record"), two.get("export").text, two.get("mentions").text]
            .concat();
    rig.stop();
    if rig.postgres.is_none() {
        everything += &String::from_utf8_lossy(&std::fs::read(rig.folder.path().join(Rig::FILE)).unwrap());
    }
    assert!(
        everything.contains("Really?") && !everything.contains("anzibar") && !everything.contains("uixote")
    );
}

#[test]
fn only_its_author_edits_a_message_and_a_substitute_is_not_its_author() {
    let rig = Rig::new();
    let table = with_edits(&rig).start();
    let (one, two) = (&table.players[0], &table.players[1]);
    let edit = |who: &Player, text: &str| who.touch(1, "edit", json!({"text": text}));
    one.say("table", "mine").ok();
    for other in [two, &table.host] {
        edit(other, "theirs").refused(403, "not_your_message");
    }
    edit(one, " ").refused(400, "empty_message");
    edit(one, "/r 1d6").refused(400, "bad_roll");
    one.touch(2, "edit", json!({"text": "ahead"})).refused(404, "no_such_message");
    table.host.act(json!({"type": "mute", "room": "table", "seat": 1})).ok();
    edit(one, "round the mute").refused(403, "muted");
    table.host.act(json!({"type": "unmute", "room": "table", "seat": 1})).ok();
    (0..10).for_each(|n| _ = edit(one, &format!("take {n}")).ok());
    edit(one, "take 9").ok();
    edit(one, "once more").refused(409, "too_many_edits");

    one.does("leave").ok();
    let substitute = table.spectator.holding(&table.spectator.join("Zed").ok());
    assert_eq!(substitute.seat, 1);
    edit(&substitute, "now mine").refused(403, "not_your_message");
    substitute.touch(1, "delete", json!({})).refused(403, "not_allowed");
}

#[test]
fn edits_are_on_but_in_chess_mafia_and_any_game_can_say_otherwise() {
    let rig = Rig::new();
    for game in ["chess-mafia", "comrade-stalin", "kingmaker", "parliament-of-knives", "royale"] {
        let usual = if game == "chess-mafia" { "off" } else { "on" };
        for (options, edits) in
            [(json!({}), usual), (json!({"edits": "on"}), "on"), (json!({"edits": "off"}), "off")]
        {
            let table = Table::open(&rig.client, json!({"game": game, "options": options}), 1);
            let one = &table.players[0];
            one.say("table", "first").ok();
            let answers =
                [one.touch(1, "edit", json!({"text": "second"})), one.touch(1, "delete", json!({}))];
            assert_eq!(
                answers.map(|answer| answer.status),
                [if edits == "on" { 200 } else { 403 }; 2],
                "{game}"
            );
            assert_eq!(one.view()["options"]["edits"], edits);
        }
    }
}

#[test]
fn a_reply_stays_in_its_room_and_quotes_nothing_that_its_reader_may_not_read() {
    let rig = Rig::new();
    let (table, cellar) = parliament_with_a_meeting(&rig, false);
    let (one, newcomer) = (&table.players[0], &table.players[2]);
    one.say(&cellar, "Three must go").ok();
    assert!(
        one.write("table", json!({"text": "Yes", "reply_to": 1}))
            .refused(400, "bad_reply")
            .contains("same room")
    );
    invite_to_the_meeting(&table, 3);
    let mut socket = newcomer.client.follow(&format!("{}/live", newcomer.page())).unwrap();
    socket.next();
    one.write(&cellar, json!({"text": "Forget that, @Member 3", "reply_to": 1})).ok();
    newcomer.write(&cellar, json!({"text": "What?", "reply_to": 1})).refused(400, "bad_reply");

    let pushed = Value::from(socket.until("Forget that")).to_string();
    let pages = [format!("rooms/{cellar}"), "record".into(), "chat/mentions".into()]
        .map(|route| newcomer.on_page(&route));
    assert!(
        pages.iter().chain([&pushed]).all(|page| page.contains("Forget that") && !page.contains("must go"))
    );
    assert!(
        newcomer.seeks("must").is_empty()
            && one.on_page(&format!("rooms/{cellar}?after=1")).contains("must go")
    );
}

fn pins_are_the_members_in_private_and_the_hosts_in_public(rig: Rig) {
    let (table, cellar) = parliament_with_a_meeting(&rig, false);
    let (one, two) = (&table.players[0], &table.players[1]);
    let pins = |who: &Player, room: &str| who.finds(&format!("rooms/{room}/pins"), &[]);
    one.say("table", "House rules").ok();
    one.touch(1, "pin", json!({})).refused(403, "not_allowed");
    table.host.touch(1, "pin", json!({})).ok();
    assert_eq!(pins(&table.spectator, "table"), ["House rules"]);

    let pin = |id: u64, on: bool| two.post(&format!("rooms/{cellar}/messages/{id}/pin"), json!({"on": on}));
    (1..=51).for_each(|id| _ = one.say(&cellar, &format!("Term {id}")).ok());
    (1..=50).for_each(|id| _ = pin(id, true).ok());
    pin(51, true).refused(409, "too_many_pins");
    pin(50, false).ok();
    one.post(&format!("rooms/{cellar}/messages/49/delete"), json!({})).ok();
    assert_eq!(pins(one, &cellar)[..2], ["Term 48", "Term 47"]);
    table.players[2].get(&format!("rooms/{cellar}/pins")).refused(404, "no_such_room");
    invite_to_the_meeting(&table, 3);
    assert!(pins(&table.players[2], &cellar).is_empty());
}

#[test]
fn the_server_rolls_and_the_roller_cannot_take_it_back() {
    let rig = Rig::new();
    let table = Table::lobby(&rig.client, 1, json!({"edits": "on"}));
    let (one, host) = (&table.players[0], table.spectator.holding(&table.host.join("Ann").ok()));
    for text in ["/r 5d6>3", "/r 2d6+1 to climb", "5d6>3 5 4 3 1 1 = 2 hits"] {
        one.keyed(text).say("table", text).ok();
    }
    let [hits, sum, typed] = [1, 2, 3].map(|id| one.message("table", id)["roll"].clone());
    let dice = |roll: &Value| {
        Vec::from_iter(roll["dice"].as_array().unwrap().iter().map(|die| die.as_u64().unwrap()))
    };
    assert_eq!((dice(&hits).len(), dice(&sum).len(), typed), (5, 2, Value::Null));
    assert_eq!(hits["result"], dice(&hits).iter().filter(|&&die| die > 3).count());
    assert_eq!(sum["result"], dice(&sum).iter().sum::<u64>() + 1);
    assert_eq!(one.keyed("/r 5d6>3").say("table", "/r 5d6>3").ok()["id"], 1, "a retry does not roll again");
    assert_eq!(one.on_page("rooms/table").matches("chat-roll").count(), 2);

    one.say("table", "/r 101d6").refused(400, "too_many_dice");
    one.touch(1, "edit", json!({"text": "/r 5d6>1"})).refused(403, "roll_is_final");
    one.touch(1, "delete", json!({})).refused(403, "roll_is_final");
    host.say("table", "/r d20").ok();
    table.host.touch(4, "delete", json!({})).refused(403, "roll_is_final");
    table.host.touch(1, "delete", json!({})).ok();
    assert!(one.message("table", 1)["roll"].is_null() && one.told().contains("deleted a message"));
}

#[test]
fn a_picture_is_its_senders_last_upload_and_is_served_to_the_rooms_readers() {
    let rig = Rig::new();
    let (table, cellar) = parliament_with_a_meeting(&rig, false);
    let (one, two) = (&table.players[0], &table.players[1]);
    let picture = one.upload("");
    two.write(&cellar, json!({"text": "", "picture": picture})).refused(400, "bad_picture");
    one.write(&cellar, json!({"text": "", "picture": picture})).ok();
    one.write(&cellar, json!({"text": "", "picture": picture})).refused(400, "bad_picture");
    let route = format!("rooms/{cellar}/messages/1/picture");
    assert_eq!(two.get(&route).status, 200);
    table.players[2].get(&route).refused(404, "no_such_room");
    assert!(two.on_page("record").contains("src=\"data:image/jpeg;base64,"));
}

#[test]
fn writing_can_leave_a_room_unread_and_a_muted_room_calls_only_for_a_mention() {
    let rig = Rig::new();
    let table = with_edits(&rig);
    let (one, two) = (&table.players[0], &table.players[1]);
    one.say("table", "@Player 2, look").ok();
    two.write("table", json!({"text": "Later", "keep_unread": true})).ok();
    assert_eq!(standing(two), json!([2, true]));
    two.say("table", "Now").ok();
    assert_eq!(standing(two), json!([0, false]));

    let is_badged = || two.client.get(&two.page()).text.contains("badge unread");
    let is_put_away = || two.view()["rooms"][0]["put_away"].clone();
    two.post("rooms/table/settings", json!({"muted": true, "put_away": true})).ok();
    assert_eq!(is_put_away(), true);
    one.say("table", "Chatter").ok();
    assert_eq!((is_badged(), is_put_away(), standing(two)), (false, json!(false), json!([1, false])));
    one.write("table", json!({"text": "About that", "reply_to": 2})).ok();
    assert!(is_badged());
    assert_eq!(two.finds("mentions", &[]), ["About that", "@Player 2, look"]);
}

#[test]
fn a_mention_that_is_taken_back_calls_no_more_and_an_earlier_one_still_does() {
    let rig = Rig::new();
    let table = with_edits(&rig);
    let (one, two) = (&table.players[0], &table.players[1]);
    ["@Player 2, first", "@Player 2, second"].iter().for_each(|text| _ = one.say("table", text).ok());
    one.touch(2, "delete", json!({})).ok();
    one.touch(1, "edit", json!({"text": "@Player 2, only"})).ok();
    assert_eq!(standing(two), json!([2, true]));
    one.touch(1, "edit", json!({"text": "Never mind"})).ok();
    assert_eq!(standing(two), json!([2, false]));
}

#[test]
fn press_is_signed_with_its_power_which_can_be_mentioned() {
    let rig = Rig::new();
    let table = Table::open(&rig.client, json!({"game": "royale", "options": {"families": "off"}}), 7);
    let (one, two) = (&table.players[0], &table.players[1]);
    one.say("table", "In the lobby").ok();
    table.host.does("start").ok();
    one.say("table", "Peace?").ok();
    let power = one.message("table", 2)["signature"].as_str().unwrap().to_owned();
    assert!(
        one.message("table", 1)["signature"].is_null()
            && one.view()["rooms"][1]["title"].as_str().unwrap().contains(&power)
    );
    two.say("table", &format!("Never, @{power}")).ok();
    assert_eq!(one.message("table", 3)["mentions"], json!([1]));
}

#[test]
fn somebody_who_comes_back_is_told_what_has_happened_and_what_is_wanted() {
    let rig = Rig::new();
    let table = Table::lobby(&rig.client, 6, json!({})).start();
    let one = &table.players[0];
    one.post("presence", json!({})).ok();
    assert!(!one.on_page("since").contains("Since"));
    rig.wait(Span::hours(25));
    table.host.say("table", "Up, @Player 1").ok();
    let since = one.on_page("since");
    assert!(
        ["Day 1", "Wanted now", "1 unread message in 1 room", "mentioned"]
            .iter()
            .all(|words| since.contains(words)),
        "{since}"
    );
    assert!(!since.contains("Night 1"), "{since}");
    rig.wait(Span::seconds(1));
    one.post("presence", json!({})).ok();
    assert!(!one.on_page("since").contains("Since"));
}
