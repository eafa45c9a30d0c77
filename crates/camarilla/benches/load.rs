//! The server under load. `docs/performance.md` explains each run.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use camarilla_harness::Postgres;
use camarilla_load::{
    Archive, Crowd, Lone, Long, Lookup, Outcome, Scene, StepCost, Target, Votes, royale_pages,
};
use clap::{Parser, ValueEnum};

const TABLES: usize = 100;
const WARM_UP: usize = 3;
const ROUNDS: usize = 15;

#[derive(Parser)]
struct Args {
    /// [default: all]
    runs: Vec<Run>,
    /// A folder whose `run.js` measures boardgame.io, to alternate with `votes`
    #[arg(long, value_name = "FOLDER")]
    baseline: Option<PathBuf>,
    /// How many times to run `votes`
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u8).range(1..=20))]
    repeats: u8,
    /// Another build of the server to measure
    #[arg(long, default_value = env!("CARGO_BIN_EXE_camarilla"))]
    binary: PathBuf,
    /// Cargo passes it
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Run {
    Pages,
    Votes,
    Crowd,
    Long,
    /// Searches and jumps. Under `.ci/postgres`, on both databases
    Chat,
    /// `votes` and `crowd` on one node and on two. Run it under `.ci/postgres`
    Postgres,
}

fn main() -> Outcome<()> {
    let Args { runs, baseline, repeats, binary, .. } = Args::parse();
    let target = Target { binary, disk: env!("CARGO_TARGET_TMPDIR").into(), postgres: None };
    for run in if runs.is_empty() { Run::value_variants() } else { &runs } {
        match run {
            Run::Votes => votes(&target, baseline.as_deref(), repeats)?,
            Run::Crowd => crowd(&target)?,
            Run::Long => long(&target)?,
            Run::Chat => chat(&target)?,
            Run::Pages => pages(&target)?,
            Run::Postgres => postgres(&target, repeats)?,
        }
    }
    Ok(())
}

fn ms(time: Duration) -> String {
    format!("{:.2} ms", time.as_secs_f64() * 1000.0)
}

/// Of votes per CPU second, and of peak MiB.
fn medians(runs: &[[f64; 2]]) -> [f64; 2] {
    [0, 1].map(|which| {
        let mut figures: Vec<_> = runs.iter().map(|run| run[which]).collect();
        figures.sort_by(f64::total_cmp);
        figures.get(figures.len() / 2).copied().unwrap_or(f64::NAN)
    })
}

fn votes(target: &Target, baseline: Option<&Path>, repeats: u8) -> Outcome<()> {
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..repeats {
        let run = Votes { tables: TABLES, warm_up: WARM_UP, rounds: ROUNDS }.run(target)?;
        let [rate, pace] = [run.cpu, run.wall].map(|time| run.votes as f64 / time.as_secs_f64());
        let [frames, bytes] = [run.frames, run.bytes].map(|count| count as f64 / run.votes as f64);
        println!(
            "Camarilla: {rate:.0} votes a CPU second, {:.1} MiB; {pace:.0} a second, each {frames:.1} frames and {bytes:.0} bytes",
            run.peak_mib
        );
        ours.push([rate, run.peak_mib]);
        if let Some(folder) = baseline {
            let [rate, mib] = boardgame_io(folder)?;
            println!("boardgame.io: {rate:.0} votes a CPU second, {mib:.1} MiB");
            theirs.push([rate, mib]);
        }
    }
    let ([rate, mib], [their_rate, their_mib]) = (medians(&ours), medians(&theirs));
    println!("Medians: {rate:.0} votes a CPU second, {mib:.1} MiB");
    if baseline.is_some() {
        println!(
            "Against {their_rate:.0} and {their_mib:.1} MiB: {:.2} times the votes, in {:.2} of the memory",
            rate / their_rate,
            mib / their_mib
        );
    }
    Ok(())
}

