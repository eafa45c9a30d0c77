//! Runs the tests in `../browser` and in each game's `page/browser`, where Node.js and Chromium are at hand.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use std::{env, fs, thread};

use crate::support::Rig;

/// A test spends much of its time waiting for controls to come to rest. More than this would starve a small machine.
const AT_ONCE: usize = 3;

const CHROMIUMS: [&str; 3] = ["chromium", "chromium-browser", "google-chrome"];

fn on_path(names: &[&str]) -> Option<PathBuf> {
    let folders: Vec<_> = env::split_paths(&env::var_os("PATH")?).collect();
    let files = names.iter().map(|name| format!("{name}{}", env::consts::EXE_SUFFIX));
    files.flat_map(|file| folders.iter().map(move |folder| folder.join(&file))).find(|path| path.is_file())
}

/// A file named `*.rig.test.js` gets a server inside the suite, whose clock it can move. The others
/// start the real binary.
fn run(file: &Path) -> Result<(), String> {
    let name = file.to_string_lossy();
    let skip = |missing| {
        camarilla_harness::skip(&format!("the browser test {name}"), missing);
        Ok(())
    };
    let chromium = env::var_os("CAMARILLA_CHROMIUM").map(PathBuf::from);
    // The headless shell needs less CPU, but shows no notifications.
    let shell = || on_path(&["chromium-headless-shell"]).filter(|_| !name.ends_with("reminders.test.js"));
    let Some(chromium) = chromium.or_else(shell).or_else(|| on_path(&CHROMIUMS)) else {
        return skip("Chromium, on the PATH or named by CAMARILLA_CHROMIUM");
    };
    let Some(node) = on_path(&["node"]).filter(|_| root().join("node_modules/playwright-core").exists())
    else {
        return skip("Node.js, and the packages that `npm ci` installs");
    };
    let rig = name.ends_with(".rig.test.js").then(Rig::new);
    let output = Command::new(node)
        .args(["--test", "--test-reporter=spec"])
        .arg(root().join(file))
        .env("CAMARILLA_BIN", env!("CARGO_BIN_EXE_camarilla"))
        .env_remove("CAMARILLA_DISCORD_TOKEN")
        .env("CAMARILLA_CHROMIUM", chromium)
        .envs(rig.as_ref().map(|rig| ("CAMARILLA_RIG", rig.client.address.port().to_string())))
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    if output.status.success() { Ok(()) } else { Err(format!("{name} failed:\n{printed}")) }
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn children(folder: &Path) -> Vec<PathBuf> {
    let listing = fs::read_dir(root().join(folder)).unwrap_or_else(|error| panic!("{folder:?}: {error}"));
    let mut children: Vec<_> = listing.map(|entry| folder.join(entry.unwrap().file_name())).collect();
    children.sort();
    children
}

/// Runs every file, or those whose path holds `CAMARILLA_BROWSER_TEST`.
#[test]
fn the_shared_pages_and_every_game_work_in_a_browser() {
    let games = children("games".as_ref()).into_iter().map(|game| game.join("page/browser"));
    let mut files = Vec::new();
    for folder in [PathBuf::from("crates/camarilla/tests/browser")].into_iter().chain(games) {
        let mut tests = children(&folder);
        tests.retain(|file| file.to_string_lossy().ends_with(".test.js"));
        assert!(!tests.is_empty(), "{folder:?} has no browser test");
        files.extend(tests);
    }
    let wanted = env::var("CAMARILLA_BROWSER_TEST").unwrap_or_default();
    let waiting = Mutex::new(files.iter().filter(|file| file.to_string_lossy().contains(&wanted)));
    let next = || waiting.lock().unwrap().next();
    let work = || Vec::from_iter(std::iter::from_fn(next).filter_map(|file| run(file).err()));
    let failures =
        thread::scope(|scope| [(); AT_ONCE].map(|()| scope.spawn(work)).map(|worker| worker.join().unwrap()));
    assert!(failures.iter().all(Vec::is_empty), "{}", failures.concat().join("\n"));
}
