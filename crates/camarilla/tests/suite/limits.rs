//! Nothing that one member piles up can hurt the table.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpStream;

use camarilla_engine::Span;
use camarilla_host::PRACTICE_LASTS;
use serde_json::{Value, json};

use crate::support::{Answer, Player, Rig, Table, eventually, run};

fn unhurried() -> Rig {
    Rig::with(|rigging| rigging.site.rate_limits = false)
}

/// Repeats a step until it is refused. Returns how many were taken, and the refusal's detail.
#[track_caller]
fn pile_up(who: &Player, code: &str, mut step: impl FnMut(usize) -> Answer) -> (usize, String) {
    let taken = (0..4000).take_while(|&n| step(n).status == 200).count();
    let before = who.view();
    let detail = step(taken).refused(409, code);
    assert_eq!(who.view(), before);
    (taken, detail)
}

#[test]
fn a_meeting_that_its_opener_leaves_still_counts_for_that_week_and_against_nobody_else() {
    let mut rig = unhurried();
    let table = Table::parliament(&rig.client, 5, false);
    let (pest, guest) = (&table.players[0], &table.players[1]);
    let open = |who: &Player| who.act(json!({"type": "open_meeting", "title": "Tea", "guests": [3]}));
    let (taken, detail) = pile_up(pest, "too_many_meetings", |_| {
        let opened = open(pest);
        if let Some(prompt) = pest.prompt("leave_meeting") {
            pest.act(json!({"type": "leave_meeting", "meeting": prompt["fields"][0]["choices"][0]["value"]}))
                .ok();
        }
        opened
    });
    assert_eq!(
        (taken, &*detail),
        (20, "A player can open at most 20 meeting rooms in a week. Wait for the next.")
    );
    open(guest).ok();
    rig.restart_after(Span::ZERO);
    open(pest).refused(409, "too_many_meetings");
    (0..3).for_each(|_| _ = table.host.does("advance").ok());
    open(pest).ok();
}

#[test]
fn parties_plots_stories_and_corrections_have_their_limits() {
    let rig = unhurried();
    let table = Table::parliament(&rig.client, 5, true);
    let (pest, desk) = (&table.players[0], &table.host);
    let founded = pile_up(pest, "too_many_parties", |n| {
        let founded =
            pest.act(json!({"type": "found_party", "name": format!("Party {n}"), "objective": "art"}));
        pest.does("leave_party");
        founded
    });
    desk.act(json!({"type": "correct_prestige", "character": 2, "prestige": 6, "reason": "A test"})).ok();
    let hatched = pile_up(pest, "too_many_plots", |_| {
        let hatched = pest.act(json!({"type": "conspire", "target": 2, "method": "violent"}));
        if let Some(prompt) = pest.prompt("quit_plot") {
            pest.act(json!({"type": "quit_plot", "plot": prompt["fields"][0]["choices"][0]["value"]})).ok();
        }
        hatched
    });
    let counts = [
        ("too_many_events", json!({"type": "open_event", "title": "A ball"})),
        ("too_many_stories", json!({"type": "post_story", "headline": "Rain", "text": "More of it"})),
        ("too_many_corrections", json!({"type": "edit_principles", "text": "Be kind"})),
    ]
    .map(|(code, action)| pile_up(desk, code, |_| desk.act(action.clone())).0);
    assert_eq!((founded.0, hatched.0, counts), (5, 10, [20, 50, 299]));
}

#[test]
fn stalin_cannot_denounce_and_withdraw_for_ever() {
    let rig = unhurried();
    let table = Table::stalin(&rig.client, 5).start();
    let (stalin, heir) = (table.role("stalin"), table.role("heir"));
    stalin.act(json!({"type": "set_alarm", "minutes": 30})).ok();
    let (_, detail) = pile_up(stalin, "too_many_attempts", |_| {
        let denounced = stalin.act(json!({"type": "denounce", "target": heir.seat}));
        stalin.does("withdraw");
        denounced
    });
    assert!(detail.contains("at most 200 attempts"), "{detail}");
}

#[test]
fn names_and_links_have_their_limits() {
    let rig = unhurried();
    let table = Table::by_day(&rig.client, 4);
    let who = &table.players[0];
    let renamed = pile_up(who, "too_many_renames", |n| {
        who.act(json!({"type": "rename", "name": format!("Alias {n}")}))
    });
    let linked = pile_up(who, "too_many_links", |_| who.post("links", json!({})));
    assert_eq!([renamed.0, linked.0], [20, 199]);
    table.players[1].act(json!({"type": "rename", "name": "Bob"})).ok();
}

