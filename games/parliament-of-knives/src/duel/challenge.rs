//! Who may challenge whom, and the steps that lead to the first roll (P28, P33, P34).

use camarilla_engine::{Choice, Context, Field, Prompt, Refusal, Sentence, Word, say};

use super::{Cause, Corner, Duel, DuelAction, DuelKind, Pass, Second, Step, Verdict};
use crate::forms::{self, asking};
use crate::ids::place;
use crate::state::{Allowed, Decided, ensure, one, since_revision_2};
use crate::{Archetype, Character, CharacterId, DuelId, Event, Parliament, Stage};

impl Parliament {
    fn is_free(&self, me: CharacterId, other: CharacterId) -> Allowed {
        ensure(
            self.duel_of(me).is_none(),
            "duelling",
            "You are in a duel already, and a character fights one at a time (P28).",
        )?;
        ensure(
            self.duel_of(other).is_none(),
            "duelling",
            "That character is in a duel already, and fights one at a time (P28).",
        )
    }

    pub(crate) fn may_issue_challenge(&self, me: &Character) -> Allowed {
        ensure(
            self.stage != Stage::Recess,
            "recess",
            "The recess is for making characters and parties. Duels begin when it ends (P13).",
        )?;
        let issued = |duel: &Duel| {
            let counts = duel.follows.is_none() && duel.cause != Some(Cause::NewPlayer);
            counts && duel.week == self.week && duel.duellist(Corner::Challenger) == me.id
        };
        ensure(
            !self.duels.iter().any(|duel| issued(duel)),
            "already_challenged",
            "A character issues one challenge a week, and you have issued yours (P28).",
        )?;
        // Otherwise a winner could hide from the follow-up in another duel.
        let answerable =
            self.duels.iter().any(|duel| duel.step == Step::FollowUp && duel.winner() == Some(me.id));
        ensure(
            !answerable,
            "follow_up_open",
            "You must wait to hear whether the loser's second challenges you (P33).",
        )
    }

    /// For a character who [may issue a challenge](Self::may_issue_challenge).
    fn may_challenge(&self, me: &Character, target: CharacterId) -> Allowed {
        let higher = self.colleague(target)?.prestige > me.prestige;
        ensure(
            higher,
            "not_higher",
            "You can challenge only a character of higher Prestige than yours, and never an equal (P28).",
        )?;
        let protected =
            self.duels.iter().any(|duel| duel.truce.is_some() && duel.duellists.contains(&target));
        ensure(
            !protected,
            "protected",
            "That character has just fought a duel, and nobody can challenge them for seven days after it (P33).",
        )?;
        self.is_free(me.id, target)
    }

    fn may_second(&self, taken: impl IntoIterator<Item = CharacterId>, second: CharacterId) -> Allowed {
        self.colleague(second)?;
        let rule = "A second must be somebody who has no other part in the duel (P28).";
        ensure(taken.into_iter().all(|other| other != second), "bad_second", rule)
    }

    fn may_name(&self, duel: &Duel, second: CharacterId) -> Allowed {
        self.may_second(
            duel.duellists.into_iter().chain(duel.seconds.into_iter().filter_map(Second::character)),
            second,
        )
    }

    /// The duel in which a character is looking for a second, and their corner.
    fn seeking_second(&self, me: &Character) -> Option<(&Duel, Corner)> {
        let duel = self.duel_of(me.id)?;
        let Step::Seconding(corner) = duel.step else { return None };
        (duel.duellist(corner) == me.id).then_some((duel, corner))
    }

    fn asked_to_second(me: &Character, duel: &Duel) -> Option<Corner> {
        let Step::Seconding(corner) = duel.step else { return None };
        (duel.second(corner) == Second::Asked(me.id)).then_some(corner)
    }

    fn asked_to_consent(&self, me: &Character) -> Option<&Duel> {
        self.duel_of(me.id).filter(|duel| duel.step == Step::Consent && duel.waits_for() == Some(me.id))
    }

