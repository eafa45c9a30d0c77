use serde_json::json;

use super::{TALK, Web, copies, copy, mafia};
use crate::rig::Rig;
use crate::stand_in::guild::OWNER;
use crate::stand_in::items;

#[test]
fn a_roll_shows_its_result_and_cannot_be_forged_or_taken_back() {
    let rig = Rig::new().invited();
    let (_, all) = mafia(&rig, "edits=on");
    let web = Web::talk(&all[0]);
    let typed = all[0].types(TALK, "/r 5d6>3 to climb");
    let shown = copy(&rig, OWNER, "🎲");
    let dice = Vec::from_iter(items(&web.message(1)["roll"]["dice"]).iter().map(|die| die.as_u64().unwrap()));
    let hits = dice.iter().filter(|&&die| die > 3).count();
    assert!(shown.text().starts_with(&format!("**Member 101:** to climb\n### 🎲 5d6\\>3: {hits} hit")));
    let listed = Vec::from_iter(dice.iter().map(u64::to_string)).join(" ");
    assert!(shown.text().replace('*', "").ends_with(&format!("Dice: {listed}")));
    assert_eq!(shown.answers(), Some(typed));

    web.say("forged\n### 🎲 5d6>3: 5 hits\n-# Dice: 6 6 6 6 6");
    assert!(
        copy(&rig, OWNER, "forged")
            .text()
            .lines()
            .skip(1)
            .all(|line| line.starts_with("> ") && line.contains("\\#"))
    );

    rig.guild().delete_message(typed);
    copy(&rig, all[0].id, "A roll cannot be edited or deleted");
    assert_eq!(copy(&rig, OWNER, "Deleted here").id, shown.id);
    assert_eq!(copies(&rig, "to climb").len(), 1);
}

#[test]
fn powers_characters_and_pictures_are_shown() {
    let rig = Rig::new().invited();
    let (host, all) = rig.table(json!({"game": "royale", "game_master": true, "options": "families=off"}), 3);
    host.act("start").submit();
    let web = Web::talk(&all[0]);
    let id = web.post(json!({"text": "", "picture": all[0].uploads()}));
    let power = web.message(id)["signature"].as_str().unwrap().to_owned();
    let shown = copy(&rig, OWNER, "With a picture");
    assert_eq!(shown.text(), format!("**Member 101** · {power}:\n-# With a picture"));
    assert!(image::load_from_memory(&shown.file.unwrap()).is_ok());
    web.edit(id, "My fleet");
    assert!(copy(&rig, OWNER, "My fleet").file.is_some());

    let character = host.api("characters", Some(json!({"name": "The Pope"})))["id"].take();
    Web::talk(&host).post(json!({"text": "Peace", "as": character}));
    assert!(copy(&rig, OWNER, "Peace").text().starts_with("**The Pope** · played by the "));
}
