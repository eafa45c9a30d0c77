//! Getting a place at a table other than by joining it, and losing one.

mod absence;
mod claims;
mod game_masters;
mod openly;
mod substitutes;

use serde_json::{Value, json};

use crate::support::{Answer, Client, Player, Table};

/// Slow, with a day so long that no deadline passes while a claim waits.
fn slow() -> Value {
    json!({"first_phase": "day", "day_seconds": 20 * 86_400})
}

/// Chess Mafia by day, whose host is Player 1.
fn hosted_by_a_player(client: &Client, players: usize, options: Value) -> Table {
    let mut table = Table::lobby(client, 0, options);
    table.players.push(table.spectator.holding(&table.host.join("Player 1").ok()));
    for n in 2..=players {
        table.players.push(table.spectator.holding(&table.spectator.join(&format!("Player {n}")).ok()));
    }
    table.start()
}

struct Claim {
    id: Value,
    claimant: Player,
}

impl Claim {
    fn of(stranger: &Player, body: Value) -> Self {
        let made = stranger.post("claims", body).ok();
        Self { id: made["id"].clone(), claimant: stranger.holding(&made) }
    }

    fn on(table: &Table, seat: u64) -> Self {
        Self::of(&table.spectator, json!({"seat": seat}))
    }

    fn vouch(&self, by: &Player) -> Answer {
        by.act(json!({"type": "vouch", "claim": self.id}))
    }

    fn deny(&self, by: &Player) -> Answer {
        by.act(json!({"type": "deny", "claim": self.id}))
    }

    fn status(&self) -> Value {
        self.claimant.get(&format!("claims/{}", self.id.as_str().unwrap())).ok()["status"].clone()
    }
}

fn replace(table: &Table, seat: u64, with: &str) -> Answer {
    table.host.act(json!({"type": "replace", "seat": seat, "with": with}))
}

fn invite(table: &Table, seat: u64) -> Value {
    table.host.post("invitations", json!({"seat": seat})).ok()["invitation"].clone()
}

fn accept(guest: &Player, name: &str, invitation: &Value) -> Answer {
    guest.post("seats", json!({"name": name, "invitation": invitation}))
}

fn role(player: &Player) -> Value {
    player.view()["game"]["me"].clone()
}

#[track_caller]
fn is_out(player: &Player) {
    player.get("view").refused(401, "wrong_token");
}
