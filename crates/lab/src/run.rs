//! Many games, on many threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use camarilla_engine::{Game, Refusal, Transcript};

use crate::play::{End, Match};
use crate::tally::Tally;
use crate::{Plan, Results};

/// Lets another thread follow a simulation, and stop it.
#[derive(Default)]
pub struct Watch {
    played: AtomicU64,
    stopped: AtomicBool,
}

impl Watch {
    pub fn played(&self) -> u64 {
        self.played.load(Ordering::Relaxed)
    }

    /// The games in hand are finished, and no more are begun.
    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }
}

pub fn simulate<G: Game>(plan: &Plan, threads: usize, watch: &Watch) -> Result<Results, Refusal> {
    Match::<G>::deal(plan, 1, false)?;
    let begun = AtomicU64::new(0);
    let work = || {
        let mut tally = Tally::default();
        while !watch.is_stopped() {
            let number = begun.fetch_add(1, Ordering::Relaxed) + 1;
            if number > plan.games {
                break;
            }
            let play = || {
                let mut game = Match::<G>::deal(plan, number, false).ok()?;
                let end = game.play(plan);
                let verdict = game
                    .table
                    .outcome()
                    .zip(game.table.game().filter(|_| end == End::Finished).map(G::findings));
                Some((end, game.table.seats(), verdict))
            };
            match catch_unwind(AssertUnwindSafe(play)).ok().flatten() {
                Some((_, seats, Some((outcome, findings)))) => tally.add(number, seats, &outcome, findings),
                Some((End::Capped, ..)) => tally.capped.note(number),
                _ => tally.stuck.note(number),
            }
            watch.played.fetch_add(1, Ordering::Relaxed);
        }
        tally
    };
    let tally = std::thread::scope(|scope| {
        let others: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
        others
            .into_iter()
            .fold(work(), |all, other| all.merge(other.join().expect("a game's panic is caught")))
    });
    Ok(Results::of(&G::INFO, plan, tally))
}

/// One game's lab, without its type.
pub struct Lab {
    defaults: Vec<(&'static str, &'static str)>,
    check: fn(&Plan) -> Result<(), Refusal>,
    simulate: fn(&Plan, usize, &Watch) -> Result<Results, Refusal>,
    record: fn(&Plan, u64) -> Result<Transcript, Refusal>,
}

pub fn lab<G: Game>() -> Lab {
    Lab {
        defaults: Vec::new(),
        check: |plan| Match::<G>::deal(plan, 1, false).map(drop),
        simulate: simulate::<G>,
        record: |plan, number| {
            let mut game = Match::<G>::deal(plan, number, true)?;
            game.play(plan);
            Ok(game.into_transcript(&format!(
                "Game {number} from seed {}, with {} bots",
                plan.seed,
                plan.bots.name()
            )))
        },
    }
}

impl Lab {
    /// An option that bots need, where it differs from the game's own default.
    #[must_use]
    pub fn with_default(mut self, option: &'static str, value: &'static str) -> Self {
        self.defaults.push((option, value));
        self
    }

    fn complete(&self, plan: &Plan) -> Plan {
        let mut plan = plan.clone();
        self.defaults
            .iter()
            .for_each(|&(option, value)| _ = plan.options.entry(option).or_insert(value.into()));
        plan
    }

    /// Refuses a plan whose players or options the game would refuse.
    pub fn check(&self, plan: &Plan) -> Result<(), Refusal> {
        (self.check)(&self.complete(plan))
    }

    pub fn simulate(&self, plan: &Plan, threads: usize, watch: &Watch) -> Result<Results, Refusal> {
        (self.simulate)(&self.complete(plan), threads, watch)
    }

    /// Plays one of the plan's games again, and keeps its log.
    pub fn record(&self, plan: &Plan, number: u64) -> Result<Transcript, Refusal> {
        (self.record)(&self.complete(plan), number)
    }
}
