//! What people are told.

use camarilla_engine::{Notice, Seat, Sentence, Span, Tone, say};

use crate::card::{Face, Slot};
use crate::event::CallOff;
use crate::scene::{Attempt, Count, Killing, Side};
use crate::story::{Beat, Glimpse};
use crate::{Event, Kremlin};

impl Kremlin {
    /// "Ann (Heir)".
    fn who(&self, seat: Seat) -> Sentence {
        say![
            seat,
            self.member(seat)
                .map(|member| format!(" ({})", member.role.name(self.options.names)))
                .unwrap_or_default()
        ]
    }

    /// "Q♠, “the Heir must die”". It reads the card under S3, and never as the Confidant does.
    fn shown(&self, face: Face, holder: Seat) -> Sentence {
        let goal = self.member(holder).map_or(face.goal(), |holder| face.goal().held_by(holder.role));
        say![format!("{face}, “{}”", goal.words(self.options.names))]
    }

    fn glimpsed(&self, Glimpse { face, slot }: &Glimpse) -> Sentence {
        self.shown(*face, slot.seat)
    }

    fn sighted(&self, glimpse: &Glimpse) -> Sentence {
        say![place(glimpse.slot), " was ", self.glimpsed(glimpse)]
    }

    fn attempt(&self, attempt: Attempt) -> Sentence {
        match attempt {
            Attempt::Denunciation(accused) => say!["Stalin's denunciation of ", accused],
            Attempt::Assassination(leader) => say!["The attempt on Stalin by ", leader],
        }
    }

    pub(crate) fn briefing(&self) -> Vec<Notice> {
        let roles = Sentence::list(self.members.iter().map(|member| self.who(member.seat)));
        let cards = self.members[1..].iter().map(|member| {
            let cards = Sentence::list(
                self.cards
                    .iter()
                    .filter(|card| card.trail[0].seat == member.seat)
                    .map(|card| self.shown(card.face, member.seat)),
            );
            Notice::to(member.seat, Tone::Detail, say![member.seat, " was dealt ", cards, "."])
        });
        [Notice::public(Tone::News, say!["At the table are ", roles, "."])].into_iter().chain(cards).collect()
    }

