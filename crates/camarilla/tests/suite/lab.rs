//! `camarilla simulate` and `replay`.

use std::io::Read;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::run;

fn simulate(line: &str) -> String {
    let ran = run(&format!("simulate {line}").split(' ').collect::<Vec<_>>(), "");
    assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{line}");
    ran.out
}

fn json(line: &str) -> Value {
    serde_json::from_str(&simulate(&format!("{line} --json"))).unwrap()
}

#[test]
fn any_number_of_threads_gives_the_same_bytes() {
    for game in [
        "chess-mafia --games 60",
        "kingmaker --games 9 --players 4",
        "royale --games 4 --option last_cycle=2",
    ] {
        let on = |threads| simulate(&format!("{game} --bots challenger --json --threads {threads}"));
        assert_eq!(on(1), on(3), "{game}");
    }
}

#[test]
fn results_give_wins_by_side_role_and_seat_with_intervals() {
    let results = json("chess-mafia --games 200 --players 8 --confidence 99");
    assert_eq!(results["wins"]["seat"].as_object().unwrap().len(), 8);
    for heading in ["side", "role", "seat"] {
        for estimate in results["wins"][heading].as_object().unwrap().values() {
            let [low, value, high] = ["low", "value", "high"].map(|key| estimate[key].as_f64().unwrap());
            assert!(0.0 < low && low < value && value < high && high < 1.0, "{estimate}");
        }
    }
    let lengths = results["length"]["games"].as_object().unwrap();
    assert_eq!(lengths.values().map(|games| games.as_u64().unwrap()).sum::<u64>(), 200);
}

#[test]
fn a_sweep_plays_every_combination_and_writes_one_page() {
    let folder = tempfile::tempdir().unwrap();
    let report = folder.path().join("report.html");
    let line = "chess-mafia --games 20 --sweep players=4,6 --sweep tie=nobody,all";
    let swept = json(&format!("{line} --report {}", report.display()));
    assert_eq!((&swept["games"], &swept["runs"][3]["setting"]), (&80.into(), &"players=6 tie=all".into()));
    assert_eq!(swept["runs"][3]["wins"], json("chess-mafia --games 20 --players 6 --option tie=all")["wins"]);
    let page = std::fs::read_to_string(report).unwrap();
    assert!(
        page.contains("Wins by role")
            && page.contains("<rect")
            && !page.contains("http")
            && !page.contains("<script")
    );
    assert!(simulate(line).contains("players=6 tie=all"));
}

#[test]
fn a_bad_sweep_is_refused_before_any_game_is_played() {
    for (sweep, cause) in [
        ("players=4..5", "5 is odd"),
        ("players=9..4", "not a range"),
        ("players=many", "not a number of players"),
        ("bots=clever", "random, purposeful, challenger"),
        ("colour=red", "The options are:"),
        ("tie=nobody,coin", "nobody, random, all"),
        ("players=1..9999999999", "at most 200"),
    ] {
        let ran = run(&["simulate", "chess-mafia", "--games", "99999999", "--sweep", sweep], "");
        assert!(ran.status == 1 && ran.err.contains(cause), "{sweep}: {ran:?}");
    }
}

#[test]
fn any_game_can_be_saved_verified_and_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.json");
    let (plan, file) = ("chess-mafia --games 40 --players 6", path.to_str().unwrap());
    let results = json(plan);
    let summaries = results["examples"].as_object().unwrap().values().map(|number| {
        simulate(&format!("{plan} --transcript {file} --number {number}"));
        let told = run(&["replay", file], "").out;
        assert!(told.contains("\nDay 1\n") && told.contains("[to Magpie (bot)]"), "{told}");
        run(&["verify", file], "").out.lines().nth(1).unwrap().to_owned()
    });
    let summaries: std::collections::BTreeSet<String> = summaries.collect();
    assert!(
        summaries.len() > 1 && summaries.len() == results["endings"].as_object().unwrap().len(),
        "{summaries:?}"
    );

    simulate(&format!("parliament-of-knives --games 1 --players 5 --transcript {file}"));
    let told = run(&["replay", file], "");
    assert!(told.status == 0 && told.out.contains("Week 1") && !told.out.contains("[…]"), "{told:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_the_results_so_far() {
    let arguments = ["simulate", "chess-mafia", "--games", "999999999", "--threads", "2", "--json"];
    /// Left alone by a test that fails, it would play for days.
    struct Running(std::process::Child);
    impl Drop for Running {
        fn drop(&mut self) {
            let _ = self.0.kill().and_then(|()| self.0.wait());
        }
    }
    let Running(child) = &mut Running(
        Command::new(env!("CARGO_BIN_EXE_camarilla")).args(arguments).stdout(Stdio::piped()).spawn().unwrap(),
    );
    // The second player's thread starts only once Ctrl-C is being listened for.
    let threads = format!("/proc/{}/task", child.id());
    crate::support::eventually("the start of play", || std::fs::read_dir(&threads).unwrap().count() >= 3);
    assert!(Command::new("kill").args(["-INT", &child.id().to_string()]).status().unwrap().success());
    crate::support::eventually("the end of play", || child.try_wait().unwrap().is_some());
    let mut out = String::new();
    child.stdout.take().unwrap().read_to_string(&mut out).unwrap();
    let results: Value = serde_json::from_str(&out).unwrap();
    assert!(
        child.wait().unwrap().success()
            && results["interrupted"] == true
            && results["games"] == results["finished"]
    );
}

#[test]
fn a_report_names_the_options_that_bots_needed() {
    let results: Value =
        serde_json::from_str(&run(&["simulate", "kingmaker", "--games", "1", "--json"], "").out).unwrap();
    assert!(results.to_string().contains(r#""options":{"position":"random"}"#), "{results}");
}

#[test]
fn a_schedule_can_be_given_as_options() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("game.json");
    let hours = "--option time_zone=tokyo --option deadline_time=20:00 --option days_off=friday+saturday";
    simulate(&format!("chess-mafia --games 1 {hours} --transcript {}", file.display()));
    // The lab's clock starts on a Thursday at 09:00 in Tokyo, so the first night runs until Sunday evening.
    let ends = camarilla_harness::moment("1970-01-04T20:00+09").0;
    assert!(std::fs::read_to_string(&file).unwrap().contains(&format!("\"ends\":{ends}")));
    assert_eq!(run(&["verify", file.to_str().unwrap()], "").status, 0);
}
