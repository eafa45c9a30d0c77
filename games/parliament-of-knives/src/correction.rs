//! A facilitator's corrections, and moderation (P4).

use std::sync::Arc;

use camarilla_engine::{
    ActionKind, Audience, Choice, Context, Field, Input, Prompt, Refusal, Sentence, Text, Viewer, say,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{EnumDiscriminants, EnumString, IntoStaticStr};

use crate::admin_log::Deed;
use crate::ballot::BallotEvent;
use crate::character::{CharacterEvent, Exit, Standing};
use crate::conspiracy::{Plot, Progress, Step};
use crate::duel::{Cause, Defeat, Duel, Pass, Verdict};
use crate::forms::{self, TITLE_LIMIT, asking};
use crate::nation::NationEvent;
use crate::party::PartyEvent;
use crate::prestige::Reason;
use crate::proposal::ProposalEvent;
use crate::state::{Allowed, Decided, ensure, since_revision_2};
use crate::{
    Character, CharacterId, DuelId, Event, Parliament, Party, PartyId, PlotId, Prestige, Proposal,
    ProposalId, Stage, Stat,
};

pub(crate) const MOST_PRESTIGE: u32 = 999;

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct CorrectionAction {
    #[serde(flatten)]
    pub correction: Correction,
    pub reason: Text,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, EnumDiscriminants)]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum_discriminants(
    name(CorrectionKind),
    derive(EnumString, IntoStaticStr),
    strum(serialize_all = "snake_case")
)]
pub enum Correction {
    CorrectStat {
        stat: Stat,
        level: u8,
    },
    CorrectPrestige {
        character: CharacterId,
        prestige: u32,
        and: Option<Fraction>,
    },
    /// Without a party, the character leaves theirs. It costs nothing.
    CorrectParty {
        character: CharacterId,
        party: Option<PartyId>,
    },
    RenameCharacter {
        character: CharacterId,
        name: Text,
    },
    RenameParty {
        party: PartyId,
        name: Text,
    },
    RemoveCharacter {
        character: CharacterId,
    },
    RestoreCharacter {
        character: CharacterId,
    },
    VoidBallot {
        character: CharacterId,
    },
    RuleOut {
        proposal: ProposalId,
    },
    UndoDuel {
        duel: DuelId,
    },
    /// Disbands a plot, or undoes its strike.
    UndoPlot {
        plot: PlotId,
    },
    /// Erases a biography and portrait. A host can do this, the three that follow, and the renamings.
    CensorCharacter {
        character: CharacterId,
    },
    CensorLogo {
        party: PartyId,
    },
    CensorSpeech {
        proposal: ProposalId,
    },
    RetitleProposal {
        proposal: ProposalId,
        title: Text,
    },
}

impl ActionKind for CorrectionKind {}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fraction {
    None,
    Half,
}

/// What was done, who may know it, and its events.
type Done = (Deed, Audience, Vec<Event>);

impl Parliament {
    fn here(&self, id: CharacterId) -> Result<&Character, Refusal> {
        let character = self.character(id)?;
        ensure(character.is_present(), "gone", "That character is gone.").map(|()| character)
    }

    fn recorded(&self, id: ProposalId) -> Result<&Proposal, Refusal> {
        let found = self.on_record().map(|(_, proposal)| proposal).find(|proposal| proposal.id == id);
        found.ok_or_else(|| Refusal::illegal("no_such_proposal", format!("There is no proposal {id}.")))
    }

    fn may_remove(&self, id: CharacterId) -> Allowed {
        ensure(
            self.here(id)?.standing == Standing::Sitting,
            "cornered",
            "A conspiracy has struck that character. Undo it, or let its scene end.",
        )
    }

    fn may_restore(&self, id: CharacterId) -> Allowed {
        let rule =
            "Only a character who is gone can come back, and only if their player has not made another.";
        ensure(self.character_at(self.character(id)?.seat).is_none(), "seat_taken", rule)
    }

    fn results_are_open(&self) -> Allowed {
        let rule = "This week's results are out. Correct the stats and Prestige instead.";
        ensure(self.stage != Stage::Results || self.held.is_some(), "released", rule)
    }

    fn may_void(&self, voter: CharacterId) -> Allowed {
        self.results_are_open()?;
        ensure(
            self.ballots_of(self.week).contains_key(&voter),
            "no_ballot",
            "That character has cast no ballot this week.",
        )
    }

