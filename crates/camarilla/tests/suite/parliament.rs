//! What Parliament of Knives asks of the server: letters, characters in the chat, names, pictures and files.

use camarilla_engine::Span;
use serde_json::{Value, json};

use crate::support::{Answer, Player, Rig, Table, run};

fn texts(who: &Player, list: &str) -> Vec<String> {
    who.view()[list]
        .as_array()
        .unwrap()
        .iter()
        .map(|letter| letter["text"].as_str().unwrap().to_owned())
        .collect()
}

fn rumour(text: &str) -> Value {
    json!({"type": "send_rumour", "text": text})
}

fn strike(who: &Player, text: &str) -> Value {
    let view = who.view();
    json!({"type": "strike_rumour", "rumour": view["rumours"].as_array().unwrap().iter().find(|rumour| rumour["text"] == text).unwrap()["id"]})
}

#[test]
fn p21_rumours_outlast_a_restart_and_appear_shuffled_with_the_news_unless_struck() {
    let mut rig = Rig::new();
    let table = Table::parliament(&rig.client, 5, true);
    let sent: Vec<_> = (0..9).map(|n| format!("Rumour {n}")).collect();
    sent.iter().enumerate().for_each(|(n, text)| _ = table.players[n / 3].act(rumour(text)).ok());
    table.players[0].act(rumour("One too many")).refused(409, "not_offered");
    table.players[3].act(rumour(&"x".repeat(501))).refused(400, "bad_field");
    table.players[3].act(strike(&table.host, "Rumour 8")).refused(409, "not_offered");
    table.host.act(strike(&table.host, "Rumour 8")).ok();
    rig.restart_after(Span::seconds(1));
    assert_eq!(
        [&table.players[0], &table.players[4], &table.host].map(|who| texts(who, "rumours").len()),
        [3, 0, 8]
    );

    (0..2).for_each(|_| _ = table.host.does("advance").ok());
    let mut published = texts(&table.spectator, "rumours");
    assert_ne!(published, sent[..8]);
    published.sort();
    assert_eq!(published, sent[..8]);
    table.players[0].act(rumour("For next week")).ok();
    assert_eq!(texts(&table.spectator, "rumours").len(), 8);
}

#[test]
fn p4_with_no_facilitator_the_host_takes_complaints_and_strikes_only_published_rumours() {
    let rig = Rig::new();
    let table = Table::parliament(&rig.client, 5, false);
    let (one, two) = (&table.players[0], &table.players[1]);
    one.act(rumour("A slander")).ok();
    assert_eq!(texts(&table.host, "rumours"), [""; 0]);
    table.host.act(strike(one, "A slander")).refused(409, "not_offered");
    (0..2).for_each(|_| _ = table.host.does("advance").ok());

    two.act(json!({"type": "complain", "text": "That rumour is cruel"})).ok();
    assert_eq!([&table.host, two, one].map(|who| texts(who, "complaints").len()), [1, 1, 0]);
    table.host.act(strike(&table.host, "A slander")).ok();
    let complaint = &table.host.view()["complaints"][0];
    table.host.act(json!({"type": "answer_complaint", "complaint": complaint["id"], "reply": "Struck"})).ok();
    assert_eq!([&complaint["from"], &two.view()["complaints"][0]["reply"]], ["Player 2", "Struck"]);
    assert!(!one.told().contains("slander") && one.told().ends_with("The host struck a rumour.\n"));

    table.host.act(json!({"type": "replace", "seat": 2, "with": "substitute"})).ok();
    let substitute = table.spectator.holding(&table.spectator.join("Substitute").ok());
    assert!(texts(&substitute, "complaints").is_empty() && !substitute.told().contains("Struck"));
    (0..3).for_each(|_| _ = table.host.does("advance").ok());
    let transcript = table.spectator.get("transcript").ok()["entries"].to_string();
    assert!(!transcript.contains("send_rumour") && !transcript.contains("complain"));
}

