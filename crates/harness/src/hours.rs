//! Fixed dates for tests, and the check that a game's deadlines keep to the schedule and are not cut short.

use std::collections::BTreeMap;

use camarilla_engine::{BotRng, Entry, Moment, Overdue, Playable, Span, Status, Table, Viewer};
use serde_json::json;

use crate::play::{lobbies_of, play_out};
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
    let mut tables = G::tables();
    tables.retain(|(_, options)| {
        let schedule = Bench::<G>::open(0, options, false).table.view(Viewer::Spectator).schedule;
        schedule.is_some_and(|schedule| !schedule.is_plain())
    });
    // At midnight, a deadline can have nothing but days off before it.
    let mut at_midnight = tables.clone();
    at_midnight.iter_mut().for_each(|(_, options)| options["deadline_time"] = json!("00:00"));
    let mut checked = 0;
    for (mut bench, mut rng) in lobbies_of::<G>([tables, at_midnight].concat(), 2) {
        let (mut replayed, mut read) = (bench.table.clone(), bench.log.len());
        play_out(&mut bench, &mut rng, |bench, rng| {
            check_that_nothing_is_hastened(&mut replayed, &bench.log[read..]);
            read = bench.log.len();
            if bench.table.status() == Status::Playing {
                checked += check_deadlines(bench);
                check_that_who_is_openly_late_is_no_secret(bench, rng);
                if rng.u8(..8) == 0 {
                    let meddled = meddle(bench.clone(), rng);
                    check_that_nothing_is_hastened(&mut bench.table.clone(), &meddled.log[read..]);
                }
            }
        });
    }
    assert!(checked > 0, "no table has a fixed hour, so nothing was tested");
}

/// Random play seldom lingers, or uses the clock's controls one after another.
fn meddle<G: Subject>(mut bench: Bench<G>, rng: &mut BotRng) -> Bench<G> {
    let schedule = bench.table.view(Viewer::Spectator).schedule.expect("the table is slow");
    for _ in 0..4 {
        bench.wait(Span::minutes(rng.i64(0..12 * 60)));
        let control = match rng.u8(..3) {
            0 => json!({"type": "add_holiday", "first_day": schedule.date(bench.now)}),
            1 => json!({"type": "extend_deadline", "minutes": rng.u32(1..3000)}),
            _ => json!({"type": "pause"}),
        };
        // Any of these can be out of place, and then changes nothing.
        _ = bench.send(bench.host(), control);
        bench.wait(Span::minutes(rng.i64(0..90)));
        _ = bench.send(bench.host(), json!({"type": "resume"}));
        if let Some(seat) = rng.choice(Vec::from_iter(bench.table.seats().iter())) {
            bench.play_as_bot(seat, rng);
        }
    }
    bench
}

/// Applies the entries. Only a shortening, a cancelled holiday, or a ruling that leaves nobody to wait for
/// may bring a public deadline forward. An advance, or everyone's being ready, ends it instead.
fn check_that_nothing_is_hastened<G: Subject>(table: &mut Table<G>, entries: &[Entry]) {
    let deadlines = |table: &Table<G>| -> BTreeMap<String, Moment> {
        let (Some(game), view) = (table.game(), table.view(Viewer::Spectator)) else {
            return BTreeMap::new();
        };
        view.deadlines.iter().map(|deadline| (game.deadline_name(&deadline.key), deadline.due)).collect()
    };
    for entry in entries {
        let before = deadlines(table);
        table.apply(&table.read(entry).expect("an entry loads"));
        let may_hasten = entry.events.as_array().into_iter().flatten().any(|event| {
            event["deadline_moved"]["by"].as_i64().is_some_and(|by| by < 0)
                || !event["schedule"]["holiday_cancelled"].is_null()
                || !event["game"]["hastened"].is_null()
        });
        for (name, due) in deadlines(table) {
            let lost = before.get(&name).map_or(Span::ZERO, |&was| was - due);
            assert!(may_hasten || lost <= Span::ZERO, "{} took {lost} from {name}", entry.action);
        }
    }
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
