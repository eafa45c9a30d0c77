//! A duel in words.

use camarilla_engine::{Notice, Sentence, Tone, say};

use super::{Bout, Corner, Defeat, DuelEvent, Pass, Plight, Second, Step, Verdict};
use crate::{Parliament, Prestige};

impl Bout {
    /// The latest roll, and where it leaves the two.
    pub(crate) fn commentary(&self, name: impl Fn(Corner) -> Sentence) -> Sentence {
        let mut words = Sentence::default();
        match self.escalations.last() {
            Some(last) => words.push(say![name(last.by), " escalates: ", last.hand.words(), ". "]),
            None => {
                for ([challenger, defender], tied) in
                    self.ties.iter().map(|tie| (tie, true)).chain([(&self.opening, false)])
                {
                    words.push(say![name(Corner::Challenger), " rolls ", challenger.words(), ". "]);
                    words.push(say![
                        name(Corner::Defender),
                        " rolls ",
                        defender.words(),
                        if tied { ". A tie, so both roll again. " } else { ". " }
                    ]);
                }
            }
        }
        let still = self.escalations.last().is_some_and(|last| last.by == self.losing);
        say![words, name(self.losing), if still { " is still losing." } else { " is losing." }]
    }
}

impl Verdict {
    pub fn words(self, name: impl Fn(Corner) -> Sentence) -> Sentence {
        let [challenger, defender] = Corner::BOTH.map(&name);
        match self {
            Self::Withdrawn => {
                say![challenger, " found no second, and the challenge to ", defender, " is withdrawn."]
            }
            Self::Refused => say![defender, ", a Dreamer, will not fight ", challenger, "."],
            Self::Void => say!["The duel between ", challenger, " and ", defender, " is void."],
            Self::Lost { by, how, cost } => {
                let how = match how {
                    Defeat::Yield => ", who yields",
                    Defeat::Fall => ", who falls",
                    Defeat::Die => ", who dies",
                };
                let cost =
                    if cost == Prestige::ZERO { say![] } else { say![" and loses ", cost, " Prestige"] };
                say![name(by.other()), " defeats ", name(by), how, cost, "."]
            }
        }
    }
}

impl Parliament {
    pub(crate) fn tell_duel(&self, DuelEvent { duel, pass }: &DuelEvent) -> Vec<Notice> {
        let Ok(duel) = self.duel(*duel) else { return Vec::new() };
        let name = |corner| self.name(duel.duellist(corner));
        let public = |tone, words: Sentence| vec![Notice::public(tone, words)];
        let your_move =
            |words: Sentence| vec![Notice::to(self.audience(duel.waits_for()), Tone::Warning, words)];
        let kind = if duel.follows.is_some() { "follow-up duel" } else { "duel" };
        match *pass {
            Pass::Challenged { follows, .. } => {
                let beaten = follows.and_then(|earlier| self.duel(earlier).ok()?.loser());
                let what = beaten.map_or_else(
                    || say![" to a duel."],
                    |beaten| say![", who beat ", self.name(beaten), ", to a follow-up duel."],
                );
                public(
                    Tone::News,
                    say![name(Corner::Challenger), " challenges ", name(Corner::Defender), what],
                )
            }
            Pass::Seconded { corner, second: Second::Asked(second) } => [
                public(Tone::Detail, say![name(corner), " asks ", self.name(second), " to stand as second."]),
                your_move(say![name(corner), " wants you as their second."]),
            ]
            .concat(),
            Pass::Seconded { corner, second: Second::Stands(second) } => {
                public(Tone::Detail, say![self.name(second), " stands as second to ", name(corner), "."])
            }
            Pass::Seconded { corner, second: Second::Nobody } => {
                public(Tone::Detail, say![name(corner), " has no second."])
            }
            Pass::Stepped { step: Step::Seconding(Corner::Defender), .. } => your_move(say![
                "You have a duel to fight with ",
                name(Corner::Challenger),
                ". Name a second."
            ]),
            Pass::Stepped { step: Step::Consent, .. } => your_move(say![
                name(Corner::Challenger),
                " has challenged you to a ",
                kind,
                ". As a Dreamer, you may refuse."
            ]),
            Pass::Stepped { step: Step::Fighting, .. } => {
                let Some(bout) = &duel.bout else { return Vec::new() };
                let which = say![kind, " with ", name(bout.losing.other())];
                your_move(match bout.plight() {
                    Plight::FallOrDie => say!["Your ", which, " is lost. Choose whether to fall or to die."],
                    _ => say!["You are losing your ", which, ". Yield, or escalate."],
                })
            }
            Pass::Stepped { step: Step::FollowUp, .. } => {
                your_move(say!["As the loser's second, you may challenge the winner within a day."])
            }
            Pass::Rolled(ref bout) => public(Tone::Detail, bout.commentary(name)),
            Pass::Decided(verdict) => public(Tone::News, verdict.words(name)),
            Pass::Stepped { .. } | Pass::Truce(_) => Vec::new(),
        }
    }
}
