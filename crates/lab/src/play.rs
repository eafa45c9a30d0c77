//! One game.

use std::collections::BTreeMap;

use camarilla_engine::{
    Action, Actor, BotRng, Control, Entry, Game, Id, Keeper, Moment, Picture, Player, Refusal, Seed, Setup,
    Table, Text, Transcript, Viewer, bot_name, digest,
};

use crate::Plan;

/// A game still going after this many moves and deadlines is stopped.
const MOST_STEPS: usize = 100_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Finished,
    Capped,
    /// Nobody could act, or the table refused its own bot or its own clock.
    Stuck,
}

pub(crate) struct Match<G: Game> {
    pub table: Table<G>,
    seed: Seed,
    rng: BotRng,
    now: Moment,
    record: Record,
}

#[derive(Default)]
struct Record {
    /// Whether the game is to be saved. If not, the rest stays empty.
    kept: bool,
    log: Vec<Entry>,
    words: BTreeMap<Id, String>,
}

impl Keeper for Record {
    fn keep_text(&mut self, words: &str) -> Text {
        let text_id = digest(&[words.as_bytes()]).into();
        if self.kept {
            self.words.insert(text_id, words.to_owned());
        }
        Text { text_id }
    }

    fn claim_picture(&mut self, _: &str) -> Option<Picture> {
        None
    }
}

impl<G: Game> Match<G> {
    /// Games are numbered from 1. Refuses a plan whose players or options the game would refuse.
    pub fn deal(plan: &Plan, number: u64, kept: bool) -> Result<Self, Refusal> {
        let (least, most) = (G::INFO.players.start(), G::INFO.players.end());
        if !G::INFO.players.contains(&plan.players) {
            let detail = format!("{} takes {least} to {most} players, not {}.", G::INFO.name, plan.players);
            return Err(Refusal::malformed("bad_players", detail));
        }
        let key = |purpose: &[u8]| digest(&[purpose, &plan.seed.to_be_bytes(), &(number - 1).to_be_bytes()]);
        let (seed, now) = (Seed(key(b"seed")), Moment::default());
        let (table, first) = Table::open(
            seed,
            Setup { options: plan.options.clone(), game_master: false, salt: Id([0; 8]) },
            now,
        )?;
        let rng = BotRng::with_seed(u64::from_be_bytes(Id::from(key(b"bots")).0));
        let mut game =
            Self { table, seed, rng, now, record: Record { kept, log: vec![first], words: BTreeMap::new() } };
        for control in [Control::AddBot { count: u8::try_from(plan.players).ok() }, Control::Start] {
            game.act(Actor::Person(Viewer::Host), &Action::Control(control))?;
        }
        Ok(game)
    }

    fn act(&mut self, actor: Actor, action: &Action<G>) -> Result<(), Refusal> {
        let decision = self.table.act(actor, action, self.now)?;
        self.record.log.extend(self.record.kept.then(|| decision.to_entry(action)));
        Ok(())
    }

    /// Bots move in a fresh order each round. Once all are content, the clock jumps to what is next due.
    pub fn play(&mut self, plan: &Plan) -> End {
        let (mut steps, mut bots) = (0, Vec::new());
        while steps < MOST_STEPS {
            if self.table.outcome().is_some() {
                return End::Finished;
            }
            bots.extend(self.table.bots().iter());
            self.rng.shuffle(&mut bots);
            let before = steps;
            for seat in bots.drain(..) {
                let Some(action) =
                    self.table.bot_move(seat, plan.bots.wit(seat), &mut self.rng, &mut self.record)
                else {
                    continue;
                };
                if self.act(seat.into(), &action).is_err() {
                    return End::Stuck;
                }
                steps += 1;
            }
            if steps == before {
                let Some((due, chore)) = self.table.next_chore(self.now) else { return End::Stuck };
                self.now = self.now.max(due);
                if self.act(Actor::Clock, &Action::Chore(chore)).is_err() {
                    return End::Stuck;
                }
                steps += 1;
            }
        }
        End::Capped
    }

    pub fn into_transcript(self, title: &str) -> Transcript {
        let players = self.table.seats().iter().map(|seat| Player { seat, name: bot_name(seat) }).collect();
        Transcript {
            words: self.record.words,
            ..Transcript::new(G::INFO.id, title, players, self.seed, &self.record.log)
        }
    }
}