/// Its runner starts a server of its own on loopback, and gives up after a minute.
fn boardgame_io(folder: &Path) -> Outcome<[f64; 2]> {
    let sizes = [TABLES, WARM_UP, ROUNDS].map(|size| size.to_string());
    let output = Command::new("node").args(["run.js", "mem"]).args(sizes).current_dir(folder).output()?;
    let failed = || {
        format!(
            "the baseline failed: {}",
            String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat())
        )
    };
    let figures: serde_json::Value = serde_json::from_slice(&output.stdout).map_err(|_| failed())?;
    Ok(figures["moves_per_cpu_s"].as_f64().zip(figures["rss_peak"].as_f64()).ok_or_else(failed)?.into())
}

fn crowd(target: &Target) -> Outcome<()> {
    let crowd = Crowd { tables: 1000, actions_a_second: 200, seconds: 60 };
    let run = crowd.run(target)?;
    println!(
        "10,000 players: {} updates, median {}, 99th percentile {}, slowest {}; {:.0} MiB, {:.0}% of a core",
        run.updates,
        ms(run.median),
        ms(run.p99),
        ms(run.slowest),
        run.peak_mib,
        100.0 * run.cpu.as_secs_f64() / f64::from(crowd.seconds)
    );
    let fate = if run.stalled_was_dropped { "was dropped" } else { "was NOT dropped" };
    println!(
        "The stalled client {fate}. The slowest update at its table took {}",
        ms(run.slowest_beside_stalled)
    );
    Ok(())
}

fn postgres(target: &Target, repeats: u8) -> Outcome<()> {
    for nodes in [1, 2] {
        let Some(database) = Postgres::for_test("the runs on PostgreSQL") else { break };
        println!("PostgreSQL, nodes: {nodes}");
        let target = Target { postgres: Some((database.url(), nodes)), ..target.clone() };
        votes(&target, None, repeats)?;
        crowd(&target)?;
    }
    Ok(())
}

fn pages(target: &Target) -> Outcome<()> {
    let parliament = |players, weeks, spectators| Scene::Parliament { players, weeks, spectators };
    let scenes = [
        (parliament(30, 15, 0), 11),
        (parliament(100, 15, 0), 11),
        (parliament(30, 1, 500), 11),
        (Scene::ChessMafia, 11),
        (Scene::ComradeStalin, 5),
        (Scene::Kingmaker { entries: 1000 }, 11),
        (Scene::Royale, 11),
    ];
    for (scene, times) in scenes {
        for StepCost { table, step, cpu: [none, all], pages, bytes } in (Lone { scene, times }).run(target)? {
            let (ratio, none, all) = (all.div_duration_f64(none), ms(none), ms(all));
            println!(
                "{table:28} {step:10} {none}, and with {pages} pages {all}: {ratio:.1} times, {bytes} bytes to a page"
            );
        }
    }
    println!("Royale's page at cycles 5, 25 and 45: {:?} bytes", royale_pages(target, &[5, 25, 45])?);
    Ok(())
}

fn long(target: &Target) -> Outcome<()> {
    for table in (Long { size: 100_000, actions: 4000 }).run(target)? {
        let [opening, vote, message, cpu] = [table.opening, table.vote, table.message, table.cpu].map(ms);
        println!(
            "{} entries and messages: opens in {opening}; a vote {vote}, a message {message}, CPU {cpu}",
            table.size
        );
    }
    Ok(())
}

fn chat(target: &Target) -> Outcome<()> {
    let postgres = Postgres::for_test("the chat on PostgreSQL");
    let shared = postgres
        .iter()
        .map(|database| ("PostgreSQL", Target { postgres: Some((database.url(), 1)), ..target.clone() }));
    for (name, target) in [("SQLite", target.clone())].into_iter().chain(shared) {
        for Lookup { what, median: [small, large], slowest } in
            (Archive { size: 100_000, times: 101 }).run(&target)?
        {
            let (ratio, [small, large, slowest]) =
                (large.div_duration_f64(small), [small, large, slowest[1]].map(ms));
            println!(
                "{name:10} {what:30} {small} at 10,000 and {large} at 100,000: {ratio:.1} times, slowest {slowest}"
            );
        }
    }
    Ok(())
}
