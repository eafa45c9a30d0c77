//! Twelve-player Chess Mafia with random bots: games a second on one core and on two, and the
//! peak memory after a short run and after a long one.

use std::time::Instant;

use camarilla_lab::{Plan, Watch, simulate};
use chess_mafia::ChessMafia;

const GAMES: u64 = 10_000;
const ROUNDS: usize = 5;

fn games_a_second(games: u64, threads: usize) -> f64 {
    let start = Instant::now();
    let results =
        simulate::<ChessMafia>(&Plan::new(games, 12), threads, &Watch::default()).expect("the plan is sound");
    assert_eq!(results.finished, games);
    games as f64 / start.elapsed().as_secs_f64()
}

/// Linux alone says.
fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")).map_or("unknown", str::trim).to_owned()
}

fn main() {
    games_a_second(1000, 2);
    println!("peak memory after {:>6} games  {}", 1000, peak_memory());
    let rounds: Vec<[f64; 2]> =
        (0..ROUNDS).map(|_| [1, 2].map(|threads| games_a_second(GAMES, threads))).collect();
    games_a_second(10 * GAMES, 2);
    println!("peak memory after {:>6} games  {}", 10 * GAMES, peak_memory());
    let [one, two] = [0, 1].map(|column| {
        let mut rates: Vec<f64> = rounds.iter().map(|round| round[column]).collect();
        rates.sort_by(f64::total_cmp);
        rates[ROUNDS / 2]
    });
    println!("one thread   {one:>7.0} games a second, the median of {ROUNDS} rounds of {GAMES}");
    println!("two threads  {two:>7.0} games a second, {:.2} times as many", two / one);
}
