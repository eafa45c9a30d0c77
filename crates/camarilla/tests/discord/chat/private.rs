use serde_json::json;

use super::{Web, copy, flush, mafia, until_gone};
use crate::member::Member;
use crate::rig::Rig;
use crate::stand_in::guild::VIEW;

fn whisper<'a>(all: &'a [Member<'a>]) -> (Web<'a>, Web<'a>) {
    all[0].api("actions", Some(json!({"type": "whisper", "target": 2})));
    (Web::titled(&all[0], &all[1].name()), Web::titled(&all[1], &all[0].name()))
}

#[test]
fn direct_messages_and_their_quotes_follow_edits_and_deletions() {
    let rig = Rig::new().invited();
    let (_, all) = mafia(&rig, "edits=on");
    let (mine, theirs) = whisper(&all);
    let plan = mine.say("Strike at dusk");
    theirs.reply(plan, "Agreed");
    mine.reply(plan, "Tell nobody");
    assert_eq!(copy(&rig, all[1].id, "Tell nobody").answers(), Some(copy(&rig, all[1].id, "at dusk").id));
    // Nobody is sent their own words, so there is nothing to point at.
    assert!(copy(&rig, all[0].id, "Agreed").text().contains("↪ **Member 101:** Strike at dusk"));
    rig.restart();

    mine.edit(plan, "Strike at dawn");
    until_gone(&rig, "at dusk");
    assert!(all[..2].iter().all(|player| rig.guild().seen_by(player.id, "at dawn").len() == 1));
    mine.delete(plan);
    until_gone(&rig, "at dawn");
    assert!(copy(&rig, all[0].id, "Agreed").text().contains("A deleted message"));
}

#[test]
fn letters_that_wait_for_a_closed_inbox_follow_them_too() {
    let rig = Rig::new().invited();
    let (_, all) = mafia(&rig, "edits=on");
    copy(&rig, all[1].id, "You are");
    rig.guild().closed_inboxes.insert(all[1].id);
    let (mine, _) = whisper(&all);
    let [regret, draft] = ["A regret", "A draft"].map(|text| mine.say(text));
    mine.say(&format!("{}end", "long ".repeat(700)));
    flush(&rig, &Web::talk(&all[0]));
    mine.delete(regret);
    mine.edit(draft, "A fair copy");
    flush(&rig, &Web::talk(&all[0]));

    let collected = std::cell::RefCell::new(String::new());
    rig.poll("the inbox is emptied", || {
        let shown = all[1].command("inbox", json!({}));
        *collected.borrow_mut() += shown.text();
        (collected.borrow().contains("long end") && shown.text().contains("Nothing is waiting")).then_some(())
    });
    let collected = collected.into_inner();
    assert!(
        collected.contains("A fair copy") && !collected.contains("regret") && !collected.contains("draft")
    );
}

#[test]
fn a_newcomer_gets_no_quote_or_edit_of_earlier_talk() {
    let rig = Rig::new().invited();
    let (host, all) = rig.table(json!({"game": "parliament-of-knives", "game_master": true}), 8);
    host.act("start").submit();
    for (n, player) in all.iter().enumerate() {
        player.act("Play a Noble").write(&[&format!("Peer {}", 10 + n), "Wool", "Eldest", "Debts"]).submit();
    }
    host.act("advance").submit();
    all[0].act("found party").write(&["Weavers"]).pick("Industry").submit();
    let web = Web::titled(&all[0], "Weavers");
    let early = web.say("Old secret");
    copy(&rig, all[0].id, "Old secret");
    all[1].does("apply", "Weavers");
    all[0].does("admit member", "Peer 11");
    web.reply(early, "As I said");
    assert_eq!(copy(&rig, all[1].id, "As I said").answers(), None);
    web.edit(early, "New secret");
    copy(&rig, all[0].id, "New secret");
    web.say("That is all");
    copy(&rig, all[1].id, "That is all");
    assert!(rig.guild().seen_by(all[1].id, " secret").is_empty());
}

#[test]
fn opening_a_room_gives_outsiders_no_channel_and_no_letters() {
    let rig = Rig::new().invited();
    let (host, all) = mafia(&rig, "");
    let (mine, theirs) = whisper(&all);
    mine.say("Between us");
    copy(&rig, all[1].id, "Between us");
    let is_king = |player: &Member<'_>| player.view()["game"]["me"]["role"] == "king";
    let king = all.iter().position(is_king).unwrap();
    for (n, player) in all.iter().enumerate() {
        player.does("vote", &all[if n == king { (king + 1) % 4 } else { king }].name());
    }
    host.act("advance").submit();
    let graveyard = rig.wait("there is a graveyard", |guild| guild.named("graveyard"));
    for room in [&mine, &theirs, &Web::titled(&all[king], "Graveyard")] {
        room.call("open", Some(json!({})));
    }
    assert_eq!(Web { member: &all[3], room: mine.room.clone() }.message(1)["text"], "Between us");
    flush(&rig, &Web::talk(&all[0]));
    // It waits behind any letter that the opening caused.
    all[3].types(super::TALK, "/r nonsense");
    copy(&rig, all[3].id, "That is no roll");
    assert!(rig.guild().seen_by(all[3].id, "Between us").is_empty());
    assert!(
        all.iter().enumerate().all(|(n, player)| rig.guild().may(player.id, graveyard, VIEW) == (n == king))
    );
}