    /// Of the state it reads only what never changes, so an old beat is told as it was.
    pub(crate) fn tell(&self, Beat { event, shown, spied, .. }: &Beat) -> Vec<Notice> {
        let shown_at =
            |slot| Sentence::list(shown.iter().filter(|one| one.slot == slot).map(|one| self.glimpsed(one)));
        let (news, detail) = (
            |words: Sentence| vec![Notice::public(Tone::News, words)],
            |words: Sentence| vec![Notice::public(Tone::Detail, words)],
        );
        let and_secretly = |mut notices: Vec<Notice>, to: Seat, words: Sentence| {
            notices.push(Notice::to(to, Tone::News, words));
            notices
        };
        match *event {
            Event::AlarmSet { minutes, .. } => {
                let length = Span::minutes(i64::from(minutes) * self.options.stretch());
                [
                    news(say!["The alarm is set."]),
                    vec![Notice::to(
                        self.alarm_keepers(),
                        Tone::Detail,
                        format!("The alarm was set for {length}."),
                    )],
                ]
                .concat()
            }
            Event::Waits(attempt) => detail(say![self.attempt(attempt), " came second, and waits its turn."]),
            Event::Dropped(attempt) => detail(say![self.attempt(attempt), " is no longer waiting."]),
            Event::Opened(Attempt::Denunciation(accused)) => {
                vec![Notice::public(Tone::Heading, say!["Stalin denounces ", self.who(accused)])]
            }
            Event::Opened(Attempt::Assassination(leader)) => {
                vec![Notice::public(Tone::Heading, say![self.who(leader), " moves to kill Stalin"])]
            }
            Event::Declared { by, side } => {
                detail(say![by, if side == Side::Kill { " offers to kill." } else { " steps up to defend." }])
            }
            Event::Closed { attempt, count: Count { killers, defenders }, carried } => {
                let outcome = match (attempt, carried) {
                    (Attempt::Denunciation(_), true) => say!["Stalin may pass sentence."],
                    (Attempt::Denunciation(accused), false) => say![accused, " lives."],
                    (Attempt::Assassination(_), true) => say!["Stalin is dead."],
                    (Attempt::Assassination(_), false) => say!["The coup fails, and everyone lives."],
                };
                news(say![format!("{killers} to kill, against {defenders}. "), outcome])
            }
            Event::CalledOff { attempt, why } => news(match why {
                CallOff::Withdrawn => say!["Stalin withdraws his denunciation of ", attempt.subject(), "."],
                CallOff::Bargained => {
                    say![attempt.subject(), " strikes a bargain, and the denunciation is over."]
                }
                CallOff::Voided(reason) => {
                    say![self.attempt(attempt), " was voided by the game master: ", reason]
                }
            }),
            Event::Sentenced(ref killings) if killings.is_empty() => news(say!["Stalin has nobody killed."]),
            Event::Sentenced(ref killings) => news(say![
                "Stalin orders ",
                Sentence::list(killings.iter().map(|one| say![one.killer, " to kill ", one.victim])),
                "."
            ]),
            Event::Killed { killing: Killing { killer, victim }, discarded, handed, .. } => {
                let exchange = format!(
                    ", discards the {} card, and takes the victim's {} card in its place.",
                    discarded.name(),
                    handed.name()
                );
                let gift = shown_at(Slot { seat: killer, position: discarded });
                and_secretly(
                    news(say![killer, " kills ", self.who(victim), exchange]),
                    killer,
                    say![killer, " now holds ", gift, "."],
                )
            }
            Event::Narrated { killer, text } => news(say![killer, " tells how it was done: “", text, "”"]),
            Event::LastCall => news(say!["Stalin declares that all traitors are dead."]),
            Event::Purged(victims) if !victims.is_empty() => {
                news(say![victims, if victims.len() == 1 { " dies" } else { " die" }, " defending Stalin."])
            }
            Event::ReckoningOpened(despised) => {
                news(say!["The survivors vote on the fate of ", self.who(despised), "."])
            }
            Event::Voted { by, side } => {
                detail(say![by, if side == Side::Kill { " votes to kill." } else { " votes to spare." }])
            }
            Event::Reckoned { despised, killed } => {
                news(say![despised, if killed { " is put to death." } else { " is spared." }])
            }
            Event::Spied { by, slot, blocked, .. } => {
                let result = if blocked {
                    say![" was foiled by a shield."]
                } else {
                    say![" found ", shown_at(slot), "."]
                };
                and_secretly(
                    news(say![by, " spies on ", place(slot), "."]),
                    by,
                    say!["Spying on ", slot.seat, ", ", by, result],
                )
            }
            Event::Informed { by } => {
                let sighting = spied.last().map(|last| self.sighted(last)).unwrap_or_default();
                and_secretly(
                    news(say![by, " shows Stalin the spied card."]),
                    self.stalin().seat,
                    say![by, " showed Stalin that ", sighting, "."],
                )
            }
            Event::Shielded { by, target } => {
                and_secretly(Vec::new(), by, say![by, " shielded ", target, "."])
            }
            Event::Exposed { by, slot } => {
                news(say![by, " exposes ", place(slot), ": ", shown_at(slot), "."])
            }
            Event::SeanceHeld { by, target } => {
                let last = Sentence::list(shown.iter().map(|card| self.glimpsed(card)));
                let spied = if spied.is_empty() {
                    say!["had seen nothing by spying"]
                } else {
                    say!["had seen that ", Sentence::list(spied.iter().map(|card| self.sighted(card)))]
                };
                and_secretly(
                    news(say![by, " holds a séance with ", target, "."]),
                    by,
                    say![
                        "The séance showed ",
                        by,
                        " that ",
                        target,
                        " died holding ",
                        last,
                        ", and ",
                        spied,
                        "."
                    ],
                )
            }
            Event::Swapped { own, other } => {
                let public = news(say![
                    own.seat,
                    format!(" swaps their own {} card for ", own.position.name()),
                    place(other),
                    "."
                ]);
                [own, other].into_iter().fold(public, |told, slot| {
                    and_secretly(told, slot.seat, say![slot.seat, " now holds ", shown_at(slot), "."])
                })
            }
            Event::ArchivesRead(by) => {
                let discards =
                    shown.iter().map(|card| say![card.slot.seat, " discarded ", self.glimpsed(card)]);
                and_secretly(
                    news(say![by, " reads the archives."]),
                    by,
                    say!["The archives showed ", by, " that ", Sentence::list(discards), "."],
                )
            }
            Event::Ended(ending) => {
                let winners = self.winners();
                let who = if winners.is_empty() {
                    say!["Nobody wins."]
                } else {
                    say![winners, if winners.len() == 1 { " wins." } else { " win." }]
                };
                vec![Notice::public(Tone::News, say![ending.words().1, " ", who])]
            }
            Event::Initiative(_)
            | Event::Window(_)
            | Event::Passed(_)
            | Event::Picked { .. }
            | Event::TipDropped
            | Event::Purged(_) => Vec::new(),
        }
    }
}

/// "the left card of Ann".
fn place(slot: Slot) -> Sentence {
    say!["the ", slot.position.name(), " card of ", slot.seat]
}
