//! New characters and parties, which a facilitator may have to approve first (P4).

use camarilla_engine::{
    ActionKind, Audience, Context, Field, Lookahead, Moment, Notice, Prompt, Refusal, Seat, Show, Text, Tone,
    Viewer, say,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::{EnumDiscriminants, EnumString, IntoStaticStr};

use crate::calendar::CalendarEvent;
use crate::character::Sheet;
use crate::forms::{self, LINE_LIMIT};
use crate::party::{Charter, PartyEvent};
use crate::schism::{Schism, SchismEvent};
use crate::state::{Allowed, Decided, ensure, one};
use crate::{Event, Parliament, Switch};

/// Known to its author and the facilitators. A seat has one at a time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Petition {
    pub seat: Seat,
    pub at: Moment,
    /// 0 in the recess.
    pub week: u32,
    pub plea: Plea,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Plea {
    Character(Sheet),
    Party(Charter),
    Schism(Schism),
    /// A new name for the Schism that its author leads.
    Renaming(Charter),
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema, EnumDiscriminants)]
#[serde(tag = "type", rename_all = "snake_case")]
#[strum_discriminants(
    name(PetitionKind),
    derive(EnumString, IntoStaticStr),
    strum(serialize_all = "snake_case")
)]
pub enum PetitionAction {
    Approve { petitioner: Seat },
    SendBack { petitioner: Seat, reason: Text },
}

impl ActionKind for PetitionKind {}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PetitionEvent {
    Filed(Petition),
    Approved(Seat),
    SentBack { seat: Seat, reason: Text },
}

impl Parliament {
    /// Grants a plea at once, or files it for the facilitators.
    pub(crate) fn seek(&self, seat: Seat, plea: Plea, cx: &Context<'_>) -> Decided {
        if self.facilitated && self.options.approval == Switch::On {
            return one(PetitionEvent::Filed(Petition { seat, at: cx.now, week: self.week, plea }));
        }
        one(self.grant(seat, plea, self.week)?)
    }

    fn grant(&self, seat: Seat, plea: Plea, asked: u32) -> Result<Event, Refusal> {
        Ok(match plea {
            Plea::Character(sheet) => self.debut(seat, sheet, asked).into(),
            Plea::Party(charter) => {
                let members = vec![self.actor(Viewer::Seat(seat))?.id];
                PartyEvent::Founded { party: self.chartered(charter), members, split_from: None }.into()
            }
            Plea::Schism(mut schism) => {
                // Those who left while it waited for approval must not hear of it.
                schism.invited.retain(|&id| self.could_split(schism.party, id));
                SchismEvent::Planned(schism).into()
            }
            Plea::Renaming(Charter { name, .. }) => {
                SchismEvent::Renamed { leader: self.actor(Viewer::Seat(seat))?.id, name }.into()
            }
        })
    }

    /// P4: with nobody left to approve or release anything, all that waits goes through.
    pub(crate) fn do_without_facilitators(&self) -> Vec<Event> {
        let mut ahead = Lookahead::after(self, [CalendarEvent::Unfacilitated.into()]);
        for Petition { seat, plea, week, .. } in &self.petitions {
            let is_sound = |ahead: &Self| {
                ahead.petitions.iter().any(|one| one.seat == *seat && ahead.petition_holds(one).is_ok())
            };
            if let Some(granted) =
                is_sound(&ahead).then(|| ahead.grant(*seat, plea.clone(), *week).ok()).flatten()
            {
                ahead.extend([PetitionEvent::Approved(*seat).into(), granted]);
            }
        }
        let released = ahead.held.as_ref().map(|held| ahead.release(&held.sitting)).unwrap_or_default();
        ahead.extend(released);
        ahead.into_events()
    }

