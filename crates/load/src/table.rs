//! A table of Chess Mafia, in a first day that is long enough for any run.

use std::net::SocketAddr;

use futures_util::{StreamExt, TryStreamExt, stream};
use serde_json::json;

use crate::Outcome;
use crate::browser::{Browser, Socket};

pub(crate) const PLAYERS: usize = 10;
const NAMES: [&str; PLAYERS] = ["Ada", "Bruno", "Chen", "Dara", "Emil", "Farah", "Gus", "Hana", "Ivo", "Jun"];
const SEATED_AT_ONCE: usize = 16;

pub(crate) struct Player {
    pub browser: Browser,
    table: String,
    seat: usize,
    votes: usize,
}

/// The first of them is its host. They go to each node in turn.
pub(crate) async fn seat(nodes: &[SocketAddr]) -> Outcome<Vec<Player>> {
    let (mut table, mut players) = (String::new(), Vec::new());
    for (place, name) in NAMES.into_iter().enumerate() {
        let mut browser = Browser::new(nodes[place % nodes.len()]);
        if place == 0 {
            browser.get("/").await?;
            let made = browser
                .post("/api/v1/tables", &json!({"game": "chess-mafia", "options": {"first_phase": "day"}}))
                .await?;
            made["id"].as_str().ok_or("a table has no id")?.clone_into(&mut table);
        }
        let mut player = Player { browser, table: table.clone(), seat: place + 1, votes: 0 };
        player.browser.get(&player.page()).await?;
        player.browser.post(&player.api("seats"), &json!({"name": name})).await?;
        player.browser.hang_up();
        players.push(player);
    }
    let start = players[0].api("actions");
    players[0].browser.post(&start, &json!({"type": "start"})).await?;
    players[0].browser.hang_up();
    Ok(players)
}

/// Tables whose every player has the page open.
pub(crate) async fn seat_and_follow(
    nodes: &[SocketAddr],
    tables: usize,
) -> Outcome<Vec<Vec<(Player, Socket)>>> {
    let one = async |_| {
        let mut following = Vec::new();
        for player in seat(nodes).await? {
            let socket = player.browser.follow(&player.page()).await?;
            following.push((player, socket));
        }
        Ok(following)
    };
    stream::iter(0..tables).map(one).buffer_unordered(SEATED_AT_ONCE).try_collect().await
}

impl Player {
    pub fn page(&self) -> String {
        format!("/t/{}", self.table)
    }

    fn api(&self, route: &str) -> String {
        format!("/api/v1/tables/{}/{route}", self.table)
    }

    pub fn at(&self, address: SocketAddr) -> Self {
        Self { browser: self.browser.at(address), table: self.table.clone(), ..*self }
    }

    /// For another player each time, so that every vote changes every page.
    pub async fn vote(&mut self) -> Outcome<()> {
        let target = (self.seat + (self.votes * self.seat.div_ceil(5)) % (PLAYERS - 1)) % PLAYERS + 1;
        self.votes += 1;
        let vote = json!({"type": "vote", "phase": "day-1", "prompt": "day-1/vote", "target": target});
        self.browser.post(&self.api("actions"), &vote).await.map(drop)
    }

    pub async fn say(&mut self, text: &str) -> Outcome<()> {
        self.browser.post(&self.api("rooms/table/messages"), &json!({"text": text})).await.map(drop)
    }
}
