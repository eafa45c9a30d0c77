//! What one step costs when nothing else is going on, with every page open and with none.

mod archive;
mod meter;

use serde_json::{Value, json};

pub use self::archive::{Archive, Lookup};
pub use self::meter::StepCost;
use self::meter::{Meter, Step};
use crate::server::Server;
use crate::{Outcome, Target, bounded};

const SPEECH: &str = "Members, the roads are mud and the granaries stand empty while we talk here. ";

#[derive(Clone, Copy)]
pub enum Scene {
    /// In its first and last weeks.
    Parliament {
        players: usize,
        weeks: u32,
        spectators: usize,
    },
    ChessMafia,
    ComradeStalin,
    /// With a ledger of a tenth this length, and then of this.
    Kingmaker {
        entries: usize,
    },
    Royale,
}

pub struct Lone {
    pub scene: Scene,
    /// How many of each step go into a median.
    pub times: usize,
}

impl Lone {
    pub fn run(&self, target: &Target) -> Outcome<Vec<StepCost>> {
        let folder = target.folder()?;
        let server = target.start(&folder)?;
        bounded(async {
            match self.scene {
                Scene::Parliament { players, weeks, spectators } => {
                    let mut table =
                        Meter::open(&server, "parliament-of-knives", json!({"last_week": "none"}), players)
                            .await?;
                    table.spectators = spectators;
                    self.parliament(table, weeks).await
                }
                Scene::ChessMafia => {
                    let table =
                        Meter::open(&server, "chess-mafia", json!({"first_phase": "day"}), 10).await?;
                    self.common(table, "Chess Mafia", "vote").await
                }
                Scene::ComradeStalin => self.stalin(&server).await,
                Scene::Kingmaker { entries } => self.kingmaker(&server, entries).await,
                Scene::Royale => {
                    let mut table = Meter::open(&server, "royale", json!({}), 7).await?;
                    table.control("advance").await?;
                    self.common(table, "Royale", "order").await
                }
            }
        })
    }

    async fn common(&self, mut table: Meter<'_>, name: &str, kind: &'static str) -> Outcome<Vec<StepCost>> {
        let cost = table
            .measure((name, kind), self.times, async |table, who| table.anyone(who, &[kind]).await)
            .await?;
        Ok([cost].into_iter().chain(table.talk(name, self.times).await?).collect())
    }

    async fn stalin(&self, server: &Server) -> Outcome<Vec<StepCost>> {
        let mut table = Meter::open(server, "comrade-stalin", json!({"pace": "slow"}), 13).await?;
        for kind in ["set_alarm", "denounce"] {
            let step = table.anyone(0, &[kind]).await?;
            table.take(&step).await?;
        }
        self.common(table, "Comrade Stalin", "declare").await
    }

    async fn kingmaker(&self, server: &Server, most: usize) -> Outcome<Vec<StepCost>> {
        let (mut table, mut costs) = (Meter::open(server, "kingmaker", json!({}), 6).await?, Vec::new());
        for kind in [["enter_noble"; 18], ["bestow"; 18]].concat() {
            let step = table.anyone(0, &[kind]).await?;
            // Not every noble can take every card.
            let _ = table.take(&step).await;
        }
        let towns = |n: usize| {
            Step(n % 6, "actions", json!({"type": "towns", "of": 1, "by": 1 - 2 * (n as i64 % 2)}))
        };
        for entries in [most / 10, most] {
            let made = table.view(0).await?["game"]["ledger"].as_array().map_or(0, Vec::len);
            for n in 0..entries.saturating_sub(made).next_multiple_of(2) {
                table.take(&towns(n)).await?;
            }
            let name = format!("Kingmaker, {entries} entries");
            costs.push(table.measure((&name, "entry"), self.times, async |_, n| Ok(towns(n))).await?);
        }
        Ok(costs.into_iter().chain(table.talk("Kingmaker", self.times).await?).collect())
    }

