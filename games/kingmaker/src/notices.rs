//! What people are told.

use camarilla_engine::{Notice, PersonalNews, Sentence, Tone, say};

use crate::action::Voice;
use crate::change::Change;
use crate::event::Business;
use crate::ledger::Entry;
use crate::options::Preset;
use crate::state::{Author, Ending};
use crate::{Event, Realm};

impl Realm {
    fn minutes_of(&self, event: &Event) -> Vec<Sentence> {
        match (event, self.proceedings.last().zip(self.sessions.last())) {
            (Event::Summoned(_), Some((proceedings, _))) => vec![proceedings.opening()],
            (Event::Sitting(business), Some((proceedings, session))) => proceedings.minute(session, business),
            _ => Vec::new(),
        }
    }

    /// Anyone can write in the ledger, so a faction is told when another takes a card from it.
    pub(crate) fn loss_in(&self, event: &Event) -> Option<PersonalNews> {
        let &Event::Recorded { ref change, by } = event else { return None };
        let (card, fate) = match *change {
            Change::Die(card) => (card, " is dead"),
            Change::ToChancery(card) => (card, " has gone to Chancery"),
            Change::Release(card) | Change::TakeHeir { heir: card, .. } => (card, " is no longer yours"),
            _ => return None,
        };
        let loser = self.position.faction_of(card).filter(|_| self.options.pace != Preset::OneDevice)?;
        let words = say![self.position.name(card), fate, ", as recorded by ", by, "."];
        Some(PersonalNews::to(self.seats_of([loser]), words))
    }

    pub(crate) fn tell(&self, event: &Event) -> Vec<Notice> {
        let faction = |faction| self.faction_name(faction);
        let (tone, words) = match *event {
            Event::Recorded { by: Author::Parliament, .. }
            | Event::Deadline(_)
            | Event::Sitting(Business::Suggested { .. })
            | Event::Ended(Ending::Dissolved) => return Vec::new(),
            Event::Recorded { ref change, by } => {
                (Tone::Detail, say![Entry::new(self, change, by).words(), " Recorded by ", by, "."])
            }
            Event::Undone { entry, by } => {
                (Tone::Detail, say!["Undone by ", by, ": ", self.ledger[entry - 1].words()])
            }
            Event::Named { faction: number, name } => {
                (Tone::Detail, say![format!("Faction {number} is now called "), name, "."])
            }
            Event::Claimed(by) => {
                (Tone::News, say![faction(by), " claims victory. A second faction must confirm it."])
            }
            Event::Disputed(by) => (Tone::News, say![faction(by), " sets the claim of victory aside."]),
            Event::Sitting(Business::Attends { faction: by, .. }) => {
                (Tone::Detail, say![faction(by), " has answered the summons."])
            }
            Event::Sitting(Business::Voted { faction: by, voice }) => (
                Tone::Detail,
                say![faction(by), if voice == Voice::Aye { " votes aye." } else { " votes no." }],
            ),
            Event::Sitting(Business::Willing(by)) => {
                (Tone::Detail, say![faction(by), " agrees to a dissolution."])
            }
            Event::Ended(Ending::Victory(winner)) => {
                (Tone::News, say![faction(winner), " has won the crown."])
            }
            Event::Ended(Ending::Abandoned) => {
                (Tone::News, say!["Nothing has been recorded for a year, so the campaign is closed."])
            }
            Event::Summoned(_) | Event::Sitting(_) => {
                let notice = |(place, words)| {
                    Notice::public(if place == 0 { Tone::News } else { Tone::Detail }, words)
                };
                return self.minutes_of(event).into_iter().enumerate().map(notice).collect();
            }
        };
        vec![Notice::public(tone, words)]
    }
}
