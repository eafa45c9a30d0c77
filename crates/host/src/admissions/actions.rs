//! What those at a table can do about claims, invitations, loans and game masters.

use camarilla_engine::form::{self, Answers};
use camarilla_engine::{
    ActionKind, Caller, Choice, Choices, Field, Id, Input, NAME_LIMIT, Prompt, Refusal, Status, digest, say,
};
use serde::Deserialize;

use super::claims::{Aim, Claim, Fate, no_such_claim};
use crate::Holder;
use crate::draft::Draft;
use crate::state::State;

/// What a caller sends.
#[derive(Deserialize, schemars::JsonSchema, strum::EnumDiscriminants)]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum_discriminants(
    name(AdmissionKind),
    derive(strum::EnumString, strum::IntoStaticStr),
    strum(serialize_all = "snake_case")
)]
pub enum AdmissionAction {
    /// Speaks for a claim. A game master's word, or that of a host who has not played, grants it at once.
    Vouch {
        claim: String,
    },
    /// Speaks against a claim. That ends it, from whoever holds the place or could grant it at once.
    Deny {
        claim: String,
    },
    /// Offers to take the controls of a host who is gone. The other players answer it as a claim.
    AskToHost,
    /// Takes back a seat that the caller has lent.
    ReclaimSeat,
    CancelInvitation {
        invitation: String,
    },
    /// Sets the name that a game master writes under.
    NameGameMaster {
        name: String,
    },
    /// Removes a game master, by their number. One must remain.
    RemoveGameMaster {
        game_master: String,
    },
}

impl ActionKind for AdmissionKind {}

impl AdmissionKind {
    pub(crate) fn of(request: &Answers) -> Option<Self> {
        request.get("type")?.as_str()?.parse().ok()
    }
}

const ADVICE: &str =
    "A seat comes with its secrets. Speak for a claim only once its owner has told you the code.";

fn one_of(name: &'static str, label: &'static str, choices: Vec<Choice>) -> Option<Field> {
    (!choices.is_empty()).then(|| Field::new(name, label, Input::PickOne(Choices::Listed(choices))))
}

impl State {
    pub(super) fn may_answer(&self, caller: Caller, claim: &Claim, vouches: bool) -> Result<(), Refusal> {
        let voter = caller.seat().filter(|&seat| self.quorum(claim).voters.contains(seat));
        let given = if vouches { claim.ayes } else { claim.noes };
        match voter {
            _ if self.is_arbiter(caller, &claim.aim) => Ok(()),
            _ if self.is_incumbent(caller, &claim.aim) && !vouches => Ok(()),
            _ if self.is_incumbent(caller, &claim.aim) => {
                Err(Refusal::illegal("not_asked", "You hold that place, so you can only deny the claim."))
            }
            Some(seat) if given.contains(seat) => {
                Err(Refusal::illegal("nothing_to_change", "You have said so already."))
            }
            Some(_) => Ok(()),
            None => Err(Refusal::illegal(
                "not_asked",
                "Only the players who are active in the game have a say in that.",
            )),
        }
    }

    fn may_ask_to_host(&self, caller: Caller) -> bool {
        let Caller::Player(seat) = caller else { return false };
        let present = self.table.present() - self.table.known_host().caller().seat().into_iter().collect();
        self.table.status() != Status::Finished
            && (present.contains(seat) || (present.len() < 2 && self.people().contains(seat)))
            && self.loan(seat).is_none()
            && self.open_claims().all(|claim| !matches!(claim.aim, Aim::Takeover(_)))
    }

    pub fn admission_prompts(&self, caller: Caller) -> Vec<Prompt> {
        let prompt = |kind, label| Prompt::new(kind, label).in_scene("places".to_owned());
        let mut prompts = Vec::new();
        for claim in self.open_claims() {
            let labels = match claim.aim {
                Aim::OpenSeat { .. } => ["Admit", "Turn away"],
                Aim::Takeover(seat) if caller.seat() == Some(seat) => ["Agree", "Withdraw my offer"],
                Aim::Takeover(_) if caller.controller().is_some() => ["Agree", "I am still here"],
                Aim::Takeover(_) => ["Agree", "Refuse"],
                Aim::Seat(_) | Aim::Controls | Aim::Facilitator(_) => ["Vouch for it", "Deny it"],
            };
            for (kind, label) in [AdmissionKind::Vouch, AdmissionKind::Deny].into_iter().zip(labels) {
                if self.may_answer(caller, claim, kind == AdmissionKind::Vouch).is_ok() {
                    let which = vec![Choice::new(claim.id.to_string(), self.describe_claim(claim))];
                    let prompt = Prompt::new(kind, label).in_scene(format!("claim-{}", claim.id));
                    prompts
                        .extend(one_of("claim", "Claim", which).map(|field| prompt.with(field.help(ADVICE))));
                }
            }
        }
        if self.may_ask_to_host(caller) {
            prompts.push(prompt(AdmissionKind::AskToHost, "Offer to be the host"));
        }
        if self.seat_lent_by(caller).is_some() {
            prompts.push(prompt(AdmissionKind::ReclaimSeat, "Take my seat back"));
        }
        let own = self
            .invitations_of(caller)
            .into_iter()
            .map(|one| Choice::new(one.id.to_string(), self.describe_offer(one.offer)));
        let cancel = prompt(AdmissionKind::CancelInvitation, "Cancel the invitation");
        prompts.extend(one_of("invitation", "Invitation", own.collect()).map(|field| cancel.with(field)));
        if caller.is_game_master() {
            prompts.push(prompt(AdmissionKind::NameGameMaster, "Set my name").with(Field::text(
                "name",
                "Your name",
                NAME_LIMIT,
            )));
            let all = self.game_masters();
            let removable = all
                .iter()
                .filter(|_| all.len() > 1)
                .map(|one| Choice::new(one.number.to_string(), one.title.clone()));
            let remove = prompt(AdmissionKind::RemoveGameMaster, "Remove a colleague");
            prompts.extend(one_of("game_master", "Who", removable.collect()).map(|field| remove.with(field)));
        }
        prompts
    }
}

