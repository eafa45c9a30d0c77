//! Draws and concessions. Votes are open, and stand until they are changed.

use std::fmt;
use std::str::FromStr;

use camarilla_diplomacy::{Map, Power};
use camarilla_engine::{Context, ensure};

use crate::flow::Script;
use crate::state::{Decided, Player};
use crate::{Ending, Event, Royale};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Vote {
    PlayOn,
    Draw,
    Concede(Power),
}

impl fmt::Display for Vote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::PlayOn => f.write_str("play_on"),
            Self::Draw => f.write_str("draw"),
            Self::Concede(power) => write!(f, "concede-{power}"),
        }
    }
}

impl FromStr for Vote {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match (text, text.strip_prefix("concede-")) {
            ("play_on", _) => Ok(Self::PlayOn),
            ("draw", _) => Ok(Self::Draw),
            (_, Some(power)) => power.parse().map(Self::Concede),
            _ => Err("a vote is play_on, draw, or such as concede-FRA".to_owned()),
        }
    }
}

camarilla_diplomacy::stored_as_text!(Vote, "RoyaleVote", "play_on, draw, or concede- and a power's code.");

impl Vote {
    pub fn words(self, map: &Map) -> String {
        match self {
            Self::PlayOn => "play on".to_owned(),
            Self::Draw => "draw".to_owned(),
            Self::Concede(power) => format!("concede to {}", map.power_name(power)),
        }
    }
}

impl Royale {
    /// R26: only those with a centre.
    fn voters(&self) -> impl Iterator<Item = &Player> {
        self.players.iter().filter(|player| {
            player.seat.is_some() && !self.is_absent(player) && self.centres(player.power) > 0
        })
    }

    /// Empty for a power with no vote.
    pub(crate) fn votes_open_to(&self, power: Power) -> Vec<Vote> {
        let voters: Vec<Power> = self.voters().map(|voter| voter.power).collect();
        let concessions = voters.iter().filter(|&&other| other != power).map(|&other| Vote::Concede(other));
        [Vote::PlayOn, Vote::Draw]
            .into_iter()
            .chain(concessions)
            .filter(|_| voters.contains(&power))
            .collect()
    }

    pub(crate) fn vote(&self, power: Power, vote: Vote, cx: &mut Context<'_>) -> Decided {
        let open = self.votes_open_to(power);
        ensure(
            !open.is_empty(),
            "no_vote",
            "Only a power with a centre, and not in civil disorder, has a vote (R26).",
        )?;
        ensure(
            open.contains(&vote),
            "no_such_rival",
            "You can concede only to another power that has a vote.",
        )?;
        Ok(self.script(cx, |script| {
            script.emit(Event::Voted { power, vote });
            script.count_votes();
        }))
    }
}

impl Script<'_, '_> {
    pub fn count_votes(&mut self) {
        let votes: Vec<(Power, Vote)> = self.voters().map(|voter| (voter.power, voter.vote)).collect();
        let is_conceded = |to: Power| votes.iter().all(|&(by, vote)| by == to || vote == Vote::Concede(to));
        if !votes.is_empty() && votes.iter().all(|(_, vote)| *vote == Vote::Draw) {
            self.end(Ending::Draw, votes.iter().map(|(power, _)| *power).collect());
        } else if let Some(&(winner, _)) =
            votes.iter().find(|(power, _)| votes.len() > 1 && is_conceded(*power))
        {
            self.end(Ending::Concession, vec![winner]);
        }
    }
}
