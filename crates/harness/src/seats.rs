//! The checks on who a table waits for, whose consent counts, and who its record says sat where.

use std::collections::BTreeMap;

use camarilla_engine::{
    Actor, BotRng, Caller, Control, Decision, Event, Impact, Occupant, Seat, Seats, Status, TimerKind,
    Viewer, Word, erase,
};
use serde_json::json;

use crate::play::{lobbies, play_out, play_out_without};
use crate::{Bench, Subject};

/// Whether the game asks something of this viewer that a deadline could be waiting for.
fn has_a_choice<G: Subject>(game: &G, viewer: Viewer) -> bool {
    game.prompts(viewer).iter().any(|prompt| !G::STANDING.contains(&prompt.action))
}

pub fn nobody_waits_for_a_seat_that_is_absent_or_has_no_choice<G: Subject>() {
    for (mut bench, mut rng) in lobbies::<G>(4) {
        let silent = bench.table.seats().filter(|_| rng.u8(..3) == 0);
        play_out_without(silent, &mut bench, &mut rng, |bench, _| {
            if bench.table.status() != Status::Playing || bench.game().gives_time_to_return() {
                return;
            }
            let (game, phase) = (bench.game(), bench.table.phase());
            let present = bench.table.seats() - game.absent();
            for timer in game.timers().iter().filter(|timer| timer.kind.is_public()) {
                let (key, ends_phase) = (&timer.key, timer.kind == TimerKind::Phase);
                let waited_for = game.owing(key) | if ends_phase { game.awaited() } else { Seats::NONE };
                // An absent seat that owes a move is still reminded, so long as nobody is held up by it.
                let absent =
                    if ends_phase && !game.awaited().is_empty() { game.awaited() } else { waited_for };
                let absent = absent & game.absent();
                assert!(
                    present.is_empty() || absent.is_empty(),
                    "in {phase}, {key} waits for absent {absent:?}"
                );
                if game.hides_who_has_a_choice(key) {
                    continue;
                }
                let idle = waited_for.filter(|seat| !has_a_choice(game, Viewer::Seat(seat)));
                assert!(idle.is_empty(), "in {phase}, {key} waits for {idle:?}, who have no choice");
                let mut anyone = present.iter().map(Viewer::Seat).chain(bench.host().controller());
                assert!(
                    present.is_empty() || anyone.any(|viewer| has_a_choice(game, viewer)),
                    "in {phase}, {key} runs while nobody who is present has a choice"
                );
            }
        });
    }
}

/// Each way for a seat to pass to somebody else now, as the table that results.
fn successions<G: Subject>(bench: &Bench<G>, seat: Seat, rng: &mut BotRng) -> Vec<(&'static str, Bench<G>)> {
    let mut left = bench.clone();
    let caller = if bench.host().seat() == Some(seat) { bench.host() } else { Caller::Player(seat) };
    left.send(caller, json!({"type": "leave"})).expect("a player can always leave");
    let mut all = vec![("a stand-in", left.clone())];
    let mut replaced = bench.clone();
    if replaced.send(bench.host(), json!({"type": "replace", "seat": seat, "with": "bot"})).is_ok() {
        all.push(("a bot", replaced));
    }
    // The stand-in may vote in its turn, and that is not the substitute's vote either.
    _ = (0..3).all(|_| left.table.status() == Status::Playing && left.play_as_bot(seat, rng));
    if left.join(Caller::Spectator) == Ok(seat) {
        all.push(("a substitute", left));
    }
    all
}

pub fn a_vote_or_consent_goes_with_the_person_who_gave_it<G: Subject>() {
    let mut tried = 0;
    for (mut bench, mut rng) in lobbies::<G>(4) {
        let mut before = Seats::NONE;
        play_out(&mut bench, &mut rng, |bench, rng| {
            if !matches!(bench.table.status(), Status::Playing | Status::Paused) {
                return;
            }
            let view = bench.table.view(Viewer::Spectator);
            let given = bench.game().consents() | view.ready;
            // Each is tried as it is given, and now and then while it stands.
            let due = (given - std::mem::replace(&mut before, given)) | given.filter(|_| rng.u8(..40) == 0);
            let Some(seat) = rng.choice(due.iter().collect::<Vec<_>>()) else { return };
            tried += usize::from(bench.game().consents().contains(seat));
            for (who, after) in successions(bench, seat, rng) {
                let stands = after.game().consents() | after.table.view(Viewer::Spectator).ready;
                let is_over = after.table.status() == Status::Finished;
                assert!(
                    is_over || !stands.contains(seat),
                    "in {}, {who} inherits from seat {seat}",
                    view.phase
                );
            }
        });
    }
    assert!(tried > 0, "`Subject::consents` never named a seat, so nothing was tested");
}

