use camarilla_engine::{Finding, Findings, Playtest};

use super::*;

/// A game in which these pieces are executed, one a day.
fn findings(pieces: &[&str]) -> (Court, Findings) {
    let mut court = court(6, json!({}));
    for piece in pieces {
        end_phase(&mut court);
        let victim = who(&court, piece);
        execute(&mut court, victim);
    }
    let findings = court.game().findings();
    (court, findings)
}

fn first_day(findings: &Findings) -> [Option<bool>; 3] {
    [
        "the first day ends the game",
        "the side that loses a piece to the first vote loses",
        "the side that loses a lesser piece to the first vote loses",
    ]
    .map(|wanted| findings.measures.iter().find(|(name, _)| name == wanted))
    .map(|measure| measure.map(|(_, finding)| *finding == Finding::Whether(true)))
}

#[test]
fn the_findings_say_whether_the_first_day_decided_the_game() {
    assert_eq!(first_day(&findings(&["wK"]).1), [Some(true), Some(true), None]);
    assert_eq!(first_day(&findings(&["wP", "wK"]).1), [Some(false), Some(true), Some(true)]);
    assert_eq!(first_day(&findings(&["wP", "bK"]).1), [Some(false), Some(false), Some(false)]);
}

#[test]
fn the_findings_count_days_and_label_each_piece() {
    let (court, findings) = findings(&["wP", "bK"]);
    let labels = findings.labels.iter().filter(|(seat, ..)| *seat == who(&court, "bB"));
    let labels: Vec<_> = labels.map(|(_, heading, value)| (*heading, value.as_ref())).collect();
    assert_eq!((findings.length, labels), ((2, "days"), vec![("side", "Black"), ("role", "Bishop")]));
}