    /// Parties of five. Each week half the members propose, two endorse each proposal, and all vote.
    async fn parliament(&self, mut table: Meter<'_>, weeks: u32) -> Outcome<Vec<StepCost>> {
        let (players, mut costs) = (table.players(), Vec::new());
        for who in 0..players {
            let sheet = json!({"type": "create_character", "name": format!("Member {}", who + 1), "archetype": "noble",
                "first": SPEECH, "second": SPEECH, "third": SPEECH});
            table.act(who, sheet).await?;
            if who % 5 == 0 {
                let step = table.anyone(who, &["found_party"]).await?;
                table.take(&step).await?;
            } else {
                table.act(who, json!({"type": "apply", "party": who / 5 + 1})).await?;
                table.act(who - 1, json!({"type": "admit_member", "character": who + 1})).await?;
            }
        }
        for week in 1..=weeks {
            table.control("advance").await?;
            let (raise, lower) = weakest_and_strongest(&table.view(0).await?["game"]["stats"]);
            for who in 0..players / 2 {
                let title = format!("The Act of week {week}, number {who}");
                let bill = json!({"type": "propose", "title": title, "speech": SPEECH.repeat(6), "raise": raise, "lower": lower});
                table.act(who, bill).await?;
            }
            let first =
                table.view(0).await?["game"]["proposals"][0]["id"].as_u64().ok_or("nothing is proposed")?;
            let endorse = |n: usize| {
                Step(
                    n / 2 + 1 + n % 2,
                    "actions",
                    json!({"type": "endorse", "proposal": first + n as u64 / 2}),
                )
            };
            let (all, is_measured) = (players / 2 * 2, week == 1 || week == weeks);
            let before = if is_measured { all - 2 * self.times } else { all };
            for n in 0..before {
                table.take(&endorse(n)).await?;
            }
            if is_measured {
                let name = format!("Parliament of {players}, week {week}");
                costs.push(
                    table
                        .measure((&name, "endorse"), self.times, async |_, n| Ok(endorse(before + n)))
                        .await?,
                );
                costs.extend(table.talk(&name, self.times).await?);
            }
            table.control("advance").await?;
            for who in 0..players {
                let choice = first + table.rng.u64(..players as u64 / 2);
                table.act(who, json!({"type": "vote", "votes": {choice.to_string(): 1}})).await?;
            }
            table.control("advance").await?;
        }
        Ok(costs)
    }
}

/// Raising the one and lowering the other keeps the game from ending.
fn weakest_and_strongest(stats: &Value) -> (Option<String>, Option<String>) {
    let mut stats = Vec::from_iter(stats.as_object().into_iter().flatten());
    stats.sort_by_key(|(_, level)| level.as_u64());
    let name = |stat: Option<&(&String, _)>| stat.map(|(name, _)| (*name).clone());
    (name(stats.first()), name(stats.last()))
}

/// The size of a player's page at each of these Courts, in a Royale where every power marries when it can.
pub fn royale_pages(target: &Target, cycles: &[u64]) -> Outcome<Vec<usize>> {
    let folder = target.folder()?;
    let server = target.start(&folder)?;
    bounded(async {
        let (mut table, mut sizes) = (Meter::open(&server, "royale", json!({}), 7).await?, Vec::new());
        while let Some(&wanted) = cycles.get(sizes.len()) {
            let view = table.view(0).await?;
            // The dice can end every line but one.
            if view["status"] == "finished" {
                (table, sizes) = (Meter::open(&server, "royale", json!({}), 7).await?, Vec::new());
                continue;
            }
            let game = &view["game"];
            if game["step"] == "court" {
                if game["cycle"] == wanted {
                    sizes.push(table.page_bytes().await?);
                }
                for (who, kind) in (0..7 * 6).map(|n| (n % 7, ["return", "offer", "accept"][n / 7 % 3])) {
                    if let Some(action) = table.offered(who, &[kind]).await? {
                        // Not every couple can marry.
                        let _ = table.act(who, action).await;
                    }
                }
            }
            table.control("advance").await?;
        }
        Ok(sizes)
    })
}