    fn may_follow_up(&self, me: &Character, duel: &Duel) -> Result<CharacterId, Refusal> {
        let mine = duel.winner().filter(|_| duel.step == Step::FollowUp && duel.waits_for() == Some(me.id));
        mine.ok_or_else(|| {
            Refusal::illegal(
                "no_follow_up",
                "Only the loser's second can follow a duel up, and only within a day (P33).",
            )
        })
    }

    pub(crate) fn step(&self, duel: DuelId, step: Step, cx: &Context<'_>) -> Event {
        Pass::Stepped { step, due: cx.due_in(self.options.day()) }.of(duel)
    }

    /// What follows once the defender has been called out. `consented` is for a Dreamer.
    fn call_out(
        &self,
        duel: DuelId,
        defender: &Character,
        consented: bool,
        has_seconds: bool,
        cx: &mut Context<'_>,
    ) -> Vec<Event> {
        if defender.archetype == Archetype::Dreamer && !consented {
            vec![self.step(duel, Step::Consent, cx)]
        } else if has_seconds {
            vec![self.step(duel, Step::Seconding(Corner::Defender), cx)]
        } else {
            self.cross_swords(duel, cx)
        }
    }

    fn fight_alone(&self, duel: DuelId, cx: &mut Context<'_>) -> Vec<Event> {
        [
            vec![Pass::Seconded { corner: Corner::Defender, second: Second::Nobody }.of(duel)],
            self.cross_swords(duel, cx),
        ]
        .concat()
    }

    pub(crate) fn decide_duel(&self, me: &Character, action: &DuelAction, cx: &mut Context<'_>) -> Decided {
        let not_now = || Refusal::illegal("not_your_move", "No duel is waiting for that from you.");
        let seeking = |wanted| {
            self.seeking_second(me)
                .filter(|&(_, corner)| corner == wanted)
                .map(|(duel, _)| duel.id)
                .ok_or_else(not_now)
        };
        let new = DuelId(self.duels.len() as u32 + 1);
        match *action {
            DuelAction::Challenge { target, second } => {
                self.may_issue_challenge(me)?;
                self.may_challenge(me, target)?;
                self.may_second([me.id, target], second)?;
                Ok(vec![
                    Pass::Challenged { duellists: [me.id, target], follows: None }.of(new),
                    Pass::Seconded { corner: Corner::Challenger, second: Second::Asked(second) }.of(new),
                    self.step(new, Step::Seconding(Corner::Challenger), cx),
                ])
            }
            DuelAction::NameSecond { second } => {
                let (duel, corner) = self.seeking_second(me).ok_or_else(not_now)?;
                self.may_name(duel, second)?;
                one(Pass::Seconded { corner, second: Second::Asked(second) }.of(duel.id))
            }
            DuelAction::StandSecond { duel: id } => {
                let duel = self.duel(id)?;
                let corner = Self::asked_to_second(me, duel).ok_or_else(not_now)?;
                let next = match corner {
                    Corner::Challenger => {
                        self.call_out(id, self.character(duel.duellist(Corner::Defender))?, false, true, cx)
                    }
                    Corner::Defender => self.cross_swords(id, cx),
                };
                Ok([vec![Pass::Seconded { corner, second: Second::Stands(me.id) }.of(id)], next].concat())
            }
            DuelAction::RefuseSecond { duel } => {
                let corner = Self::asked_to_second(me, self.duel(duel)?).ok_or_else(not_now)?;
                one(Pass::Seconded { corner, second: Second::Nobody }.of(duel))
            }
            DuelAction::WithdrawChallenge => {
                one(Pass::Decided(Verdict::Withdrawn).of(seeking(Corner::Challenger)?))
            }
            DuelAction::FightAlone => Ok(self.fight_alone(seeking(Corner::Defender)?, cx)),
            DuelAction::AcceptChallenge => {
                let duel = self.asked_to_consent(me).ok_or_else(not_now)?;
                Ok(self.call_out(duel.id, me, true, duel.follows.is_none(), cx))
            }
            DuelAction::RefuseChallenge => {
                ensure(
                    me.archetype == Archetype::Dreamer,
                    "cannot_refuse",
                    "Only a Dreamer can refuse a challenge (P28).",
                )?;
                one(Pass::Decided(Verdict::Refused).of(self.asked_to_consent(me).ok_or_else(not_now)?.id))
            }
            DuelAction::FollowUp { duel } => {
                let winner = self.colleague(self.may_follow_up(me, self.duel(duel)?)?)?;
                self.is_free(me.id, winner.id)?;
                let challenged =
                    Pass::Challenged { duellists: [me.id, winner.id], follows: Some(duel) }.of(new);
                Ok([
                    vec![self.step(duel, Step::Over, cx), challenged],
                    self.call_out(new, winner, false, false, cx),
                ]
                .concat())
            }
            DuelAction::WaiveFollowUp { duel } => self
                .may_follow_up(me, self.duel(duel)?)
                .map(|_| Pass::Waived.explaining(duel, vec![self.step(duel, Step::Over, cx)], cx)),
            DuelAction::Escalate | DuelAction::Yield | DuelAction::Fall | DuelAction::Die => {
                self.answer_dice(me, action, cx)
            }
        }
    }

