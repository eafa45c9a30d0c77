//! The release's messages get their phases and their places in the index.

use serde_json::json;

use super::fixture::{Release, items, on_both_databases, text};

on_both_databases!(every_message_that_a_player_can_read_is_found_by_search);

fn every_message_that_a_player_can_read_is_found_by_search(mut release: Release) {
    release.load();
    let (rig, mut phases, mut edited) = (release.serve(), std::collections::BTreeSet::new(), 0);
    for table in &release.tables {
        let player = table.viewer(&rig.client, "1");
        assert!(!player.get("search").text.contains("\"deleted\":true"));
        for room in items(&player.view()["rooms"]).iter().map(|room| text(&room["id"])) {
            let route = format!("rooms/{room}/messages");
            for message in
                items(&player.get(&route).ok()["messages"]).iter().filter(|one| one["deleted"] == false)
            {
                let (said, phase) = (text(&message["text"]), text(&message["phase"]));
                let words = String::from_iter(said.split_inclusive(' ').take(5));
                let found = player.finds("search", &[("q", &words), ("room", room), ("phase", phase)]);
                assert!(found.iter().any(|one| one == said), "{}: {said}", table.name());
                phases.insert(phase.to_owned());
                edited += usize::from(
                    player.post(&format!("{route}/{}/edit", message["id"]), json!({"text": "Mended"})).status
                        == 200,
                );
            }
        }
    }
    assert!(phases.len() > 3 && phases.contains("lobby") && edited > 0, "{phases:?} {edited}");
}