#[test]
fn p3_p14_the_podium_speaks_in_character_and_hears_a_typed_proposal() {
    let rig = Rig::new();
    let table = Table::parliament(&rig.client, 5, false);
    let (one, podium) = (&table.players[0], table.spectator.room("Main Podium"));
    let post = "Hear me, @member 2.\nProposal: Airships [Aim: Increase Military, Decrease Commerce]";
    assert!(
        one.say(&podium, &post.replace("Commerce", "Magic"))
            .refused(400, "bad_proposal")
            .contains("not a stat")
    );
    one.say(&podium, post).ok();
    one.say(&podium, post).refused(409, "already_proposed");
    one.say(&podium, "((brb))").ok();
    let said = one.get(&format!("rooms/{podium}/messages")).ok()["messages"].clone();
    assert_eq!(
        json!([said[0]["name"], said[0]["mentions"], said[1]["name"], said[2]]),
        json!(["Member 1", [2], "Player 1", null])
    );
    let proposal = &table.spectator.view()["game"]["proposals"][0];
    assert_eq!([&proposal["title"], &proposal["speech"]], ["Airships", "Hear me, @member 2."]);

    table.host.act(json!({"type": "mute", "room": "table", "seat": 1})).ok();
    one.say(&podium, "Outrage").refused(403, "muted");
}

#[test]
fn p11_a_newcomer_to_a_party_s_office_sees_no_earlier_talk_and_a_leaver_no_more() {
    let rig = Rig::new();
    let table = Table::parliament(&rig.client, 5, false);
    let (one, two) = (&table.players[0], &table.players[1]);
    one.act(json!({"type": "found_party", "name": "Whigs", "objective": "art"})).ok();
    let office = one.room("Whigs");
    one.say(&office, "Shall we let them in?").ok();
    two.act(json!({"type": "apply", "party": 1})).ok();
    one.act(json!({"type": "admit_member", "character": 2})).ok();
    one.say(&office, "Welcome").ok();
    assert_eq!(two.hears(&office), ["Welcome"]);
    two.does("leave_party").ok();
    two.get(&format!("rooms/{office}/messages")).refused(404, "no_such_room");
}

#[test]
fn look_alike_names_of_characters_and_parties_are_refused_but_a_secret_one_blocks_nobody() {
    let rig = Rig::new();
    let table = Table::open(&rig.client, json!({"game": "parliament-of-knives"}), 5).start();
    let players = &table.players;
    players[0].create("Bill").ok();
    for name in ["BiII", "player 1", "The facilitator"] {
        assert_ne!(players[1].create(name).status, 200, "{name}");
    }
    players[1].create("Player 2").ok();
    players[2].create("Carl").ok();
    table.spectator.join("bill").refused(409, "name_taken");
    let found = |name| json!({"type": "found_party", "name": name, "objective": "art"});
    players[0].act(found("\u{412}ill")).refused(409, "name_taken");
    players[0].act(found("Whigs")).ok();
    players[1].act(json!({"type": "apply", "party": 1})).ok();
    players[0].act(json!({"type": "admit_member", "character": 2})).ok();
    players[1]
        .act(json!({"type": "plan_schism", "name": "Tories", "objective": "faith", "invite": [1]}))
        .ok();
    players[2].act(found("Tories")).ok();

    players[0].act(json!({"type": "sign_schism", "leader": 2})).ok();
    players[1].does("declare_schism").refused(409, "name_taken");
    players[1].act(json!({"type": "rename_schism", "name": "Peelites"})).ok();
    players[1].does("declare_schism").ok();
    assert_eq!(table.spectator.view()["game"]["parties"][2]["name"], "Peelites");
}

