//! What holidays and automatic extensions do to a table, and what people are told of it.

use serde::{Deserialize, Serialize};

use super::Table;
use crate::{Audience, Game, Holiday, Moment, Notice, Seats, Span, Tone, say};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ScheduleEvent {
    HolidayAdded(Holiday),
    HolidayCancelled(Holiday),
    HolidayEnded(Holiday),
    /// A timer follows one of the others here.
    Moved {
        timer: String,
        by: Span,
    },
    /// In all, pauses have now taken this much from a deadline that kept its hour.
    Forgone {
        timer: String,
        total: Span,
    },
    /// Each of these seats has used an automatic extension.
    Extended {
        timer: String,
        by: Span,
        seats: Seats,
        secret: bool,
    },
}

impl<G: Game> Table<G> {
    pub(super) fn evolve_schedule(&mut self, at: Moment, event: &ScheduleEvent) {
        match event {
            ScheduleEvent::HolidayAdded(holiday) => {
                self.holidays.push(*holiday);
                self.holidays.sort();
            }
            ScheduleEvent::HolidayCancelled(holiday) | ScheduleEvent::HolidayEnded(holiday) => {
                self.holidays.retain(|other| other != holiday);
            }
            ScheduleEvent::Moved { .. } | ScheduleEvent::Forgone { .. } | ScheduleEvent::Extended { .. } => {}
        }
        let Some(play) = &mut self.play else { return };
        if let ScheduleEvent::Extended { timer: key, .. } = event {
            let due = play.timers().find(|timer| timer.key == *key).map_or(at, |timer| play.due(timer));
            play.extensions.begin_overtime(key, due);
        }
        if let ScheduleEvent::Moved { timer, by } | ScheduleEvent::Extended { timer, by, .. } = event {
            let shift = play.shifts.entry(timer.clone()).or_default();
            *shift = *shift + *by;
            // Its warning was for the old time.
            play.reminded.remove(timer);
        }
        match *event {
            // The holiday is forgotten now, so a lull is counted afresh.
            ScheduleEvent::HolidayEnded(_) => play.heard = at,
            ScheduleEvent::Extended { seats, secret, .. } => play.extensions.record(seats, secret),
            ScheduleEvent::Forgone { ref timer, total } => _ = play.forgone.insert(timer.clone(), total),
            _ => {}
        }
    }

    /// Given the table just before the event.
    pub(super) fn tell_schedule(&self, event: &ScheduleEvent) -> Vec<Notice> {
        let schedule = self.schedule();
        let public = |words| Notice::public(Tone::Table, words);
        let moved = |key: &String, by| {
            let (timer, play) = (self.public_timer(&Some(key.clone())).ok()?, self.play.as_ref()?);
            Some((schedule.moment_in_words(play.due(&timer) + by), timer.label))
        };
        match *event {
            ScheduleEvent::HolidayAdded(holiday) => {
                vec![public(say![format!("Holiday announced: {}.", holiday.briefly())])]
            }
            ScheduleEvent::HolidayCancelled(holiday) => {
                vec![public(say![format!("Holiday cancelled: {}.", holiday.briefly())])]
            }
            ScheduleEvent::HolidayEnded(_) if self.play.is_some() => {
                vec![public(say!["The holiday is over."])]
            }
            // During a pause, a deadline has no date.
            ScheduleEvent::Moved { ref timer, by } if self.running().is_ok() => Vec::from_iter(
                moved(timer, by)
                    .map(|(when, label)| public(say![format!("The deadline for {label} is now {when}.")])),
            ),
            ScheduleEvent::HolidayEnded(_) | ScheduleEvent::Moved { .. } | ScheduleEvent::Forgone { .. } => {
                Vec::new()
            }
            ScheduleEvent::Extended { ref timer, by, seats, secret } => {
                let Some((when, label)) = moved(timer, by) else { return Vec::new() };
                let whose = if secret { say!["."] } else { say![", for ", seats, "."] };
                let to_all = public(say![format!("The deadline for {label} is extended to {when}"), whose]);
                let kind = G::SECRET_MOVES
                    .filter(|_| secret)
                    .map(|moves| format!(" for {moves}"))
                    .unwrap_or_default();
                let to_each = seats.iter().map(|seat| {
                    let left = self.extensions_left(seat, secret).saturating_sub(1);
                    let left = if left == 0 { "none".to_owned() } else { left.to_string() };
                    let words = format!("You still owe your move, so one of your automatic extensions was used. You have {left} left{kind}.");
                    Notice::to(Audience::Only(seat.into()), Tone::Warning, words)
                });
                [to_all].into_iter().chain(to_each).collect()
            }
        }
    }
}
