//! The dice of a duel (P29 to P32).

use camarilla_engine::counted;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Prestige;

pub const DIE: u32 = 6;
const ESCALATIONS: usize = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Corner {
    Challenger,
    Defender,
}

impl Corner {
    pub const BOTH: [Self; 2] = [Self::Challenger, Self::Defender];

    #[must_use]
    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Hand(pub [u8; 5]);

impl Hand {
    /// P29.
    pub fn is_hit(die: u8) -> bool {
        die >= 4
    }

    pub fn hits(self) -> u32 {
        self.0.into_iter().filter(|&die| Self::is_hit(die)).count() as u32
    }

    /// Rerolls the dice that are not Hits (P31).
    fn rerolled<E>(mut self, roll: &mut impl FnMut() -> Result<u8, E>) -> Result<Self, E> {
        for die in self.0.iter_mut().filter(|die| !Self::is_hit(**die)) {
            *die = roll()?;
        }
        Ok(self)
    }

    /// "5 4 3 1 1, 2 Hits".
    pub fn words(self) -> String {
        let dice = self.0.map(|die| die.to_string()).join(" ");
        format!("{dice}, {}", counted(self.hits(), "Hit"))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Escalation {
    pub by: Corner,
    pub hand: Hand,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Bout {
    /// Opening rolls that were tied, and rolled again. The challenger's comes first.
    pub ties: Vec<[Hand; 2]>,
    pub opening: [Hand; 2],
    pub escalations: Vec<Escalation>,
    pub losing: Corner,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Defeat {
    Yield,
    Fall,
    Die,
}

/// What the losing duellist faces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Plight {
    YieldOrEscalate,
    MustYield,
    FallOrDie,
}

impl Plight {
    /// What a silent duellist does (P34).
    pub fn by_default(self) -> Defeat {
        if self == Self::FallOrDie { Defeat::Fall } else { Defeat::Yield }
    }
}

impl Bout {
    /// P29.
    pub(crate) fn open<E>(mut roll: impl FnMut() -> Result<u8, E>) -> Result<Self, E> {
        let mut ties = Vec::new();
        loop {
            let opening = [Hand([0; 5]).rerolled(&mut roll)?, Hand([0; 5]).rerolled(&mut roll)?];
            let [challenger, defender] = opening.map(Hand::hits);
            if challenger != defender {
                let losing = if challenger < defender { Corner::Challenger } else { Corner::Defender };
                return Ok(Self { ties, opening, escalations: Vec::new(), losing });
            }
            ties.push(opening);
        }
    }

    pub fn hand(&self, corner: Corner) -> Hand {
        self.escalations
            .iter()
            .rfind(|escalation| escalation.by == corner)
            .map_or(self.opening[corner as usize], |escalation| escalation.hand)
    }

    pub fn escalations_left(&self, corner: Corner) -> usize {
        ESCALATIONS
            .saturating_sub(self.escalations.iter().filter(|escalation| escalation.by == corner).count())
    }

    /// P31.
    pub(crate) fn escalate<E>(&mut self, mut roll: impl FnMut() -> Result<u8, E>) -> Result<(), E> {
        let (by, to_beat) = (self.losing, self.hand(self.losing.other()).hits());
        let (before, hand) = (self.hand(by).hits(), self.hand(by).rerolled(&mut roll)?);
        if hand.hits() >= to_beat && hand.hits() > before {
            self.losing = by.other();
        }
        self.escalations.push(Escalation { by, hand });
        Ok(())
    }

    /// P30, P32.
    pub fn plight(&self) -> Plight {
        let (spent, hand) = (self.escalations_left(self.losing) == 0, self.hand(self.losing));
        if spent && self.escalations.last().is_some_and(|last| last.by == self.losing) {
            Plight::FallOrDie
        } else if spent || hand.0.into_iter().all(Hand::is_hit) {
            Plight::MustYield
        } else {
            Plight::YieldOrEscalate
        }
    }

    /// The loser's Prestige afterwards, or `None` if they die (P30, P32).
    pub fn aftermath(&self, defeat: Defeat, prestige: Prestige, starting: Prestige) -> Option<Prestige> {
        let floor = prestige.min(starting);
        match defeat {
            Defeat::Yield => {
                Some((prestige - Prestige::whole(self.hand(self.losing.other()).hits())).max(floor))
            }
            Defeat::Fall => Some(floor),
            Defeat::Die => None,
        }
    }
}
