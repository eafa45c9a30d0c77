//! What a host who plays has asked for, and who has answered.

use serde::{Deserialize, Serialize};

use super::{Decided, Event, HostRole, Measure, Play, Table};
use crate::{Game, Moment, Refusal, Seat, Seats, Sentence};

/// Something that a host who plays may do only with the players' consent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Motion {
    pub measure: Measure,
    /// It is carried once nobody is left here.
    pub waiting: Seats,
    /// The answers of the others, a majority of whom can replace a player who gives none.
    #[serde(default, skip_serializing_if = "Poll::is_empty")]
    pub poll: Poll,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Poll {
    pub ayes: Seats,
    pub noes: Seats,
    /// The ayes carry it then, unless the player refuses first.
    pub carries_at: Option<Moment>,
}

impl Poll {
    fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn forget(&mut self, seat: Seat) {
        self.ayes.remove(seat);
        self.noes.remove(seat);
    }
}

/// A motion as everyone sees it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Request {
    pub words: Sentence,
    pub waiting: Seats,
    pub replaces: Option<Seat>,
    /// Where a majority of the others will do instead.
    pub majority: Option<Majority>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Majority {
    pub agreed: Seats,
    pub undecided: Seats,
    pub needed: usize,
    pub carries_at: Option<Moment>,
}

impl Motion {
    pub(super) fn carries_at(&self) -> Option<Moment> {
        if self.waiting.is_empty() { Some(Moment::default()) } else { self.poll.carries_at }
    }

    fn replaces(&self) -> Option<Seat> {
        let Measure::Replace { seat, .. } = self.measure else { return None };
        Some(seat)
    }

    pub(super) fn timer(&self) -> Option<&String> {
        match &self.measure {
            Measure::Advance { timer } | Measure::Shorten { timer, .. } => Some(timer),
            Measure::Replace { .. } => None,
        }
    }
}

impl<G: Game> Table<G> {
    /// The people who are in the game, and have not been missing since they let a deadline pass.
    pub fn present(&self) -> Seats {
        let people = self.people() - self.knocking;
        self.playing().map_or(people, |play| (people & play.game.active()) - play.missed)
    }

    fn majority(&self, motion: &Motion) -> Option<Majority> {
        let seat = motion.replaces()?;
        let others = self.present().without(seat) - self.known_host().caller().seat().into_iter().collect();
        let Poll { ayes, noes, carries_at } = motion.poll;
        let (agreed, undecided) = (ayes & others, (others - ayes - noes).filter(|_| carries_at.is_none()));
        Some(Majority { agreed, undecided, needed: self.majority_of(others)?, carries_at })
    }

    /// How many of these make a majority of the host's fellow players, if they have any. A masked host
    /// is asked like the rest, so one answer is taken to be theirs.
    fn majority_of(&self, asked: Seats) -> Option<usize> {
        let own = usize::from(self.known_host() == HostRole::Masked);
        (asked.len() > own).then(|| (asked.len() - own) / 2 + 1 + own)
    }

    pub(super) fn open_request(&self, play: &Play<G>) -> Option<Request> {
        let motion = play.motion.as_ref()?;
        Some(Request {
            words: self.request(&motion.measure),
            waiting: motion.waiting,
            replaces: motion.replaces(),
            majority: self.majority(motion),
        })
    }

    pub(super) fn answer_motion(&self, seat: Seat, agrees: bool, now: Moment) -> Decided<G> {
        let not_asked = || Refusal::illegal("not_asked", "Nothing is waiting for your consent.");
        let motion = self.playing()?.motion.as_ref().ok_or_else(not_asked)?;
        if motion.waiting.contains(seat) {
            return Ok(vec![if agrees {
                Event::Consented { seat }
            } else {
                Event::MotionClosed { carried: false }
            }]);
        }
        let Majority { agreed, undecided, needed, .. } = self
            .majority(motion)
            .filter(|majority| majority.undecided.contains(seat))
            .ok_or_else(not_asked)?;
        let ayes = agreed.len() + usize::from(agrees);
        let result = if ayes >= needed {
            Some(Event::MajorityReached { carries_at: self.end_of_grace(motion, needed, now) })
        } else {
            (ayes + undecided.len() - 1 < needed).then_some(Event::MajorityLost)
        };
        Ok([Event::Polled { seat, agrees }].into_iter().chain(result).collect())
    }

    /// A player who has just moved is not silent, and one rival's word is too little to act on at once.
    fn end_of_grace(&self, motion: &Motion, needed: usize, now: Moment) -> Moment {
        let moves = self.play.iter().flat_map(|play| &play.last_moves);
        let moved = moves.filter(|(seat, _)| Some(*seat) == motion.replaces()).map(|&(_, at)| at);
        let is_one_rival = needed <= 1 + usize::from(self.known_host() == HostRole::Masked);
        let since = moved.chain(is_one_rival.then_some(now)).max();
        since.map_or(now, |since| now.max(since + G::pace(&self.options).patience()))
    }

    pub(super) fn withdraw_motion(&self) -> Decided<G> {
        match self.playing()?.motion {
            Some(_) => Ok(vec![Event::MotionWithdrawn]),
            None => Err(Refusal::illegal("nothing_to_change", "You have no request open.")),
        }
    }
}
