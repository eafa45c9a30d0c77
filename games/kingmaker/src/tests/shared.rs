//! Kingmaker's part in the tests that every game shares. It has no secrets to redraw.

use camarilla_engine::{BotRng, Viewer};
use camarilla_harness::Subject;
use serde_json::{Value, json};

use crate::Realm;

camarilla_harness::shared_tests! {
    Realm: random_play_ends_without_a_dead_end, bots_finish_a_game_by_themselves,
    every_prompt_can_be_answered_and_all_else_is_refused, reloading_the_log_gives_the_same_state, stored_logs_still_open,
    no_sentence_is_stored, a_changed_state_has_a_new_snapshot_version
}

impl Subject for Realm {
    const STORED: &'static [&'static str] = &[
        include_str!("../../stored/kingmaker-1.json"),
        include_str!("../../stored/kingmaker-1-campaign.json"),
    ];
    const FILES: &'static [&'static str] = &["position.json", "minutes.txt"];
    const JUDGED: &'static [&'static str] = &["undo", "import_position"];

    fn tables() -> Vec<(usize, Value)> {
        vec![
            (3, json!({})),
            (2, json!({"position": "random", "scheme": "a", "cards": "all", "leftovers": "crown_deck"})),
            (7, json!({"position": "random", "scheme": "e", "pace": "post", "sea_and_siege": "off"})),
            (1, json!({"position": "random", "pace": "one_device", "summoner_votes": 0})),
        ]
    }

    fn redraw(&self, _: Viewer, _: &mut BotRng) -> Self {
        self.clone()
    }
}
