use camarilla_engine::BotRng;
use camarilla_harness::checks;

use super::*;
use crate::{Action, bot};

/// What the purposeful bot does in this seat, which must not depend on its luck.
fn choice(court: &Court, seat: Seat) -> Option<Action> {
    let view = view(court, Viewer::Seat(seat));
    let choices: Vec<_> = (0..20).map(|seed| bot::purposeful(&view, &mut BotRng::with_seed(seed))).collect();
    assert!(choices.iter().all(|choice| *choice == choices[0]), "{choices:?}");
    choices[0]
}

fn votes_for(court: &Court, piece: &str) -> Option<Action> {
    Some(Action::Vote { target: who(court, piece) })
}

#[test]
fn the_purposeful_bot_beats_the_random_one() {
    checks::purposeful_beats_random::<ChessMafia>(5000, 4, &json!({}));
}

#[test]
fn a_queen_who_knows_her_own_king_votes_for_the_stranger_who_outlived_her_visit() {
    let mut court = court(12, json!({"subjects_know_king": "yes"}));
    act(&mut court, "wQ", "bK");
    end_phase(&mut court);
    assert_eq!(choice(&court, who(&court, "wQ")), votes_for(&court, "bK"));
}

#[test]
fn a_king_who_knows_his_subjects_votes_for_the_enemy_who_spares_his_own() {
    let mut court = court(4, json!({"first_phase": "day", "kings_know_subjects": "yes"}));
    let [pawn, king] = ["bP", "bK"].map(|piece| who(&court, piece));
    vote(&mut court, pawn, king);
    assert_eq!(choice(&court, who(&court, "wK")), votes_for(&court, "bK"));
}

#[test]
fn a_subject_votes_for_whoever_a_knowing_king_sent_it_to() {
    let mut court = court(12, json!({"kings_know_subjects": "yes"}));
    let [king, pawn, rook] = ["wK", "wP", "bR"].map(|piece| who(&court, piece));
    court.play(king, json!({"type": "act", "target": pawn, "send_to": rook})).unwrap();
    end_phase(&mut court);
    assert_eq!(choice(&court, pawn), votes_for(&court, "bR"));
}

#[test]
fn a_subject_changes_its_vote_to_save_its_king_and_is_then_content() {
    let mut court = court(6, json!({"first_phase": "day", "subjects_know_king": "yes"}));
    for (voter, target) in [("bK", "wK"), ("bP", "wK"), ("wK", "bP"), ("wP", "bB")] {
        let [voter, target] = [voter, target].map(|piece| who(&court, piece));
        vote(&mut court, voter, target);
    }
    let [pawn, rival] = ["wP", "bP"].map(|piece| who(&court, piece));
    assert_eq!(choice(&court, pawn), votes_for(&court, "bP"));
    vote(&mut court, pawn, rival);
    assert_eq!(choice(&court, pawn), None);
}
