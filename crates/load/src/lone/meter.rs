//! A table whose steps are taken one at a time, and what each costs.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use fastrand::Rng;
use serde_json::{Value, json};
use tokio::task::JoinSet;
use tokio::time::sleep;

use crate::answers::{answer, prompts};
use crate::browser::Browser;
use crate::server::Server;
use crate::{Outcome, percentile};

/// Longer than the server's beat.
const QUIET: Duration = Duration::from_millis(70);
/// An idle server does less than this meanwhile.
const STIRRING: Duration = Duration::from_micros(100);

/// Who sends what, to which of the table's routes.
pub(super) struct Step(pub usize, pub &'static str, pub Value);

/// The medians for one kind of step.
#[derive(Debug)]
pub struct StepCost {
    pub table: String,
    pub step: &'static str,
    /// With no page open, and with all of them.
    pub cpu: [Duration; 2],
    pub pages: usize,
    /// To the page that was sent the most, of those who did not take the step.
    pub bytes: u64,
}

pub(super) struct Meter<'a> {
    server: &'a Server,
    id: String,
    /// The players, and last a host who has no seat.
    people: Vec<Browser>,
    pub spectators: usize,
    pub rng: Rng,
}

impl<'a> Meter<'a> {
    pub async fn open(server: &'a Server, game: &str, options: Value, players: usize) -> Outcome<Self> {
        let mut people = Vec::from_iter((0..=players).map(|_| Browser::new(server.address())));
        for person in &mut people {
            person.get("/").await?;
        }
        let made = people[players].post("/api/v1/tables", &json!({"game": game, "options": options})).await?;
        let id = made["id"].as_str().ok_or("a table has no id")?.to_owned();
        let mut table = Self { server, id, people, spectators: 0, rng: Rng::with_seed(1) };
        for who in 0..players {
            table.take(&Step(who, "seats", json!({"name": format!("Player {}", who + 1)}))).await?;
        }
        table.control("start").await.map(|()| table)
    }

    pub fn players(&self) -> usize {
        self.people.len() - 1
    }

    pub async fn take(&mut self, Step(who, route, body): &Step) -> Outcome<Value> {
        self.people[*who].post(&format!("/api/v1/tables/{}/{route}", self.id), body).await
    }

    pub async fn act(&mut self, who: usize, action: Value) -> Outcome<()> {
        self.take(&Step(who, "actions", action)).await.map(drop)
    }

    pub async fn control(&mut self, kind: &str) -> Outcome<()> {
        self.act(self.players(), json!({"type": kind})).await
    }

    pub async fn view(&mut self, who: usize) -> Outcome<Value> {
        Ok(serde_json::from_str(&self.people[who].get(&format!("/api/v1/tables/{}/view", self.id)).await?)?)
    }

    /// Something that the page's script fetches.
    pub async fn fetch(&mut self, who: usize, route: &str) -> Outcome<String> {
        self.people[who].get(&format!("/t/{}/{route}", self.id)).await
    }

    /// Somebody on a connection of their own, and the table's address in the API.
    pub fn apart(&self, who: usize) -> (Browser, String) {
        (self.people[who].at(self.server.address()), format!("/api/v1/tables/{}", self.id))
    }

    pub async fn page_bytes(&mut self) -> Outcome<usize> {
        Ok(self.people[0].get(&format!("/t/{}", self.id)).await?.len())
    }

    /// A random answer to one of somebody's prompts of these types.
    pub async fn offered(&mut self, who: usize, kinds: &[&str]) -> Outcome<Option<Value>> {
        let view = self.view(who).await?;
        Ok(self.rng.choice(Vec::from_iter(prompts(&view, kinds))).map(|prompt| answer(prompt, &mut self.rng)))
    }

    /// The same for the first player who has such a prompt, counting from this one.
    pub async fn anyone(&mut self, first: usize, kinds: &[&str]) -> Outcome<Step> {
        for who in Vec::from_iter((0..self.players()).map(|n| (first + n) % self.players())) {
            if let Some(action) = self.offered(who, kinds).await? {
                return Ok(Step(who, "actions", action));
            }
        }
        Err(format!("nobody is offered {kinds:?}").into())
    }

    async fn settle(&self) -> Outcome<Duration> {
        loop {
            let before = self.server.exact_cpu()?;
            sleep(QUIET).await;
            let after = self.server.exact_cpu()?;
            if after.saturating_sub(before) < STIRRING {
                return Ok(before);
            }
        }
    }

    /// Takes this many steps with no page open, and as many with all of them. `next` is given a count.
    pub async fn measure(
        &mut self,
        (table, step): (&str, &'static str),
        times: usize,
        mut next: impl AsyncFnMut(&mut Self, usize) -> Outcome<Step>,
    ) -> Outcome<StepCost> {
        let (mut readers, mut received) = (JoinSet::new(), Vec::<Arc<AtomicU64>>::new());
        let (mut cpu, mut sizes) = ([Vec::new(), Vec::new()], Vec::new());
        for count in 0..2 * times {
            if count == times {
                let stranger = Browser::new(self.server.address());
                let readers_of = self.people[..self.players()].iter().chain(vec![&stranger; self.spectators]);
                for person in readers_of {
                    received.push(Arc::default());
                    let socket = person.follow(&format!("/t/{}", self.id)).await?;
                    readers.spawn(socket.count(received[received.len() - 1].clone()));
                }
            }
            let taken = next(self, count).await?;
            self.settle().await?;
            received.iter().for_each(|bytes| bytes.store(0, Ordering::Relaxed));
            let before = self.server.exact_cpu()?;
            self.take(&taken).await?;
            sleep(QUIET).await;
            cpu[count / times].push(self.settle().await?.saturating_sub(before));
            let others = received.iter().enumerate().filter(|(who, _)| *who != taken.0);
            sizes.extend(others.map(|(_, bytes)| bytes.load(Ordering::Relaxed)).max());
        }
        readers.shutdown().await;
        let cpu = cpu.map(|mut times| percentile(&mut times, 0.5));
        Ok(StepCost {
            table: table.to_owned(),
            step,
            cpu,
            pages: received.len(),
            bytes: percentile(&mut sizes, 0.5),
        })
    }

    /// A message, and a read mark.
    pub async fn talk(&mut self, table: &str, times: usize) -> Outcome<[StepCost; 2]> {
        let players = self.players();
        let message =
            |who| Step(who % players, "rooms/table/messages", json!({"text": "I move that we adjourn."}));
        let mark = async |meter: &mut Self, who: usize| {
            let said = meter.take(&message(who + 1)).await?;
            Ok(Step(who % players, "rooms/table/read", json!({"up_to": said["id"]})))
        };
        let said = self.measure((table, "message"), times, async |_, who| Ok(message(who))).await?;
        Ok([said, self.measure((table, "read mark"), times, mark).await?])
    }
}
