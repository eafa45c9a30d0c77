//! The facts in the log, and what each does to the state.

use std::collections::BTreeSet;
use std::sync::Arc;

use camarilla_engine::{Moment, Shared, Text};
use serde::{Deserialize, Serialize};

use crate::action::Voice;
use crate::change::Change;
use crate::ledger::Entry;
use crate::minutes::Proceedings;
use crate::scheme::Count;
use crate::session::{Division, Factions, Proposal, Step, Summons};
use crate::state::{Author, Ending};
use crate::{Card, Faction, Realm, Session};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Event {
    Recorded {
        change: Change,
        by: Author,
    },
    /// Entries are numbered from 1.
    Undone {
        entry: usize,
        by: Author,
    },
    Named {
        faction: Faction,
        name: Text,
    },
    Claimed(Faction),
    Disputed(Faction),
    Summoned(Summons),
    Sitting(Business),
    Deadline(Moment),
    Ended(Ending),
}

/// What happens within one Parliament.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Business {
    Attends {
        faction: Faction,
        people: BTreeSet<Card>,
    },
    Opened {
        count: Count,
        barred: BTreeSet<Card>,
    },
    Offered {
        cards: BTreeSet<Card>,
        by_hand: bool,
    },
    Suggested {
        faction: Faction,
        proposal: Proposal,
    },
    Put(Proposal),
    Voted {
        faction: Faction,
        voice: Voice,
    },
    Counted {
        passed: bool,
    },
    Placed {
        card: Card,
        noble: Card,
    },
    Willing(Faction),
    /// `leaving` is who must leave the town (K12).
    Dissolved {
        leaving: Vec<Card>,
    },
}

impl Session {
    pub(crate) fn summoned(summons: Summons, factions: usize) -> Self {
        Self {
            summons,
            step: Step::Attendance { declared: Factions::new() },
            attending: [summons.summoner].into(),
            barred: BTreeSet::new(),
            count: None,
            on_offer: BTreeSet::new(),
            suggestions: vec![Proposal::new(); factions],
            willing: Factions::new(),
            divisions: Vec::new(),
        }
    }

    pub(crate) fn apply(&mut self, business: &Business) {
        match (business, &mut self.step) {
            (Business::Attends { faction, people }, Step::Attendance { declared }) => {
                declared.insert(*faction);
                self.attending.extend(people);
            }
            (Business::Opened { count, barred }, _) => {
                (self.count, self.barred, self.step) = (Some(count.clone()), barred.clone(), Step::Debate)
            }
            (Business::Offered { cards, .. }, _) => {
                self.on_offer.clone_from(cards);
                self.suggestions.fill(Proposal::new());
            }
            (Business::Suggested { faction, proposal }, _) => {
                self.suggestions[faction.index()].clone_from(proposal)
            }
            (Business::Put(proposal), _) => {
                self.step = Step::Vote(Division {
                    proposal: proposal.clone(),
                    ayes: Factions::new(),
                    noes: Factions::new(),
                })
            }
            (Business::Voted { faction, voice }, Step::Vote(Division { ayes, noes, .. })) => {
                _ = if *voice == Voice::Aye { ayes } else { noes }.insert(*faction)
            }
            (&Business::Counted { passed }, Step::Vote(division)) => {
                let cards = division.proposal.clone();
                self.divisions.push((division.clone(), passed));
                if passed {
                    self.on_offer.retain(|card| !cards.contains_key(card));
                    self.suggestions.fill(Proposal::new());
                }
                self.step = if passed { Step::Placing { cards } } else { Step::Debate };
            }
            (Business::Placed { card, .. }, Step::Placing { cards }) => {
                cards.remove(card);
                if cards.is_empty() {
                    self.step = Step::Debate;
                }
            }
            (Business::Willing(faction), _) => _ = self.willing.insert(*faction),
            (Business::Dissolved { .. }, _) => self.step = Step::Dissolved,
            (
                Business::Attends { .. }
                | Business::Voted { .. }
                | Business::Counted { .. }
                | Business::Placed { .. },
                _,
            ) => {}
        }
    }
}

impl Realm {
    fn record(&mut self, change: &Change, by: Author) {
        self.position.apply(change);
        let entry = Arc::new(Entry::new(self, change, by));
        Arc::make_mut(&mut self.ledger).push(entry);
    }

    pub(crate) fn apply(&mut self, event: &Event) {
        match *event {
            Event::Recorded { ref change, by } => self.record(change, by),
            Event::Undone { entry, by } => {
                Arc::make_mut(&mut Arc::make_mut(&mut self.ledger)[entry - 1]).undone_by = Some(by);
                self.position.clone_from(&self.start);
                self.ledger
                    .iter()
                    .filter(|entry| entry.undone_by.is_none())
                    .for_each(|entry| self.position.apply(&entry.change));
            }
            Event::Named { faction, name } => self.banners[faction.index()].name = Some(name),
            Event::Claimed(faction) => self.claim = Some(faction),
            Event::Disputed(_) => self.claim = None,
            Event::Summoned(summons) => {
                self.claim = None;
                self.sessions.push(Arc::new(Session::summoned(summons, self.banners.len())));
                self.proceedings.push(Shared::new(Proceedings {
                    position: self.position.clone(),
                    banners: self.banners.clone(),
                    leftovers: self.options.leftovers,
                    summons,
                    business: Vec::new(),
                }));
            }
            Event::Sitting(ref business) => {
                if let Business::Placed { card, noble } = *business {
                    self.record(&Change::Bestow { card, noble }, Author::Parliament);
                }
                self.sessions
                    .last_mut()
                    .into_iter()
                    .for_each(|session| Arc::make_mut(session).apply(business));
                // Suggestions are many, and are not minuted.
                if let Some(proceedings) = self.proceedings.last_mut()
                    && !matches!(business, Business::Suggested { .. })
                {
                    proceedings.edit().business.push(business.clone());
                }
            }
            Event::Deadline(due) => self.deadline = (self.deadline.0 + 1, due),
            Event::Ended(ending) => self.ending = Some(ending),
        }
    }
}
