//! What the playtest lab learns from a finished game.

use camarilla_engine::{Findings, Playtest};

use crate::card::Goal;
use crate::options::Dealing;
use crate::verdict::{Standing, judge};
use crate::{Kremlin, Naming, Power, Role};

impl Playtest for Kremlin {
    const USUAL_PLAYERS: usize = 7;

    fn findings(&self) -> Findings {
        let mut findings = Findings::lasting(self.attempts.len() as u32, "attempts");
        let (winners, name) = (self.winners(), |role: Role| role.name(Naming::Functional));
        for member in &self.members {
            let is_stalin = member.role == Role::Stalin;
            findings.label(member.seat, "side", if is_stalin { "Stalin" } else { "comrades" });
            findings.label(member.seat, "role", name(member.role));
            if self.options.powers == Dealing::Shuffled {
                findings.label(member.seat, "powers", name(member.powers));
            }
            if !is_stalin {
                let dealt = self.cards.iter().filter(|card| card.trail[0].seat == member.seat);
                let mut goals = dealt.map(|card| card.face.goal().held_by(member.role));
                let has_treason = goals.any(|goal| goal == Goal::STALIN_MUST_DIE);
                findings.label(
                    member.seat,
                    "hand dealt",
                    if has_treason { "Stalin must die" } else { "any other" },
                );
            }
        }

        // Somebody is always the Confidant (S27), so Stalin can lack one only in these two senses.
        let stalin_wins = winners.contains(self.stalin().seat);
        let confidant_lives = !(self.with_power(Power::Confidant) & self.comrades()).is_empty();
        findings.whether("Stalin wins", stalin_wins);
        findings.whether("the Confidant survives", confidant_lives);
        findings.whether(
            if confidant_lives {
                "Stalin wins, when the Confidant survives"
            } else {
                "Stalin wins, when the Confidant dies"
            },
            stalin_wins,
        );
        findings.whether("Stalin wins without the Confidant's power", self.stalin_wins_unaided());

        if !self.stalin().alive {
            let despised = self.with_power(Power::Despised);
            findings.whether("the Despised wins, when Stalin dies", !(despised & winners).is_empty());
            let successor = self.with_power(Power::Succession);
            findings.whether("the successor wins, when Stalin dies", !(successor & winners).is_empty());
        }
        findings.whether("nobody wins", winners.is_empty());
        findings.amount("winners", winners.len() as f64);
        findings.amount("comrades killed", (self.members.len() - 1 - self.comrades().len()) as f64);
        findings
    }
}

impl Kremlin {
    /// The same ending, judged as if the Confidant read cards like anyone else (S15).
    fn stalin_wins_unaided(&self) -> bool {
        let is_confidant = |one: &Standing| one.powers.powers().contains(&Power::Confidant);
        let mut standings = self.standings();
        // Stalin's sheet is the one with no powers.
        standings.iter_mut().filter(|one| is_confidant(one)).for_each(|one| one.powers = Role::Stalin);
        judge(&standings, self.options.names)[0].won
    }
}
