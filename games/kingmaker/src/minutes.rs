//! The words: the ledger's entries, a Parliament's minutes, and the table's notices.

use camarilla_engine::{Notice, Sentence, Tone, say};

use crate::action::Voice;
use crate::change::Change;
use crate::event::Business;
use crate::options::Leftovers;
use crate::roster::Kind;
use crate::scheme::{Count, Item};
use crate::session::{Factions, Proposal, shares};
use crate::state::{Author, Ending};
use crate::{Event, Position, Realm, Session};

pub(crate) fn counted(n: impl Into<u32>, noun: &str) -> String {
    let n = n.into();
    format!("{n} {noun}{}", if n == 1 { "" } else { "s" })
}

/// "Bishops 2 (Bishop of Durham and Bishop of Lincoln)".
pub(crate) fn itemised(position: &Position, item: &Item) -> Sentence {
    let cards = if item.cards.is_empty() {
        say![]
    } else {
        say![" (", position.list(item.cards.iter().copied()), ")"]
    };
    say![format!("{} {}", item.source.title(), item.votes), cards]
}

fn joined(parts: impl IntoIterator<Item = Sentence>) -> Sentence {
    parts.into_iter().reduce(|all, part| say![all, "; ", part]).unwrap_or_default()
}

impl Realm {
    /// Given the state just after the change.
    pub(crate) fn entry_words(&self, change: &Change) -> Sentence {
        let (name, faction) = (|card| self.position.name(card), |faction| self.faction_name(faction));
        let words = match *change {
            Change::Enter { noble, faction: to } => say![name(noble), " joins ", faction(to)],
            Change::Die(card) => say![name(card), " dies"],
            Change::Bestow { card, noble } => say![name(noble), " takes ", name(card)],
            Change::ToChancery(card) => say![name(card), " goes to Chancery"],
            Change::Release(heir) if self.position.is(heir, Kind::is_heir) => {
                say![name(heir), " is held by nobody"]
            }
            Change::Release(card) => say![name(card), " goes to the Crown deck"],
            Change::TakeHeir { heir, faction: by } => say![faction(by), " takes ", name(heir)],
            Change::Crown(heir) => say![name(heir), " is crowned"],
            Change::Towns { faction: of, by } => say![
                faction(of),
                if by < 0 { " loses " } else { " gains " },
                counted(by.unsigned_abs(), "town")
            ],
            Change::Move { noble, to } => say![name(noble), " is ", to.words()],
            Change::AddCard { card, kind, .. } => {
                say![name(card), " is added to the roster (", kind.words(), ")"]
            }
            Change::DropCard(card) => say![name(card), " is dropped from the roster"],
            Change::Import(_) => say!["A position is imported"],
        };
        say![words, "."]
    }

    fn factions(&self, factions: &Factions) -> Sentence {
        if factions.is_empty() {
            "nobody".into()
        } else {
            Sentence::list(factions.iter().map(|&faction| self.faction_name(faction)))
        }
    }

    fn terms(&self, proposal: &Proposal) -> Sentence {
        joined(
            shares(proposal)
                .into_iter()
                .map(|(faction, cards)| say![self.position.list(cards), " to ", self.faction_name(faction)]),
        )
    }

    fn roll(&self, session: &Session, count: &Count) -> Vec<Sentence> {
        let scheme = count
            .letter
            .map_or("the host's own scheme".to_owned(), |letter| format!("scheme {}", letter.name()));
        let opening = format!(
            "Parliament opens under {scheme}, with {}. It takes {} to pass.",
            counted(count.total(), "vote"),
            count.majority()
        );
        let line = |(faction, items): (_, &Vec<Item>)| {
            let present =
                Vec::from_iter(self.position.people(faction).filter(|card| session.attending.contains(card)));
            let who = if present.is_empty() {
                say!["Nobody attends."]
            } else {
                say!["Attending: ", self.position.list(present), "."]
            };
            let sources = if items.is_empty() {
                say![]
            } else {
                say![": ", joined(items.iter().map(|item| itemised(&self.position, item)))]
            };
            say![
                self.faction_name(faction),
                " has ",
                counted(count.of([faction]), "vote"),
                sources,
                ". ",
                who
            ]
        };
        [opening.into()].into_iter().chain(self.position.factions().zip(&count.items).map(line)).collect()
    }