    /// The loser, if the duel had one, and whether they must be brought back to life.
    fn may_undo_duel(&self, duel: &Duel) -> Result<Option<(CharacterId, bool)>, Refusal> {
        match duel.verdict {
            None => Ok(None),
            Some(Verdict::Lost { by, how, .. }) => {
                let loser = self.character(duel.duellist(by))?;
                let revive = how == Defeat::Die && !loser.is_present();
                if revive {
                    self.may_restore(loser.id)?
                }
                Ok(Some((loser.id, revive)))
            }
            Some(_) => Err(Refusal::illegal("nothing_to_change", "That duel came to nothing.")),
        }
    }

    fn may_undo_plot(&self, plot: &Plot) -> Allowed {
        match plot.progress {
            Progress::Brewing | Progress::Struck { .. } => Ok(()),
            Progress::Done { .. } => self.may_restore(plot.target),
            Progress::Foiled | Progress::Abandoned => {
                Err(Refusal::illegal("nothing_to_change", "That plot came to nothing."))
            }
        }
    }

    fn undo_duel(&self, duel: &Duel, reason: Text, cx: &Context<'_>) -> Result<Done, Refusal> {
        let void = vec![Pass::Decided(Verdict::Void).of(duel.id), Pass::Truce(None).of(duel.id)];
        let mut events = Pass::Because(Cause::Undone).explaining(duel.id, void, cx);
        if let (Some((loser, revive)), Some(Verdict::Lost { cost, .. })) =
            (self.may_undo_duel(duel)?, duel.verdict)
        {
            events.extend(revive.then(|| CharacterEvent::Returned(loser).into()));
            events.extend(self.character(loser)?.moved_by(cost, Reason::Corrected(reason)));
        }
        let [challenger, defender] = duel.duellists.map(|id| self.character(id));
        Ok((Deed::UndidDuel([challenger?.name, defender?.name]), Audience::Everyone, events))
    }

    fn undo_plot(&self, plot: &Plot, reason: Text) -> Result<Done, Refusal> {
        self.may_undo_plot(plot)?;
        let what = Deed::UndidPlot { target: self.character(plot.target)?.name };
        if plot.is_brewing() {
            return Ok((what, self.audience(plot.in_the_room()), vec![Step::Abandoned.of(plot.id)]));
        }
        let refunds = plot.members.iter().filter_map(|member| {
            self.character(member.character)
                .ok()?
                .moved_by(Prestige::whole(member.burned), Reason::Corrected(reason))
        });
        Ok((
            what,
            Audience::Everyone,
            [Step::Foiled { target: plot.target }.of(plot.id)].into_iter().chain(refunds).collect(),
        ))
    }

