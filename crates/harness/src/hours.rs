//! Fixed dates for tests, and the check that a game sets its timers by the table's schedule.

use camarilla_engine::{BotRng, Moment, Overdue, Playable, Span, Status, Viewer};

use crate::play::{lobbies, play_out};
use crate::{Bench, Subject};

/// Reads a time such as `2027-03-12T20:00-05`.
pub fn moment(time: &str) -> Moment {
    Moment(time.parse::<jiff::Timestamp>().expect("it is a time with an offset").as_millisecond())
}

impl<G: Playable> Bench<G> {
    pub fn wait_until(&mut self, time: &str) {
        assert!(self.now <= moment(time), "{time} has passed");
        self.wait(moment(time) - self.now);
    }

    /// Fails unless this is when the phase ends.
    #[track_caller]
    pub fn assert_ends(&self, time: &str) {
        let view = self.table.view(Viewer::Spectator);
        let due =
            view.deadlines.iter().find(|deadline| deadline.ends_phase).expect("the phase has an end").due;
        let found = jiff::Timestamp::from_millisecond(due.0).expect("it is a date");
        assert!(due == moment(time), "{} ends at {found}, not {time}", view.phase);
    }
}

/// For a game with a slow pace. One of its [tables](Subject::tables) must have a fixed hour.
pub fn deadlines_keep_to_the_schedule<G: Subject>() {
    let mut checked = 0;
    for (mut bench, mut rng) in lobbies::<G>(3) {
        if bench.table.view(Viewer::Spectator).schedule.is_none_or(|schedule| schedule.is_plain()) {
            continue;
        }
        play_out(&mut bench, &mut rng, |bench, rng| {
            if bench.table.status() == Status::Playing {
                checked += check_deadlines(bench);
                check_that_who_is_openly_late_is_no_secret(bench, rng);
            }
        });
    }
    assert!(checked > 0, "no table has a fixed hour, so nothing was tested");
}

/// Returns how many were held to the fixed hour.
fn check_deadlines<G: Subject>(bench: &Bench<G>) -> usize {
    let view = bench.table.view(Viewer::GameMaster);
    let (schedule, mut on_the_hour) = (view.schedule.expect("the table is slow"), 0);
    // A host may shorten a deadline to any hour.
    let was_shortened = |key: &str| {
        let mut moves = bench
            .log
            .iter()
            .flat_map(|entry| entry.events.as_array())
            .flatten()
            .map(|event| &event["deadline_moved"]);
        moves.any(|moved| moved["timer"] == key && moved["by"].as_i64() < Some(0))
    };
    for (deadline, timer) in view.deadlines.iter().zip(bench.game().timers()) {
        let (due, place) = (deadline.due, format!("{} in {}", deadline.key, view.phase));
        assert_eq!(deadline.key, timer.key, "a game master sees every timer");
        assert_eq!(schedule.after(due, Span::ZERO), due, "{place} falls on a day off");
        if let Some(time) = schedule.hours.deadline_time.filter(|_| timer.kind.is_public()) {
            let usual = schedule.each_day_at(time, due).next().expect("there is a playing day").1;
            // Chess Mafia's day can gain a few minutes at its very end.
            let is_usual = (Span::ZERO..=Span::minutes(3)).contains(&(due - usual));
            assert!(is_usual || was_shortened(&timer.key), "{place} is {} from the hour", due - usual);
            on_the_hour += usize::from(is_usual);
        }
    }
    on_the_hour
}

fn check_that_who_is_openly_late_is_no_secret<G: Subject>(bench: &Bench<G>, rng: &mut BotRng) {
    let (game, twin) = (bench.game(), bench.game().redraw(Viewer::Spectator, rng));
    for timer in game.timers().iter().filter(|timer| timer.kind.is_public()) {
        match (game.overdue(&timer.key), twin.overdue(&timer.key)) {
            (Overdue::Secretly(_), Overdue::Secretly(_)) => assert!(G::SECRET_MOVES.is_some()),
            (late, in_twin) => assert_eq!(late, in_twin, "an extension of {} would name a secret", timer.key),
        }
    }
}
