//! `camarilla resolve orders --position`: a whole game through files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::support::{Ran, run};

const SPRING: &str = "Spring 1901\nFrance: A Par - Bur; A Mar - Spa\nGermany: A Mun - Ruh";

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    /// Each argument with a full stop in it is a file of this folder.
    fn resolve(&self, args: &str, orders: &str) -> Ran {
        let args = args.split(' ').map(|arg| if arg.contains('.') { self.path(arg) } else { arg.to_owned() });
        let args = Vec::from_iter(args);
        run(&Vec::from_iter(["resolve", "orders"].into_iter().chain(args.iter().map(String::as_str))), orders)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(&self.0).unwrap().map(Result::unwrap);
        entries
            .map(|entry| (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap()))
            .collect()
    }
}

type Facts = BTreeSet<(String, String)>;

fn facts(by_power: &Value) -> Facts {
    let lists: BTreeMap<String, Vec<String>> = serde_json::from_value(by_power.clone()).unwrap();
    lists
        .into_iter()
        .flat_map(|(power, items)| items.into_iter().map(move |item| (power.clone(), item)))
        .collect()
}

/// "F1901R" as the first line of a position has it.
fn turn(phase: &str) -> String {
    let season = ["Spring", "Fall", "Winter"].into_iter().find(|season| season[..1] == phase[..1]).unwrap();
    format!("{season} {}{}", &phase[1..5], if phase.ends_with('R') { " retreats" } else { "" })
}

fn standing(position: &str) -> Facts {
    let lists =
        position.lines().filter_map(|line| line.split_once(": ")).filter(|(name, _)| !name.contains(' '));
    let units =
        lists.flat_map(|(name, list)| list.split(", ").map(|unit| (name.to_uppercase(), unit.to_owned())));
    units.filter(|(_, unit)| !unit.contains('>')).collect()
}

/// The data has the retreats of this turn, but not its moves.
const AFTER_A_GAP: &str = "cicero/webdip-443777/F1907R";

/// A phase's units as a game master would type them in, with the owners of an earlier position.
fn typed_in(turn: &str, phase: &Value, earlier: &str) -> String {
    let mut lines = vec![turn.to_owned()];
    lines.extend(facts(&phase["units"]).iter().map(|(power, unit)| format!("{power}: {unit}")));
    for (power, all) in phase["dislodged"].as_object().unwrap() {
        for one in all.as_array().unwrap() {
            let retreats: Vec<String> = serde_json::from_value(one["retreats"].clone()).unwrap();
            lines.push(format!("{power}: {} > {}", one["unit"].as_str().unwrap(), retreats.join(" ")));
        }
    }
    lines.extend(earlier.lines().filter(|line| line.contains(" owns: ")).map(str::to_owned));
    lines.join("\n")
}

#[test]
fn every_real_game_runs_to_its_last_phase_through_position_files_and_typed_orders() {
    let Some(file) = camarilla_harness::outside("whole games", "cases/diplomacy/real-games.jsonl") else {
        return;
    };
    let phases = Vec::from_iter(file.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()));
    let game = |phase: &Value| phase["id"].as_str().unwrap().rsplit_once('/').unwrap().0.to_owned();
    let games =
        phases.chunk_by(|one, next| game(one) == game(next)).filter(|phases| phases[0]["phase"] == "S1901M");
    let (mut finished, mut played) = (0, 0);
    for phases in games {
        let (folder, mut centres) = (Folder::new(), Facts::new());
        for (index, phase) in phases.iter().enumerate() {
            let (id, turn) = (&phase["id"], turn(phase["phase"].as_str().unwrap()));
            if id == AFTER_A_GAP {
                fs::write(folder.path("game.txt"), typed_in(&turn, phase, &folder.read("game.txt"))).unwrap();
            } else if index > 0 {
                let position = folder.read("game.txt");
                if position.lines().next() != Some(&turn) {
                    // Nobody had a choice, so it has played itself, and the next phase checks how.
                    let all = facts(&phase["orders"]);
                    assert!(
                        !turn.ends_with("retreats") || all.iter().all(|(_, order)| order.ends_with(" D")),
                        "{id}"
                    );
                    assert_ne!(phase["phase"].as_str().unwrap().chars().last(), Some('M'), "{id}");
                    if index + 1 == phases.len() {
                        assert_eq!(standing(&position), facts(&phase["expect"]["units"]), "{id}");
                    }
                    continue;
                }
                assert_eq!(standing(&position), facts(&phase["units"]), "{id}");
                assert!(phase.get("centers").is_none_or(|theirs| facts(theirs) == centres), "{id}");
            }
            let mut sheet = turn;
            for (power, orders) in phase["orders"].as_object().unwrap() {
                sheet += &format!("\n\n{power}:");
                sheet.extend(
                    orders.as_array().unwrap().iter().map(|order| format!("\n{}", order.as_str().unwrap())),
                );
            }
            let from = if index == 0 { "start" } else { "game.txt" };
            let ran = folder.resolve(&format!("--json --position {from} --next game.txt"), &sheet);
            assert_eq!((ran.status, ran.err.as_str()), (0, ""), "{id}");
            let ruling: Value = serde_json::from_str(&ran.out).unwrap();
            for key in ["units", "dislodged"] {
                assert_eq!(facts(&ruling[key]), facts(&phase["expect"][key]), "{id}");
            }
            (centres, played) = (facts(&ruling["centers"]), played + 1);
        }
        finished += 1;
    }
    assert_eq!((finished, played), (40, 1346));
}

