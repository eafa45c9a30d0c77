//! A table's task: the one place where the table changes.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::Duration;

use camarilla_engine::{BotRng, Caller, Chore, Moment, Refusal, Seat, Span};
use camarilla_store::{Commit, Receipt, Window, Write};
use serde_json::Value;
use tokio::sync::{broadcast, mpsc, oneshot, watch};
use tokio::time::{Instant, timeout};

use crate::draft::Draft;
use crate::live::Push;
use crate::state::State;
use crate::{Access, Host, HostError, Purpose, Retry, TableId, chat};

const MOST_JOBS_PER_COMMIT: usize = 64;
/// A follower who falls further behind than this is dropped, and slows nobody.
const PUSH_BACKLOG: usize = 512;
/// With few bots the beat is slower, so that each takes about this many beats over a move, as a person would.
const BEATS_TO_THINK: i64 = 10;
/// How long a table leaves a chore or a bot alone after it has failed.
const SULK: Span = Span::seconds(30);
/// Bounds on what a faulty game can do in one go.
const MOST_CHORES: usize = 100;
const MOST_BOT_MOVES: usize = 8;

/// `None` while the table loads.
pub(crate) type Published = Option<Result<Arc<State>, HostError>>;

pub(crate) type Work = Box<dyn FnOnce(&mut Draft, Caller) -> Result<Value, HostError> + Send>;

pub(crate) struct Job {
    pub access: Access,
    pub retry: Option<Retry>,
    pub work: Work,
    pub reply: oneshot::Sender<Result<Value, HostError>>,
}

pub(crate) struct Handle {
    pub id: TableId,
    pub jobs: mpsc::Sender<Job>,
    pub state: watch::Receiver<Published>,
    pub pushes: broadcast::WeakSender<Arc<Push>>,
}

pub(crate) fn spawn(host: Host, id: TableId) -> Handle {
    let (jobs, inbox) = mpsc::channel(4 * MOST_JOBS_PER_COMMIT);
    let (published, state) = watch::channel(None);
    let pushes = broadcast::Sender::new(PUSH_BACKLOG);
    let handle = Handle { id, jobs, state, pushes: pushes.downgrade() };
    tokio::spawn(async move {
        // In a task of its own, so that even a panic while loading ends in the clean-up below.
        let running = tokio::spawn(run(host.clone(), id, inbox, published.clone(), pushes));
        if let Err(error) = running.await.unwrap_or(Err(HostError::Broken)) {
            host.forget(id);
            published.send_replace(Some(Err(error)));
        }
    });
    handle
}

/// Returns when the table has been idle, or fails so that the next request loads it afresh.
async fn run(
    host: Host,
    id: TableId,
    mut inbox: mpsc::Receiver<Job>,
    published: watch::Sender<Published>,
    pushes: broadcast::Sender<Arc<Push>>,
) -> Result<(), HostError> {
    let stored = host.store().load(&id.to_string()).await?.ok_or_else(HostError::no_such_table)?;
    let (version, stored_wake) = (stored.version, stored.wake_at.map(Moment));
    let state = State::load(&host, id, stored).await?;
    let bots = BotRng::with_seed(u64::from_be_bytes(TableId::from(host.world().random(Purpose::Bots)).0));
    let mut task = Task {
        draft: Draft::new(state, host.now(), host.world()),
        version,
        stored_wake,
        outages_seen: 0,
        bots,
        bots_due: None,
        sulks_until: Moment::default(),
        host,
        published,
        pushes,
    };
    task.rouse_bots();

    let (mut jobs, mut last_used) = (Vec::new(), Instant::now());
    loop {
        task.serve(std::mem::take(&mut jobs)).await?;
        let idle = task.host.settings().idle;
        let nap =
            task.wake_at().map_or(idle, |at| Duration::from_millis((at - task.host.now()).0.max(1) as u64));
        match timeout(nap.min(idle), inbox.recv_many(&mut jobs, MOST_JOBS_PER_COMMIT)).await {
            Ok(0) => return Ok(()),
            Ok(_) => last_used = Instant::now(),
            Err(_) if last_used.elapsed() >= idle && task.host.release(id) => return Ok(()),
            Err(_) => {}
        }
    }
}

