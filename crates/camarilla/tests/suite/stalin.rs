//! Comrade Stalin through the API and the command line.

use std::sync::Barrier;

use serde_json::{Value, json};

use crate::support::{Rig, Table, run};

fn under_way(rig: &Rig) -> Table {
    let table = Table::stalin(&rig.client, 7).start();
    table.role("stalin").act(json!({"type": "set_alarm", "minutes": 20})).ok();
    table
}

#[test]
fn s11_two_taps_at_once_are_settled_in_one_order_that_both_players_see() {
    let rig = Rig::new();
    for _ in 0..3 * camarilla_harness::soak_factor() {
        let (table, gate) = (under_way(&rig), Barrier::new(2));
        let (stalin, heir) = (table.role("stalin"), table.role("heir"));
        std::thread::scope(|scope| {
            for (player, kind, mut action) in
                [(stalin, "denounce", json!({"target": heir.seat})), (heir, "assassinate", json!({}))]
            {
                action["type"] = kind.into();
                action["prompt"] = player.prompt(kind).unwrap()["id"].clone();
                let gate = &gate;
                scope.spawn(move || {
                    gate.wait();
                    player.act(action).ok()
                });
            }
        });
        let [one, other] = [stalin, heir].map(|player| player.view()["game"].clone());
        assert_eq!((&one["attempts"], &one["waiting"]), (&other["attempts"], &other["waiting"]));
        assert_eq!([&one["attempts"], &one["waiting"]].map(|list| list.as_array().unwrap().len()), [1, 1]);
        assert!([stalin, heir].iter().all(|player| player.told().contains("came second")));
    }
}

#[test]
fn a_move_against_the_rules_is_refused_in_plain_words_and_changes_nothing() {
    let rig = Rig::new();
    let table = under_way(&rig);
    let [stalin, heir, general, ideologue] =
        ["stalin", "heir", "general", "ideologue"].map(|role| table.role(role));
    let refused = |player: &crate::support::Player, action: Value, words: &str| {
        let (before, answer) = (player.view(), player.act(action));
        assert!((400..500).contains(&answer.status) && answer.text.contains(words), "{answer:?}");
        assert_eq!(player.view(), before);
    };
    let spy = |side: &str| json!({"type": "spy", "card": format!("{}-{side}", general.seat)});
    heir.act(spy("left")).ok();
    refused(heir, spy("right"), "used");

    stalin.act(json!({"type": "denounce", "target": ideologue.seat})).ok();
    heir.act(json!({"type": "declare", "side": "kill"})).ok();
    refused(heir, json!({"type": "declare", "side": "defend"}), "side");
    rig.wait(camarilla_engine::Span::seconds(30));
    stalin.act(json!({"type": "sentence", "ideologue": heir.seat})).ok();
    rig.wait(camarilla_engine::Span::seconds(30));
    refused(stalin, json!({"type": "denounce", "target": ideologue.seat}), "dead");
    refused(ideologue, json!({"type": "assassinate"}), "You are dead");
}

#[test]
fn the_shared_screen_is_a_spectator_even_in_a_players_browser() {
    let rig = Rig::new();
    let table = under_way(&rig);
    let screen = format!("{}/screen", table.spectator.page());
    for player in [table.role("stalin"), table.role("heir")] {
        let live = |client: &crate::support::Client| client.follow(&format!("{screen}/live")).unwrap().next();
        assert_eq!(player.client.get(&screen).text, rig.client.get(&screen).text);
        assert_eq!(live(&player.client), live(&rig.client));
    }
    assert!(rig.client.get(&screen).text.contains("The floor is open"));
    let mafia = Table::lobby(&rig.client, 0, json!({}));
    assert_eq!(rig.client.get(&format!("{}/screen", mafia.spectator.page())).status, 404);
}

#[test]
fn resolve_winners_explains_each_player() {
    let case = include_str!("../cases/winners.jsonl").lines().next().unwrap();
    let ran = run(&["resolve", "winners"], case);
    assert_eq!(ran.status, 0, "{ran:?}");
    assert!(
        ran.out.starts_with(
            "Stalin WINS. Only Stalin and his successor are left, so both win.\nSpymaster loses. Dead."
        ),
        "{ran:?}"
    );
}
