//! The round of the week (P13): its stages, the count, and the release of the results.

use camarilla_engine::{
    Audience, Context, Moment, Narration, Notice, Phase, Reminder, Seats, Sentence, Shared, Span, Timer,
    TimerKind, Tone, say,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::ballot::Tally;
use crate::ending::Ending;
use crate::news::{Note, Story};
use crate::prestige::{Change, Reason};
use crate::state::since_revision_2;
use crate::week::{self, DIE, Enactment};
use crate::{Event, Parliament, Proposal, ProposalId, Switch};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stage {
    Recess,
    Proposals,
    Voting,
    Results,
}

/// One week's results. They are public once released.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sitting {
    pub week: u32,
    /// Those that reached the ballot.
    pub proposals: Vec<Proposal>,
    #[serde(flatten)]
    pub tally: Tally,
    #[serde(flatten)]
    pub enactment: Enactment,
}

impl Sitting {
    pub fn proposal(&self, id: ProposalId) -> Option<&Proposal> {
        self.proposals.iter().find(|proposal| proposal.id == id)
    }

    fn rolls(&self) -> impl Iterator<Item = u8> {
        self.enactment.laws.iter().map(|law| law.roll)
    }
}

/// Results that only the facilitators have seen, and the news drafted from them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Held {
    pub sitting: Sitting,
    pub stories: Vec<Story>,
    /// What the latest count, and no earlier one, did to the facilitator's versions.
    pub overtook: Vec<Note>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CalendarEvent {
    Began {
        week: u32,
        stage: Stage,
        ends: Moment,
    },
    /// Again after any correction, for as long as the results are held.
    Counted {
        sitting: Sitting,
        stories: Narration<Vec<Story>>,
    },
    Released,
    Ended(Ending),
    /// Replaces the seats that are not waited for (P35).
    Excused(Seats),
    /// The players have taken over from the facilitators (P4).
    Unfacilitated,
}

impl Parliament {
    pub(crate) fn current_phase(&self) -> Phase {
        let part = match self.stage {
            Stage::Recess => return Phase { name: "recess", number: None, part: None },
            Stage::Proposals => "proposals",
            Stage::Voting => "voting",
            Stage::Results => "results",
        };
        Phase { part: Some(part), ..Phase::new("week", self.week) }
    }

    /// How many game days will have gone by when this stage ends.
    pub(crate) fn last_day(&self) -> u32 {
        self.week.saturating_sub(1) * self.options.week_days() + self.options.days_by_end_of(self.stage)
    }

    pub(crate) fn stage_timer(&self) -> Timer {
        let warning = match self.stage {
            Stage::Recess => Some("The recess is nearly over, and you have no character yet."),
            Stage::Voting => Some("Voting closes soon, and you have not cast your ballot."),
            Stage::Proposals | Stage::Results => None,
        };
        let before = Span(self.options.span(self.options.days(self.stage)).0 / 4);
        let phase = self.current_phase();
        Timer {
            key: phase.to_string(),
            label: phase.title(),
            due: self.ends,
            kind: TimerKind::Phase,
            reminder: warning.map(|warning| Reminder { before, warning }),
        }
    }

    fn holds_results(&self) -> bool {
        self.facilitated && self.options.hold_results == Switch::On
    }

    fn tally_for(&self, cx: &Context<'_>) -> Tally {
        let Tally { totals, passed, ties } = self.tally();
        Tally { totals, passed, ties: since_revision_2(cx, ties).unwrap_or_default() }
    }

    fn count(&self, tally: Tally, rolls: impl Iterator<Item = u8>) -> Sitting {
        let proposals = self.on_the_ballot().cloned().collect();
        let passed = tally
            .passed
            .iter()
            .zip(rolls)
            .filter_map(|(&id, roll)| Some((id, &self.proposal(id).ok()?.bill.aim, roll)));
        Sitting { week: self.week, proposals, enactment: Enactment::of(self.stats, passed), tally }
    }

    fn counted(&self, sitting: Sitting) -> CalendarEvent {
        CalendarEvent::Counted { stories: self.draft_news(&sitting).into(), sitting }
    }

