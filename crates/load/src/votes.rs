//! As many votes as the server will take: each player votes again once they have seen all ten.

use std::time::{Duration, Instant};

use futures_util::future::try_join_all;

use crate::browser::Socket;
use crate::table::{self, PLAYERS, Player};
use crate::{Outcome, Target, bounded};

pub struct Votes {
    pub tables: usize,
    /// Rounds that are not measured.
    pub warm_up: usize,
    pub rounds: usize,
}

#[derive(Debug)]
pub struct VoteFigures {
    pub votes: usize,
    pub cpu: Duration,
    pub wall: Duration,
    pub peak_mib: f64,
    /// What all the sockets received.
    pub frames: u64,
    pub bytes: u64,
}

impl Votes {
    pub fn run(&self, target: &Target) -> Outcome<VoteFigures> {
        let folder = target.folder()?;
        let server = target.start(&folder)?;
        bounded(async {
            let players = table::seat_and_follow(&server.addresses(), self.tables)
                .await?
                .into_iter()
                .flatten()
                .collect();
            let players = play(players, self.warm_up).await?;
            let (cpu, began) = (server.cpu()?, Instant::now());
            let players = play(players, self.rounds).await?;
            Ok(VoteFigures {
                votes: players.len() * self.rounds,
                cpu: server.cpu()? - cpu,
                wall: began.elapsed(),
                peak_mib: server.peak_memory()?,
                frames: players.iter().map(|(_, socket)| socket.frames).sum(),
                bytes: players.iter().map(|(_, socket)| socket.bytes).sum(),
            })
        })
    }
}

async fn play(players: Vec<(Player, Socket)>, rounds: usize) -> Outcome<Vec<(Player, Socket)>> {
    let one = |(mut player, mut socket): (Player, Socket)| async move {
        (socket.frames, socket.bytes) = (0, 0);
        for _ in 0..rounds {
            player.vote().await?;
            for _ in 0..PLAYERS {
                socket.vote().await?;
            }
        }
        Ok((player, socket))
    };
    try_join_all(players.into_iter().map(|player| tokio::spawn(one(player)))).await?.into_iter().collect()
}
