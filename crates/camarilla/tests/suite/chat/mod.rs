//! Rooms and their talk, through the API.

mod characters;
mod messages;
mod record;
mod search;

use camarilla_engine::Span;
use serde_json::{Value, json};

use crate::support::{Answer, Player, Rig, Table};

/// Makes a test for each database, from a function of a [`Rig`].
macro_rules! on_both_databases {
    ($($test:ident),+ $(,)?) => {$(
        mod $test {
            fn on(postgres: Option<camarilla_harness::Postgres>) {
                let (folder, now) = (tempfile::tempdir().unwrap(), camarilla_engine::Moment(1_800_000_000_000));
                super::$test(crate::support::Rig::on(Default::default(), folder, postgres, now));
            }

            #[test]
            fn sqlite() {
                on(None);
            }

            #[test]
            fn postgres() {
                camarilla_harness::Postgres::for_test(stringify!($test)).into_iter().for_each(|one| on(Some(one)));
            }
        }
    )+};
}
use on_both_databases;

impl Player {
    fn write(&self, room: &str, body: Value) -> Answer {
        self.post(&format!("rooms/{room}/messages"), body)
    }

    /// Does something to a message of the table's own room.
    fn touch(&self, id: u64, deed: &str, body: Value) -> Answer {
        self.post(&format!("rooms/table/messages/{id}/{deed}"), body)
    }

    fn message(&self, room: &str, id: u64) -> Value {
        self.get(&format!("rooms/{room}/messages?after={}", id - 1)).ok()["messages"][0].clone()
    }

    /// The texts on every page of a search.
    pub fn finds(&self, route: &str, query: &[(&str, &str)]) -> Vec<String> {
        let query = url::form_urlencoded::Serializer::new(String::new()).extend_pairs(query).finish();
        let (mut texts, mut after) = (Vec::new(), Some(String::new()));
        while let Some(cursor) = after {
            let page = self.get(&format!("{route}?{query}&after={cursor}")).ok();
            texts.extend(
                page["messages"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|one| one["text"].as_str().unwrap().to_owned()),
            );
            after = page["next"].as_str().map(str::to_owned);
        }
        texts
    }

    fn seeks(&self, words: &str) -> Vec<String> {
        self.finds("search", &[("q", words)])
    }

    fn on_page(&self, route: &str) -> String {
        let page = self.client.get(&format!("{}/{route}", self.page()));
        assert_eq!(page.status, 200, "{}", page.text);
        page.text
    }

    fn upload(&self, query: &str) -> Value {
        let mut file = std::io::Cursor::new(Vec::new());
        image::GrayImage::new(2000, 1000).write_to(&mut file, image::ImageFormat::Png).unwrap();
        self.client.send("POST", &format!("{}/pictures{query}", self.api), file.into_inner()).ok()["id"]
            .clone()
    }
}

/// Players 1 and 2 share a meeting, which is returned.
fn parliament_with_a_meeting(rig: &Rig, game_master: bool) -> (Table, String) {
    let table = Table::parliament(&rig.client, 5, game_master);
    table.players[0].act(json!({"type": "open_meeting", "title": "Cellar", "guests": [2]})).ok();
    let cellar = table.players[0].room("Cellar");
    (table, cellar)
}

fn invite_to_the_meeting(table: &Table, guest: u64) {
    let prompt = table.players[0].prompt("invite_to_meeting").unwrap();
    let meeting = &prompt["fields"][0]["choices"][0]["value"];
    table.players[0].act(json!({"type": "invite_to_meeting", "meeting": meeting, "guest": guest})).ok();
}

#[test]
fn messages_page_both_ways_without_gaps() {
    let rig = Rig::new();
    let table = Table::lobby(&rig.client, 1, json!({}));
    let said: Vec<_> = (1..=205).map(|n| format!("  Message {n}\n")).collect();
    for (id, text) in (1..).zip(&said) {
        assert_eq!(table.players[0].say("table", text).ok(), json!({"id": id}));
    }
    assert_eq!(table.spectator.hears("table"), said);
    let page = |query: &str| {
        let page = table.spectator.get(&format!("rooms/table/messages{query}")).ok();
        json!([page["messages"][0]["id"], page["earlier"], page["next"]])
    };
    assert_eq!([page(""), page("?after=")], [json!([1, null, 100]), json!([1, null, 100])]);
    assert_eq!([page("?after=105"), page("?before=106")], [json!([106, 106, null]), json!([6, 6, 105])]);
    assert_eq!(page("?after=18446744073709551615"), json!([null, null, null]));
}

