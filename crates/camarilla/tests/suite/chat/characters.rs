//! The world's people.

use camarilla_engine::Span;
use serde_json::json;

use super::parliament_with_a_meeting;
use crate::support::Rig;

#[test]
fn a_facilitator_speaks_as_a_character_in_any_room_and_in_the_news_and_is_marked_as_behind_it() {
    let mut rig = Rig::new();
    let (table, cellar) = parliament_with_a_meeting(&rig, true);
    let (master, one) = (&table.host, &table.players[0]);
    let before = one.get("view").text;
    let portrait = master.upload("");
    let id =
        master.post("characters", json!({"name": "Envoy <Vey>", "picture": portrait})).ok()["id"].clone();
    assert_eq!(one.get("view").text, before, "nobody knows of it yet");
    master.post("characters", json!({"name": "member 1"})).refused(409, "name_taken");
    one.post("characters", json!({"name": "Mine"})).refused(403, "not_allowed");
    one.write("table", json!({"text": "I am Vey", "as": id})).refused(403, "not_allowed");
    master
        .write("table", json!({"text": "Who?", "as": "0123456789abcdef"}))
        .refused(404, "no_such_character");

    master.write(&cellar, json!({"text": "My queen sends gold.", "as": id})).ok();
    master
        .act(json!({"type": "post_story", "headline": "An offer", "text": "Gold for grain.", "as": id}))
        .ok();
    rig.restart_after(Span::seconds(1));
    let said = one.message(&cellar, 1);
    assert_eq!([&said["name"], &said["character"]["played_by"]], ["Envoy <Vey>", "The facilitator"]);
    assert!(one.told().contains("An offer. Gold for grain. — Envoy <Vey>, played by the facilitator"));
    let portrait = portrait.as_str().unwrap();
    for page in [one.on_page(&format!("rooms/{cellar}")), one.client.get(&one.page()).text] {
        assert!(
            ["Envoy &lt;Vey&gt;", "played by the facilitator", portrait]
                .iter()
                .all(|words| page.contains(words))
        );
    }

    let route = format!("characters/{}", id.as_str().unwrap());
    master.post(&route, json!({"name": "Lord Vey"})).ok();
    assert_eq!(master.view()["characters"], json!([{"id": id, "name": "Lord Vey", "portrait": portrait}]));
    master.post(&format!("{route}/delete"), json!({})).ok();
    assert_eq!(one.message(&cellar, 1)["name"], "Envoy <Vey>");
    one.get(&format!("pictures/{portrait}")).refused(404, "no_such_picture");
}
