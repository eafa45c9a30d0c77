//! Finding one's way in months of talk, beside a table with a tenth as much.

use std::time::{Duration, Instant};

use fastrand::Rng;
use futures_util::future::try_join_all;
use serde_json::{Value, json};

use super::SPEECH;
use super::meter::{Meter, Step};
use crate::server::Server;
use crate::{Outcome, Target, bounded, percentile};

const PLAYERS: usize = 30;
/// With a Parliament's public rooms, these make 60.
const MEETINGS: usize = 43;
/// Words are drawn by Zipf's law, as in real talk: the one of rank N comes up in proportion to 1/N.
const VOCABULARY: f64 = 20_000.0;

pub struct Archive {
    /// The larger table's messages.
    pub size: usize,
    /// How many of each request go into a median.
    pub times: usize,
}

/// The waits for one kind of request, at the smaller table and at the larger.
#[derive(Debug)]
pub struct Lookup {
    pub what: &'static str,
    pub median: [Duration; 2],
    pub slowest: [Duration; 2],
}

fn word(rng: &mut Rng, least: f64, most: f64) -> String {
    format!("w{}", (least * (most / least).powf(rng.f64())) as u32)
}

/// The path of one request, from the table's address on. `last` is the number of messages in its own room.
type Request = fn(&mut Rng, u64) -> String;

const LOOKUPS: [(&str, Request); 10] = [
    ("A common word", |rng, _| format!("chat/search?q={}", word(rng, 1.0, 20.0))),
    ("A middling word", |rng, _| format!("chat/search?q={}", word(rng, 20.0, 1000.0))),
    ("A rare word", |rng, _| format!("chat/search?q={}", word(rng, 1000.0, VOCABULARY))),
    ("Two words", |rng, _| format!("chat/search?q={}+{}", word(rng, 1.0, 1000.0), word(rng, 1.0, 1000.0))),
    ("A word, an author and a room", |rng, _| {
        format!("chat/search?q={}&by={}&room=table", word(rng, 1.0, 100.0), rng.usize(1..=PLAYERS))
    }),
    ("A word that nobody said", |_, _| "chat/search?q=zugzwang".to_owned()),
    ("Chinese", |_, _| "chat/search?q=%E7%BB%93%E7%9B%9F".to_owned()),
    ("Mentions", |_, _| "chat/mentions".to_owned()),
    ("A jump to an old message", |rng, last| format!("rooms/table?around={}", rng.u64(1..=last / 2 + 1))),
    ("Opening at the first unread", |_, last| format!("rooms/table?around={}", last.saturating_sub(172) + 1)),
];

impl Archive {
    pub fn run(&self, target: &Target) -> Outcome<Vec<Lookup>> {
        let folder = target.folder()?;
        let server = target.start(&folder)?;
        bounded(async {
            let mut tables = [fill(&server, self.size / 10).await?, fill(&server, self.size).await?];
            let (mut lookups, mut rng) = (Vec::new(), Rng::with_seed(2));
            for (what, request) in LOOKUPS {
                let mut waits = [Vec::new(), Vec::new()];
                // The two take turns, so that a slow moment on the machine falls on both.
                for who in (0..self.times).map(|n| n % PLAYERS) {
                    let seed = rng.u64(..);
                    for ((table, last), waits) in tables.iter_mut().zip(&mut waits) {
                        let (route, began) = (request(&mut Rng::with_seed(seed), *last), Instant::now());
                        table.fetch(who, &route).await?;
                        waits.push(began.elapsed());
                    }
                }
                let [median, slowest] =
                    [0.5, 1.0].map(|share| waits.each_mut().map(|waits| percentile(waits, share)));
                lookups.push(Lookup { what, median, slowest });
            }
            Ok(lookups)
        })
    }
}

/// Also returns how many messages the table's own room has, which gets a fifth of them.
async fn fill(server: &Server, size: usize) -> Outcome<(Meter<'_>, u64)> {
    let mut table = Meter::open(server, "parliament-of-knives", json!({}), PLAYERS).await?;
    for who in 0..PLAYERS {
        let sheet = json!({"type": "create_character", "name": format!("Member {}", who + 1), "archetype": "noble",
            "first": SPEECH, "second": SPEECH, "third": SPEECH});
        table.act(who, sheet).await?;
    }
    for n in 0..MEETINGS {
        let guests = [1, 7, 12].map(|ahead| (n + ahead) % PLAYERS + 1);
        table
            .take(&Step(
                n % PLAYERS,
                "actions",
                json!({"type": "open_meeting", "title": format!("Meeting {n}"), "guests": guests}),
            ))
            .await?;
    }
    let mut writers = Vec::new();
    for who in 0..PLAYERS {
        let (view, (mut browser, api)) = (table.view(who).await?, table.apart(who));
        let writable = view["rooms"].as_array().into_iter().flatten().filter(|room| room["writable"] == true);
        let rooms = Vec::from_iter(writable.filter_map(|room| room["id"].as_str().map(str::to_owned)));
        writers.push(async move {
            let mut rng = Rng::with_seed(who as u64);
            for _ in (who..size).step_by(PLAYERS) {
                let room = if rng.u8(..5) == 0 { "table" } else { &rooms[rng.usize(..rooms.len())] };
                browser.post(&format!("{api}/rooms/{room}/messages"), &message(&mut rng)).await?;
            }
            Outcome::Ok(())
        });
    }
    try_join_all(writers).await?;
    let last = table.view(0).await?["rooms"][0]["last"].as_u64().ok_or("a table has no room")?;
    Ok((table, last))
}

fn message(rng: &mut Rng) -> Value {
    let mut words = Vec::from_iter((0..rng.usize(3..28)).map(|_| word(rng, 1.0, VOCABULARY)));
    words.extend((rng.u8(..10) == 0).then(|| format!("@Member {}", rng.usize(1..=PLAYERS))));
    words.extend((rng.u8(..50) == 0).then(|| "我们明天结盟吧".to_owned()));
    json!({"text": words.join(" "), "keep_unread": true})
}
