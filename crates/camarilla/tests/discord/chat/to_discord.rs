use serde_json::json;

use super::{TALK, Web, copies, copy, flush, mafia, until_gone};
use crate::rig::Rig;
use crate::stand_in::Mishap;
use crate::stand_in::guild::{BOT_ROLE, MANAGE_MESSAGES, OWNER};

#[test]
fn replies_edits_and_deletions_reach_the_channel_across_a_crash() {
    let rig = Rig::new().invited();
    let (_, all) = mafia(&rig, "edits=on");
    let (web, other) = (Web::talk(&all[0]), Web::talk(&all[1]));
    let first = web.say("A tpyo");
    other.reply(first, "Mend it");
    let (relayed, reply) = (copy(&rig, OWNER, "A tpyo"), copy(&rig, OWNER, "Mend it"));
    assert_eq!((reply.answers(), reply.text()), (Some(relayed.id), "**Member 102:** Mend it"));
    rig.restart();

    web.edit(first, "A typo");
    let edited = copy(&rig, OWNER, "A typo");
    assert_eq!((edited.id, edited.text()), (relayed.id, "**Member 101:** A typo\n-# Edited"));
    web.edit(first, &format!("{}end", "long ".repeat(700)));
    assert!(copy(&rig, OWNER, "long end").answers().is_some());
    web.edit(first, "Short");
    until_gone(&rig, "long");
    assert_eq!(copy(&rig, OWNER, "Short").id, relayed.id);
    web.delete(first);
    until_gone(&rig, "Short");
    assert_eq!(copy(&rig, OWNER, "Mend it").id, reply.id);
}

#[test]
fn a_typed_message_is_followed_up_and_deleted_if_the_bot_may() {
    let rig = Rig::new().invited();
    let (_, all) = mafia(&rig, "edits=on");
    let web = Web::talk(&all[0]);
    let typed = all[0].types(TALK, "See example.org");
    all[0].types(TALK, "This one stays");
    web.until_it_says(&rig, 2, Some("This one stays"));
    web.edit(1, "See nothing");
    let follow_up = copy(&rig, OWNER, "See nothing");
    assert_eq!(
        (follow_up.answers(), follow_up.text().lines().next()),
        (Some(typed), Some("-# Changed on the web"))
    );

    // A link's preview comes with the old words, which must not undo the edit.
    rig.guild().update_message(typed, &json!({"embeds": [{}]}));
    all[0].types(TALK, "After the preview");
    web.until_it_says(&rig, 3, Some("After the preview"));
    assert_eq!(web.message(1)["text"], "See nothing");
    web.reply(1, "As I said");
    assert_eq!(copy(&rig, OWNER, "As I said").answers(), Some(typed));
    web.delete(1);
    until_gone(&rig, "See example.org");
    until_gone(&rig, "See nothing");

    *rig.guild().roles.get_mut(&BOT_ROLE).unwrap() &= !MANAGE_MESSAGES;
    web.delete(2);
    copy(&rig, all[0].id, "may not delete it");
    flush(&rig, &web);
    assert!(rig.guild().posted(TALK, "This one stays").is_some() && copies(&rig, "did not take").is_empty());
}

#[test]
fn a_copy_whose_answer_was_lost_is_still_deleted() {
    let rig = Rig::new().invited();
    let (_, all) = mafia(&rig, "edits=on");
    let web = Web::talk(&all[0]);
    flush(&rig, &web);
    let route = format!("POST /channels/{}/", rig.guild().named(TALK).unwrap()).leak();
    rig.guild().mishaps = vec![(route, "messages", Mishap::LostAnswer); 100];
    let id = web.say("A regret");
    copy(&rig, OWNER, "A regret");
    web.delete(id);
    // Once it has crossed, the keeper has seen the deletion too.
    all[0].api("actions", Some(json!({"type": "whisper", "target": 2})));
    Web::titled(&all[0], &all[1].name()).say("Afterwards");
    copy(&rig, all[1].id, "Afterwards");
    rig.kill();
    rig.guild().mishaps.clear();
    rig.restart();
    until_gone(&rig, "A regret");
    flush(&rig, &web);
    assert!(copies(&rig, "Deleted").is_empty());
}
