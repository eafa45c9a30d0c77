//! A table that a released version ran on Discord, and the part of the recorder that plays it.

use std::io::Read;
use std::path::Path;
use std::time::Duration;

use camarilla_harness::Postgres;
use serde_json::{Map, Value, json};

use crate::member::Member;
use crate::rig::Rig;
use crate::stand_in::guild::{BOT, BOT_ROLE, Guild, Message, OWNER, number};
use crate::stand_in::items;

const PLAYERS: u64 = 5;

/// Waits until the bot has sent and changed nothing for a while.
fn settle(rig: &Rig) {
    let activity = || {
        let guild = rig.guild();
        (guild.last_id, guild.messages.iter().map(|message| message.body.clone()).collect::<Vec<_>>())
    };
    let stills = (0..40).any(|_| {
        let before = activity();
        std::thread::sleep(Duration::from_secs(3));
        before == activity()
    });
    assert!(stills, "the bot never came to rest");
}

#[test]
#[ignore = "tests/release/recorder runs it, with a released binary"]
fn record() {
    let variable = |name| std::env::var(name).unwrap();
    let mut rig = Rig::new();
    (rig.binary, rig.database) = (variable("RECORD_BINARY").into(), Some(variable("RECORD_DATABASE")));
    let rig = rig.invited();
    let request = json!({"game": "parliament-of-knives", "title": "Knives", "game_master": true, "options": "last_week=2"});
    let (host, all) = rig.table(request, PLAYERS);
    host.act("start").submit();
    for (n, player) in all.iter().enumerate() {
        player.act("Play a Noble").write(&[&format!("Peer {}", 10 + n), "Wool", "Eldest", "Debts"]).submit();
    }
    host.act("advance").submit();
    for (seat, action) in [
        (1, json!({"type": "found_party", "name": "Whigs", "objective": "art"})),
        (2, json!({"type": "apply", "party": 1})),
        (1, json!({"type": "admit_member", "character": 2})),
        (1, json!({"type": "propose", "title": "Roads", "raise": "art", "lower": "faith"})),
        (2, json!({"type": "endorse", "proposal": 1})),
        (3, json!({"type": "open_meeting", "title": "Tea", "guests": [4]})),
    ] {
        all[seat - 1].api("actions", Some(action));
    }
    all[0].types("main-podium", "Said on Discord");
    rig.check_secrecy(&all);
    let mut tokens = Map::from_iter([("spectator".into(), json!("")), ("host".into(), json!(host.link().1))]);
    tokens.extend(all.iter().zip(1..).map(|(player, seat)| (format!("{seat}"), json!(player.link().1))));
    settle(&rig);
    rig.kill();

    let guild = rig.guild();
    let messages =
        guild.messages.iter().map(|one| json!({"id": one.id, "channel": one.channel, "body": one.body}));
    let record = json!({
        "table": host.link().0, "tokens": tokens, "channels": guild.channels, "messages": Vec::from_iter(messages),
        // As text, since the recorder's numbers cannot hold them.
        "inboxes": Vec::from_iter(guild.inboxes.iter().map(|(channel, user)| [channel, user].map(u64::to_string))),
        "permissions": guild.roles[&BOT_ROLE].to_string(), "last_id": guild.last_id,
    });
    std::fs::write(variable("RECORD_GUILD"), record.to_string()).unwrap();
}

fn unpack(file: &str) -> Vec<u8> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release/format-1").join(file);
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(std::fs::File::open(path).unwrap()).read_to_end(&mut bytes).unwrap();
    bytes
}

fn restore(guild: &mut Guild, record: &Value) {
    let channels = record["channels"].as_object().unwrap().values();
    guild.channels = channels.map(|channel| (number(&channel["id"]), channel.clone())).collect();
    guild.inboxes =
        items(&record["inboxes"]).iter().map(|pair| (number(&pair[0]), number(&pair[1]))).collect();
    guild.messages.extend(items(&record["messages"]).iter().map(|one| Message {
        id: number(&one["id"]),
        channel: number(&one["channel"]),
        author: BOT,
        body: one["body"].clone(),
        file: None,
    }));
    guild.roles.insert(BOT_ROLE, number(&record["permissions"]));
    guild.last_id = number(&record["last_id"]);
}

fn carries_on(rig: &Rig, kind: &str) {
    let record = serde_json::from_slice(&unpack(&format!("{kind}/guild.json.gz"))).unwrap();
    restore(&mut rig.guild(), &record);
    // What was said in the channels, and each standing message.
    let posts = |guild: &Guild| {
        ["Said on Discord", "Roads", "Whigs", "Peer 10"].map(|words| guild.seen_by(OWNER, words).len())
    };
    let (channels, posted) = {
        let guild = rig.guild();
        (guild.channels.clone(), posts(&guild))
    };
    assert!(!posted.contains(&0));
    rig.restart();

    let all: Vec<_> = (1..=PLAYERS).map(|n| Member::new(rig, 100 + n)).collect();
    for (player, seat) in all.iter().zip(1..) {
        assert_eq!(player.view()["you"]["seat"], seat, "an account keeps its seat");
    }
    all[1].types("main-podium", "Said after the upgrade");
    rig.poll("the old channel reaches the table", || {
        all[0].api("export", None)["rooms"].to_string().contains("Said after the upgrade").then_some(())
    });
    let view = all[0].view();
    let podium = items(&view["rooms"])
        .iter()
        .find(|room| room["title"].as_str().unwrap().to_lowercase().contains("podium"));
    let messages = format!("rooms/{}/messages", podium.unwrap()["id"].as_str().unwrap());
    let id = items(&all[1].api(&messages, None)["messages"]).last().unwrap()["id"].clone();
    all[1].api(&format!("{messages}/{id}/edit"), Some(json!({"text": "Mended after the upgrade"})));
    rig.until("an edit crosses", |guild| guild.posted("main-podium", "Mended after the upgrade").is_some());
    rig.check_secrecy(&all);
    settle(rig);
    let guild = rig.guild();
    let names = |channels: &std::collections::BTreeMap<u64, Value>| {
        Vec::from_iter(channels.iter().map(|(&id, channel)| (id, channel["name"].clone())))
    };
    assert_eq!(names(&guild.channels), names(&channels), "no channel is made again, renamed or dropped");
    assert_eq!(posts(&guild), posted, "nothing is posted again or taken down");
}

#[test]
fn the_bot_carries_on_in_the_channels_of_the_release_on_sqlite() {
    let (mut rig, folder) = (Rig::new(), tempfile::tempdir().unwrap());
    let file = folder.path().join("release.db");
    std::fs::write(&file, unpack("sqlite/database.sqlite.gz")).unwrap();
    rig.database = Some(file.display().to_string());
    carries_on(&rig, "sqlite");
}

#[test]
fn the_bot_carries_on_in_the_channels_of_the_release_on_postgres() {
    let Some(postgres) = Postgres::for_test("the release's Discord table") else { return };
    let dump = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&dump, unpack("postgres/database.sql.gz")).unwrap();
    postgres.load(dump.path());
    let mut rig = Rig::new();
    rig.postgres = Some(postgres);
    carries_on(&rig, "postgres");
}
