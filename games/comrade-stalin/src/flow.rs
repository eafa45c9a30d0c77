//! From one scene to the next: what follows by itself, and what happens when time runs out
//! (S6, S11, S12, S15, S16).

use camarilla_engine::{Context, Lookahead, Overdue, Seats, Span, Timer, TimerKind};

use crate::lapse::{Cancellation, Lapse};
use crate::scene::{Attempt, Poll};
use crate::{Ending, Event, Kremlin, Power, Scene, revision_1};

/// S4.
pub const ALARM_MINUTES: std::ops::RangeInclusive<u32> = 15..=30;
const ALARM: &str = "alarm";
const TIP: &str = "tip";

impl Kremlin {
    pub(crate) fn set_alarm(&self, minutes: u32, cx: &Context<'_>) -> Event {
        Event::AlarmSet {
            minutes,
            rings: cx.secretly_due_in(Span::minutes(i64::from(minutes) * self.options.stretch())),
        }
    }

    fn close(&self, poll: &Poll) -> Event {
        let count = self.count(poll);
        Event::Closed { attempt: poll.attempt, count, carried: count.carries() }
    }

    fn end(&self, ending: Ending) -> Vec<Event> {
        let unopened =
            self.waiting.iter().map(|&attempt| Event::Cancelled { attempt, why: Cancellation::GameOver });
        unopened.chain([Event::Ended(ending)]).collect()
    }

    fn reckon(&self) -> Vec<Event> {
        let Some(tally) = self.tally() else { return Vec::new() };
        let reckoned = Event::Reckoned { despised: tally.despised, killed: tally.kills() };
        vec![Event::Tallied(tally), reckoned, Event::Ended(Ending::Coup)]
    }

    /// What happens when the table falls quiet.
    fn next_business(&self) -> Vec<Event> {
        let comrades = self.comrades();
        if !self.stalin().alive {
            let despised =
                (self.with_power(Power::Despised) & comrades).first().filter(|_| comrades.len() > 1);
            return vec![despised.map_or(Event::Ended(Ending::Coup), Event::ReckoningOpened)];
        }
        if comrades == self.with_power(Power::Succession) {
            return self.end(Ending::Succession);
        }
        Vec::from_iter(self.queue().first().copied().map(Event::Opened))
    }

    /// Of an attempt that can no longer open.
    fn cancellation(&self, attempt: Attempt) -> Event {
        let why = match (self.stalin().alive, self.comrades().contains(attempt.subject())) {
            (false, _) => Cancellation::StalinDead,
            (true, false) => Cancellation::SubjectDead,
            (true, true) => Cancellation::Bargained,
        };
        Event::Cancelled { attempt, why }
    }

    pub(crate) fn what_follows(&self) -> Vec<Event> {
        if self.ending.is_some() {
            return Vec::new();
        }
        if let Some(&stale) = self.waiting.iter().find(|&&attempt| self.could_open(attempt).is_err()) {
            return vec![self.cancellation(stale)];
        }
        match &self.scene {
            Scene::Declaring(poll) if self.undecided().is_empty() => vec![self.close(poll)],
            Scene::Sentencing(poll) if poll.at_mercy().next().is_none() => vec![Event::Purged(Seats::NONE)],
            Scene::Killing { .. } => Vec::from_iter(self.ready_killing()),
            Scene::LastCall { .. } if self.undecided().is_empty() => self.end(Ending::Declaration),
            Scene::Reckoning { .. } if self.jurors().is_empty() => self.reckon(),
            Scene::Quiet => self.next_business(),
            _ => Vec::new(),
        }
    }

    /// Adds all that follows from some events, and a fresh window for whatever is then awaited.
    pub(crate) fn and_what_follows(&self, events: Vec<Event>, cx: &Context<'_>) -> Vec<Event> {
        let mut after = Lookahead::after(self, events);
        after.settle(Self::what_follows);
        let reopens =
            after.events().iter().any(|event| matches!(event, Event::Declared { .. } | Event::AskedAgain(_)));
        if (reopens || after.scenes != self.scenes) && after.window_timer().is_some() {
            // Nobody's answer cuts short a scene that has been given more time.
            let running = self.window_timer().filter(|_| after.scenes == self.scenes && cx.revision >= 3);
            let fresh = cx.due_in(self.options.window());
            after.push(Event::Window(running.map_or(fresh, |timer| cx.deadline(&timer).max(fresh))));
        }
        if revision_1::applies(cx) {
            return after.into_events().into_iter().filter_map(revision_1::without_reasons).collect();
        }
        after.into_events()
    }

