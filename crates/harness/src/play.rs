//! Seeded random play, by people who use every prompt that they are offered.

use camarilla_engine::{
    BotRng, Caller, Control, ControlKind, Gesture, Playable, Prompt, Seats, Span, Status,
};
use serde_json::{Value, json};

use crate::answer::answer;
use crate::{Bench, Subject, soak_factor};

const MOST_STEPS: usize = 20_000;

/// The tables to test on, each in the lobby with its players seated, and a generator for it.
pub fn lobbies<G: Subject>(games_each: u64) -> impl Iterator<Item = (Bench<G>, BotRng)> {
    lobbies_of(G::tables(), games_each)
}

pub(crate) fn lobbies_of<G: Subject>(
    tables: Vec<(usize, Value)>,
    games_each: u64,
) -> impl Iterator<Item = (Bench<G>, BotRng)> {
    (0..games_each * soak_factor() * tables.len() as u64).map(move |seed| {
        let (players, options) = &tables[seed as usize % tables.len()];
        let mut rng = BotRng::with_seed(seed);
        println!("seed {seed}: {players} players, {options}");
        let mut bench = Bench::open(seed, options, rng.u8(..3) == 0);
        let host_plays = bench.host() != Caller::GameMaster && rng.bool();
        for n in 0..*players {
            bench
                .join(if host_plays && n == 0 { bench.host() } else { Caller::Spectator })
                .expect("the table has room");
        }
        (bench, rng)
    })
}

/// Everyone who could send a request.
pub fn callers<G: Playable>(bench: &Bench<G>) -> Vec<Caller> {
    let players =
        bench.table.seats().iter().filter(|&seat| Some(seat) != bench.host().seat()).map(Caller::Player);
    players.chain([bench.host(), Caller::Spectator]).collect()
}

/// Plays a game to its end, and shows it to `watch` in the lobby and after every step.
pub fn play_out<G: Subject>(
    bench: &mut Bench<G>,
    rng: &mut BotRng,
    watch: impl FnMut(&Bench<G>, &mut BotRng),
) {
    play_out_without(Seats::NONE, bench, rng, watch);
}

/// The same, where some seats never do anything.
pub fn play_out_without<G: Subject>(
    silent: Seats,
    bench: &mut Bench<G>,
    rng: &mut BotRng,
    mut watch: impl FnMut(&Bench<G>, &mut BotRng),
) {
    watch(bench, rng);
    prepare(bench, &mut BotRng::with_seed(rng.get_seed()));
    bench.send(bench.host(), json!({"type": "start"})).expect("the game can start");
    for _ in 0..MOST_STEPS {
        watch(bench, rng);
        if bench.table.status() == Status::Finished {
            return;
        }
        step(silent, bench, rng);
    }
    panic!("the game did not end in {MOST_STEPS} steps");
}

/// The host does some of what the game lets them do in the lobby.
fn prepare<G: Subject>(bench: &mut Bench<G>, rng: &mut BotRng) {
    for _ in 0..rng.usize(..4) {
        let mut prompts = bench.table.prompts(bench.host());
        prompts.retain(is_of_the_game);
        if let Some(prompt) = rng.choice(&prompts) {
            answer_to(prompt, bench.host(), bench, rng);
        }
    }
}

/// Whether an answer that fits the prompt can still be refused. A prompt does not know today's date.
pub fn is_judged<G: Subject>(prompt: &Prompt) -> bool {
    G::JUDGED.contains(&prompt.action) || prompt.is(ControlKind::AddHoliday)
}

fn answer_to<G: Subject>(prompt: &Prompt, caller: Caller, bench: &mut Bench<G>, rng: &mut BotRng) {
    let request = answer(prompt, rng);
    let sent = bench.send(caller, request.clone().into());
    assert!(
        sent.is_ok() || is_judged::<G>(prompt),
        "{caller:?} was offered {request:?}, and refused: {sent:?}"
    );
}

fn step<G: Subject>(silent: Seats, bench: &mut Bench<G>, rng: &mut BotRng) {
    if bench.table.status() == Status::Paused && rng.bool() {
        return bench.send(bench.host(), json!({"type": "resume"})).expect("the host can always resume");
    }
    let mut callers = callers(bench);
    callers.retain(|caller| caller.seat().is_none_or(|seat| !silent.contains(seat)));
    match rng.usize(..6 * callers.len()) {
        0 => bench.wait(bench.next_chore().map_or(Span::seconds(1), |(at, _)| at - bench.now)),
        1 => _ = bench.join(Caller::Spectator),
        // Chance alone seldom gets far in anything that takes several players and several steps.
        n if n < 2 * callers.len() => _ = callers[n / 2].seat().map(|seat| bench.play_as_bot(seat, rng)),
        _ => {
            let caller = callers[rng.usize(..callers.len())];
            let mut prompts = bench.table.prompts(caller);
            // Left to an even chance, the table's many controls would drown out the game.
            if rng.u8(..12) > 0 {
                prompts.retain(|prompt| {
                    prompt.action == "ready" || (caller.seat().is_some() && is_of_the_game(prompt))
                });
            }
            if let Some(prompt) = rng.choice(&prompts) {
                answer_to(prompt, caller, bench, rng);
            }
            bench.wait(Span::seconds(rng.i64(0..3)));
        }
    }
}

fn is_of_the_game(prompt: &Prompt) -> bool {
    !Control::TYPES.contains(&prompt.action) && !Gesture::TYPES.contains(&prompt.action)
}
