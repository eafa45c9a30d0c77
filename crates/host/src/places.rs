//! The credentials of one place at a table: adding to them, and ending them.

use std::collections::BTreeSet;
use std::sync::Arc;

use camarilla_engine::{HostRole, Id, Refusal};
use camarilla_store::Write;

use crate::draft::Draft;
use crate::state::State;
use crate::{Credential, Holder, HostError, Retry, TableId, Token, Visit};

const MOST_CREDENTIALS: usize = 200;

impl State {
    /// These, and all else that is the same person's, as a playing host's controls and seat are.
    pub fn place_of(&self, holders: &[Holder]) -> Vec<Holder> {
        let mut place = BTreeSet::from_iter(holders.iter().copied());
        if let HostRole::Seated(seat) = self.table.host()
            && (place.contains(&Holder::Host) || place.contains(&Holder::Seat(seat)))
        {
            place.extend([Holder::Host, Holder::Seat(seat)]);
        }
        let sharers = self.grants.iter().filter(|(_, holder)| holders.contains(holder));
        place.extend(sharers.flat_map(|&(credential, _)| self.holdings(credential)));
        Vec::from_iter(place)
    }

    /// Whether a credential is already somebody else here.
    pub fn clashes(&self, credential: Credential, holders: &[Holder]) -> bool {
        let place = self.place_of(holders);
        !holders.is_empty() && self.holdings(credential).any(|held| !place.contains(&held))
    }

    pub fn may_hold(&self, credential: Credential, holders: &[Holder]) -> Result<(), Refusal> {
        let detail =
            "This browser already has another place at this table. Open the link in a private window.";
        if self.clashes(credential, holders) {
            Err(Refusal::illegal("already_seated", detail))
        } else {
            Ok(())
        }
    }

    pub fn holds_all(&self, credential: Credential, holders: &[Holder]) -> bool {
        holders.iter().all(|holder| self.grants.contains(&(credential, *holder)))
    }
}

impl Draft {
    /// Refused once a place has `most` others.
    pub fn copy_holdings(
        &mut self,
        from: Option<Credential>,
        to: Credential,
        most: usize,
    ) -> Result<(), Refusal> {
        let holders = Vec::from_iter(from.into_iter().flat_map(|from| self.state.holdings(from)));
        self.state.may_hold(to, &holders)?;
        for holder in holders {
            if self.state.grants.iter().filter(|&&(known, held)| held == holder && known != to).count()
                >= most
            {
                let detail = format!(
                    "One place at a table can have at most {most} links and devices. Use one that you have."
                );
                return Err(Refusal::illegal("too_many_links", detail));
            }
            self.grant(to, holder);
        }
        Ok(())
    }

    pub fn ungrant(&mut self, credential: Credential) {
        Arc::make_mut(&mut self.state.grants).retain(|(known, _)| *known != credential);
        self.writes.push(Write::Ungrant { credential: credential.0.to_vec() });
    }

    /// Ends every other credential of the place that these have. Its player stays, and so does their notebook.
    pub fn keep_only(&mut self, kept: &[Credential], device: Option<Id>) {
        let place =
            self.state.place_of(&Vec::from_iter(kept.iter().flat_map(|one| self.state.holdings(*one))));
        let others =
            self.state.grants.iter().filter(|(known, held)| place.contains(held) && !kept.contains(known));
        for other in BTreeSet::from_iter(others.map(|(known, _)| *known)) {
            self.ungrant(other);
        }
        self.doubt_addresses(&place, device);
        // Granting again also brings back a person's own reminders.
        for holder in place {
            self.cancel_invitations_by(holder);
            kept.iter().for_each(|one| self.grant(*one, holder));
        }
    }
}

impl Visit {
    /// This table, and then each sequel for as long as the caller has a place there.
    pub async fn and_sequels(&self) -> Result<Vec<Self>, HostError> {
        let (mut tables, mut next) =
            (vec![self.clone()], self.now().ok().and_then(|(state, _)| state.sequel));
        while let Some(id) = next {
            let sequel = match self.host.visit(id, self.access).await {
                Err(HostError::Refused(_)) => break,
                sequel => sequel?,
            };
            let Some((state, _)) = sequel.now().ok().filter(|(_, caller)| Holder::of(*caller).is_some())
            else {
                break;
            };
            next = state.sequel;
            tables.push(sequel);
        }
        Ok(tables)
    }

    /// A new token for all that the caller holds here and in the sequels, to carry to another device.
    pub async fn personal_token(&self, retry: Option<Retry>) -> Result<Token, HostError> {
        let token = self.host.token_for(&self.id().0, retry);
        for table in self.and_sequels().await? {
            table.copy_place(token.credential(), retry).await?;
        }
        Ok(token)
    }

    /// Gives a device all that the caller holds here and in the sequels, unless it is already somebody else.
    /// Returns the latest of those tables.
    pub async fn extend_to(&self, device: Credential) -> Result<TableId, HostError> {
        let mut latest = self.id();
        for table in self.and_sequels().await? {
            match table.copy_place(device, None).await {
                Ok(()) => latest = table.id(),
                Err(HostError::Refused(_)) if table.id() != self.id() => break,
                Err(error) => return Err(error),
            }
        }
        Ok(latest)
    }

    async fn copy_place(&self, to: Credential, retry: Option<Retry>) -> Result<(), HostError> {
        let own = self.access.credential();
        self.change(retry, move |draft, caller| {
            Holder::required(caller)?;
            Ok(draft.copy_holdings(own, to, MOST_CREDENTIALS)?)
        })
        .await
    }

    /// Whether a token that holds nothing here used to.
    pub async fn knew(&self, credential: Credential) -> Result<bool, HostError> {
        Ok(self.host.store().was_granted(&self.id().to_string(), &credential.0).await?)
    }
}
