//! What the playtest lab learns from a finished game.

use camarilla_engine::{Findings, Playtest};

use crate::Parliament;
use crate::character::{Exit, Standing};
use crate::ending::Cause;

impl Playtest for Parliament {
    const USUAL_PLAYERS: usize = 15;

    fn findings(&self) -> Findings {
        let mut findings = Findings::lasting(self.week, "weeks");
        for seat in self.seats.iter() {
            let own = || self.characters.iter().filter(|character| character.seat == seat);
            // The first, because counting the last would credit an archetype for surviving.
            if let Some(first) = own().next() {
                findings.label(seat, "role", first.archetype.name());
            }
            let party = own().next_back().and_then(|last| self.party(last.party()?).ok());
            findings.label(seat, "side", party.map_or("no party", |party| party.objective.name()));
        }
        let gone = |exits: &[Exit]| {
            let left = |standing| matches!(standing, Standing::Gone { how, .. } if exits.contains(&how));
            self.characters.iter().filter(|character| left(character.standing)).count()
        };
        let collapsed = self.ending.as_ref().is_some_and(|ending| ending.cause == Cause::Collapse);
        findings.whether("the nation collapses", collapsed);
        for (name, count) in [
            (
                "weeks in crisis",
                self.sittings.iter().filter(|one| !one.enactment.after.in_crisis().is_empty()).count(),
            ),
            ("duels fought", self.duels.iter().filter(|duel| duel.bout.is_some()).count()),
            ("conspiracies hatched", self.plots.len()),
            ("conspiracies that strike", self.plots.iter().filter(|plot| plot.has_struck()).count()),
            ("deaths", gone(&[Exit::Assassinated, Exit::Slain])),
            ("forced retirements", gone(&[Exit::Retired])),
        ] {
            findings.amount(name, count as f64);
        }
        findings
    }
}