    fn correct(&self, correction: &Correction, reason: Text, cx: &Context<'_>) -> Result<Done, Refusal> {
        let public = |what: Deed, events: Vec<Event>| Ok((what, Audience::Everyone, events));
        let name_of = |id| self.character(id).map(|character| character.name);
        match *correction {
            Correction::CorrectStat { stat, level } => {
                ensure(
                    (Stat::CRISIS..=Stat::PEAK).contains(&level),
                    "bad_level",
                    "A stat goes from 1 to 8 (P1).",
                )?;
                public(
                    Deed::ChangedStat { stat, from: self.stats[stat], to: level },
                    vec![NationEvent::StatSet { stat, level }.into()],
                )
            }
            Correction::CorrectPrestige { character, prestige, and } => {
                ensure(
                    (1..=MOST_PRESTIGE).contains(&prestige),
                    "bad_prestige",
                    "Prestige goes from 1 to 999 (P10).",
                )?;
                let to = Prestige::whole(prestige)
                    + if and == Some(Fraction::Half) { Prestige::HALF } else { Prestige::ZERO };
                let who = self.here(character)?;
                let what = Deed::ChangedPrestige { character: who.name, from: who.prestige, to };
                public(what, Vec::from_iter(who.moved_by(to - who.prestige, Reason::Corrected(reason))))
            }
            Correction::CorrectParty { character, party } => {
                let was = self.here(character)?.party();
                let named = party.map(|party| self.party(party)).transpose()?.map(|party| party.name);
                let what = Deed::ChangedParty { character: name_of(character)?, party: named };
                let event = match party {
                    Some(party) => Some(PartyEvent::Joined { character, party, admitted_by: None }),
                    None => was.map(|party| PartyEvent::Left { character, party }),
                };
                public(what, Vec::from_iter(event.filter(|_| was != party).map(Into::into)))
            }
            Correction::RenameCharacter { character, name } => public(
                Deed::Renamed { from: self.here(character)?.name, to: name },
                vec![CharacterEvent::Renamed { character, name }.into()],
            ),
            Correction::RenameParty { party, name } => public(
                Deed::Renamed { from: self.party(party)?.name, to: name },
                vec![PartyEvent::Restyled(Party { name, ..*self.party(party)? }).into()],
            ),
            Correction::RemoveCharacter { character } => {
                self.may_remove(character)?;
                public(
                    Deed::Removed(name_of(character)?),
                    vec![CharacterEvent::Departed { character, how: Exit::Removed }.into()],
                )
            }
            Correction::RestoreCharacter { character } => {
                self.may_restore(character)?;
                public(Deed::Restored(name_of(character)?), vec![CharacterEvent::Returned(character).into()])
            }
            Correction::VoidBallot { character } => {
                self.may_void(character)?;
                Ok((
                    Deed::VoidedBallot(name_of(character)?),
                    self.audience([character]),
                    vec![BallotEvent::Voided(character).into()],
                ))
            }
            Correction::RuleOut { proposal } => {
                self.results_are_open()?;
                let title = self.proposal(proposal)?.bill.title;
                // While there is time, those who backed it get their vote back.
                let backers = self
                    .ballots_of(self.week)
                    .iter()
                    .filter(|(_, votes)| self.stage == Stage::Voting && votes.contains_key(&proposal));
                let voided = backers.map(|(&voter, _)| BallotEvent::Voided(voter).into());
                public(
                    Deed::RuledOut { title },
                    [ProposalEvent::Withdrawn { proposal, title }.into()].into_iter().chain(voided).collect(),
                )
            }
            Correction::UndoDuel { duel } => self.undo_duel(self.duel(duel)?, reason, cx),
            Correction::UndoPlot { plot } => self.undo_plot(
                self.plot(plot).ok_or_else(|| Refusal::illegal("no_such_plot", "There is no such plot."))?,
                reason,
            ),
            Correction::CensorCharacter { character } => {
                let erased = CharacterEvent::Rewritten {
                    character: self.character(character)?.id,
                    biography: None,
                    portrait: None,
                };
                public(Deed::ErasedBiography(name_of(character)?), vec![erased.into()])
            }
            Correction::CensorLogo { party } => public(
                Deed::ErasedLogo(self.party(party)?.name),
                vec![PartyEvent::Restyled(Party { logo: None, ..*self.party(party)? }).into()],
            ),
            Correction::CensorSpeech { proposal } => {
                let bill = &self.recorded(proposal)?.bill;
                ensure(bill.speech.is_some(), "nothing_to_change", "That proposal has no speech.")?;
                public(
                    Deed::ErasedSpeech { title: bill.title },
                    vec![ProposalEvent::SpeechStruck(proposal).into()],
                )
            }
            Correction::RetitleProposal { proposal, title } => {
                let bill = &self.recorded(proposal)?.bill;
                public(
                    Deed::Retitled {
                        lead: name_of(bill.lead)?,
                        title,
                        from: since_revision_2(cx, bill.title),
                    },
                    vec![ProposalEvent::Retitled { proposal, title }.into()],
                )
            }
        }
    }

    pub(crate) fn decide_correction(
        &self,
        actor: Viewer,
        action: &CorrectionAction,
        cx: &Context<'_>,
    ) -> Decided {
        match action.correction {
            Correction::CensorCharacter { .. }
            | Correction::CensorLogo { .. }
            | Correction::CensorSpeech { .. }
            | Correction::RetitleProposal { .. }
            | Correction::RenameCharacter { .. }
            | Correction::RenameParty { .. } => Self::steward(actor)?,
            _ => Self::facilitator(actor)?,
        }
        let (what, audience, events) = self.correct(&action.correction, action.reason, cx)?;
        Ok([vec![self.log(what, Some(action.reason), audience, cx)], events].concat())
    }

