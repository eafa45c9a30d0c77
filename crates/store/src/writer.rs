//! The one connection that writes. Whatever is waiting when it comes free shares a transaction,
//! and so shares the wait for the disk.

use sqlx::{Connection, SqliteConnection, query};
use tokio::sync::{mpsc, oneshot};

use crate::{Commit, Posting, StoreError};

const MOST_PER_TRANSACTION: usize = 128;

pub(crate) enum Task {
    Commit(Commit),
    Beat { now: i64, outages: Vec<(i64, i64)> },
    ForgetReceipts { before: i64 },
    Post { medium: &'static str, table: String, postings: Vec<Posting> },
    Close,
}

pub(crate) struct Order {
    pub task: Task,
    pub reply: oneshot::Sender<Result<(), StoreError>>,
}

pub(crate) fn spawn(mut connection: SqliteConnection) -> mpsc::Sender<Order> {
    let (sender, mut receiver) = mpsc::channel::<Order>(8 * MOST_PER_TRANSACTION);
    tokio::spawn(async move {
        let mut orders = Vec::new();
        while receiver.recv_many(&mut orders, MOST_PER_TRANSACTION).await > 0 {
            let results = settle(&mut connection, &orders).await;
            let closing = orders.iter().any(|order| matches!(order.task, Task::Close));
            if closing {
                // Closing folds the write-ahead log back into the one file.
                let _ = connection.close().await;
                return answer(&mut orders, results);
            }
            answer(&mut orders, results);
        }
    });
    sender
}

fn answer(orders: &mut Vec<Order>, results: Vec<Result<(), StoreError>>) {
    for (order, result) in orders.drain(..).zip(results) {
        // A caller who has stopped waiting needs no answer.
        let _ = order.reply.send(result);
    }
}

/// If the shared transaction fails, each order is tried alone, so that one table's fault is not
/// every table's.
async fn settle(connection: &mut SqliteConnection, orders: &[Order]) -> Vec<Result<(), StoreError>> {
    match together(connection, orders).await {
        Ok(results) => results,
        Err(error) if orders.len() == 1 => vec![Err(error)],
        Err(_) => {
            let mut results = Vec::new();
            for order in orders.chunks(1) {
                results.push(together(connection, order).await.and_then(|mut alone| alone.remove(0)));
            }
            results
        }
    }
}

async fn together(
    connection: &mut SqliteConnection,
    orders: &[Order],
) -> Result<Vec<Result<(), StoreError>>, StoreError> {
    // SQLite ends a transaction by itself when the disk is full, which sqlx's own transactions do
    // not notice. Plain statements leave nothing to fall out of step.
    let attempt = async {
        query("BEGIN IMMEDIATE").execute(&mut *connection).await?;
        let mut results = Vec::new();
        for order in orders {
            match run(connection, &order.task).await {
                result @ (Ok(()) | Err(StoreError::Conflict)) => results.push(result),
                Err(error) => return Err(error),
            }
        }
        query("COMMIT").execute(&mut *connection).await?;
        Ok(results)
    };
    let results = attempt.await;
    if results.is_err() {
        let _ = query("ROLLBACK").execute(connection).await;
    }
    results
}

async fn run(connection: &mut SqliteConnection, task: &Task) -> Result<(), StoreError> {
    match task {
        Task::Commit(commit) => commit.run(connection).await?,
        Task::Beat { now, outages } => {
            for (began, ended) in outages {
                let record =
                    query("INSERT INTO outages VALUES ($1, $2) ON CONFLICT (began) DO UPDATE SET ended = $2");
                record.bind(began).bind(ended).execute(&mut *connection).await?;
            }
            query("UPDATE server SET heartbeat = $1").bind(now).execute(connection).await?;
        }
        Task::ForgetReceipts { before } => {
            _ = query("DELETE FROM receipts WHERE at < $1").bind(before).execute(connection).await?
        }
        Task::Post { medium, table, postings } => {
            for posting in postings {
                posting.run(medium, table, connection).await?;
            }
        }
        Task::Close => {}
    }
    Ok(())
}