    /// Whether its author could still ask for it.
    pub(crate) fn petition_holds(&self, petition: &Petition) -> Allowed {
        let author = Viewer::Seat(petition.seat);
        match &petition.plea {
            Plea::Character(_) => self.may_create(author),
            Plea::Party(_) => Self::may_found(self.actor(author)?),
            Plea::Schism(schism) => ensure(
                self.may_split(self.actor(author)?)? == schism.party,
                "no_party",
                "You are in another party now.",
            ),
            Plea::Renaming(_) => self.led_by(self.actor(author)?).map(drop),
        }
    }

    pub(crate) fn decide_petition(&self, actor: Viewer, action: &PetitionAction) -> Decided {
        Self::facilitator(actor)?;
        let (PetitionAction::Approve { petitioner: seat }
        | PetitionAction::SendBack { petitioner: seat, .. }) = *action;
        let missing = || Refusal::illegal("no_petition", "That player has nothing waiting for approval.");
        let petition = self.petitions.iter().find(|petition| petition.seat == seat).ok_or_else(missing)?;
        match *action {
            PetitionAction::Approve { .. } => Ok(vec![
                PetitionEvent::Approved(seat).into(),
                self.grant(seat, petition.plea.clone(), petition.week)?,
            ]),
            PetitionAction::SendBack { reason, .. } => one(PetitionEvent::SentBack { seat, reason }),
        }
    }

    pub(crate) fn offer_approvals(&self, prompts: &mut Vec<Prompt>) {
        for Petition { seat, at, plea, .. } in &self.petitions {
            // A petition that is filed again is a new scene, so nobody approves what they have not read.
            let scene = format!("petition-{seat}-{}", at.0);
            let on_it = |action, label| {
                forms::about(&scene, "petitioner", forms::choice(seat, plea.show().words()), action, label)
            };
            let reason = Field::text("reason", "What should change", LINE_LIMIT);
            prompts.extend([
                on_it(PetitionKind::Approve, "Approve"),
                on_it(PetitionKind::SendBack, "Send it back").with(reason),
            ]);
        }
    }

    pub(crate) fn apply_petition(&mut self, event: &PetitionEvent) {
        let (PetitionEvent::Filed(Petition { seat, .. })
        | PetitionEvent::Approved(seat)
        | PetitionEvent::SentBack { seat, .. }) = event;
        self.returned.remove(seat);
        self.returned_charters.remove(seat);
        let sent_back = self
            .petitions
            .iter()
            .find(|one| one.seat == *seat && matches!(event, PetitionEvent::SentBack { .. }));
        // Its picture is deleted with the petition.
        match sent_back.map(|petition| &petition.plea) {
            Some(&Plea::Character(sheet)) => {
                _ = self.returned.insert(*seat, Sheet { portrait: None, ..sheet })
            }
            Some(&(Plea::Party(charter) | Plea::Schism(Schism { charter, .. }))) => {
                self.returned_charters.insert(*seat, Charter { logo: None, ..charter });
            }
            Some(Plea::Renaming(_)) | None => {}
        }
        self.petitions.retain(|petition| petition.seat != *seat);
        if let PetitionEvent::Filed(petition) = event {
            self.petitions.push(petition.clone());
        }
    }

    pub(crate) fn tell_petition(&self, event: &PetitionEvent) -> Vec<Notice> {
        vec![match event {
            PetitionEvent::Filed(Petition { seat, plea, .. }) => Notice::to(
                Audience::from(*seat),
                Tone::Detail,
                say![*seat, " asked for approval of ", plea.show().words(), "."],
            ),
            PetitionEvent::Approved(seat) if !self.facilitated => {
                Notice::to(*seat, Tone::News, "Your request no longer needs approval.")
            }
            PetitionEvent::Approved(seat) => {
                Notice::to(*seat, Tone::News, "The facilitator approved your request.")
            }
            &PetitionEvent::SentBack { seat, reason } => {
                Notice::to(seat, Tone::Warning, say!["The facilitator sent your request back: ", reason])
            }
        }]
    }
}
