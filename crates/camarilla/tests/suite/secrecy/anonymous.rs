//! Twins that differ only in who holds which anonymous seat.

use std::collections::BTreeMap;

use camarilla_engine::{Action, Actor, Control, Id, Moment, Playable, Setup, Span, Text, Transcript, Viewer};
use chess_mafia::ChessMafia;
use royale::Royale;
use serde_json::{Value, json};

use super::{Tap, assert_same};
use crate::reminders::{decrypt, push_to};
use crate::support::{Player, Rig, StandIn, Table, seed_of};

const PEOPLE: usize = 6;

#[derive(Clone, Copy, PartialEq)]
enum Host {
    /// As the first to join.
    Playing,
    Seatless,
    GameMaster,
}

/// Where each person comes to sit, in the order of joining, and what the seats are dealt.
fn draw<G: Playable>(options: &Value, luck: u64) -> (Vec<u64>, Value) {
    let setup = Setup { options: options.as_object().unwrap().clone(), game_master: false, salt: Id([0; 8]) };
    let (mut table, _) = camarilla_engine::Table::<G>::open(seed_of(luck), setup, Moment(0)).unwrap();
    for _ in 0..PEOPLE {
        let join = Action::Join { name: Text { text_id: Id([0; 8]) }, entropy: None };
        table.act(Actor::Person(Viewer::Spectator), &join, Moment(0)).unwrap();
    }
    let start = table.decide(Actor::Person(Viewer::Host), &Action::Control(Control::Start), Moment(0));
    let events = json!(start.unwrap().events);
    let moves = events[0]["shuffled"]["moves"].as_array().unwrap();
    (moves.iter().map(|one| one["to"].as_u64().unwrap()).collect(), events[1].clone())
}

/// Two lucks with the same deal, under which the last to join has the same seat and everyone else another.
fn twins<G: Playable>(options: &Value) -> [(u64, Vec<u64>); 2] {
    let mut seen = BTreeMap::<String, Vec<(u64, Vec<u64>)>>::new();
    let found = (0..).find_map(|luck| {
        let (seats, deal) = draw::<G>(options, luck);
        let alike = seen.entry(format!("{deal} {}", seats[PEOPLE - 1])).or_default();
        let differs = |other: &[u64]| (0..PEOPLE - 1).all(|n| other[n] != seats[n]);
        let twin = alike.iter().find(|(_, other)| differs(other)).cloned();
        alike.push((luck, seats.clone()));
        Some([twin?, (luck, seats)])
    });
    found.unwrap()
}

/// A table, and all that is sent to those who must not be able to tell it from its twin.
struct Watched {
    rig: Rig,
    table: Table,
    taps: Vec<Tap>,
    webhook: StandIn,
    /// The watching player's, and what it has been sent.
    phone: (StandIn, Vec<String>),
    portrait: String,
}

impl Watched {
    /// The first to join does all that could mark them out later.
    fn lobby(game: &str, options: &Value, host: Host, luck: u64) -> Self {
        let (webhook, phone) = (StandIn::http(), StandIn::http());
        let allowed = [&webhook, &phone].map(|server| server.url("").parse().unwrap());
        let rig = Rig::with(|rig| (rig.luck, rig.allowed) = (luck, allowed.into()));
        let request = json!({"game": game, "options": options, "game_master": host == Host::GameMaster});
        let mut table = Table::open(&rig.client, request, 0);
        for n in 1..=PEOPLE {
            let who = if n == 1 && host == Host::Playing { &table.host } else { &table.spectator };
            table.players.push(who.holding(&who.join(&format!("Player {n}")).ok()));
        }
        let (first, mut file) = (&table.players[0], std::io::Cursor::new(Vec::new()));
        image::GrayImage::new(9, 9).write_to(&mut file, image::ImageFormat::Png).unwrap();
        let picture = first.client.send("POST", &format!("{}/pictures", first.api), file.into_inner()).ok();
        first.act(json!({"type": "portrait", "picture": picture["id"]})).ok();
        first.say("table", "Good luck, @Player 2").ok();
        first.post("rooms/table/messages/1/reactions", json!({"emoji": "👍"})).ok();
        table.host.act(json!({"type": "mute", "room": "table", "seat": 1})).ok();
        table.spectator.post("claims", json!({"seat": 1})).ok();
        table.host.post("reminders", json!({"type": "webhook", "url": webhook.url("/hook")})).ok();
        push_to(&table.players[PEOPLE - 1], &phone.url("/device")).ok();
        phone.next();

        let seatless = (host != Host::Playing).then_some(&table.host);
        let taps =
            [&table.spectator, &table.players[PEOPLE - 1]].into_iter().chain(seatless).map(Tap::on).collect();
        Self {
            rig,
            table,
            taps,
            webhook,
            phone: (phone, Vec::new()),
            portrait: format!("pictures/{}", picture["id"].as_str().unwrap()),
        }
    }