impl Draft {
    pub fn act_on_admissions(
        &mut self,
        caller: Caller,
        kind: AdmissionKind,
        mut request: Answers,
    ) -> Result<(), Refusal> {
        Holder::required(caller)?;
        let phase = self.state.table.phase();
        let named = form::take_shown(&mut request, phase)?.prompt;
        let mut offered = self.state.admission_prompts(caller);
        offered.retain(|prompt| prompt.is(kind) && named.as_ref().is_none_or(|id| *id == prompt.id(phase)));
        let is_an_answer = matches!(kind, AdmissionKind::Vouch | AdmissionKind::Deny);
        match offered.first() {
            None if named.is_some() => return Err(Refusal::prompt_closed()),
            // The claim that it names can say better why not.
            _ if is_an_answer => {}
            Some(prompt) => form::check(&prompt.fields, &request)?,
            None => return Err(not_offered(kind)),
        }
        let unreadable = |error| {
            Refusal::malformed(
                "bad_field",
                format!("That “{}” cannot be read: {}.", kind.name(), form::brief(&format!("{error}"))),
            )
        };
        match serde_json::from_value(request.into()).map_err(unreadable)? {
            AdmissionAction::Vouch { claim } => self.answer_claim(caller, &claim, true),
            AdmissionAction::Deny { claim } => self.answer_claim(caller, &claim, false),
            AdmissionAction::AskToHost => {
                let seat = caller.seat().ok_or_else(Refusal::no_seat)?;
                self.open_claim(Aim::Takeover(seat), Vec::new(), Id::from(digest(&[&[seat.number()]])))
                    .map(drop)
            }
            AdmissionAction::ReclaimSeat => self.reclaim_seat(caller),
            AdmissionAction::CancelInvitation { invitation } => {
                self.cancel_invitations(|one| invitation.parse() == Ok(one.id));
                Ok(())
            }
            AdmissionAction::NameGameMaster { name } => self.name_game_master(caller, &name),
            AdmissionAction::RemoveGameMaster { game_master } => {
                self.remove_game_master(caller, &game_master);
                Ok(())
            }
        }
    }

    fn answer_claim(&mut self, caller: Caller, id: &str, vouches: bool) -> Result<(), Refusal> {
        let state = &self.state;
        let known = state
            .admissions
            .claims
            .iter()
            .find(|claim| id.parse() == Ok(claim.id) && state.may_know_of(caller, claim));
        let mut claim = known.cloned().ok_or_else(no_such_claim)?;
        if claim.fate.is_some() {
            return Err(Refusal::illegal("claim_closed", "Too late: that claim has ended."));
        }
        state.may_answer(caller, &claim, vouches)?;
        let (host, is_arbiter) =
            (state.title_of(Holder::required(caller)?), state.is_arbiter(caller, &claim.aim));
        let (fate, why) = match caller.seat() {
            _ if is_arbiter && vouches => {
                let by = self.store_text(&host).into();
                return self.grant_claim(&claim, by);
            }
            _ if is_arbiter => {
                (Fate::Denied, say![" was denied by ", state.table.host_title().to_lowercase(), "."])
            }
            _ if state.is_incumbent(caller, &claim.aim) => {
                (Fate::Denied, say![" was denied by the person who holds that place."])
            }
            Some(seat) if claim.aim == Aim::Takeover(seat) => (Fate::Withdrawn, say![" was withdrawn."]),
            voter => {
                let voter = voter.into_iter().collect();
                (claim.ayes, claim.noes) = if vouches {
                    (claim.ayes | voter, claim.noes - voter)
                } else {
                    (claim.ayes - voter, claim.noes | voter)
                };
                if !state.quorum(&claim).is_out_of_reach(&claim) {
                    self.amend_claim(claim.id, |stored| *stored = claim);
                    return Ok(());
                }
                (Fate::Denied, say![" was refused by the other players."])
            }
        };
        self.drop_claim(&claim, fate, why);
        Ok(())
    }
}

fn not_offered(kind: AdmissionKind) -> Refusal {
    let detail = match kind {
        AdmissionKind::AskToHost => {
            "Only an active player can offer to be the host, before the end, and one at a time."
        }
        AdmissionKind::ReclaimSeat => "You have no seat on loan.",
        AdmissionKind::CancelInvitation => "You have no invitation open.",
        AdmissionKind::RemoveGameMaster => "Only a game master can remove one, and one must remain.",
        _ => "Only a game master can do that.",
    };
    Refusal::illegal("not_offered", detail)
}
