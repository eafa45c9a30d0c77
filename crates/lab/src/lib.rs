//! Plays games with bots, through the same [`Table`] as a live game, and counts the results.

use std::collections::BTreeMap;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use camarilla_engine::form::Answers;
use camarilla_engine::{
    Action, Actor, BotRng, Control, Game, Id, Keeper, Moment, Picture, Refusal, Seed, Setup, Table, Text,
    Viewer, digest,
};
use serde::Serialize;

/// A game still going after this many moves and deadlines is stopped.
const MOST_STEPS: usize = 100_000;

pub struct Plan {
    pub games: u64,
    pub players: usize,
    pub seed: u64,
    pub options: Answers,
}

/// It holds no timings, so the same plan gives the same bytes.
#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    pub game: &'static str,
    pub players: usize,
    pub seed: u64,
    pub games: u64,
    /// Ended by the rules.
    pub finished: u64,
    /// Stopped at the length limit.
    pub capped: u64,
    /// Nobody could act, or the game panicked.
    pub stuck: u64,
    /// How the finished games ended.
    pub endings: BTreeMap<&'static str, u64>,
}

enum End {
    Finished(&'static str),
    Capped,
    Stuck,
}

/// Refuses a plan whose players or options the game would refuse.
pub fn simulate<G: Game>(plan: &Plan) -> Result<Counts, Refusal> {
    let (least, most) = (G::INFO.players.start(), G::INFO.players.end());
    if !G::INFO.players.contains(&plan.players) {
        let detail = format!("{} takes {least} to {most} players, not {}.", G::INFO.name, plan.players);
        return Err(Refusal::malformed("bad_players", detail));
    }
    let Plan { games, players, seed, .. } = *plan;
    let mut counts = Counts { game: G::INFO.id, players, seed, games, ..Counts::default() };
    for number in 0..games {
        let key = |purpose: &[u8]| digest(&[purpose, &seed.to_be_bytes(), &number.to_be_bytes()]);
        let table = deal::<G>(plan, Seed(key(b"seed")))?;
        let rng = BotRng::with_seed(u64::from_be_bytes(Id::from(key(b"bots")).0));
        match catch_unwind(AssertUnwindSafe(|| play(table, rng))).ok().flatten().unwrap_or(End::Stuck) {
            End::Finished(ending) => {
                counts.finished += 1;
                *counts.endings.entry(ending).or_default() += 1;
            }
            End::Capped => counts.capped += 1,
            End::Stuck => counts.stuck += 1,
        }
    }
    Ok(counts)
}

fn deal<G: Game>(plan: &Plan, seed: Seed) -> Result<Table<G>, Refusal> {
    let setup = Setup { options: plan.options.clone(), game_master: false, salt: Id([0; 8]) };
    let (mut table, _) = Table::open(seed, setup, Moment::default())?;
    for control in [Control::AddBot { count: u8::try_from(plan.players).ok() }, Control::Start] {
        table.act(Actor::Person(Viewer::Host), &Action::Control(control), Moment::default())?;
    }
    Ok(table)
}

/// `None` if the table refused its own bot or its own clock.
fn play<G: Game>(mut table: Table<G>, mut rng: BotRng) -> Option<End> {
    let (mut now, mut steps) = (Moment::default(), 0);
    while steps < MOST_STEPS {
        if let Some(outcome) = table.outcome() {
            return Some(End::Finished(outcome.ending));
        }
        let (mut bots, steps_before): (Vec<_>, _) = (table.bots().iter().collect(), steps);
        rng.shuffle(&mut bots);
        for seat in bots {
            if let Some(action) = table.bot_move(seat, camarilla_engine::Wit::Random, &mut rng, &mut Unread) {
                table.act(seat.into(), &action, now).ok()?;
                steps += 1;
            }
        }
        if steps == steps_before {
            let Some((due, chore)) = table.next_chore(now) else { return Some(End::Stuck) };
            now = now.max(due);
            table.act(Actor::Clock, &Action::Chore(chore), now).ok()?;
            steps += 1;
        }
    }
    Some(End::Capped)
}

/// Nobody reads what bots write in the lab.
struct Unread;

impl Keeper for Unread {
    fn keep_text(&mut self, _: &str) -> Text {
        Text { text_id: Id([0; 8]) }
    }

    fn claim_picture(&mut self, _: &str) -> Option<Picture> {
        None
    }
}

impl fmt::Display for Counts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "{} games of {} with {} bots, from seed {}",
            self.games, self.game, self.players, self.seed
        )?;
        writeln!(f, "{:>9}  finished", self.finished)?;
        for (ending, count) in &self.endings {
            writeln!(f, "{count:>13}  {}", ending.replace('_', " "))?;
        }
        writeln!(f, "{:>9}  capped\n{:>9}  stuck", self.capped, self.stuck)
    }
}