    fn start(&mut self, seats: &[u64]) {
        self.table.host.does("start").ok();
        for (player, &seat) in self.table.players.iter_mut().zip(seats) {
            assert_eq!(player.view()["you"]["seat"], seat);
            player.seat = seat;
        }
        self.table.players.sort_by_key(|player| player.seat);
        self.hear_of_the_phase();
    }

    /// The next phase's reminder would take the place of any that still waited.
    fn hear_of_the_phase(&mut self) {
        let (phone, heard) = &mut self.phone;
        let (phase, address) = (self.table.phase().replace('-', " "), self.rig.client.address.to_string());
        while heard.last().is_none_or(|push| !push.to_lowercase().contains(&phase)) {
            heard.push(decrypt(phone.next()).to_string().replace(&address, ""));
        }
    }

    fn at(&self, seat: u64) -> Player {
        self.table.players[seat as usize - 1].clone()
    }

    fn seat(&mut self, answer: &Value) {
        let player = self.table.spectator.holding(answer);
        let view = player.view();
        let seat = view["you"]["seat"].as_u64().unwrap();
        if view["you"]["host"] == true {
            self.table.host = player.clone();
        }
        self.table.players[seat as usize - 1] = Player { seat, ..player };
    }

    fn look(&mut self) {
        let files = ["turns.json", "position.txt", "families.csv"].map(|file| format!("exports/{file}"));
        for tap in &mut self.taps {
            tap.look_around("0123456789abcdef");
            let who = tap.who.clone();
            let routes = ["export", "calendar.ics", "news", &self.portrait];
            for route in routes.into_iter().chain(files.iter().map(String::as_str)) {
                tap.keep(&who.get(route));
            }
            for page in ["screen", "news", "missed", "claim", "archive/1"] {
                tap.keep(&who.client.get(&format!("{}/{page}", who.page())));
            }
            tap.keep(&who.act(json!({"type": "rename", "name": "Player 1"})));
            for seat in 1..=PEOPLE {
                tap.keep(&who.act(json!({"type": "remove_portrait", "seat": seat})));
            }
        }
    }

    /// The first to join has seat `one` in one twin and `other` in the other. `stranger` differs too.
    fn meddle(&mut self, host: Host, [one, other]: [u64; 2], stranger: &str) {
        let (controls, passer_by) = (self.table.host.clone(), self.table.spectator.clone());
        for player in &self.table.players {
            player.say("table", "It was not me, @Adder and @France and @Player 1").ok();
            player.post("rooms/table/messages/1/reactions", json!({"emoji": "👍"})).ok();
        }
        controls.act(json!({"type": "mute", "room": "table", "seat": other})).ok();
        let replace = json!({"type": "propose_replace", "seat": one, "with": "bot"});
        for request in
            [json!({"type": "propose_advance"}), replace].into_iter().filter(|_| host == Host::Playing)
        {
            controls.act(request).ok();
            self.at(other).does("consent").ok();
            self.look();
            controls.does("withdraw_request").ok();
        }

        let claim = passer_by.post("claims", json!({"host": true})).ok();
        self.look();
        controls.act(json!({"type": "deny", "claim": claim["id"]})).ok();
        let claim = passer_by.post("claims", json!({"seat": other})).ok();
        for voucher in self.table.players.iter().filter(|player| player.seat != other) {
            voucher.act(json!({"type": "vouch", "claim": claim["id"]})).ok();
        }
        self.rig.wait(Span::minutes(1));
        self.seat(&claim);

        let lender = self.at(other);
        let loan = lender.post("loans", json!({})).ok();
        passer_by.post("seats", json!({"name": stranger, "invitation": loan["invitation"]})).ok();
        self.look();
        lender.does("reclaim_seat").ok();

        self.at(one).act(json!({"type": "leave", "hold": true})).ok();
        let application = passer_by.post("claims", json!({"seat": one, "name": stranger})).ok();
        self.look();
        self.table.host.act(json!({"type": "vouch", "claim": application["id"]})).ok();
        passer_by.holding(&application).does("leave").ok();
        // It is this seat's old name in one twin, and in the other somebody else's.
        self.seat(&passer_by.join("Player 1").ok());
    }

