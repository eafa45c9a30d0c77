//! Downloading the talk, and opening a room after the end.

use serde_json::json;

use super::{invite_to_the_meeting, on_both_databases, parliament_with_a_meeting};
use crate::support::{Player, Rig};

on_both_databases!(a_room_opens_once_all_its_members_agree_and_the_replay_shows_it_week_by_week);

#[test]
fn the_record_is_one_page_of_what_its_reader_may_read() {
    let rig = Rig::new();
    let (table, cellar) = parliament_with_a_meeting(&rig, false);
    let one = &table.players[0];
    (1..=120).for_each(|n| _ = one.say("table", &format!("Line {n}. <script>")).ok());
    one.say(&cellar, "Between us").ok();
    let answer = one.client.get(&format!("{}/record", one.page()));
    assert!(
        answer.header("content-disposition").starts_with("attachment") && answer.text.contains("Between us")
    );
    assert_eq!(
        (answer.text.matches("&lt;script&gt;").count(), answer.text.matches("<script").count()),
        (120, 0)
    );
    assert!(!one.on_page(&format!("record?room={cellar}")).contains("Line 1."));

    let public = table.spectator.on_page("record");
    assert!(public.contains("Line 120.") && !public.contains("Cellar"));
    assert_eq!(table.spectator.client.get(&format!("{}/record?room={cellar}", one.page())).status, 404);
}

fn a_room_opens_once_all_its_members_agree_and_the_replay_shows_it_week_by_week(rig: Rig) {
    let (table, cellar) = parliament_with_a_meeting(&rig, false);
    let ([one, two, three, outsider], spectator) =
        ([0, 1, 2, 3].map(|n| &table.players[n]), &table.spectator);
    let agree =
        |who: &Player, agree: bool| who.post(&format!("rooms/{cellar}/open"), json!({"agree": agree}));
    one.say(&cellar, "Said in week one").ok();
    invite_to_the_meeting(&table, 3);
    agree(one, true).refused(409, "not_finished");
    while !table.phase().starts_with("week-2") {
        table.host.does("advance").ok();
    }
    two.say(&cellar, "Said in week two").ok();
    while table.phase() != "over" {
        table.host.does("advance").ok();
    }

    agree(outsider, true).refused(404, "no_such_room");
    for (who, agrees) in [(one, true), (two, true), (one, false), (three, true)] {
        agree(who, agrees).ok();
    }
    assert!(two.get("news").text.contains("would like to open"));
    assert!(spectator.seeks("said").is_empty() && !spectator.on_page("replay/week-1").contains("Said in"));
    agree(one, true).ok();

    for reader in [spectator, outsider, three] {
        assert_eq!(reader.hears(&cellar), ["Said in week one", "Said in week two"]);
    }
    assert_eq!(spectator.seeks("said").len(), 2);
    let said = |chapter| {
        ["week one", "week two"].map(|words| {
            spectator.on_page(&format!("replay/{chapter}")).contains(&format!("Said in {words}"))
        })
    };
    assert_eq!(["week-1", "week-2"].map(said), [[true, false], [false, true]]);
    agree(one, false).refused(409, "room_opened");
    for writer in [one, outsider] {
        writer.say(&cellar, "More").refused(403, "room_opened");
    }
    one.post(&format!("rooms/{cellar}/messages/1/edit"), json!({"text": "Never said"}))
        .refused(403, "room_opened");
}

#[test]
fn somebody_who_spoke_in_a_room_and_left_is_asked_too_and_reads_none_of_it_meanwhile() {
    let rig = Rig::new();
    let (table, cellar) = parliament_with_a_meeting(&rig, false);
    let (one, gone) = (&table.players[0], &table.players[1]);
    gone.say(&cellar, "I confess").ok();
    let meeting = &gone.prompt("leave_meeting").unwrap()["fields"][0]["choices"][0]["value"];
    gone.act(json!({"type": "leave_meeting", "meeting": meeting})).ok();
    while table.phase() != "over" {
        table.host.does("advance").ok();
    }
    let open = format!("rooms/{cellar}/open");
    gone.post(&open, json!({})).refused(404, "no_such_room");
    one.post(&open, json!({})).ok();
    let mut socket = gone.follow();
    one.say(&cellar, "Will they agree?").ok();
    one.say("table", "Curtain").ok();
    assert!(!serde_json::Value::from(socket.until("Curtain")).to_string().contains("Will they"));
    assert!(
        table.spectator.seeks("confess").is_empty()
            && gone.seeks("agree").is_empty()
            && gone.hears(&cellar).is_empty()
    );
    gone.say(&cellar, "No").refused(403, "not_a_member");
    assert!(gone.on_page(&format!("chat/rooms/{cellar}")).contains("Agree to open it"));
    gone.post(&open, json!({})).ok();
    assert_eq!(table.spectator.seeks("confess"), ["I confess"]);
}
