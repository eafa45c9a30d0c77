//! A table's game masters. To the game they are one, and here each is a person.

use camarilla_engine::{Caller, HostRole, NAME_LIMIT, Notice, Refusal, Tone, say};
use serde::{Deserialize, Serialize};

use super::claims::Aim;
use super::invitations::Offer;
use crate::draft::Draft;
use crate::state::State;
use crate::{Holder, names};

/// With those who are invited.
const MOST_AT_ONCE: usize = 10;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Staff {
    /// Each one's number and name. Whoever opened the table is number 0, and needs no name.
    members: Vec<(u8, Option<String>)>,
    /// A number stands on old messages, so it is never given out again.
    last: u8,
}

impl Default for Staff {
    fn default() -> Self {
        Self { members: vec![(0, None)], last: 0 }
    }
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct GameMaster {
    pub number: u8,
    pub holder: Holder,
    pub name: Option<String>,
    /// What their messages stand under: "Maya (facilitator)", or "The facilitator".
    pub title: String,
}

fn holder(number: u8) -> Holder {
    if number == 0 { Holder::Host } else { Holder::Facilitator(number) }
}

impl State {
    pub(super) fn game_masters(&self) -> Vec<GameMaster> {
        let describe = |(number, name): &(u8, Option<String>)| GameMaster {
            number: *number,
            holder: holder(*number),
            name: name.clone(),
            title: name.as_ref().map_or_else(
                || self.table.host_title(),
                |name| format!("{name} ({})", self.table.info().master),
            ),
        };
        self.admissions
            .staff
            .members
            .iter()
            .filter(|_| self.table.host() == HostRole::GameMaster)
            .map(describe)
            .collect()
    }

    /// What somebody with no seat writes under.
    pub fn title_of(&self, holder: Holder) -> String {
        let own = self.game_masters().into_iter().find(|one| one.holder == holder);
        own.map_or_else(|| self.table.host_title(), |own| own.title)
    }

    pub(super) fn check_staff_room(&self) -> Result<(), Refusal> {
        let invited = self.open_invitations().filter(|one| one.offer == Offer::GameMaster).count();
        let limit = "A table has at most {} game masters, with those who are invited. Remove one, or cancel an invitation.";
        camarilla_engine::has_room(
            self.admissions.staff.members.len() + invited,
            MOST_AT_ONCE,
            "too_many_game_masters",
            limit,
        )
    }

    fn admit_name(&self, typed: &str, own: Option<Holder>) -> Result<String, Refusal> {
        let all = self.game_masters();
        let others = all.iter().filter(|one| Some(one.holder) != own).filter_map(|one| one.name.as_deref());
        names::admit(typed, NAME_LIMIT, others, &self.looks)
    }
}

impl Draft {
    pub(super) fn add_game_master(&mut self, name: &str) -> Result<Holder, Refusal> {
        let name = self.state.admit_name(name, None)?;
        let used_up = || {
            Refusal::illegal(
                "too_many_game_masters",
                format!("A table can take on at most {} game masters in its life.", u8::MAX),
            )
        };
        let number = self.state.admissions.staff.last.checked_add(1).ok_or_else(used_up)?;
        self.amend_admissions(|all| {
            all.staff.members.push((number, Some(name.clone())));
            all.staff.last = number;
        });
        let (name, master) = (self.store_text(&name), self.state.table.info().master);
        self.tell(Notice::public(
            Tone::Table,
            say![name, format!(" has become a {master}, and sees every secret.")],
        ));
        self.set_practice(false);
        Ok(holder(number))
    }

    pub(super) fn name_game_master(&mut self, caller: Caller, name: &str) -> Result<(), Refusal> {
        let own = Holder::required(caller)?;
        let (name, was) = (self.state.admit_name(name, Some(own))?, self.state.title_of(own));
        self.amend_admissions(|all| {
            all.staff
                .members
                .iter_mut()
                .filter(|(number, _)| holder(*number) == own)
                .for_each(|one| one.1 = Some(name.clone()));
        });
        if self.state.title_of(own) != was {
            let words = say![self.store_text(&was), " is now called ", self.store_text(&name), "."];
            self.tell(Notice::public(Tone::Table, words));
        }
        Ok(())
    }

    pub(super) fn remove_game_master(&mut self, caller: Caller, number: &str) {
        let found = self.state.game_masters().into_iter().find(|one| one.number.to_string() == number);
        let (Some(gone), Some(by)) = (found, Holder::of(caller)) else { return };
        let (remover, removed) = (self.state.title_of(by), self.store_text(&gone.title));
        let words = if by == gone.holder {
            say![removed, " has stepped down."]
        } else {
            say![self.store_text(&remover), " removed ", removed, "."]
        };
        self.tell(Notice::public(Tone::Table, words));
        self.amend_admissions(|all| all.staff.members.retain(|(number, _)| *number != gone.number));
        self.revoke(gone.holder);
        self.lapse_claims(|_, aim| *aim == Aim::Facilitator(gone.number));
    }

    pub(super) fn dismiss_staff(&mut self) {
        for (number, _) in self.state.admissions.staff.members.clone() {
            self.revoke(holder(number));
        }
        self.amend_admissions(|all| all.staff.members = Staff::default().members);
    }

    /// A granted claim to the controls fills the first game master's place, even if that was given up.
    pub(super) fn restore_founder(&mut self, aim: &Aim) {
        self.amend_admissions(|all| {
            if *aim == Aim::Controls && all.staff.members.iter().all(|(number, _)| *number != 0) {
                all.staff.members.insert(0, (0, None));
            }
        });
    }

    /// Into a sequel. Returns those whose credentials must follow.
    pub fn carry_staff(&mut self, old: &State) -> Vec<Holder> {
        self.amend_admissions(|all| all.staff = old.admissions.staff.clone());
        old.admissions.staff.members.iter().map(|(number, _)| holder(*number)).collect()
    }
}