    pub(crate) fn offer_corrections(&self, actor: Viewer, prompts: &mut Vec<Prompt>) {
        let character = |wanted: &dyn Fn(CharacterId) -> Allowed| {
            self.pick_character("character", "Character", |one| wanted(one.id).is_ok())
        };
        let (party, proposal) =
            (self.pick_party(|_| true), self.pick_proposal(|_| self.results_are_open().is_ok()));
        let recorded = |wanted: fn(&Proposal) -> bool| {
            let choices =
                self.on_record().filter(|(_, proposal)| wanted(proposal)).map(|(week, proposal)| {
                    forms::choice(
                        proposal.id,
                        say![self.proposal_choice(proposal).label, format!(", week {week}")],
                    )
                });
            forms::pick("proposal", "Proposal", choices)
        };
        let with = |prompt: Option<Prompt>, more: Vec<Field>| {
            prompt.map(|prompt| more.into_iter().fold(prompt, Prompt::with))
        };
        let present = character(&|id| self.here(id).map(drop));
        let mut offers = vec![
            with(
                asking(CorrectionKind::RenameCharacter, "Rename a character", present.clone()),
                vec![forms::name("New name")],
            ),
            with(
                asking(CorrectionKind::RenameParty, "Rename a party", party.clone()),
                vec![forms::name("New name")],
            ),
            with(
                asking(CorrectionKind::RetitleProposal, "Retitle a proposal", recorded(|_| true)),
                vec![Field::text("title", "New title", TITLE_LIMIT)],
            ),
            asking(CorrectionKind::CensorCharacter, "Erase a biography and portrait", character(&|_| Ok(()))),
            asking(CorrectionKind::CensorLogo, "Erase a party's logo", party.clone()),
            asking(
                CorrectionKind::CensorSpeech,
                "Erase a speech",
                recorded(|proposal| proposal.bill.speech.is_some()),
            ),
        ];
        if actor == Viewer::GameMaster {
            let number =
                |name, label, max: u32| Field::new(name, label, Input::Number { min: 1, max: max.into() });
            let half = Field::pick("and", "And a half", &[("none", "No"), ("half", "Yes")]).or("none");
            let duels = self.duels.iter().filter(|duel| self.may_undo_duel(duel).is_ok()).map(|duel| {
                forms::choice(
                    duel.id,
                    say![
                        self.name(duel.duellists[0]),
                        " against ",
                        self.name(duel.duellists[1]),
                        format!(", week {}", duel.week)
                    ],
                )
            });
            let plot = |plot: &Arc<Plot>| -> Choice {
                forms::choice(
                    plot.id,
                    say![
                        "Against ",
                        self.name(plot.target),
                        ", by ",
                        Sentence::list(plot.members.iter().map(|member| self.name(member.character)))
                    ],
                )
            };
            let new_party = party.map(|field| field.optional().help("Leave it empty for no party."));
            offers.splice(
                0..0,
                [
                    with(
                        asking(
                            CorrectionKind::CorrectStat,
                            "Correct a stat",
                            Some(forms::stat("stat", "Stat")),
                        ),
                        vec![number("level", "Level", Stat::PEAK.into())],
                    ),
                    with(
                        asking(CorrectionKind::CorrectPrestige, "Correct Prestige", present.clone()),
                        vec![number("prestige", "Prestige", MOST_PRESTIGE), half],
                    ),
                    with(
                        asking(CorrectionKind::CorrectParty, "Move a character to a party", present),
                        Vec::from_iter(new_party),
                    ),
                    asking(CorrectionKind::VoidBallot, "Void a ballot", character(&|id| self.may_void(id))),
                    asking(CorrectionKind::RuleOut, "Rule a proposal out of order", proposal),
                    asking(CorrectionKind::UndoDuel, "Undo a duel", forms::pick("duel", "Duel", duels)),
                    asking(
                        CorrectionKind::UndoPlot,
                        "Undo a conspiracy",
                        forms::pick(
                            "plot",
                            "Plot",
                            self.plots.iter().filter(|plot| self.may_undo_plot(plot).is_ok()).map(plot),
                        ),
                    ),
                    asking(
                        CorrectionKind::RemoveCharacter,
                        "Remove a character",
                        character(&|id| self.may_remove(id)),
                    ),
                    asking(
                        CorrectionKind::RestoreCharacter,
                        "Bring a character back",
                        character(&|id| self.may_restore(id)),
                    ),
                ],
            );
        }
        prompts.extend(offers.into_iter().flatten().map(|prompt| prompt.with(forms::reason())));
    }
}