pub fn the_record_says_who_sat_where_and_all_that_was_done<G: Subject>() {
    let (mut handovers, mut interventions) = (0, 0);
    for (mut bench, mut rng) in lobbies::<G>(4) {
        play_out(&mut bench, &mut rng, |_, _| {});
        let transcript = bench.transcript();
        transcript.verify::<G>().expect("an honest transcript verifies");
        let mut table = erase::<G>().reopen(transcript.seed, &bench.log[0]).expect("the log opens");
        let (chronicle, mut names) = (bench.chronicle(), BTreeMap::new());
        for (n, entry) in (2..).zip(&bench.log[1..]) {
            let (before, is_in_play) = (table.players(), table.status() != Status::Lobby);
            let notices = table.retell(entry).expect("an entry loads");
            if !is_in_play {
                continue;
            }
            for member in &before {
                let then = chronicle.seating.during(member.seat, &(n..=n));
                let then: Vec<_> = then.iter().map(|occupant| occupant.name(member.seat)).collect();
                assert_eq!(then, [member.name()], "who sat in seat {} at entry {n}", member.seat);
            }
            let words = || notices.iter().flat_map(|notice| &notice.words.0);
            let seated = |seat| table.members().iter().any(|member| member.seat == seat);
            let unnamed = words().find(|word| matches!(**word, Word::Seat(seat) if seated(seat)));
            assert_eq!(unnamed, None, "entry {n} names whoever comes to sit there later");

            let (kind, events) = (kind_of(entry), Decision::<G>::from_entry(entry).expect("it reads").events);
            let changes_hands = events.iter().any(|event| matches!(event, Event::HandedOver { .. }));
            let by_host = matches!(entry.actor, Actor::Person(Viewer::Host | Viewer::GameMaster));
            let is_seen =
                |event: &Event<G>| matches!(event, Event::Game(event) if G::impact(event) != Impact::Hidden);
            if changes_hands || (by_host && !["mute", "unmute"].contains(&kind)) {
                let is_listed = chronicle.interventions.iter().any(|one| one.entry == n);
                assert!(is_listed, "no replay would show entry {n}, {}", entry.action);
                handovers += usize::from(changes_hands);
                interventions += usize::from(by_host && !Control::TYPES.contains(&kind));
            } else if events.iter().any(is_seen) && !G::UNTOLD.contains(&kind) {
                assert!(
                    !notices.is_empty(),
                    "nobody is told of entry {n}, {}: {}",
                    entry.action,
                    entry.events
                );
            }
        }
        for one in &transcript.occupants {
            names.insert(one.seat, &one.name);
        }
        for player in transcript.players.iter().filter(|player| names.contains_key(&player.seat)) {
            assert_eq!(names[&player.seat], &player.name, "the last occupant of a seat is its player");
        }
        let people =
            chronicle.seating.tenures().iter().filter(|one| matches!(one.occupant, Occupant::Person(_)));
        for tenure in people {
            let name = tenure.occupant.name(tenure.seat).spell(&bench).into_owned();
            let listed = transcript.occupants.iter().map(|one| &one.name);
            assert!(listed.chain(transcript.players.iter().map(|one| &one.name)).any(|one| *one == name));
        }
    }
    assert!(handovers > 0, "no seat changed hands, so nothing was tested");
    println!("{handovers} changes of hands, {interventions} acts of a game master");
}

fn kind_of(entry: &camarilla_engine::Entry) -> &str {
    entry.action["type"].as_str().unwrap_or_default()
}
