use camarilla_engine::{Finding, Findings, Playtest};

use super::*;

/// The Confidant alone holds a card meaning that Stalin must die.
fn court() -> Court {
    let mut court = Court::of(5);
    court.stack(Spymaster, [red(Heir), black(Stalin)]);
    [Heir, General, Ideologue].into_iter().for_each(|role| court.stack(role, [red(Stalin), red(Spymaster)]));
    court
}

fn at_the_alarm(court: &mut Court) -> Findings {
    court.0.wait(Span::minutes(30));
    court.game().findings()
}

fn stalin_wins(findings: &Findings) -> [Option<bool>; 3] {
    [
        "Stalin wins, when the Confidant survives",
        "Stalin wins, when the Confidant dies",
        "Stalin wins without the Confidant's power",
    ]
    .map(|wanted| findings.measures.iter().find(|(name, _)| name == wanted))
    .map(|measure| measure.map(|(_, finding)| *finding == Finding::Whether(true)))
}

#[test]
fn the_findings_show_a_win_that_stalin_owes_to_the_confidant() {
    assert_eq!(stalin_wins(&at_the_alarm(&mut court())), [Some(true), None, Some(false)]);
}

#[test]
fn the_findings_show_a_win_over_the_confidant_s_dead_body() {
    let mut court = court();
    court.kill(Spymaster, General);
    let findings = at_the_alarm(&mut court);
    assert_eq!((findings.length, stalin_wins(&findings)), ((1, "attempts"), [None, Some(true), Some(true)]));
    let labels = findings.labels.iter().filter(|(seat, ..)| *seat == court.seat(Spymaster));
    let labels: Vec<_> = labels.map(|(_, _, value)| value.as_ref()).collect();
    assert_eq!(labels, ["comrades", "Spymaster", "Stalin must die"]);
}