#[test]
fn a_short_message_cannot_make_a_long_page() {
    let rig = unhurried();
    let table = Table::lobby(&rig.client, 1, json!({}));
    let (who, text) =
        (&table.players[0], format!("[a]: http://x.example/{}\n\n{}", "&".repeat(1900), "[a]".repeat(690)));
    (0..100).for_each(|_| _ = who.say("table", &text).ok());
    let page = who.client.get(&format!("{}/rooms/table", who.page()));
    assert!(page.status == 200 && page.text.len() < 400 << 10, "{} bytes", page.text.len());
    assert_eq!(who.hears("table"), vec![text; 100]);
}

#[test]
fn a_stranger_s_picture_and_one_that_says_it_is_too_large_are_refused_before_they_arrive() {
    let rig = Rig::new();
    let table = Table::lobby(&rig.client, 1, json!({}));
    let token = format!("Authorization: Bearer {}\r\n", table.players[0].token);
    for (token, length, status) in [("", 1 << 20, " 401 "), (&token, 6 << 20, " 413 ")] {
        let mut line = TcpStream::connect(rig.client.address).unwrap();
        let path = format!("{}/pictures", table.host.api);
        write!(line, "POST {path} HTTP/1.1\r\nHost: test\r\n{token}Content-Length: {length}\r\n\r\nGIF")
            .unwrap();
        let answer = BufReader::new(line).lines().next().unwrap().unwrap();
        assert!(answer.contains(status), "{answer}");
    }
}

#[test]
fn a_practice_table_says_when_it_goes_and_stays_while_it_is_used_or_once_a_friend_joins() {
    let rig = Rig::new();
    let open = |practice, friends| {
        let table = Table::open(&rig.client, json!({"game": "chess-mafia", "practice": practice}), friends);
        table.host.join("Ada").ok();
        table
    };
    let (left, used, shared, plain) = (open(true, 0), open(true, 0), open(true, 1), open(false, 0));
    shared.players[0].does("leave").ok();
    let warns = |table: &Table| table.host.client.get(&table.host.page()).text.contains("is deleted");
    assert_eq!([&left, &shared, &plain].map(warns), [true, false, false]);
    rig.wait(PRACTICE_LASTS + Span::hours(-1));
    used.host.say("table", "Still here").ok();
    rig.wait(Span::hours(2));
    eventually("the expiry", || left.spectator.get("view").status == 404);
    assert_eq!([used, shared, plain].map(|table| table.spectator.get("view").status), [200; 3]);
}

#[test]
fn words_that_the_table_no_longer_holds_are_still_read_in_its_history_and_its_export() {
    let mut rig = unhurried();
    let table = Table::parliament(&rig.client, 5, false);
    let who = &table.players[0];
    for n in 0..120 {
        who.act(json!({"type": "propose", "title": format!("Bill {n}."), "raise": "art", "lower": "faith"}))
            .ok();
        who.does("withdraw_proposal").ok();
    }
    rig.restart_after(Span::ZERO);
    (0..6).for_each(|_| _ = table.host.does("advance"));
    let export = who.get("export").ok();
    let told = Vec::from_iter(
        export["history"].as_array().unwrap().iter().map(|line| line["text"].as_str().unwrap()),
    );
    let places =
        Vec::from_iter((0..120).map(|n| told.iter().position(|line| line.contains(&format!("Bill {n}.")))));
    assert!(places[0].is_some() && places.is_sorted(), "{places:?}");
    // It is longer than is read from the store at once.
    let transcript = who.get("transcript");
    assert!(export["transcript"] == transcript.ok() && export["transcript"]["entries"][250] != Value::Null);
    assert_eq!(run(&["verify", "-"], transcript.text).status, 0);
}

#[test]
fn resolve_names_its_limits() {
    let columns = |count: usize| (0..count).map(|n| format!(",Bill {n}")).collect::<String>();
    for (kind, file, limit) in [
        ("night", format!("[{}0]", "0,".repeat(1 << 20)), "a case can be at most 1 MiB"),
        ("night", format!("[{}{{}}]", "{},".repeat(1_000_000)), "at most 1000000 cases"),
        ("ballots", format!("Name{}\nAnn,1\n", columns(50_000)), "at most 1000 columns"),
        (
            "ballots",
            format!("Name,Roads\nAnn,{}\n", "1".repeat(1 << 20)),
            "line 2: a line can be at most 1 MiB",
        ),
    ] {
        let ran = run(&["resolve", kind], file);
        assert!(ran.status == 1 && ran.err.contains(limit), "{ran:?}");
    }
    let padded = run(&["resolve", "ballots"], format!("Name,Roads{0}\nAnn,1{0}\n", ",".repeat(16_382)));
    assert_eq!(padded.status, 0);
}