    /// Everyone moves, and each deadline but the last passes.
    fn play(&mut self, phases: usize, moves: fn(&Table, &Player) -> Option<Value>) {
        for phase in 1..=phases {
            for player in &self.table.players {
                moves(&self.table, player).into_iter().for_each(|action| _ = player.act(action).ok());
            }
            self.look();
            if phase < phases {
                self.pass_the_deadline();
                self.hear_of_the_phase();
            }
        }
    }

    fn pass_the_deadline(&self) {
        let phase = self.table.phase();
        while self.table.phase() == phase {
            self.rig.wait(Span::seconds(30));
        }
    }

    /// Plays to the end, and returns what each tap, the webhook and the phone were sent before it.
    fn finish(mut self, speaker: u64) -> (Vec<Vec<String>>, Self) {
        self.at(speaker).say("table", "Curtain").ok();
        let mut sent = Vec::from_iter(self.taps.drain(..).map(|tap| tap.finish("Curtain")));
        while self.table.phase() != "over" {
            self.pass_the_deadline();
        }
        let address = self.rig.client.address.to_string();
        let posts = std::iter::repeat_with(|| self.webhook.next().text().replace(&address, ""));
        sent.push(posts.take_while(|post| !post.contains("The masks are off")).collect());
        sent.push(self.phone.1.clone());
        (sent, self)
    }
}

fn check<G: Playable>(
    options: Value,
    hosts: &[Host],
    phases: usize,
    moves: fn(&Table, &Player) -> Option<Value>,
) {
    let twins = twins::<G>(&options);
    let (firsts, watcher) = ([twins[0].1[0], twins[1].1[0]], twins[0].1[PEOPLE - 1]);
    for &host in hosts {
        let play = |(luck, seats): &(u64, Vec<u64>), stranger| {
            let mut watched = Watched::lobby(G::INFO.id, &options, host, *luck);
            watched.start(seats);
            watched.look();
            watched.meddle(host, firsts, stranger);
            watched.play(phases, moves);
            let (sent, Watched { table, rig: _rig, .. }) = watched.finish(watcher);

            let revealed = table.spectator.view()["anonymity"]["revealed"].clone();
            for (n, seat) in (1..).zip(seats) {
                assert_eq!(revealed[*seat as usize - 1]["people"][0], format!("Player {n}"));
            }
            assert!(
                table
                    .spectator
                    .client
                    .get(&format!("{}/replay", table.spectator.page()))
                    .text
                    .contains("Who was who")
            );
            let transcript: Transcript =
                serde_json::from_str(&table.spectator.get("transcript").text).unwrap();
            transcript.verify::<G>().unwrap();
            sent
        };
        let (one, other) = (play(&twins[0], "Zoe"), play(&twins[1], "Yusuf"));
        one.iter().zip(&other).for_each(|(one, other)| assert_same(one, other));
    }
}

#[test]
fn chess_mafia_twins_that_differ_in_who_sits_where_send_the_same_bytes() {
    let options = json!({"anonymous": "on", "pace": "live", "first_phase": "day"});
    check::<ChessMafia>(options, &[Host::Playing, Host::Seatless], 3, |table, player| {
        let choices = player.prompt("vote")?["fields"][0]["choices"].clone();
        // The watcher must live to speak last, so the first day's vote is tied.
        let next = table.players[player.seat as usize % PEOPLE].seat;
        let victim = if table.phase() == "day-1" { next } else { table.cast("white king").seat };
        Some(
            json!({"type": "vote", "target": if victim == player.seat { choices[0]["value"].clone() } else { victim.into() }}),
        )
    });
}

#[test]
fn royale_twins_that_differ_in_who_sits_where_send_the_same_bytes() {
    let options = json!({"anonymous": "on", "pace": "live", "families": "off", "last_cycle": 1});
    check::<Royale>(options, &[Host::Playing, Host::GameMaster], 2, |_, player| {
        let unit = player.view()["game"]["orders"][0]["province"].as_str()?.to_owned();
        Some(json!({"type": "orders", "text": format!("{unit} H")}))
    });
}

