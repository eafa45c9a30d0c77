//! A person's tables on the front page.

use camarilla_engine::Span;

use super::lobby_with;
use crate::support::Rig;

#[test]
fn what_waits_comes_first_then_play_then_results_and_few_tables_are_loaded() {
    let mut rig = Rig::new();
    let browser = rig.client.browser();
    lobby_with(&rig.client, &browser, "Oldest").start();
    lobby_with(&rig.client, &browser, "Gathering");
    for number in 1..=55 {
        rig.wait(Span::seconds(1));
        let table = lobby_with(&rig.client, &browser, &format!("Game {number}.")).start();
        if number == 55 {
            table.execute(table.cast("black king"));
        }
        while table.spectator.view()["status"] != "finished" {
            table.host.does("advance").ok();
        }
    }
    rig.restart_after(Span::seconds(1));

    let page = browser.get("/").text;
    let order = [
        "Waiting for you",
        "Oldest",
        "In play",
        "Gathering",
        "Finished",
        "Game 55.",
        "Won by",
        "Game 46.",
        "Page 1 of 6",
    ];
    let places = order.map(|words| page.find(words).unwrap_or_else(|| panic!("{words} is not in {page}")));
    assert!(places.is_sorted() && !page.contains("Game 45."), "{places:?}");
    assert_eq!(rig.tables_in_memory(), 12);

    let last = browser.get("/?finished=99").text;
    assert!(last.contains("Game 1.") && last.contains("Oldest") && !last.contains("Game 6."));
    let listed = browser.get("/api/v1/me/tables?list=finished").ok();
    let winner = listed["tables"][0]["winners"][0].as_str().unwrap();
    assert!(listed["next"] == 2 && page[places[6]..].contains(winner), "{listed}");
}
