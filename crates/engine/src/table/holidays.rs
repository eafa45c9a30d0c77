//! Holidays: announced ahead by the host, and kept clear of deadlines.

use super::{ControlKind, Decided, Event, Play, ScheduleEvent, Table};
use crate::{
    Choice, Choices, Date, Field, Format, Game, Holiday, Input, Moment, Pace, Prompt, Refusal, Schedule,
    Span, Timer, has_room,
};

const MOST_HOLIDAYS: usize = 12;
const LONGEST_DAYS: i64 = 31;
const MOST_DAYS_AHEAD: i64 = 366;
/// The least that a deadline keeps when it comes back from behind a cancelled holiday.
const NOTICE: Span = Span::hours(24);

impl<G: Game> Table<G> {
    /// `None` at a table that is played in one sitting.
    pub(super) fn slow_schedule(&self) -> Option<Schedule> {
        let hours = G::hours(&self.options).filter(|_| G::pace(&self.options) != Pace::Live)?;
        Some(Schedule { hours, holidays: self.holidays.clone() })
    }

    pub(super) fn schedule(&self) -> Schedule {
        self.slow_schedule().unwrap_or_default()
    }

    fn schedule_to_change(&self) -> Result<Schedule, Refusal> {
        self.not_over()?;
        let detail = format!(
            "This game is played in one sitting, and holidays are for {}. Pause it instead.",
            G::SLOW_PLAY
        );
        self.slow_schedule().ok_or_else(|| Refusal::illegal("live_game", detail))
    }

    pub(super) fn add_holiday(&self, first_day: Date, last_day: Option<Date>, now: Moment) -> Decided<G> {
        let (before, holiday) =
            (self.schedule_to_change()?, Holiday { first_day, last_day: last_day.unwrap_or(first_day) });
        check(holiday, &before, now)?;
        let mut after = before.clone();
        after.holidays.push(holiday);
        let moves = self.play.iter().flat_map(|play| {
            let now = play.game_time(now);
            play.reschedule(
                |timer, due| if due <= now { due } else { carried(timer, due, &before, &after, now, due) },
            )
        });
        Ok([ScheduleEvent::HolidayAdded(holiday)].into_iter().chain(moves).map(Event::Schedule).collect())
    }

    pub(super) fn cancel_holiday(&self, first_day: Date, now: Moment) -> Decided<G> {
        let before = self.schedule_to_change()?;
        let holiday = before
            .holidays
            .iter()
            .copied()
            .find(|holiday| holiday.first_day == first_day)
            .ok_or_else(|| {
                Refusal::illegal("no_such_holiday", format!("No holiday begins on {}.", first_day.in_words()))
            })?;
        let mut after = before.clone();
        after.holidays.retain(|&other| other != holiday);
        // People have planned by the deadlines that they were shown. A host who plays has to ask.
        let may_hasten = |play: &&Play<G>| self.must_consent_to_haste(play).is_empty();
        let moves = self.play.iter().filter(may_hasten).flat_map(|play| {
            let now = play.game_time(now);
            let earliest = after.after(now, NOTICE);
            play.reschedule(|timer, due| carried(timer, due, &before, &after, now, earliest).min(due))
        });
        Ok([ScheduleEvent::HolidayCancelled(holiday)].into_iter().chain(moves).map(Event::Schedule).collect())
    }

    /// The first holiday, and when it is over. A pause keeps it, since resuming counts the playing time that
    /// was left when the pause began.
    pub(super) fn next_to_end(&self) -> Option<(Moment, Holiday)> {
        let &holiday = self.holidays.first()?;
        let is_idle = self.outcome().is_some() || self.play.as_ref().is_some_and(|play| play.pause.is_some());
        Some((self.slow_schedule().filter(|_| !is_idle)?.end_of(holiday)?, holiday))
    }

    pub(super) fn holiday_prompts(&self) -> Vec<Prompt> {
        let Ok(Schedule { holidays, .. }) = self.schedule_to_change() else { return Vec::new() };
        let date = |name, label| Field::text(name, label, "2027-12-24".len()).in_format(Format::Date);
        let add = (holidays.len() < MOST_HOLIDAYS).then(|| {
            Prompt::new(ControlKind::AddHoliday, "Announce a holiday")
                .with(date("first_day", "First day").help("A date, such as 2027-12-24."))
                .with(date("last_day", "Last day").optional().help("Leave it empty for a single day."))
        });
        let cancel = (!holidays.is_empty()).then(|| {
            let choices = holidays.iter().map(|one| Choice::new(one.first_day.to_string(), one.to_string()));
            let which = Input::PickOne(Choices::Listed(choices.collect()));
            Prompt::new(ControlKind::CancelHoliday, "Cancel a holiday").with(Field::new(
                "first_day",
                "Holiday",
                which,
            ))
        });
        add.into_iter().chain(cancel).collect()
    }
}

/// Where a timer goes when the holidays change, so that it keeps its playing time.
fn carried(
    timer: &Timer,
    due: Moment,
    before: &Schedule,
    after: &Schedule,
    now: Moment,
    earliest: Moment,
) -> Moment {
    let held =
        Some(after.holding(due)).filter(|held| timer.kind.is_public() && held.hours.deadline_time.is_some());
    // To keep its hour it moves by whole days, today included. So cancelling undoes announcing.
    let from = if held.is_some() { after.start_of_day(now) } else { now };
    let exact = after.after(from, before.playing_time(from, due)).max(earliest);
    held.filter(|_| exact != due).map_or(exact, |held| held.on_the_hour(exact, earliest, now))
}

fn check(holiday: Holiday, schedule: &Schedule, now: Moment) -> Result<(), Refusal> {
    let (Holiday { first_day, last_day }, today) = (holiday, schedule.date(now));
    let refuse =
        |field, why: String| Err(Refusal::illegal("bad_holiday", why.clone()).advising(Some(field), why));
    if first_day < today {
        let zone = schedule.zone_in_words();
        return refuse(
            "first_day",
            format!("A holiday cannot begin in the past. Today is {}, {zone}.", today.in_words()),
        );
    }
    if today.days_until(first_day) > MOST_DAYS_AHEAD {
        return refuse(
            "first_day",
            "A holiday must begin within a year. Announce it nearer the time.".to_owned(),
        );
    }
    if last_day < first_day {
        return refuse("last_day", "The last day cannot come before the first.".to_owned());
    }
    if first_day.days_until(last_day) >= LONGEST_DAYS {
        return refuse(
            "last_day",
            format!("A holiday lasts at most {LONGEST_DAYS} days. For longer, pause the game."),
        );
    }
    if let Some(other) = schedule.holidays.iter().find(|other| other.overlaps(holiday)) {
        return refuse(
            "first_day",
            format!("There is already a holiday {}. Cancel it, or pick other days.", other.when()),
        );
    }
    let limit = "A table can have {} holidays ahead of it. Cancel one, or wait until one is over.";
    has_room(schedule.holidays.len(), MOST_HOLIDAYS, "too_many_holidays", limit)
}
