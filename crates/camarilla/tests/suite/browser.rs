//! Runs the tests in `../browser`, where Node.js and Chromium are at hand.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use crate::support::Rig;

/// Each starts a browser, and two at once would starve a small machine.
static TURN: Mutex<()> = Mutex::new(());

fn on_path(names: &[&str]) -> Option<PathBuf> {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH")?).collect();
    let files = names.iter().map(|name| format!("{name}{}", env::consts::EXE_SUFFIX));
    files.flat_map(|file| folders.iter().map(move |folder| folder.join(&file))).find(|path| path.is_file())
}

fn run(name: &str) {
    run_against(name, None);
}

/// Without a rig, the test starts the real binary.
fn run_against(name: &str, rig: Option<&Rig>) {
    let here = Path::new(env!("CARGO_MANIFEST_DIR"));
    let skip = |missing| camarilla_harness::skip(&format!("the browser test “{name}”"), missing);
    let chromium = env::var_os("CAMARILLA_CHROMIUM").map(PathBuf::from);
    let Some(chromium) = chromium.or_else(|| on_path(&["chromium", "chromium-browser", "google-chrome"]))
    else {
        return skip("Chromium, on the PATH or named by CAMARILLA_CHROMIUM");
    };
    let Some(node) = on_path(&["node"]).filter(|_| here.join("../../node_modules/playwright-core").exists())
    else {
        return skip("Node.js, and the packages that `npm ci` installs");
    };
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let output = Command::new(node)
        .args(["--test", "--test-reporter=spec"])
        .arg(here.join(format!("tests/browser/{name}.test.js")))
        .env("CAMARILLA_BIN", env!("CARGO_BIN_EXE_camarilla"))
        .env_remove("CAMARILLA_DISCORD_TOKEN")
        .env("CAMARILLA_CHROMIUM", chromium)
        .envs(rig.map(|rig| ("CAMARILLA_RIG", rig.client.address.port().to_string())))
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&[output.stdout, output.stderr].concat()));
}

#[test]
fn twelve_people_play_through_a_restart() {
    run("twelve");
}

#[test]
fn every_screen_fits_and_passes_axe() {
    run("screens");
}

#[test]
fn chat() {
    run("chat");
}

#[test]
fn table() {
    run("table");
}

#[test]
fn a_parliament_plays_a_full_week_on_phones() {
    run("parliament-week");
}

#[test]
fn every_screen_of_a_parliament_fits_and_passes_axe() {
    run("parliament-screens");
}

#[test]
fn seven_comrades_play_through_a_killing_a_failed_coup_and_the_alarm() {
    run_against("stalin-game", Some(&Rig::new()));
}

#[test]
fn every_screen_of_comrade_stalin_fits_and_passes_axe() {
    run_against("stalin-screens", Some(&Rig::new()));
}

#[test]
fn six_factions_keep_a_ledger_and_hold_a_parliament() {
    run("kingmaker");
}

#[test]
fn two_years_of_diplomacy_are_played_by_tapping_the_map() {
    run("diplomacy");
}

#[test]
fn a_royale_writ_goes_from_an_offer_to_a_refused_order() {
    run("royale");
}

#[test]
fn reminders_are_asked_for_and_reach_a_closed_tab() {
    run("reminders");
}
