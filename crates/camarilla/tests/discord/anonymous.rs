//! Anonymous play: nothing in the guild ties an account to a seat.

use serde_json::json;

use crate::member::Member;
use crate::rig::Rig;
use crate::stand_in::guild::{GUILD, OWNER, SEND, VIEW};
use crate::stand_in::items;

fn alias(player: &Member<'_>) -> String {
    let view = player.view();
    let own = items(&view["seats"]).iter().find(|one| one["seat"] == view["you"]["seat"]);
    own.unwrap()["name"].as_str().unwrap().to_owned()
}

/// No channel is hidden, and none lets one player do what another may not.
fn until_channels_tell_nobody_apart(rig: &Rig, all: &[Member<'_>]) {
    rig.until("no channel tells the players apart", |guild| {
        let ours = guild.channels.keys().filter(|&&channel| channel != crate::stand_in::guild::GENERAL);
        ours.into_iter().all(|&channel| {
            guild.may(GUILD, channel, VIEW) && all.iter().all(|player| !guild.may(player.id, channel, SEND))
        })
    });
}

#[test]
fn talk_is_relayed_under_aliases_and_no_channel_shows_who_is_dead() {
    let rig = Rig::new().invited();
    let options = "first_phase=day anonymous=on";
    let (host, all) = rig.table(json!({"game": "chess-mafia", "options": options}), 4);
    rig.until("the lobby says so", |guild| guild.posted("lobby", "This game is anonymous").is_some());
    all[0].types("table-talk", "Before the masks");
    rig.poll("the lobby's talk is carried", || {
        all[1].api("rooms/table/messages", None).to_string().contains("Before the masks").then_some(())
    });
    host.act("start").submit();
    until_channels_tell_nobody_apart(&rig, &all);

    let aliases = Vec::from_iter(all.iter().map(alias));
    all[0].command("play", json!({})).says(&format!("Your alias is {}.", aliases[0]));
    rig.until("a direct message has it too", |guild| {
        !guild.seen_by(all[0].id, &format!("you are {}", aliases[0])).is_empty()
    });
    let welcome = rig.wait("there is a button to speak with", |guild| {
        guild.posted("lobby", &aliases[0]).filter(|message| message.body.to_string().contains("\"Speak\""))
    });
    all[0].looks_at(&welcome).press("Speak").fill(&["Who am I"]);
    let said = rig.wait("it is relayed", |guild| guild.posted("table-talk", "Who am I"));
    assert_eq!(said.body["content"], format!("**{}:** Who am I", aliases[0]));
    all[1].looks_at(&said).press("Reply").fill(&["Nobody knows"]);
    rig.until("so is a reply", |guild| {
        guild.posted("table-talk", &format!("{}:** Nobody", aliases[1])).is_some()
    });

    // An Administrator can type anywhere, but the table must not repeat it under their alias.
    rig.guild().administrators.insert(all[2].id);
    all[2].types("table-talk", "Under my own name");
    rig.until("they are told", |guild| !guild.seen_by(all[2].id, "play is anonymous").is_empty());
    assert!(!all[1].api("rooms/table/messages", None).to_string().contains("Under my own name"));

    let is_king = |player: &Member<'_>| player.view()["game"]["me"]["role"] == "king";
    let victim = [0, 1, 3].into_iter().find(|&n| !is_king(&all[n])).unwrap();
    for (n, player) in all.iter().enumerate() {
        player.does("vote", &aliases[if n == victim { 2 } else { victim }]);
    }
    rig.guild().administrators.clear();
    host.act("advance").submit();
    rig.until("night falls", |guild| guild.posted("chronicle", "Night 1").is_some());
    all[victim]
        .command("say", json!({"room": "Graveyard", "text": "It is cold here"}))
        .says("It is cold here");
    host.act("advance").submit();
    rig.until("day breaks", |guild| guild.posted("chronicle", "Day 2").is_some());
    until_channels_tell_nobody_apart(&rig, &all);
    for player in &all {
        let guild = rig.guild();
        let named = guild.seen_by(OWNER, &player.name());
        let ties =
            |text: &str| text.lines().any(|line| line.contains(&player.name()) && !line.contains("joined"));
        assert!(named.iter().all(|message| !ties(message.body["content"].as_str().unwrap())));
    }

    while host.view()["status"] != "finished" {
        host.act("advance").submit();
    }
    let revealed = format!("{} was {}.", aliases[0], all[0].name());
    rig.until("all is revealed", |guild| {
        ["lobby", "chronicle"].iter().all(|place| guild.posted(place, &revealed).is_some())
    });
    all[victim].types("table-talk", "So that was you");
    assert_eq!(rig.guild().named("graveyard"), None);
}

#[test]
fn royale_s_press_comes_by_direct_message_and_is_signed_by_the_power() {
    let rig = Rig::new().invited();
    let (host, all) = rig.table(json!({"game": "royale", "options": "families=off anonymous=on"}), 3);
    host.act("start").submit();
    let powers = Vec::from_iter(all.iter().map(alias));
    let view = all[0].view();
    let is_theirs = |title: &str| title.contains(&powers[0]) && title.contains(&powers[1]);
    let room = items(&view["rooms"]).iter().find(|room| is_theirs(room["title"].as_str().unwrap())).unwrap();
    all[0].command("say", json!({"room": room["title"], "text": "Shall we"}));
    let line = format!("**{}:** Shall we", powers[0]);
    rig.until("it arrives", |guild| !guild.seen_by(all[1].id, &line).is_empty());
    until_channels_tell_nobody_apart(&rig, &all);
    assert!(rig.guild().seen_by(OWNER, "Shall we").is_empty());
}