#[test]
fn a_turn_is_reported_drawn_and_carried_into_the_next() {
    let folder = Folder::new();
    let ran = folder.resolve(
        "--position start --board standard --next game.txt --map turn.PNG --next-map now.svg",
        SPRING,
    );
    assert!(
        ran.status == 0
            && ran.out.contains("Germany: A BER, F KIE\n")
            && ran.out.ends_with("Next: Fall 1901\n"),
        "{ran:?}"
    );
    let picture =
        image::load_from_memory_with_format(&folder.files()["turn.PNG"], image::ImageFormat::Png).unwrap();
    assert!(
        picture.width() > 1000
            && BTreeSet::from_iter(picture.to_rgb8().pixels().map(|pixel| pixel.0)).len() > 100
    );
    assert!(folder.read("now.svg").contains("The map in Fall 1901"));
    let ran = folder.resolve("--position game.txt --next game.txt", "Fall 1901\nBur - Bel");
    assert!(
        ran.out.contains("France takes Spain.") && ran.out.contains("France may build 2 units."),
        "{ran:?}"
    );
    assert!(folder.read("game.txt").starts_with("Winter 1901\n"));
    assert_eq!(folder.files().len(), 3);
}

#[test]
fn a_failed_turn_changes_no_file() {
    let folder = Folder::new();
    assert_eq!(folder.resolve("--position start --next game.txt --map turn.svg", SPRING).status, 0);
    fs::write(folder.path("bad.txt"), "Fall 1901\nFrance: A PAR\nGermany: F MUN").unwrap();
    fs::write(
        folder.path("saved.json"),
        r#"{"phases": [{"name": "F1901M", "state": {"units": {}, "centers": {}}}]}"#,
    )
    .unwrap();
    let (before, usual, fine) =
        (folder.files(), "--position game.txt --next game.txt --map turn.svg", "Fall 1901");
    for (args, orders, status, cause) in [
        (usual, SPRING, 1, "line 1: these orders are headed Spring 1901, but it is Fall 1901"),
        (usual, "France:\nA Bur - Bel\nA Spa - Xyzzy", 1, "line 3"),
        (usual, "", 1, "is empty"),
        (usual, r#"{"units": {}}"#, 1, "type the orders"),
        ("--position bad.txt --next game.txt", fine, 1, "bad.txt: line 3: no fleet can stand in Munich"),
        ("--position lost.txt --next game.txt", fine, 1, "lost.txt cannot be read"),
        ("--position game.txt --next game.txt --map lost/turn.svg", fine, 1, "turn.svg cannot be written"),
        ("--position game.txt --next lost/game.txt --map turn.svg", fine, 1, "game.txt cannot be written"),
        ("--position saved.json --next saved.json", fine, 1, "history would be lost"),
        ("--position game.txt --map game.txt", fine, 2, "--position and --map cannot both be"),
        ("bad.txt --position game.txt --next ./bad.txt", fine, 2, "the orders and --next cannot both be"),
        ("--position game.txt --next game.txt --map turn.jpg", fine, 2, ".svg or .png"),
        ("--position game.txt --next game.txt --board mars", fine, 2, "possible values: standard"),
        ("--next game.txt", fine, 2, "--position"),
        ("--position -", fine, 2, "standard input"),
    ] {
        let ran = folder.resolve(args, orders);
        assert!(ran.status == status && ran.err.contains(cause) && ran.out.is_empty(), "{args}: {ran:?}");
        assert!(folder.files() == before, "{args}");
    }
    assert!(folder.resolve("--json --position bad.txt", fine).out.starts_with(r#"{"error":"#));
    assert_eq!(folder.resolve("--position saved.json --next game.txt", fine).status, 0);
    assert_eq!(run(&["resolve", "night", "--position", "start"], "{}").status, 2);
}

#[cfg(unix)]
#[test]
fn a_position_file_keeps_its_link_and_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    folder.resolve("--position start --next game.txt", SPRING);
    fs::set_permissions(folder.path("game.txt"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink(folder.path("game.txt"), folder.path("link.txt")).unwrap();
    assert_eq!(folder.resolve("--position link.txt --next link.txt", "Fall 1901").status, 0);
    assert!(folder.read("game.txt").starts_with("Winter 1901"));
    assert_eq!(fs::metadata(folder.path("game.txt")).unwrap().permissions().mode() & 0o777, 0o640);
}