#[test]
fn p5_a_character_s_portrait_is_served_until_a_moderator_erases_it() {
    let rig = Rig::new();
    let table = Table::parliament(&rig.client, 5, false);
    let (player, mut file) = (&table.players[0], std::io::Cursor::new(Vec::new()));
    image::GrayImage::new(9, 9).write_to(&mut file, image::ImageFormat::Png).unwrap();
    let id =
        player.client.send("POST", &format!("{}/pictures", player.api), file.into_inner()).ok()["id"].clone();
    player
        .act(json!({"type": "edit_character", "first": "a", "second": "b", "third": "c", "portrait": id}))
        .ok();
    let route =
        format!("pictures/{}", table.spectator.view()["game"]["characters"][0]["portrait"].as_str().unwrap());
    assert_eq!(table.spectator.get(&route).status, 200);
    table.host.act(json!({"type": "censor_character", "character": 1, "reason": "Rude"})).ok();
    table.spectator.get(&route).refused(404, "no_such_picture");
}

/// Uploads a picture of 2,000 by 1,000 pixels.
fn upload(who: &Player, query: &str) -> Answer {
    let mut file = std::io::Cursor::new(Vec::new());
    image::GrayAlphaImage::new(2000, 1000).write_to(&mut file, image::ImageFormat::Png).unwrap();
    who.client.send("POST", &format!("{}/pictures{query}", who.api), file.into_inner())
}

fn picture(who: &Player, id: &Value) -> image::DynamicImage {
    image::load_from_memory(&who.get(&format!("pictures/{}", id.as_str().unwrap())).bytes).unwrap()
}

#[test]
fn p39_p40_a_nation_and_its_map_prepared_in_the_lobby_outlast_a_restart_and_go_on_to_the_next_game() {
    let mut rig = Rig::new();
    let table = Table::open(
        &rig.client,
        json!({"game": "parliament-of-knives", "game_master": true, "options": {"last_week": 1}}),
        5,
    );
    let (host, one) = (&table.host, &table.players[0]);
    let nation = json!({"name": "Zembla", "truths": ["It rains."], "hooks": ["The king has fled."], "regions": ["Onhava"]});
    host.act(json!({"type": "write_nation", "file": nation.to_string()})).ok();
    upload(one, "?large=true").refused(403, "not_allowed");
    let [small, large] = ["", "?large=true"].map(|query| {
        let id = upload(host, query).ok()["id"].take();
        host.act(json!({"type": "set_map_picture", "picture": id})).ok();
        (picture(one, &id), id)
    });
    assert_eq!([small.0.width(), large.0.width()], [384, 1600]);
    assert_eq!(large.0.to_rgb8()[(0, 0)].0, [255; 3], "what was transparent is white");
    one.get(&format!("pictures/{}", small.1.as_str().unwrap())).refused(404, "no_such_picture");

    rig.restart_after(Span::seconds(1));
    let (preview, lobby) = (one.view()["preview"].take(), one.client.get(&one.page()).text);
    assert_eq!([&preview["nation"]["name"], &preview["maps"][0]["picture"]], [&json!("Zembla"), &large.1]);
    assert!(lobby.contains("It rains.") && lobby.contains(large.1.as_str().unwrap()));
    let sent = [lobby, preview.to_string(), one.get("exports/nation.json").text];
    assert!(sent.iter().all(|sent| !sent.contains("has fled")), "the hooks are the facilitator's");
    let file = host.get("exports/nation.json").text;

    host.does("start").ok();
    assert_eq!(host.get("exports/nation.json").text, file);
    (0..3).for_each(|_| _ = host.does("advance").ok());
    let transcript = one.get("transcript").text;
    assert!(!transcript.contains("Zembla") && run(&["verify", "-"], transcript).status == 0);
    let id = host.post("sequel", json!({})).ok()["id"].take();
    let again = Player { api: format!("/api/v1/tables/{}", id.as_str().unwrap()), ..host.clone() };
    host.post("delete", json!({})).ok();
    assert_eq!(one.get(&format!("pictures/{}", large.1.as_str().unwrap())).status, 404);
    assert_eq!(again.get("exports/nation.json").text, file);
    assert_eq!(picture(&again, &again.view()["preview"]["maps"][0]["picture"]).width(), 1600);
}

