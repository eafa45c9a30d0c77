//! Asking for reminders, and stopping them.

use camarilla_host::Address;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::wire::Nothing;
use crate::call::Call;
use crate::problem::Problem;

/// Reminders say that a phase has begun or that the table is waiting, and never what a player was told.
#[derive(Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum NewReminder {
    /// A browser's push subscription, made with the `push_key` of `GET /server`.
    Push { endpoint: String, p256dh: String, auth: String },
    /// Sends a link to the address, whose owner must confirm. It replaces the caller's earlier address.
    Email { address: String },
    /// For the host: sends the table's public announcements to a Slack or Discord webhook.
    Webhook { url: String },
}

#[derive(Serialize, JsonSchema)]
pub(super) struct AddedReminder {
    pub id: String,
}

impl NewReminder {
    /// Checks it, and counts it against the caller's limit.
    pub fn admit(self, call: &Call) -> Result<Address, Problem> {
        let address = call.app.reminders.admit(match self {
            Self::Push { endpoint, p256dh, auth } => Address::Push { endpoint, p256dh, auth },
            Self::Email { address } => Address::Email(address),
            Self::Webhook { url } => Address::Webhook(url),
        })?;
        if let Some(limits) = &call.app.limits {
            limits.reminder(call.address, &address)?;
        }
        Ok(address)
    }
}

pub(super) async fn add_reminder(call: Call, reminder: NewReminder) -> Result<AddedReminder, Problem> {
    let visit = call.visit().await?;
    camarilla_host::Holder::required(visit.caller()?)?;
    let (address, device) = (reminder.admit(&call)?, call.person().ok().map(|person| person.device()));
    Ok(AddedReminder { id: visit.subscribe(address, device, call.retry).await?.to_string() })
}

pub(super) async fn stop_reminder(call: Call, _: Nothing) -> Result<Nothing, Problem> {
    call.visit().await?.unsubscribe(call.param("reminder"), call.retry).await?;
    Ok(Nothing {})
}

pub(super) async fn confirm_mail(call: Call, _: Nothing) -> Result<Nothing, Problem> {
    call.visit().await?.confirm_mailing(call.param("key")).await?;
    Ok(Nothing {})
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Offers {
    /// Whether creating a table takes a `key`.
    creation_key: bool,
    email: bool,
    /// The `applicationServerKey` for a push subscription.
    push_key: String,
}

pub(super) async fn describe_server(call: Call, _: Nothing) -> Result<Offers, Problem> {
    let (site, reminders) = (&call.app.site, &call.app.reminders);
    Ok(Offers {
        creation_key: site.creation_key.is_some(),
        email: reminders.sends_mail(),
        push_key: reminders.push_key().to_owned(),
    })
}
