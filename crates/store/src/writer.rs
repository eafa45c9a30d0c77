//! The one connection that writes to SQLite. Whatever is waiting when it comes free shares a
//! transaction, and so shares the wait for the disk.

use tokio::sync::{mpsc, oneshot};

use crate::StoreError;
use crate::link::{Link, sql};
use crate::sqlite::Anchor;
use crate::task::{self, Outcome, Task};

const MOST_PER_TRANSACTION: usize = 128;

pub(crate) struct Order {
    pub task: Task,
    pub reply: oneshot::Sender<Outcome>,
}

pub(crate) fn spawn(mut link: Link, anchor: Anchor) -> mpsc::Sender<Order> {
    let (sender, mut receiver) = mpsc::channel::<Order>(8 * MOST_PER_TRANSACTION);
    tokio::spawn(async move {
        let mut orders = Vec::new();
        while receiver.recv_many(&mut orders, MOST_PER_TRANSACTION).await > 0 {
            let (tasks, replies): (Vec<_>, Vec<_>) =
                orders.drain(..).map(|order| (order.task, order.reply)).unzip();
            let outcomes = settle(&mut link, &anchor, &tasks).await;
            if tasks.iter().any(|task| matches!(task, Task::Delete { .. })) {
                // The write-ahead log still holds the deleted pages. A backup in progress must not hold up
                // every table, so it leaves them to be overwritten in the usual course.
                for pragma in [
                    "PRAGMA busy_timeout = 200",
                    "PRAGMA wal_checkpoint(TRUNCATE)",
                    "PRAGMA busy_timeout = 5000",
                ] {
                    let _ = link.run(sql!(pragma)).await;
                }
            }
            for (reply, outcome) in replies.into_iter().zip(outcomes) {
                // A caller who has stopped waiting needs no answer.
                let _ = reply.send(outcome);
            }
            if tasks.iter().any(|task| matches!(task, Task::Close)) {
                return;
            }
        }
    });
    sender
}

/// If the shared transaction fails, each task is tried alone, so that one table's fault is not
/// every table's.
async fn settle(link: &mut Link, anchor: &Anchor, tasks: &[Task]) -> Vec<Outcome> {
    match together(link, anchor, tasks).await {
        Ok(outcomes) => outcomes,
        Err(error) if tasks.len() == 1 => vec![Err(error)],
        Err(_) => {
            let mut outcomes = Vec::new();
            for task in tasks.chunks(1) {
                outcomes.push(together(link, anchor, task).await.and_then(|mut alone| alone.remove(0)));
            }
            outcomes
        }
    }
}

async fn together(link: &mut Link, anchor: &Anchor, tasks: &[Task]) -> Result<Vec<Outcome>, StoreError> {
    anchor.check()?;
    let attempt = async {
        link.begin_writing().await?;
        let outcomes = task::run(link, tasks).await?;
        link.commit().await.map(|()| outcomes)
    };
    let outcomes = attempt.await;
    if outcomes.is_err() {
        link.roll_back().await;
    }
    outcomes
}
