//! From one scene to the next: what follows by itself, and what happens when time runs out
//! (S6, S11, S12, S15, S16).

use camarilla_engine::{Context, Lookahead, Seats, Span, Timer, TimerKind};

use crate::scene::Poll;
use crate::{Ending, Event, Kremlin, Power, Scene};

/// S4.
pub const ALARM_MINUTES: std::ops::RangeInclusive<u32> = 15..=30;
const ALARM: &str = "alarm";
const TIP: &str = "tip";

impl Kremlin {
    pub(crate) fn set_alarm(&self, minutes: u32, cx: &Context<'_>) -> Event {
        Event::AlarmSet {
            minutes,
            rings: cx.now + Span::minutes(i64::from(minutes) * self.options.stretch()),
        }
    }

    fn close(&self, poll: &Poll) -> Event {
        let count = self.count(poll);
        Event::Closed { attempt: poll.attempt, count, carried: count.carries() }
    }

    /// A silent voter spares.
    fn reckon(&self) -> Vec<Event> {
        let Scene::Reckoning { despised, kill, .. } = self.scene else { return Vec::new() };
        let killed = !kill.is_empty() && 2 * kill.len() >= self.comrades().without(despised).len();
        vec![Event::Reckoned { despised, killed }, Event::Ended(Ending::Coup)]
    }

    /// What happens when the table falls quiet.
    fn next_business(&self) -> Option<Event> {
        let comrades = self.comrades();
        if !self.stalin().alive {
            let despised =
                (self.with_power(Power::Despised) & comrades).first().filter(|_| comrades.len() > 1);
            return Some(despised.map_or(Event::Ended(Ending::Coup), Event::ReckoningOpened));
        }
        if comrades == self.with_power(Power::Succession) {
            return Some(Event::Ended(Ending::Succession));
        }
        let last = self.attempts.last()?;
        let other_kind =
            self.waiting.iter().find(|attempt| attempt.is_denunciation() != last.is_denunciation());
        other_kind.or(self.waiting.first()).copied().map(Event::Opened)
    }

    fn what_follows(&self) -> Vec<Event> {
        if let Some(&stale) = self.waiting.iter().find(|&&attempt| self.could_open(attempt).is_err()) {
            return vec![Event::Dropped(stale)];
        }
        match &self.scene {
            Scene::Declaring(poll) if self.undecided().is_empty() => vec![self.close(poll)],
            Scene::Sentencing(poll) if poll.at_mercy().next().is_none() => vec![Event::Purged(Seats::NONE)],
            Scene::Killing { .. } => Vec::from_iter(self.ready_killing()),
            Scene::Reckoning { .. } if self.jurors().is_empty() => self.reckon(),
            Scene::Quiet => Vec::from_iter(self.next_business()),
            _ => Vec::new(),
        }
    }

    /// Adds all that follows from some events, and a fresh window for whatever is then awaited.
    pub(crate) fn and_what_follows(&self, events: Vec<Event>, cx: &Context<'_>) -> Vec<Event> {
        let mut after = Lookahead::after(self, events);
        after.settle(|game| if game.ending.is_some() { Vec::new() } else { game.what_follows() });
        let declared = after.events().iter().any(|event| matches!(event, Event::Declared { .. }));
        if (declared || after.scenes != self.scenes) && after.window_timer().is_some() {
            after.push(Event::Window(cx.now + self.options.window()));
        }
        after.into_events()
    }

    pub(crate) fn time_runs_out(&self, timer: &str, cx: &mut Context<'_>) -> Vec<Event> {
        match (timer, &self.scene) {
            (ALARM, _) => [self.finish_killings(cx), vec![Event::Ended(Ending::Alarm)]].concat(),
            (TIP, _) => vec![Event::TipDropped],
            (_, Scene::SettingAlarm) => {
                let minutes = ALARM_MINUTES.start() + cx.dice.below("alarm", ALARM_MINUTES.count() as u32);
                vec![self.set_alarm(minutes, cx)]
            }
            (_, Scene::Declaring(poll)) => vec![self.close(poll)],
            (_, Scene::Sentencing(poll)) if poll.attempt.is_denunciation() => {
                vec![Event::Sentenced(Vec::new())]
            }
            (_, Scene::Sentencing(_)) => vec![Event::Purged(Seats::NONE)],
            (_, Scene::Killing { .. }) => self.finish_killings(cx),
            (_, Scene::LastCall) => vec![Event::Ended(Ending::Declaration)],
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
            Scene::LastCall => ("the last call", TimerKind::Scene),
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