#[test]
fn history_pages_back_through_public_and_private_notices() {
    let rig = Rig::new();
    let table = Table::by_day(&rig.client, 4);
    for n in 0..120 {
        table.players[0].vote(2 + n % 2).ok();
    }
    let latest = table.players[1].get("history").ok();
    let earlier =
        table.players[1].get(&format!("history?before={}", latest["earlier"].as_str().unwrap())).ok();
    let all = [&earlier, &latest].map(|page| page["notices"].as_array().unwrap().clone()).concat();
    // Four joins, the start, the day's heading, one role, and the votes.
    assert_eq!((all.len(), &earlier["earlier"]), (4 + 3 + 120, &json!(null)));
    assert_eq!(
        [&all[0]["text"], &all[6]["id"], &all[7]["text"]],
        ["Player 1 joined.", "private-1", "Player 1 voted for Player 2."]
    );
}

#[test]
fn unread_marks_mentions_and_reactions_outlast_a_restart() {
    let mut rig = Rig::new();
    let table = Table::lobby(&rig.client, 2, json!({}));
    let (one, two) = (&table.players[0], &table.players[1]);
    for text in ["first", "over to @player 2", "third"] {
        one.say("table", text).ok();
    }
    let standing = || {
        let room = &two.view()["rooms"][0];
        json!([room["unread"], room["mentioned"]])
    };
    two.post("rooms/table/read", json!({"up_to": 1})).ok();
    for (who, on) in [(one, true), (two, true), (two, true), (one, false)] {
        who.post("rooms/table/messages/2/reactions", json!({"emoji": "👀", "on": on})).ok();
    }
    two.post("rooms/table/messages/2/reactions", json!({"emoji": "<b>"})).refused(400, "bad_reaction");
    two.post("rooms/table/messages/4/reactions", json!({"emoji": "👀"})).refused(404, "no_such_message");
    rig.restart_after(Span::seconds(1));

    assert_eq!(standing(), json!([2, true]));
    let message = &one.get("rooms/table/messages").ok()["messages"][1];
    assert_eq!(
        [&message["mentions"], &message["reactions"]],
        [&json!([2]), &json!([{"emoji": "👀", "seats": [2], "host": false}])]
    );
    two.post("rooms/table/read", json!({"up_to": 2})).ok();
    assert_eq!(standing(), json!([1, false]));
}

#[test]
fn a_host_moderates_openly_and_only_the_rooms_that_they_can_read() {
    let rig = Rig::new();
    let table = Table::started(&rig.client, 4, json!({"first_phase": "day", "whispers": "on"}));
    let (one, two) = (&table.players[0], &table.players[1]);
    one.say("table", "rude").ok();
    two.post("rooms/table/messages/1/delete", json!({})).refused(403, "not_allowed");
    table.host.post("rooms/table/messages/1/delete", json!({})).ok();
    assert_eq!(two.hears("table"), [""]);
    table.host.act(json!({"type": "mute", "room": "table", "seat": 1})).ok();
    one.say("table", "ruder").refused(403, "muted");
    assert!(two.told().ends_with(
        "The host deleted a message in “Table talk”.\nThe host muted Player 1 in “Table talk”.\n"
    ));
    one.vote(2).ok();

    one.act(json!({"type": "whisper", "target": 2})).ok();
    let whisper = one.room("Player 1 and Player 2");
    one.say(&whisper, "psst").ok();
    table.host.post(&format!("rooms/{whisper}/messages/1/delete"), json!({})).refused(404, "no_such_room");
    assert_eq!(two.hears(&whisper), ["psst"]);
}

#[test]
fn a_newcomer_to_a_secret_room_reads_nothing_from_before() {
    let rig = Rig::new();
    let table = Table::masquerade(&rig.client, 3);
    let (plotters, others): (Vec<_>, Vec<_>) =
        table.players.iter().partition(|player| player.prompt("recruit").is_some());
    let (poisoner, recruit, room) = (plotters[0], others[0], plotters[0].room("The plot"));
    poisoner.say(&room, "before").ok();
    poisoner.act(json!({"type": "recruit", "guest": recruit.seat})).ok();
    poisoner.say(&room, "after").ok();
    assert_eq!(recruit.hears(&room), ["after"]);
    recruit
        .post(&format!("rooms/{room}/messages/1/reactions"), json!({"emoji": "👍"}))
        .refused(404, "no_such_message");
}
