//! A link to one place at a table, from whoever runs the server.

use camarilla_engine::{Fault, Id, Notice, Refusal, Seat, Span, Tone, say};
use camarilla_store::{Database, Grant, StoreError};

use super::links::{Link, LinkPurpose};
use super::{Choices, Person};
use crate::draft::Draft;
use crate::state::State;
use crate::{Access, Credential, Holder, HostError, Purpose, TableId, Token, World};

pub const OPERATOR_LINK_LASTS: Span = Span::hours(7 * 24);

#[derive(Debug)]
pub enum LinkError {
    Store(StoreError),
    /// No person has that place. These are the seats that people have.
    Unheld(Vec<Seat>),
}

/// It needs no host, and works beside any that are running. The table is told when the link is used.
pub async fn issue_link(
    database: &Database,
    world: &dyn World,
    table: TableId,
    holder: Holder,
) -> Result<Token, LinkError> {
    let token = Token::from_bytes(world.random(Purpose::Token));
    let make = |grants: Vec<Grant>| {
        let own = grants.iter().filter(|grant| grant.holder == holder.stored());
        let held_by = Vec::from_iter(
            own.filter_map(|grant| Some(Credential::read(grant.credential.clone()).ok()?.id())),
        );
        if held_by.is_empty() {
            let seats = grants.iter().filter_map(|grant| Holder::from_stored(grant.holder).seat());
            return Err(LinkError::Unheld(Vec::from_iter(std::collections::BTreeSet::from_iter(seats))));
        }
        Ok(LinkPurpose::Place { table, holder, held_by }.row(&token, Some(world.now() + OPERATOR_LINK_LASTS)))
    };
    camarilla_store::add_link(database, &table.to_string(), make).await.map_err(LinkError::Store)??;
    Ok(token)
}

impl State {
    pub(super) fn still_held(&self, holder: Holder, by: &[Id]) -> Result<(), Refusal> {
        let holds =
            |id: &Id| self.grants.iter().any(|&(credential, held)| held == holder && credential.id() == *id);
        let detail = "That place has changed hands or devices since the link was made. Ask whoever runs the server for a new one.";
        by.iter().all(holds).then_some(()).ok_or(Refusal::new(Fault::Missing, "link_revoked", detail))
    }

    /// What a link would give a person. It is empty if they have it all, as when they try again.
    fn place_by_link(
        &self,
        person: Credential,
        holder: Holder,
        held_by: &[Id],
    ) -> Result<Vec<Holder>, Refusal> {
        let place = self.place_of(&[holder]);
        if self.holds_all(person, &place) {
            return Ok(Vec::new());
        }
        self.still_held(holder, held_by)?;
        self.may_hold(person, &place).map(|()| place)
    }
}

impl Person {
    pub(super) async fn take_place(
        &self,
        table: TableId,
        holder: Holder,
        held_by: Vec<Id>,
        link: &Link,
        choices: Choices,
    ) -> Result<(), HostError> {
        let (visit, browser) = (self.host.visit(table, Access::Anonymous).await?, self.browser);
        // A refusal must not use the link up.
        visit.now()?.0.place_by_link(browser.person, holder, &held_by)?;
        self.spend(link).await?;
        let take = move |draft: &mut Draft, _| {
            let place = draft.state.place_by_link(browser.person, holder, &held_by)?;
            if !place.is_empty() {
                place.into_iter().for_each(|holder| draft.grant(browser.person, holder));
                let whose = holder
                    .seat()
                    .map_or_else(|| say![draft.state.table.host_title().to_lowercase()], |seat| say![seat]);
                let words = say![
                    "Whoever runs this server issued a link to the place of ",
                    whose,
                    ", and someone has used it."
                ];
                draft.tell(Notice::public(Tone::Table, words));
            }
            if choices.cut_off {
                draft.keep_only(&[browser.person], Some(browser.device.id()));
            }
            Ok(())
        };
        visit.change(None, take).await
    }
}
