//! A table with a long past, beside one a tenth its size.

use std::time::{Duration, Instant};

use futures_util::future::try_join_all;

use crate::server::Server;
use crate::table::{self, PLAYERS, Player};
use crate::{Outcome, Target, bounded, percentile};

const OPENINGS: usize = 5;
const TURNS: usize = 4;
/// With its first twelve entries, this leaves nearly the most that can follow a snapshot.
const AFTER_SNAPSHOT: usize = 180;

pub struct Long {
    /// The larger table's log entries, and its messages.
    pub size: usize,
    /// How many votes are timed at each table, and as many messages.
    pub actions: usize,
}

#[derive(Debug, Default)]
pub struct LongFigures {
    pub size: usize,
    /// The slowest of several, each on a server that has just started.
    pub opening: Duration,
    /// The median wait for a vote's answer, and for a message's.
    pub vote: Duration,
    pub message: Duration,
    /// For one of either.
    pub cpu: Duration,
}

impl Long {
    /// The smaller table's figures come first.
    pub fn run(&self, target: &Target) -> Outcome<[LongFigures; 2]> {
        let folder = target.folder()?;
        bounded(async {
            let mut figures =
                [self.size / 10, self.size].map(|size| LongFigures { size, ..LongFigures::default() });
            let mut server = target.start(&folder)?;
            let mut players = [fill(&server, figures[0].size).await?, fill(&server, figures[1].size).await?];
            for _ in 0..OPENINGS {
                for (player, figures) in players.iter().zip(&mut figures) {
                    drop(server);
                    server = target.start(&folder)?;
                    figures.opening = figures.opening.max(open(player.at(server.address())).await?);
                }
            }

            // The two take turns, so that a slow moment on the machine falls on both.
            players = players.map(|player| player.at(server.address()));
            let mut waits: [(Vec<_>, Vec<_>); 2] = Default::default();
            for which in [0, 1].repeat(TURNS) {
                let (player, (votes, messages), cpu) =
                    (&mut players[which], &mut waits[which], server.cpu()?);
                for _ in 0..self.actions / TURNS {
                    votes.push(timed(player.vote()).await?);
                    messages.push(timed(player.say("I still think it is Bruno.")).await?);
                }
                figures[which].cpu += (server.cpu()? - cpu) / (2 * self.actions as u32);
            }
            for (figures, (votes, messages)) in figures.iter_mut().zip(&mut waits) {
                (figures.vote, figures.message) = (percentile(votes, 0.5), percentile(messages, 0.5));
            }
            Ok(figures)
        })
    }
}

async fn timed(work: impl Future<Output = Outcome<()>>) -> Outcome<Duration> {
    let began = Instant::now();
    work.await.map(|()| began.elapsed())
}

/// Returns one of the table's players.
async fn fill(server: &Server, size: usize) -> Outcome<Player> {
    let mut players = table::seat(&server.addresses()).await?;
    let play = async |player: &mut Player| {
        for _ in 0..(size + AFTER_SNAPSHOT) / PLAYERS {
            player.vote().await?;
            player.say("Why did you change your vote just before dusk?").await?;
        }
        Outcome::Ok(())
    };
    try_join_all(players.iter_mut().map(play)).await?;
    Ok(players.remove(0))
}

/// All that a browser fetches to show the table, one after another.
async fn open(mut player: Player) -> Outcome<Duration> {
    let page = player.page();
    timed(async {
        player.browser.get(&page).await?;
        player.browser.follow(&page).await?;
        player.browser.get(&format!("{page}/history")).await?;
        player.browser.get(&format!("{page}/rooms/table")).await.map(drop)
    })
    .await
}