#[test]
fn what_is_a_person_s_follows_them_to_their_anonymous_seat_and_into_a_sequel() {
    let (options, phone) =
        (json!({"anonymous": "on", "pace": "live", "first_phase": "day"}), StandIn::http());
    let luck = (0..)
        .find(|&luck| draw::<ChessMafia>(&options, luck).0.iter().zip(1..).all(|(&to, from)| to != from));
    let mut rig =
        Rig::with(|rig| (rig.luck, rig.allowed) = (luck.unwrap(), vec![phone.url("").parse().unwrap()]));
    let table = Table::lobby(&rig.client, PEOPLE, options);
    let (ann, bo) = (&table.players[0], &table.players[1]);
    ann.post("notes", json!({"key": "notes", "text": "mine"})).ok();
    let reminder = push_to(ann, &phone.url("/device")).ok();
    bo.say("table", "Hello, @Player 1").ok();
    let claim = table.spectator.post("claims", json!({"seat": ann.seat})).ok();
    table.host.does("start").ok();

    for _ in 0..2 {
        let (own, other) = (ann.view(), bo.view());
        assert_ne!(own["you"]["seat"], ann.seat);
        assert_eq!(
            (&own["notebook"]["notes"], &own["reminders"][0]["id"]),
            (&json!("mine"), &reminder["id"])
        );
        assert_eq!((&own["rooms"][0]["mentioned"], &other["rooms"][0]["unread"]), (&json!(true), &json!(0)));
        let others = table.players[1..].iter().map(Player::view);
        assert!(
            others.into_iter().all(|view| view["notebook"] == json!({}) && view["reminders"] == json!([]))
        );
        let was_warned = table.players.iter().map(|player| player.told().contains("is for your seat"));
        assert_eq!(Vec::from_iter(was_warned), [true, false, false, false, false, false]);
        assert_eq!(
            table.spectator.get(&format!("claims/{}", claim["id"].as_str().unwrap())).ok()["status"],
            "lapsed"
        );
        let said = ann.get("rooms/table/messages").ok()["messages"][0].clone();
        assert_eq!(
            (&said["name"], &said["seat"], &said["mentions"]),
            (&json!("Player 2"), &Value::Null, &json!([]))
        );
        rig.restart_after(Span::ZERO);
    }

    bo.does("leave").ok();
    table.spectator.join("Player 1").ok();
    table.host.does("advance").ok();
    let id = table.host.post("sequel", json!({})).ok()["id"].clone();
    let sequel = Player { api: format!("/api/v1/tables/{}", id.as_str().unwrap()), ..ann.clone() }.view();
    let names =
        Vec::from_iter(sequel["seats"].as_array().unwrap().iter().map(|one| one["name"].as_str().unwrap()));
    assert_eq!(sequel["options"]["anonymous"], "on");
    assert_eq!(names[sequel["you"]["seat"].as_u64().unwrap() as usize - 1], "Player 1");
    assert!(names.contains(&"Player 1 2"), "{names:?}");
}

#[test]
fn a_masked_host_gets_their_controls_back_without_their_lent_seat_being_named() {
    let rig = Rig::new();
    let mut table = Table::lobby(
        &rig.client,
        PEOPLE - 1,
        json!({"anonymous": "on", "pace": "live", "first_phase": "day"}),
    );
    table.host.join("Ann").ok();
    table = table.start();
    let (own, passer_by) = (table.host.view()["you"]["seat"].clone(), &table.spectator);
    let loan = table.host.post("loans", json!({})).ok();
    passer_by.post("seats", json!({"name": "Zoe", "invitation": loan["invitation"]})).ok();
    let claim = passer_by.post("claims", json!({"host": true})).ok();
    table
        .players
        .iter()
        .for_each(|player| _ = player.act(json!({"type": "vouch", "claim": claim["id"]})).ok());
    // The one alias that was missing from a list would be the host's.
    let open = &passer_by.view()["claims"][0];
    assert_eq!([&open["vouched"], &open["vouches"]], [&json!([]), &json!(PEOPLE - 1)]);
    rig.wait(Span::minutes(1));
    assert!(passer_by.told().contains(&format!("{} players granted", PEOPLE - 1)));

    let view = passer_by.view();
    assert!(view["claims"] == json!([]) && view["seats"][own.as_u64().unwrap() as usize - 1]["lent"] == true);
    table.host.get("view").refused(401, "wrong_token");
    let host = passer_by.holding(&claim);
    host.does("reclaim_seat").ok();
    assert_eq!((&host.view()["you"]["seat"], &host.view()["you"]["host"]), (&own, &json!(true)));
}