    /// P28, P34.
    fn find_no_second(&self, duel: DuelId, corner: Corner, cause: Cause, cx: &mut Context<'_>) -> Vec<Event> {
        match corner {
            Corner::Challenger => {
                Pass::Because(cause).explaining(duel, vec![Pass::Decided(Verdict::Withdrawn).of(duel)], cx)
            }
            Corner::Defender => Pass::PassedOver(cause).explaining(duel, self.fight_alone(duel, cx), cx),
        }
    }

    /// P34.
    pub(crate) fn duel_times_out(&self, duel: &Duel, cx: &mut Context<'_>) -> Vec<Event> {
        let (why, events) = match (duel.step, &duel.bout) {
            (Step::Seconding(corner), _) => return self.find_no_second(duel.id, corner, Cause::Silence, cx),
            (Step::Consent, _) => {
                (Pass::Because(Cause::Silence), vec![Pass::Decided(Verdict::Refused).of(duel.id)])
            }
            (Step::Fighting, Some(bout)) => {
                (Pass::Because(Cause::Silence), self.defeat(duel, bout, bout.plight().by_default(), cx))
            }
            _ => (Pass::PassedOver(Cause::Silence), vec![self.step(duel.id, Step::Over, cx)]),
        };
        why.explaining(duel.id, events, cx)
    }

    /// What becomes of a duel when somebody in it is out of play, or its truce has run its course.
    pub(crate) fn duel_consequence(&self, cx: &mut Context<'_>) -> Option<Vec<Event>> {
        let is_out = |id: &CharacterId| self.colleague(*id).is_err();
        let today = self.last_day().saturating_sub(self.options.days(self.stage));
        self.duels.iter().find_map(|duel| {
            let (why, pass): (fn(Cause) -> Pass, _) = match duel.step {
                _ if duel.is_on() && duel.duellists.iter().any(is_out) => {
                    (Pass::Because, Pass::Decided(Verdict::Void).of(duel.id))
                }
                Step::Seconding(corner) if duel.waits_for().iter().any(is_out) => {
                    (Pass::PassedOver, Pass::Seconded { corner, second: Second::Nobody }.of(duel.id))
                }
                Step::Seconding(corner)
                    if self.has_nobody_to_ask(duel, corner) && since_revision_2(cx, ()).is_some() =>
                {
                    return Some(self.find_no_second(duel.id, corner, Cause::NoSeconds, cx));
                }
                Step::FollowUp if duel.waits_for().iter().chain(&duel.winner()).any(is_out) => {
                    (Pass::PassedOver, self.step(duel.id, Step::Over, cx))
                }
                _ => {
                    return duel
                        .truce
                        .filter(|truce| truce.last_day <= today)
                        .map(|_| vec![Pass::Truce(None).of(duel.id)]);
                }
            };
            let principals =
                if duel.is_on() { duel.duellists.to_vec() } else { Vec::from_iter(duel.winner()) };
            let out = principals.into_iter().chain(duel.waits_for()).find(is_out)?;
            Some(why(Cause::OutOfPlay(out)).explaining(duel.id, vec![pass], cx))
        })
    }