    /// A new count with the same dice, if a correction has changed the results that are held.
    pub(crate) fn recount(&self, cx: &Context<'_>) -> Option<CalendarEvent> {
        let held = &self.held.as_ref()?.sitting;
        Some(self.count(self.tally_for(cx), held.rolls()))
            .filter(|sitting| sitting != held)
            .map(|sitting| self.counted(sitting))
    }

    pub(crate) fn release(&self, sitting: &Sitting) -> Vec<Event> {
        let archetype = |id| {
            self.character(id)
                .ok()
                .filter(|character| character.is_present())
                .map(|character| character.archetype)
        };
        let mut events = vec![CalendarEvent::Released.into()];
        for Proposal { id, bill, .. } in sitting.tally.passed.iter().filter_map(|&id| sitting.proposal(id)) {
            events.extend(
                week::awards(*id, Some(bill.lead), self.ballots_of(self.week), archetype).into_iter().map(
                    |award| {
                        let reason = if award.for_proposing {
                            Reason::Proposed(bill.title)
                        } else {
                            Reason::Voted(bill.title)
                        };
                        Event::Prestige(Change { character: award.character, by: award.prestige, reason })
                    },
                ),
            );
        }
        events
            .extend(self.ending_after(&sitting.enactment).map(|ending| CalendarEvent::Ended(ending).into()));
        events
    }

    pub(crate) fn close_stage(&self, cx: &mut Context<'_>) -> Vec<Event> {
        let (now, schedule) = (cx.now, &cx.schedule);
        let begin = |week, stage| {
            Event::from(CalendarEvent::Began {
                week,
                stage,
                ends: self.options.deadline(stage, schedule, now),
            })
        };
        match self.stage {
            Stage::Recess => vec![begin(self.first_week(), Stage::Proposals)],
            Stage::Proposals => vec![begin(self.week, Stage::Voting)],
            Stage::Voting => {
                let sitting = self.count(
                    self.tally_for(cx),
                    std::iter::repeat_with(|| cx.dice.roll("proposal", DIE) as u8),
                );
                let released = if self.holds_results() { Vec::new() } else { self.release(&sitting) };
                [vec![begin(self.week, Stage::Results), self.counted(sitting).into()], released].concat()
            }
            Stage::Results => {
                // An absent facilitator must not hold the game up.
                let mut events =
                    self.held.as_ref().map(|held| self.release(&held.sitting)).unwrap_or_default();
                if !matches!(events.last(), Some(Event::Calendar(CalendarEvent::Ended(_)))) {
                    events.push(begin(self.week + 1, Stage::Proposals));
                }
                events
            }
        }
    }

    pub(crate) fn apply_calendar(&mut self, event: &CalendarEvent) {
        match *event {
            CalendarEvent::Began { week, stage, ends } => {
                (self.week, self.stage, self.ends) = (week, stage, ends);
                self.attendance
                    .note_new_stage(self.seats - self.present().map(|character| character.seat).collect());
                if stage == Stage::Proposals {
                    self.proposals.clear();
                    self.snubs.clear();
                }
            }
            CalendarEvent::Counted { ref sitting, ref stories } => {
                let (sitting, stories) = (sitting.clone(), stories.narration.clone());
                let earlier = || self.held.iter().flat_map(|held| &held.stories);
                let is_new =
                    |story: &&Story| !earlier().any(|old| old.id == story.id && old.note == story.note);
                let overtook = stories.iter().filter(is_new).filter_map(|story| story.note.clone()).collect();
                self.held = Some(Shared::new(Held { sitting, stories, overtook }));
            }
            CalendarEvent::Released => {
                let Some(Held { sitting, stories, .. }) = self.held.take().map(|held| Held::clone(&held))
                else {
                    return;
                };
                self.stats = sitting.enactment.after;
                self.sittings.edit().push(sitting);
                let printed = stories.into_iter().filter(|story| !story.spiked);
                self.news.edit().extend(printed.map(|story| Story { note: None, ..story }));
            }
            CalendarEvent::Ended(ref ending) => self.ending = Some(ending.clone()),
            CalendarEvent::Excused(seats) => self.attendance.excused = seats,
            CalendarEvent::Unfacilitated => self.facilitated = false,
        }
    }