#[test]
fn p36_a_correction_reaches_the_history_and_the_archive() {
    let mut rig = Rig::new();
    let table = Table::parliament(&rig.client, 5, true);
    let (desk, one) = (&table.host, &table.players[0]);
    for text in ["A libel", "A misprint"] {
        desk.act(json!({"type": "post_story", "headline": "Extra", "text": text})).ok();
    }
    desk.act(json!({"type": "spike_story", "story": "1-post-0"})).ok();
    desk.act(json!({"type": "edit_story", "story": "1-post-1", "text": "The truth"})).ok();
    (0..2).for_each(|_| _ = desk.does("advance").ok());
    desk.act(json!({"type": "correct_stat", "stat": "art", "level": 8, "reason": "A miracle"})).ok();
    desk.does("advance").ok();
    rig.restart_after(Span::seconds(1));
    let page = |route: &str| one.client.get(&format!("{}{route}", one.page())).text;
    for history in [one.told(), page("/history"), one.get("export").text] {
        assert!(!history.contains("A libel") && !history.contains("A misprint"), "{history}");
        assert!(history.contains("has dropped the story") && history.contains("The truth"), "{history}");
    }
    let archive = page("/archive/week-1");
    assert!(
        ["Correction: ", "Art from 3 to 8", "Art: 3, 8.", "A miracle"]
            .iter()
            .all(|part| archive.contains(part)),
        "{archive}"
    );
    assert!(page("").contains("Art stands at 8 without a winner"));
}

#[test]
fn a_notice_that_others_get_too_does_not_say_only_you() {
    let rig = Rig::new();
    let table = Table::parliament(&rig.client, 5, false);
    let (one, two) = (&table.players[0], &table.players[1]);
    one.act(json!({"type": "found_party", "name": "Whigs", "objective": "art"})).ok();
    two.act(json!({"type": "apply", "party": 1})).ok();
    one.act(json!({"type": "admit_member", "character": 2})).ok();
    one.act(json!({"type": "plan_schism", "name": "Tories", "objective": "faith", "invite": [2]})).ok();
    let history = two.client.get(&format!("{}/history", two.page())).text;
    assert!(
        history.contains("planning a Schism") && history.contains("Private") && !history.contains("Only you")
    );
}

#[test]
fn a_week_of_the_replay_names_whoever_played_then_and_lists_what_the_host_did() {
    let rig = Rig::new();
    let table = Table::parliament(&rig.client, 5, false);
    let one = &table.players[0];
    one.act(json!({"type": "found_party", "name": "Whigs", "objective": "art"})).ok();
    (0..3).for_each(|_| _ = table.host.does("advance").ok());
    table.host.act(json!({"type": "replace", "seat": 2, "with": "bot"})).ok();
    while table.phase() != "over" {
        table.host.does("advance").ok();
    }
    let [recess, first, second] = ["recess", "week-1", "week-2"]
        .map(|week| one.client.get(&format!("{}/replay/{week}", one.page())).text);
    assert!(recess.contains("Player 2") && !recess.contains("(bot)"), "{recess}");
    assert!(
        first.contains("Whigs") && !first.contains("replaced") && second.contains("replaced Player 2"),
        "{first}{second}"
    );
}

