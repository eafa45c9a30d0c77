//! Many open pages, a steady stream of votes, and one client that has stopped reading.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::try_join_all;
use tokio::sync::Mutex;
use tokio::time::{Instant, sleep, sleep_until};

use crate::browser::{Browser, Socket};
use crate::table::{self, PLAYERS, Player};
use crate::{Outcome, Target, bounded, percentile};

/// Long messages fill the stalled client's buffers, at this pace.
const CHATTER: Duration = Duration::from_millis(100);

pub struct Crowd {
    pub tables: usize,
    pub actions_a_second: u32,
    pub seconds: u32,
}

#[derive(Debug)]
pub struct CrowdFigures {
    pub updates: usize,
    /// From when a vote was due to be sent until a page had it.
    pub median: Duration,
    pub p99: Duration,
    pub slowest: Duration,
    /// The same, for the players at the stalled client's table.
    pub slowest_beside_stalled: Duration,
    pub stalled_was_dropped: bool,
    pub cpu: Duration,
    pub peak_mib: f64,
}

impl Crowd {
    pub fn run(&self, target: &Target) -> Outcome<CrowdFigures> {
        let folder = target.folder()?;
        let server = target.start(&folder)?;
        bounded(async {
            let tables = table::seat_and_follow(&server.addresses(), self.tables).await?;
            let mut talker = tables.first().ok_or("there is no table")?[0].0.at(server.address());
            let _stalled = talker.browser.follow(&talker.page()).await?;

            // The whole timetable is fixed first, so a slow server cannot slow the load.
            let (mut rng, start) = (fastrand::Rng::with_seed(1), Instant::now() + Duration::from_secs(1));
            let mut timetables = vec![Vec::new(); tables.len()];
            for action in 0..self.actions_a_second * self.seconds {
                let table = if action % self.actions_a_second == 0 { 0 } else { rng.usize(..tables.len()) };
                timetables[table].push((
                    start + Duration::from_secs(action.into()) / self.actions_a_second,
                    rng.usize(..PLAYERS),
                ));
            }
            let (mut votes, mut watchers, cpu) = (Vec::new(), Vec::new(), server.cpu()?);
            for (table, timetable) in tables.into_iter().zip(timetables) {
                let (players, sockets): (Vec<_>, Vec<_>) =
                    table.into_iter().map(|(player, socket)| (Arc::new(Mutex::new(player)), socket)).unzip();
                votes.extend(
                    timetable.iter().map(|&(due, place)| tokio::spawn(vote(players[place].clone(), due))),
                );
                watchers
                    .extend(sockets.into_iter().map(|socket| tokio::spawn(watch(socket, timetable.clone()))));
            }
            while Instant::now() < start + Duration::from_secs(self.seconds.into()) {
                talker.say(&"So it goes. ".repeat(300)).await?;
                sleep(CHATTER).await;
            }
            try_join_all(votes).await?.into_iter().collect::<Outcome<()>>()?;
            let watched = try_join_all(watchers).await?.into_iter().collect::<Outcome<Vec<_>>>()?;

            let mut times: Vec<_> = watched.iter().flat_map(|(_, times)| times).copied().collect();
            let beside_stalled = watched[..PLAYERS].iter().flat_map(|(_, times)| times);
            let metrics = Browser::new(server.metrics()).get("/metrics").await?;
            Ok(CrowdFigures {
                updates: times.len(),
                median: percentile(&mut times, 0.5),
                p99: percentile(&mut times, 0.99),
                slowest: percentile(&mut times, 1.0),
                slowest_beside_stalled: beside_stalled.max().copied().unwrap_or_default(),
                stalled_was_dropped: metrics.contains("\ncamarilla_sockets_dropped_total 1\n"),
                cpu: server.cpu()? - cpu,
                peak_mib: server.peak_memory()?,
            })
        })
    }
}

/// On a new connection, as after minutes of thought.
async fn vote(player: Arc<Mutex<Player>>, due: Instant) -> Outcome<()> {
    sleep_until(due).await;
    let mut player = player.lock().await;
    player.vote().await.inspect(|()| player.browser.hang_up())
}

/// Returns the socket too, which keeps it open to the end of the run.
async fn watch(mut socket: Socket, timetable: Vec<(Instant, usize)>) -> Outcome<(Socket, Vec<Duration>)> {
    let mut times = Vec::new();
    for (due, _) in timetable {
        socket.vote().await?;
        times.push(due.elapsed());
    }
    Ok((socket, times))
}