    pub(crate) fn tell_calendar(&self, event: &CalendarEvent) -> Vec<Notice> {
        let news = |words: Sentence| Notice::public(Tone::News, words);
        match event {
            CalendarEvent::Began { stage, .. } => {
                let more = match (stage, self.on_the_ballot().count()) {
                    (Stage::Voting, 0) => {
                        Some(say!["No proposal had two endorsements, so there is nothing to vote on."])
                    }
                    (Stage::Voting, _) => Some(say![
                        "On the ballot: ",
                        Sentence::list(self.on_the_ballot().map(|proposal| say![
                            "“",
                            proposal.bill.title,
                            "”"
                        ])),
                        "."
                    ]),
                    (Stage::Results, _) if self.holds_results() => {
                        Some(say!["Voting has closed. The facilitator will release the results."])
                    }
                    _ => None,
                };
                [Notice::public(Tone::Heading, self.current_phase().title())]
                    .into_iter()
                    .chain(more.map(news))
                    .collect()
            }
            CalendarEvent::Counted { .. } if self.holds_results() => {
                let desk = |tone, words| Notice::to(Audience::GAME_MASTER, tone, words);
                let notes = || self.held.iter().flat_map(|held| &held.overtook);
                let redrafted = notes().any(|note| matches!(note, Note::Redrafted { .. })).then(|| {
                    desk(Tone::Warning, "A story that you edited no longer fitted the count, and has been drafted again. Your version is under it.")
                });
                let aside = notes().any(|note| matches!(note, Note::SetAside { .. })).then(|| {
                    desk(Tone::Warning, "A story that you edited has nothing left to report, and will not be printed. Your version is on your desk until the results are out.")
                });
                [desk(Tone::News, "The count and a draft of the news are on your desk.")]
                    .into_iter()
                    .chain(redrafted)
                    .chain(aside)
                    .collect()
            }
            CalendarEvent::Unfacilitated => {
                vec![news(say!["Parliament now runs by itself, with no facilitator."])]
            }
            CalendarEvent::Counted { .. } | CalendarEvent::Excused(_) => Vec::new(),
            CalendarEvent::Released => {
                self.sittings.last().map(|sitting| self.tell_results(sitting)).unwrap_or_default()
            }
            CalendarEvent::Ended(ending) => {
                self.tell_lapsed_duels().chain([news(self.tell_ending(ending))]).collect()
            }
        }
    }

    fn tell_results(&self, sitting: &Sitting) -> Vec<Notice> {
        let titled = |proposal: &Proposal| say!["“", proposal.bill.title, "”"];
        let totals = sitting
            .proposals
            .iter()
            .map(|proposal| say![titled(proposal), format!(" {}", sitting.tally.totals[&proposal.id])]);
        let totals = match sitting.proposals.is_empty() {
            true => say!["Nothing was on the ballot, so nothing passed."],
            false => say!["The totals: ", Sentence::list(totals), "."],
        };
        let ties = sitting
            .tally
            .tie_breaks(|id| sitting.proposal(id).map(|one| say![one.bill.title]).unwrap_or_default());
        let count = [totals].into_iter().chain(ties).map(|words| Notice::public(Tone::Detail, words));
        let ending = self.ending_after(&sitting.enactment);
        let unrewarded = sitting
            .enactment
            .unrewarded(ending.as_ref(), self.options.last_week())
            .into_iter()
            .map(|words| Notice::public(Tone::News, words));
        let laws = sitting.enactment.laws.iter().filter_map(|law| {
            let effects = Sentence::list(law.effects.iter().map(|effect| effect.words()));
            let words = say![
                titled(sitting.proposal(law.proposal)?),
                format!(" passed. The die shows {}: ", law.roll),
                effects,
                "."
            ];
            Some(Notice::public(Tone::News, words))
        });
        let stories = self
            .news
            .iter()
            .filter(|story| story.week == sitting.week && story.is_drafted())
            .map(Story::notice);
        count.chain(laws).chain(unrewarded).chain(stories).collect()
    }
}