    pub(crate) fn time_runs_out(&self, timer: &str, cx: &mut Context<'_>) -> Vec<Event> {
        let unanswered = Event::Lapsed(Lapse::Answers(self.undecided()));
        match (timer, &self.scene) {
            (ALARM, _) => {
                let dropped = self.poll().map(|poll| Event::Lapsed(Lapse::Attempt(poll.attempt)));
                [Vec::from_iter(dropped), self.finish_killings(cx), self.end(Ending::Alarm)].concat()
            }
            (TIP, _) => {
                let lapse = self.tip.map(|tip| Event::Lapsed(Lapse::Tip(tip.sighting.by)));
                lapse.into_iter().chain([Event::TipDropped]).collect()
            }
            (_, Scene::SettingAlarm) => {
                let minutes = ALARM_MINUTES.start() + cx.dice.below("alarm", ALARM_MINUTES.count() as u32);
                vec![Event::Lapsed(Lapse::Alarm), self.set_alarm(minutes, cx)]
            }
            (_, Scene::Declaring(poll)) => vec![unanswered, self.close(poll)],
            (_, Scene::Sentencing(poll)) => match poll.attempt {
                Attempt::Denunciation(_) => {
                    vec![Event::Lapsed(Lapse::Sentence), Event::Sentenced(Vec::new())]
                }
                Attempt::Assassination(leader) => {
                    vec![Event::Lapsed(Lapse::Purge(leader)), Event::Purged(Seats::NONE)]
                }
            },
            (_, Scene::Killing { .. }) => self.finish_killings(cx),
            (_, Scene::LastCall { .. }) => [vec![unanswered], self.end(Ending::Declaration)].concat(),
            (_, Scene::Reckoning { .. }) => self.reckon(),
            (_, Scene::Quiet) => Vec::new(),
        }
    }

    pub(crate) fn window_timer(&self) -> Option<Timer> {
        let (label, kind) = match self.scene {
            _ if self.ending.is_some() => return None,
            Scene::Quiet => return None,
            Scene::SettingAlarm => ("the setting of the alarm", TimerKind::Phase),
            Scene::Declaring(_) => ("the declarations", TimerKind::Scene),
            Scene::Sentencing(_) => ("the sentencing", TimerKind::Scene),
            Scene::Killing { .. } => ("the killing", TimerKind::Scene),
            Scene::LastCall { .. } => ("the last call", TimerKind::Scene),
            Scene::Reckoning { .. } => ("the reckoning", TimerKind::Phase),
        };
        Some(Timer {
            key: format!("window-{}", self.window.0),
            label: label.to_owned(),
            due: self.window.1,
            kind,
            reminder: None,
        })
    }

    /// Those whose choice would lapse with the window.
    pub(crate) fn late_for_the_window(&self) -> Overdue {
        Overdue::Openly(match &self.scene {
            Scene::Quiet => Seats::NONE,
            Scene::SettingAlarm => self.stalin().seat.into(),
            Scene::Declaring(_) | Scene::LastCall { .. } => self.undecided(),
            Scene::Sentencing(poll) => match poll.attempt {
                Attempt::Denunciation(_) => self.stalin().seat.into(),
                Attempt::Assassination(leader) => leader.into(),
            },
            Scene::Killing { killings } => {
                let parties = killings.iter().flat_map(|killing| [killing.killer, killing.victim]);
                return Overdue::Secretly(parties.filter(|seat| !self.picks.contains_key(seat)).collect());
            }
            Scene::Reckoning { .. } => self.jurors(),
        })
    }

    pub(crate) fn open_timers(&self) -> Vec<Timer> {
        let secret = |key: &str, label: &str, due, audience| Timer {
            key: key.to_owned(),
            label: label.to_owned(),
            due,
            kind: TimerKind::Secret(audience),
            reminder: None,
        };
        let alarm = self.alarm.map(|rings| secret(ALARM, "the alarm", rings, self.alarm_keepers()));
        let tip = self.tip.map(|tip| secret(TIP, "the chance to inform", tip.due, tip.sighting.by.into()));
        let running = self.ending.is_none() && self.stalin().alive;
        // The alarm comes first, so that it wins a dead heat with a window.
        alarm.into_iter().chain(tip).filter(|_| running).chain(self.window_timer()).collect()
    }
}
