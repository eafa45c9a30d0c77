//! One caller at one table.

use std::sync::Arc;

use camarilla_engine::form::Answers;
use camarilla_engine::{Caller, Entropy, Info, Refusal, Seat};
use futures_util::future::BoxFuture;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::oneshot;

use crate::draft::Draft;
use crate::state::State;
use crate::task::{Handle, Job, Work};
use crate::{Access, Credential, Holder, Host, HostError, Retry, Sight, TableId, Token};

const MOST_CREDENTIALS: usize = 200;

/// Keeps the table in memory for as long as it lasts.
#[derive(Clone)]
pub struct Visit {
    pub(crate) host: Host,
    pub(crate) handle: Arc<Handle>,
    pub(crate) access: Access,
}

/// One stay of one table in memory. It is told from all others for as long as a visit to it lasts.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Loading(usize);

pub struct Joined {
    pub seat: Seat,
    pub token: Token,
}

impl Visit {
    pub fn id(&self) -> TableId {
        self.handle.id
    }

    pub fn access(&self) -> Access {
        self.access
    }

    pub fn loading(&self) -> Loading {
        Loading(Arc::as_ptr(&self.handle).addr())
    }

    /// The committed state, and who the caller is in it.
    pub(crate) fn now(&self) -> Result<(Arc<State>, Caller), HostError> {
        let state = self.handle.state.borrow().clone().ok_or(HostError::Unavailable)??;
        let caller = state.caller(self.access)?;
        Ok((state, caller))
    }

    pub fn caller(&self) -> Result<Caller, HostError> {
        self.now().map(|(_, caller)| caller)
    }

    pub fn game(&self) -> Result<Info, HostError> {
        self.now().map(|(state, _)| state.facts.game.info())
    }

    pub fn sight(&self) -> Result<Sight, HostError> {
        self.now().map(|(state, caller)| Sight::new(&state, caller))
    }

    /// Has the table's task make a change, and returns once it is on disk.
    pub(crate) async fn change<T: Serialize + DeserializeOwned>(
        &self,
        retry: Option<Retry>,
        work: impl FnOnce(&mut Draft, Caller) -> Result<T, HostError> + Send + 'static,
    ) -> Result<T, HostError> {
        let work = Box::new(|draft: &mut Draft, caller| Ok(serde_json::to_value(work(draft, caller)?)?));
        Ok(serde_json::from_value(self.submit(retry, work).await?)?)
    }

    /// Boxed, so that it is compiled once and not for every kind of change.
    fn submit(&self, retry: Option<Retry>, work: Work) -> BoxFuture<'_, Result<Value, HostError>> {
        Box::pin(async move {
            let (reply, answer) = oneshot::channel();
            // A task that has ended drops the job, and with it the reply.
            let _ = self.handle.jobs.send(Job { access: self.access, retry, work, reply }).await;
            match answer.await {
                Ok(answer) => answer,
                Err(_) => Err(self.cause_of_end().await),
            }
        })
    }

    async fn cause_of_end(&self) -> HostError {
        let mut state = self.handle.state.clone();
        let ended = state.wait_for(|state| matches!(state, Some(Err(_)))).await;
        ended.ok().and_then(|state| state.clone()?.err()).unwrap_or(HostError::Unavailable)
    }

    /// Lets the table catch up with the clock, and with other nodes.
    pub(crate) async fn refresh(&self) -> Result<(), HostError> {
        self.change(None, |_, _| Ok(())).await
    }

    pub async fn act(&self, action: Answers, retry: Option<Retry>) -> Result<(), HostError> {
        self.change(retry, |draft, caller| Ok(draft.request(caller, action)?)).await
    }

    /// Uses up an idempotency key, so that a request that is still on its way with it does nothing.
    /// Returns `false` if that request has been carried out already.
    pub async fn withdraw(&self, retry: Retry) -> Result<bool, HostError> {
        match self.change(Some(retry), |_, caller| Ok(Holder::required(caller).map(drop)?)).await {
            Err(HostError::Refused(refusal)) if refusal.code == "idempotency_key_reused" => Ok(false),
            other => other.map(|()| true),
        }
    }

    /// A retry gets the same seat and the same token.
    pub async fn join(
        &self,
        name: String,
        entropy: Option<Entropy>,
        retry: Option<Retry>,
    ) -> Result<Joined, HostError> {
        let token = self.host.token_for(&self.id().0, retry);
        let credentials = [Some(token.credential()), self.access.device()];
        let seat = self.change(retry, move |draft, caller| {
            let seat = draft.join(caller, &name, entropy)?;
            credentials
                .into_iter()
                .flatten()
                .for_each(|credential| draft.grant(credential, Holder::Seat(seat)));
            draft.keep_mutes(seat, true)?;
            Ok(seat)
        });
        Ok(Joined { seat: seat.await?, token })
    }

    /// A new token for all that the caller holds here, to carry to another device.
    pub async fn personal_token(&self, retry: Option<Retry>) -> Result<Token, HostError> {
        let (token, own) = (self.host.token_for(&self.id().0, retry), self.access.credential());
        let new = token.credential();
        self.change(retry, move |draft, caller| {
            Holder::required(caller)?;
            Ok(draft.copy_holdings(own, new)?)
        })
        .await?;
        Ok(token)
    }

    /// Gives a device all that the caller holds here, unless it is already somebody else.
    pub async fn extend_to(&self, device: Credential) -> Result<(), HostError> {
        let own = self.access.credential();
        self.change(None, move |draft, caller| {
            let (holder, present) = (Holder::required(caller)?, draft.state.caller(Access::Device(device))?);
            if Holder::of(present).is_some_and(|present| present != holder) {
                let detail = "This browser already has another place at this table. Open the link in a private window.";
                return Err(Refusal::illegal("already_seated", detail).into());
            }
            Ok(draft.copy_holdings(own, device)?)
        })
        .await
    }
}

impl Draft {
    fn copy_holdings(&mut self, from: Option<Credential>, to: Credential) -> Result<(), Refusal> {
        for holder in Vec::from_iter(from.into_iter().flat_map(|from| self.state.holdings(from))) {
            let others = self.state.grants.iter().filter(|&&(known, held)| held == holder && known != to);
            if others.count() >= MOST_CREDENTIALS {
                let detail = format!(
                    "One place at a table can have at most {MOST_CREDENTIALS} links and devices. Use one that you have."
                );
                return Err(Refusal::illegal("too_many_links", detail));
            }
            self.grant(to, holder);
        }
        Ok(())
    }
}