struct Task {
    host: Host,
    /// The committed state, with the changes of the batch in hand on top.
    draft: Draft,
    version: i64,
    stored_wake: Option<Moment>,
    outages_seen: usize,
    bots: BotRng,
    bots_due: Option<Moment>,
    sulks_until: Moment,
    published: watch::Sender<Published>,
    pushes: broadcast::Sender<Arc<Push>>,
}

impl Task {
    fn wake_at(&self) -> Option<Moment> {
        let chore = self.draft.state.next_chore().map(|(at, _)| at);
        chore.into_iter().chain(self.bots_due).min().map(|at| at.max(self.sulks_until))
    }

    /// Does what is due and then these jobs, commits it all, and only then answers. Even a refusal
    /// waits, since it may rest on a change that is not yet on disk.
    async fn serve(&mut self, jobs: Vec<Job>) -> Result<(), HostError> {
        let position = self.draft.state.position;
        self.draft.now = self.host.now().max(self.draft.state.logged_at);
        self.account_for_outages();
        self.do_chores();
        self.move_a_bot();

        let mut answers = Vec::new();
        for Job { access, retry, work, reply } in jobs {
            answers.push((reply, self.do_job(access, retry, work).await));
            self.do_chores();
        }
        if self.draft.state.position != position {
            self.rouse_bots();
        }
        self.commit().await?;
        for (reply, answer) in answers {
            // A caller who has stopped waiting needs no answer.
            let _ = reply.send(answer);
        }
        Ok(())
    }

    /// Tries a change on a copy, so that a refusal or a panic leaves nothing behind.
    fn attempt<T>(
        &mut self,
        change: impl FnOnce(&mut Draft) -> Result<T, HostError>,
    ) -> Result<T, HostError> {
        let mut trial = Draft::new(self.draft.state.clone(), self.draft.now, self.host.world());
        let result =
            catch_unwind(AssertUnwindSafe(|| change(&mut trial))).unwrap_or(Err(HostError::Broken))?;
        self.draft.state = trial.state;
        self.draft.writes.append(&mut trial.writes);
        self.draft.pushes.append(&mut trial.pushes);
        Ok(result)
    }

    async fn do_job(&mut self, access: Access, retry: Option<Retry>, work: Work) -> Result<Value, HostError> {
        if let Some(retry) = retry
            && let Some(receipt) = self.receipt(&retry.stored_key()).await?
        {
            if receipt.fingerprint != retry.fingerprint {
                let detail = "That Idempotency-Key was used for a different request. Use a new key for each.";
                return Err(Refusal::malformed("idempotency_key_reused", detail).into());
            }
            return Ok(serde_json::from_str(&receipt.answer)?);
        }
        self.attempt(|draft| {
            let answer = work(draft, draft.state.caller(access)?)?;
            draft.writes.extend(retry.map(|retry| {
                let receipt = Receipt {
                    fingerprint: retry.fingerprint.to_vec(),
                    answer: answer.to_string(),
                    at: draft.now.0,
                };
                Write::Receipt { key: retry.stored_key(), receipt }
            }));
            Ok(answer)
        })
    }

    async fn receipt(&self, wanted: &[u8]) -> Result<Option<Receipt>, HostError> {
        let in_this_batch = self.draft.writes.iter().find_map(|write| match write {
            Write::Receipt { key, receipt } if key == wanted => Some(receipt.clone()),
            _ => None,
        });
        match in_this_batch {
            Some(receipt) => Ok(Some(receipt)),
            None => Ok(self.host.store().receipt(&self.draft.state.facts.id.to_string(), wanted).await?),
        }
    }