#[test]
fn users_text_stays_text_in_every_page_drawing_and_file() {
    let rig = Rig::new();
    let table = Table::open(
        &rig.client,
        json!({"game": "parliament-of-knives", "game_master": true, "options": {"last_week": 1}}),
        5,
    )
    .start();
    let (mark, desk, one) = ("=<x-mark a=\"'>", &table.host, &table.players[0]);
    table.players.iter().for_each(|player| _ = player.create(&format!("{mark}{}", player.seat)).ok());
    let nation = json!({"type": "write_nation", "name": mark, "description": mark, "truths": mark, "hooks": mark, "regions": format!("<x-mark\n{mark}|{mark}")});
    for action in [
        nation,
        json!({"type": "edit_principles", "text": mark}),
        json!({"type": "post_story", "headline": mark, "text": mark}),
        json!({"type": "advance"}),
    ] {
        desk.act(action).ok();
    }
    for action in [
        json!({"type": "found_party", "name": format!("{mark} party"), "objective": "art"}),
        json!({"type": "propose", "title": mark, "speech": mark, "raise": "art", "lower": "faith"}),
        json!({"type": "open_meeting", "title": mark, "guests": [2]}),
        json!({"type": "complain", "text": mark}),
        rumour(mark),
    ] {
        one.act(action).ok();
    }
    table.players[1..3]
        .iter()
        .for_each(|player| _ = player.act(json!({"type": "endorse", "proposal": 1})).ok());
    desk.act(json!({"type": "correct_stat", "stat": "art", "level": 4, "reason": mark})).ok();
    let check = |routes: &[&str]| {
        for (who, route) in routes.iter().flat_map(|route| [(desk, route), (one, route)]) {
            let page = who.client.get(&format!("{}{route}", who.page())).text;
            assert!(page.contains("&lt;x-mark") && !page.contains("<x-mark"), "{route}: {page}");
        }
    };
    check(&["", "/history", "/archive/recess"]);
    desk.does("advance").ok();
    check(&[""]);
    one.act(json!({"type": "vote", "votes": {"1": 1}})).ok();
    desk.does("advance").ok();
    check(&["", "/history", "/replay/week-1", "/replay/end"]);
    let drawings = one.get("drawings").ok()["drawings"].as_array().unwrap().clone();
    assert!(
        drawings.len() == 5
            && drawings.iter().all(|drawing| !drawing["svg"].as_str().unwrap().contains("<x-mark"))
    );
    for (file, _) in parliament_of_knives::export::SHEETS {
        let sheet = desk.get(&format!("exports/{file}"));
        assert_eq!(sheet.header("content-type"), "text/csv; charset=utf-8");
        assert!(!sheet.text.contains(",\"=") && !sheet.text.contains("\n\"="), "{}", sheet.text);
    }
    desk.get("exports/passwords.csv").refused(404, "no_such_file");
}

#[test]
fn the_floor_tells_a_newcomer_the_goal_and_a_speech_stays_with_its_week_s_results() {
    let rig = Rig::new();
    let table = Table::parliament(&rig.client, 5, false);
    let one = &table.players[0];
    let page = |route: &str| one.client.get(&format!("{}{route}", one.page())).text;
    assert!(page("").contains("To win, be in a party"));
    one.act(json!({"type": "propose", "title": "Roads", "speech": "Mud everywhere", "raise": "art", "lower": "faith"})).ok();
    table.players[1..3]
        .iter()
        .for_each(|player| _ = player.act(json!({"type": "endorse", "proposal": 1})).ok());
    (0..2).for_each(|_| _ = table.host.does("advance").ok());
    assert!(page("").contains("/folds/speeches-1\""));
    assert!(page("/folds/speeches-1").contains("Mud everywhere"));
    table.host.does("advance").ok();
    assert!(page("/archive/week-1").contains("Mud everywhere"));
    table.host.act(json!({"type": "censor_speech", "proposal": 1, "reason": "Rude"})).ok();
    assert!(!page("/archive/week-1").contains("Mud everywhere"));
}

#[test]
fn a_ruling_keeps_names_whole_and_says_when_it_rolled_the_dice_itself() {
    let duellist = |name| json!({"name": name, "prestige": 3, "starting": 2});
    let mut duel = json!({"challenger": duellist("Dr. Rattle"), "defender": duellist("Zin Jr."), "dice": [6, 6, 6, 6, 6, 1, 1, 1, 1, 1]});
    let ruling = run(&["resolve", "duel"], duel.to_string()).out;
    assert!(ruling.starts_with("Dr. Rattle rolls ") && ruling.contains("\nZin Jr. rolls "), "{ruling}");

    let mut week: Value =
        serde_json::from_str(include_str!("../cases/week.jsonl").lines().next().unwrap()).unwrap();
    for (kind, case) in [("duel", &mut duel), ("week", &mut week)] {
        assert!(!run(&["resolve", kind], case.to_string()).out.contains("rolled here"));
        case["rolls"] = case.as_object_mut().unwrap().remove("dice").unwrap();
        let ran = run(&["resolve", kind], case.to_string());
        assert!(ran.out.contains("rolled here") && ran.err.contains("“rolls” was not read"), "{ran:?}");
    }
}