    fn closing(&self, session: &Session, leaving: &[crate::Card]) -> Vec<Sentence> {
        let pile = if self.options.leftovers == Leftovers::Chancery { "Chancery" } else { "the Crown deck" };
        let left = (!session.on_offer.is_empty()).then(|| {
            say![
                "Left over, and returned to ",
                pile,
                ": ",
                self.position.list(session.on_offer.iter().copied()),
                "."
            ]
        });
        let dispersal = (!leaving.is_empty()).then(|| {
            say![
                "To leave ",
                session.summons.town,
                " for the open square: ",
                self.position.list(leaving.iter().copied()),
                "."
            ]
        });
        ["Parliament is dissolved.".into()].into_iter().chain(left).chain(dispersal).collect()
    }

    /// Given the state just after the event.
    pub(crate) fn minutes_of(&self, event: &Event) -> Vec<Sentence> {
        let Some(session) = self.sessions.last() else { return Vec::new() };
        let name = |card| self.position.name(card);
        let line = match event {
            Event::Summoned(summons) => {
                let held = summons
                    .controller
                    .map(|faction| say![", which ", self.faction_name(faction), " controls"])
                    .unwrap_or_default();
                let rank = if self.position.sole_king().is_some() {
                    ", the sole king, "
                } else {
                    ", Chancellor of England, "
                };
                say![name(summons.summoner), rank, "summons Parliament to ", summons.town, held, "."]
            }
            Event::Sitting(Business::Opened { count, .. }) => return self.roll(session, count),
            Event::Sitting(Business::Offered { cards, .. }) if cards.is_empty() => {
                say!["No card is on offer."]
            }
            Event::Sitting(Business::Offered { cards, by_hand }) => {
                say![
                    if *by_hand { "The summoner enters the cards really drawn: " } else { "On offer: " },
                    self.position.list(cards.iter().copied()),
                    "."
                ]
            }
            Event::Sitting(Business::Put(proposal)) => {
                say![format!("Proposal {}: ", session.divisions.len() + 1), self.terms(proposal), "."]
            }
            Event::Sitting(Business::Counted { passed }) => {
                let Some((division, _)) = session.divisions.last() else { return Vec::new() };
                let (ayes, total) = (
                    session.votes_of(division.ayes.iter().copied()),
                    session.votes_of(self.position.factions()),
                );
                let result = format!(
                    "Proposal {} {}, with {ayes} of {}.",
                    session.divisions.len(),
                    if *passed { "passes" } else { "is rejected" },
                    counted(total, "vote")
                );
                say![
                    result,
                    " Aye: ",
                    self.factions(&division.ayes),
                    ". No: ",
                    self.factions(&division.noes),
                    "."
                ]
            }
            &Event::Sitting(Business::Placed { card, noble }) => {
                self.entry_words(&Change::Bestow { card, noble })
            }
            Event::Sitting(Business::Dissolved { leaving }) => return self.closing(session, leaving),
            _ => return Vec::new(),
        };
        vec![line]
    }

    pub(crate) fn tell(&self, event: &Event) -> Vec<Notice> {
        let faction = |faction| self.faction_name(faction);
        let (tone, words) = match *event {
            Event::Recorded { by: Author::Parliament, .. }
            | Event::Deadline(_)
            | Event::Sitting(Business::Suggested { .. })
            | Event::Ended(Ending::Dissolved) => return Vec::new(),
            Event::Recorded { ref change, by } => {
                (Tone::Detail, say![self.entry_words(change), " Recorded by ", by, "."])
            }
            Event::Undone { entry, by } => {
                (Tone::Detail, say!["Undone by ", by, ": ", &self.ledger[entry - 1].words])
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
