//! Twelve-player Chess Mafia with random bots: games a second on one core and on two, and the
//! peak memory after a short run and after a long one.

use std::process::Command;
use std::time::Instant;

use camarilla_lab::{Plan, Watch, simulate};
use camarilla_page::GamePage;

const GAMES: u64 = 10_000;
const ROUNDS: usize = 7;

fn games_a_second(games: u64, threads: usize) -> f64 {
    let start = Instant::now();
    let results =
        simulate(&*chess_mafia_page::Page.game(), &Plan::new(games, 12), threads, &Watch::default())
            .expect("the plan is sound");
    assert_eq!(results.finished, games);
    games as f64 / start.elapsed().as_secs_f64()
}

/// Two copies of this program share nothing, so they show the most that the machine's second core can add.
fn in_two_processes() -> f64 {
    let (start, program) = (Instant::now(), std::env::current_exe().expect("the benchmark is a file"));
    let copies = [(); 2].map(|()| Command::new(&program).arg("half").spawn().expect("it can be run again"));
    assert!(copies.into_iter().all(|mut copy| copy.wait().is_ok_and(|status| status.success())));
    GAMES as f64 / start.elapsed().as_secs_f64()
}

/// Linux alone says.
fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")).map_or("unknown", str::trim).to_owned()
}

fn main() {
    if std::env::args().any(|argument| argument == "half") {
        games_a_second(GAMES / 2, 1);
        return;
    }
    games_a_second(1000, 2);
    println!("peak memory after {:>6} games  {}", 1000, peak_memory());
    let rounds: Vec<[f64; 3]> = (0..ROUNDS)
        .map(|_| [games_a_second(GAMES, 1), games_a_second(GAMES, 2), in_two_processes()])
        .collect();
    games_a_second(10 * GAMES, 2);
    println!("peak memory after {:>6} games  {}", 10 * GAMES, peak_memory());
    let [one, two, apart] = [0, 1, 2].map(|column| {
        let mut rates: Vec<f64> = rounds.iter().map(|round| round[column]).collect();
        rates.sort_by(f64::total_cmp);
        rates[ROUNDS / 2]
    });
    println!("one thread   {one:>7.0} games a second, the median of {ROUNDS} rounds of {GAMES}");
    println!("two threads  {two:>7.0} games a second, {:.2} times as many", two / one);
    println!("two processes {apart:>6.0} games a second, {:.2} times as many", apart / one);
}