    /// Whether something that the table did by itself worked. If not, it waits before trying again.
    fn went_well<T>(&mut self, result: Result<T, HostError>) -> Option<T> {
        result
            .inspect_err(|error| {
                tracing::error!("table {} could not move by itself: {error}", self.draft.state.facts.id);
                self.sulks_until = self.draft.now + SULK;
            })
            .ok()
    }

    fn run_chore(&mut self, chore: Chore) {
        let done = self.attempt(|draft| {
            let mut table = draft.state.table.duplicate();
            let step = table.run_chore(chore, draft.now)?;
            Ok(draft.record(table, step)?)
        });
        self.went_well(done);
    }

    fn account_for_outages(&mut self) {
        for (from, to) in self.host.uptime().outages_from(self.outages_seen) {
            self.outages_seen += 1;
            self.draft.now = self.draft.now.max(to);
            if let Some(chore) = self.draft.state.table.outage_chore(from, to) {
                self.run_chore(chore);
            }
        }
    }

    fn do_chores(&mut self) {
        for _ in 0..MOST_CHORES {
            match self.draft.state.next_chore() {
                Some((at, chore)) if at.max(self.sulks_until) <= self.draft.now => self.run_chore(chore),
                _ => return,
            }
        }
    }

    /// Bots move on a fixed beat, so the moment of a move does not betray a secret action before it.
    fn rouse_bots(&mut self) {
        let beats = (BEATS_TO_THINK / self.draft.state.table.bots().len().max(1) as i64).max(1);
        let beat = self.host.settings().bot_beat.0.max(1) * beats;
        let next_beat = Moment((self.draft.now.0 / beat + 1) * beat);
        self.bots_due = (!self.draft.state.table.bots().is_empty()).then_some(next_beat);
    }

    /// The first bot with something to do does all of it, so nobody can time its secret part.
    fn move_a_bot(&mut self) {
        if self.bots_due.take_if(|due| (*due).max(self.sulks_until) <= self.draft.now).is_none() {
            return;
        }
        let mut bots: Vec<Seat> = self.draft.state.table.bots().iter().collect();
        self.bots.shuffle(&mut bots);
        for seat in bots {
            if (0..MOST_BOT_MOVES).take_while(|_| self.move_bot(seat)).count() > 0 {
                return self.do_chores();
            }
        }
    }

    fn move_bot(&mut self, seat: Seat) -> bool {
        let mut rng = self.bots.fork();
        let moved = self.attempt(|draft| Ok(draft.move_bot(seat, &mut rng)?));
        self.went_well(moved).unwrap_or(false)
    }

    async fn commit(&mut self) -> Result<(), HostError> {
        let (id, wake_at, writes) =
            (self.draft.state.facts.id, self.wake_at(), std::mem::take(&mut self.draft.writes));
        let changed = !writes.is_empty();
        if changed || wake_at != self.stored_wake {
            let commit = Commit {
                table: id.to_string(),
                follows: self.version,
                wake_at: wake_at.map(|at| at.0),
                writes,
            };
            self.host.store().commit(commit).await?;
            (self.version, self.stored_wake) = (self.version + 1, wake_at);
        }
        if changed || self.published.borrow().is_none() {
            self.published.send_replace(Some(Ok(Arc::new(self.draft.state.clone()))));
        }
        for push in std::mem::take(&mut self.draft.pushes) {
            let push = match push {
                // The commit stands even if this read fails, so it must not fail the answers.
                Push::Changed(room, message) => {
                    let read =
                        chat::read(self.host.store(), id, &room, Window { first: message, last: message })
                            .await;
                    read.ok().and_then(|mut found| found.pop()).map(|message| Push::Message(room, message))
                }
                push => Some(push),
            };
            // Sending fails only when nobody is following.
            let _ = push.map(|push| self.pushes.send(Arc::new(push)));
        }
        Ok(())
    }
}