    fn has_nobody_to_ask(&self, duel: &Duel, corner: Corner) -> bool {
        duel.second(corner) == Second::Nobody
            && self.characters.iter().all(|other| self.may_name(duel, other.id).is_err())
    }

    /// "Zin (Prestige 5, Whigs)".
    fn sized_up(&self, other: &Character) -> Choice {
        // Every prompt lists the whole house, so this is built in one allocation and not word by word.
        let plain = |words: &'static str| Word::Plain(words.into());
        let party = other.party().and_then(|party| self.parties.get(place(party.0)));
        let words = vec![
            Word::Name(other.name),
            plain(" (Prestige "),
            Word::Plain(other.prestige.to_string().into()),
            plain(", "),
            party.map_or(plain("independent"), |party| Word::Name(party.name)),
            plain(")"),
        ];
        forms::choice(other.id, Sentence(words))
    }

    fn pick_second(&self, wanted: impl Fn(&Character) -> bool) -> Option<Field> {
        let seconds = self.characters.iter().filter(|other| wanted(other));
        forms::pick("second", "Your second", seconds.map(|other| self.sized_up(other)))
    }

    pub(crate) fn offer_duel(&self, me: &Character, prompts: &mut Vec<Prompt>) {
        let could_second = |other: &Character| self.may_second([me.id], other.id).is_ok();
        if self.may_issue_challenge(me).is_ok()
            && self.characters.iter().filter(|other| could_second(other)).count() > 1
        {
            let targets = self.characters.iter().filter(|other| self.may_challenge(me, other.id).is_ok());
            let target =
                forms::pick("target", "Whom to challenge", targets.map(|other| self.sized_up(other)));
            let second = self.pick_second(could_second).map(|field| field.differing_from(&["target"]));
            prompts.extend(
                asking(DuelKind::Challenge, "Issue the challenge", target)
                    .zip(second)
                    .map(|(prompt, second)| prompt.with(second)),
            );
        }
        for duel in self.duels.iter().filter(|duel| duel.step != Step::Over) {
            let plain = |action, label| Prompt::new(action, label).in_scene(duel.scene());
            let named = |action, label| {
                let [challenger, defender] = duel.duellists.map(|id| self.name(id));
                forms::about(
                    &duel.scene(),
                    "duel",
                    forms::choice(duel.id, say![challenger, " against ", defender]),
                    action,
                    label,
                )
            };
            if let Some((_, corner)) = self.seeking_second(me).filter(|(own, _)| own.id == duel.id) {
                let second = self.pick_second(|other| self.may_name(duel, other.id).is_ok());
                prompts.extend(second.map(|second| plain(DuelKind::NameSecond, "Ask them").with(second)));
                prompts.push(match corner {
                    Corner::Challenger => plain(DuelKind::WithdrawChallenge, "Withdraw the challenge"),
                    Corner::Defender => plain(DuelKind::FightAlone, "Fight alone"),
                });
            } else if duel.waits_for() == Some(me.id) {
                match duel.step {
                    Step::Seconding(_) => prompts.extend([
                        named(DuelKind::StandSecond, "Stand as second"),
                        named(DuelKind::RefuseSecond, "Decline"),
                    ]),
                    Step::Consent => prompts.extend([
                        plain(DuelKind::AcceptChallenge, "Accept"),
                        plain(DuelKind::RefuseChallenge, "Refuse"),
                    ]),
                    Step::Fighting => {
                        prompts.extend(duel.choices().iter().map(|&(action, label)| plain(action, label)))
                    }
                    Step::FollowUp | Step::Over => {
                        let is_free = duel.winner().is_some_and(|winner| self.is_free(me.id, winner).is_ok());
                        prompts.extend(is_free.then(|| named(DuelKind::FollowUp, "Challenge the winner")));
                        prompts.push(named(DuelKind::WaiveFollowUp, "Let it rest"));
                    }
                }
            }
        }
    }
}
