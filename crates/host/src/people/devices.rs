//! A person's devices and their link, and shutting out any that are lost.

use camarilla_engine::{Fault, Id, Moment, Refusal, digest};
use camarilla_store::{LinkRow, PersonWrite};

use super::links::LinkPurpose;
use super::{Person, to_the_end};
use crate::{Access, Credential, Host, HostError, Retry, Token, Visit};

pub struct Device {
    pub id: Id,
    pub label: String,
    pub added_at: Moment,
    pub seen_at: Moment,
    /// Whether it is the one that asks.
    pub is_this: bool,
    credential: Credential,
}

impl Host {
    /// Oldest first.
    pub(super) async fn devices_of(
        &self,
        person: Credential,
        this: Option<Credential>,
    ) -> Result<Vec<Device>, HostError> {
        let mut devices = Vec::new();
        for row in self.store().devices(&person.0).await? {
            let (credential, added_at, seen_at) =
                (Credential::read(row.credential)?, Moment(row.added_at), Moment(row.seen_at));
            let is_this = Some(credential) == this;
            devices.push(Device {
                id: credential.id(),
                label: row.label,
                added_at,
                seen_at,
                is_this,
                credential,
            });
        }
        Ok(devices)
    }

    async fn cut_off(&self, person: Credential, ids: Vec<Id>) -> Result<(), HostError> {
        let (at, mut writes) = (self.now().0, Vec::new());
        for device in self.devices_of(person, None).await? {
            writes.extend(
                ids.contains(&device.id)
                    .then(|| PersonWrite::CutOff { device: device.credential.0.to_vec(), at }),
            );
        }
        let is_theirs = move |device: Option<Id>| device.is_some_and(|device| ids.contains(&device));
        for contact in self.contacts_of(person).await? {
            writes.extend(
                is_theirs(contact.device).then(|| PersonWrite::DropContact { id: contact.id.to_string() }),
            );
        }
        self.change_person(person, writes).await?;
        self.withdraw_reminders(person, move |subscription| is_theirs(subscription.device)).await
    }

    fn link_of(&self, person: Credential, salt: &[u8]) -> (Token, LinkRow) {
        let token = Token::from_bytes(self.derive(&[b"person's link", &person.0, salt]));
        let row = LinkRow { person: person.0.to_vec(), ..LinkPurpose::Person.row(&token, None) };
        (token, row)
    }

    /// With the same `cause` again, it changes nothing.
    async fn replace_link(&self, person: Credential, cause: &Token) -> Result<Token, HostError> {
        let link_salt = digest(&[b"link's salt", cause.reveal().as_bytes()]).to_vec();
        let (token, row) = self.link_of(person, &link_salt);
        if self.store().link(&row.credential).await?.is_none() {
            let writes =
                vec![PersonWrite::ReplaceLink { link_salt, at: self.now().0 }, PersonWrite::AddLink(row)];
            self.change_person(person, writes).await?;
        }
        Ok(token)
    }

    /// Ends a person's link, and all of their devices but one.
    pub(super) async fn shut_out(
        &self,
        person: Credential,
        kept: Credential,
        cause: &Token,
    ) -> Result<(), HostError> {
        self.replace_link(person, cause).await?;
        self.cut_off(person, self.other_devices(person, kept).await?).await
    }

    async fn other_devices(&self, person: Credential, this: Credential) -> Result<Vec<Id>, HostError> {
        let devices = self.devices_of(person, Some(this)).await?;
        Ok(devices.iter().filter(|device| !device.is_this).map(|device| device.id).collect())
    }
}

impl Person {
    pub async fn devices(&self) -> Result<Vec<Device>, HostError> {
        self.change(Vec::new()).await?;
        self.host.devices_of(self.credential(), Some(self.browser.device)).await
    }

    /// Whoever opens it gets all of their seats. It stays the same until it is replaced.
    pub async fn link(&self) -> Result<Token, HostError> {
        self.change(Vec::new()).await?;
        let salt = self.host.store().link_salt(&self.credential().0).await?.ok_or_else(Self::unknown)?;
        let (token, row) = self.host.link_of(self.credential(), &salt);
        if self.host.store().link(&row.credential).await?.is_none() {
            self.host.change_person(self.credential(), vec![PersonWrite::AddLink(row)]).await?;
        }
        Ok(token)
    }

    pub async fn replace_link(&self, retry: Option<Retry>) -> Result<Token, HostError> {
        self.change(Vec::new()).await?;
        self.host.replace_link(self.credential(), &self.host.token_for(b"link", retry)).await
    }

    /// Cutting off twice is as good as once.
    pub async fn cut_off(&self, device: &str) -> Result<(), HostError> {
        let missing = |_| {
            Refusal::new(
                Fault::Missing,
                "no_such_device",
                "There is no such device. Look at your list again.",
            )
        };
        let (device, me) = (device.parse().map_err(missing)?, self.clone());
        self.change(Vec::new()).await?;
        to_the_end(async move { me.host.cut_off(me.credential(), vec![device]).await }).await
    }

    /// Leaves this device as the only way to their seats, but for their e-mail address and a new link.
    pub async fn shut_out_the_rest(&self, retry: Option<Retry>) -> Result<(), HostError> {
        self.change(Vec::new()).await?;
        let (Self { host, browser, .. }, cause) = (self.clone(), self.host.token_for(b"link", retry));
        to_the_end(async move {
            host.shut_out(browser.person, browser.device, &cause).await?;
            for id in host.tables_of(browser.person).await? {
                let Some(visit) = host.visit_if_sound(id, browser.access()).await? else { continue };
                let keep = move |draft: &mut crate::draft::Draft, _| {
                    draft.keep_only(&[browser.person], Some(browser.device.id()));
                    Ok(())
                };
                visit.change(retry, keep).await?;
            }
            Ok(())
        })
        .await
    }
}

impl Visit {
    /// Returns a new token, and ends every other credential of the caller's place here and in its sequels.
    /// A browser stays too, and the person's link and other devices end.
    pub async fn revoke_devices(&self, by: Option<Person>, retry: Option<Retry>) -> Result<Token, HostError> {
        let (visit, token) =
            (self.clone(), self.host.token_for(&[b"revoke".as_slice(), &self.id().0].concat(), retry));
        let (new, browser) = (token.credential(), by.map(|person| person.browser));
        to_the_end(async move {
            let (host, mut others) = (&visit.host, Vec::new());
            if let Some(browser) = browser {
                others = host.other_devices(browser.person, browser.device).await?;
            }
            // The furthest comes first, since the caller's token is needed to find each.
            for table in visit.and_sequels().await?.into_iter().rev() {
                let (access, listed) = (visit.access, others.clone());
                let keep = move |draft: &mut crate::draft::Draft, caller| {
                    crate::Holder::required(caller)?;
                    draft.copy_holdings(access.credential(), new, usize::MAX)?;
                    let kept = Vec::from_iter([Some(new), Access::device(access)].into_iter().flatten());
                    draft.keep_only(&kept, browser.map(|browser| browser.device.id()));
                    Ok(listed)
                };
                // A retry is told the first list, and so spares a device that has been added since.
                others = table.change(retry, keep).await?;
            }
            if let Some(browser) = browser.filter(|browser| browser.is_listed) {
                host.replace_link(browser.person, &token).await?;
                host.cut_off(browser.person, others).await?;
            }
            Ok(token)
        })
        .await
    }
}