fn roster(size: usize, stem: &str) -> Value {
    let rows = String::from_iter((1..=size).map(|n| format!("{stem} {n};Guest {n};Noble;{n},5\n")));
    json!({"type": "import_characters", "sheet": format!("Character;Player;Archetype;Prestige\n{rows}")})
}

#[test]
fn p41_invited_players_take_their_characters_and_the_next_game_is_a_new_one() {
    let mut rig = Rig::new();
    let options = json!({"last_week": 4});
    let table = Table::open(&rig.client, json!({"game": "parliament-of-knives", "options": options}), 0);
    let (host, door) = (&table.host, &table.spectator);
    let invite = |seat: u64| host.post("invitations", json!({"seat": seat})).ok()["invitation"].take();
    let accept =
        |invitation: &Value, name| door.post("seats", json!({"name": name, "invitation": invitation}));
    let own_name = |who: &Player| {
        let game = who.view()["game"].take();
        game["me"].as_u64().map(|id| game["characters"][id as usize - 1]["name"].clone())
    };
    host.act(roster(5, "Lord")).ok();
    let [second, third] = [2, 3].map(invite);
    host.act(json!({"type": "set_position", "week": 4, "art": 7, "commerce": 2, "diplomacy": 3, "faith": 3, "industry": 3, "military": 3})).ok();
    let passer_by = door.holding(&door.join("Pat").ok());
    let seat = host.join("Hal").ok()["seat"].take();
    host.act(json!({"type": "give_part", "part": 1, "seat": seat})).ok();

    rig.restart_after(Span::seconds(1));
    assert!(host.client.get(&host.page()).text.contains("Guest 2"));
    assert!(
        !passer_by.client.get(&passer_by.page()).text.contains("Guest 2"),
        "the sheet's players are the host's"
    );
    let early = door.holding(&accept(&second, "Ann").ok());
    accept(&second, "Eve").refused(409, "invitation_used");
    host.does("start").ok();
    let late = door.holding(&accept(&third, "Bo").ok());
    assert!(door.join("Kit").ok()["seat"].as_u64() > Some(5));
    let names = [host, &early, &late, &passer_by].map(own_name);
    assert_eq!(json!(names), json!(["Lord 1", "Lord 2", "Lord 3", null]));
    assert!(late.told().contains("began from a given position: week 4"));

    early.act(rumour("The mine is empty")).ok();
    for _ in 0..3 {
        host.does("propose_advance").ok();
        [&early, &late, &passer_by].iter().for_each(|player| _ = player.does("consent").ok());
    }
    let paper = door.client.get(&format!("{}/archive/week-4", door.page())).text;
    assert!(paper.contains("The mine is empty"));
    let transcript = early.get("transcript").text;
    assert!(!transcript.contains("Lord") && run(&["verify", "-"], transcript).status == 0);
    let id = host.post("sequel", json!({})).ok()["id"].take();
    let again = Player { api: format!("/api/v1/tables/{}", id.as_str().unwrap()), ..host.clone() };
    let preview = again.view()["preview"].take();
    assert_eq!(
        json!([preview["origin"], preview["characters"], preview["stats"]["art"]]),
        json!([null, [], 3])
    );
}

#[test]
fn p41_an_invitation_never_leads_to_another_sheets_character() {
    let rig = Rig::new();
    let table = Table::open(&rig.client, json!({"game": "parliament-of-knives", "game_master": true}), 0);
    table.host.act(roster(100, "Lord")).ok();
    let invitation = table.host.post("invitations", json!({"seat": 1})).ok()["invitation"].take();
    table.host.act(roster(100, "Lady")).ok();
    let characters = table.host.view()["preview"]["characters"].take();
    assert!(characters.as_array().unwrap().iter().any(|one| one["seat"] == 1), "its number is in use again");
    let answer = table.spectator.post("seats", json!({"name": "Ann", "invitation": invitation}));
    answer.refused(409, "invitation_cancelled");
}
