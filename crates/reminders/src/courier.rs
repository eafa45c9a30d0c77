//! Empties the outbox. Each recipient's parcels go in order, and a slow recipient holds up no other.

use std::collections::HashMap;
use std::time::Duration;

use camarilla_engine::{Id, Moment, Span};
use camarilla_host::{Access, Address, HostError, Occasion, Reminder};
use camarilla_store::{Parcel, Posting, REMINDERS};
use tokio::task::JoinSet;
use tokio::time::sleep;

use crate::{Reminders, Undelivered, push, webhook};

const ROUND: Duration = Duration::from_millis(500);
const MOST_AT_ONCE: usize = 64;
const MOST_FOR_A_TABLE: i64 = 4;
const FIRST_WAIT: Span = Span::seconds(5);
const LONGEST_WAIT: Span = Span::hours(1);
/// A parcel that has not arrived by then is given up.
const SHELF_LIFE: Span = Span::hours(3 * 24);

pub(crate) async fn run(reminders: &Reminders) {
    let (host, mut tasks, mut on_the_way) = (&reminders.0.host, JoinSet::new(), HashMap::new());
    loop {
        // The host's own round reports a failing database.
        let due = host
            .outbox(REMINDERS)
            .due(host.now().0, MOST_FOR_A_TABLE, 2 * MOST_AT_ONCE as i64)
            .await
            .unwrap_or_default();
        for parcel in due {
            if tasks.len() < MOST_AT_ONCE && !on_the_way.values().any(|id| *id == parcel.id) {
                let (id, task) = (parcel.id, tasks.spawn(reminders.clone().handle(parcel.clone())));
                on_the_way.insert(task.id(), id);
            }
        }
        tokio::select! {
            Some(ended) = tasks.join_next_with_id() => match ended {
                Ok((task, ())) => _ = on_the_way.remove(&task),
                // It stays listed, so a parcel that causes a panic is not tried again and again.
                Err(_) => tracing::error!("a reminder could not be handled"),
            },
            () = sleep(ROUND) => {}
        }
    }
}

fn wait_after(failures: i64, asked: Option<Duration>) -> Span {
    let asked = Span::seconds(asked.map_or(0, |asked| asked.as_secs().min(3600) as i64));
    Span(FIRST_WAIT.0 << (2 * failures.min(10))).min(LONGEST_WAIT).max(asked)
}

/// A reminder of a deadline is no use once that has passed.
fn use_by(reminder: &Reminder) -> Moment {
    let ends = match reminder.occasion {
        Occasion::Began { ends, .. } | Occasion::Resumed { ends, .. } | Occasion::Waiting { ends, .. } => {
            ends
        }
        _ => None,
    };
    ends.into_iter().fold(reminder.at + SHELF_LIFE, Moment::min)
}

impl Reminders {
    async fn handle(self, parcel: Parcel) {
        let (host, table) = (&self.0.host, parcel.table.as_str());
        let read = || -> Option<(Id, Id, Reminder)> {
            Some((
                table.parse().ok()?,
                parcel.recipient.parse().ok()?,
                serde_json::from_str(&parcel.body).ok()?,
            ))
        };
        let mut posting = Posting::Delivered(parcel.id);
        match read() {
            None => tracing::error!(table, "a damaged reminder was dropped"),
            Some((id, subscription, reminder)) => {
                let medium = Address::medium(&reminder.to);
                let outcome = match self.send(id, subscription, &reminder).await {
                    Ok(()) => "delivered",
                    Err(Undelivered::ForNow(cause, asked)) => {
                        tracing::warn!(table, medium, "a reminder will be tried again: {cause}");
                        posting = Posting::PutOff {
                            id: parcel.id,
                            until: (host.now() + wait_after(parcel.failures, asked)).0,
                        };
                        "put_off"
                    }
                    Err(Undelivered::Refused(cause)) => {
                        tracing::warn!(table, medium, "a reminder was given up: {cause}");
                        "given_up"
                    }
                    Err(Undelivered::Gone) => {
                        tracing::warn!(table, medium, "an address takes no more reminders, and is forgotten");
                        // If this fails, the next parcel finds the address gone again.
                        let _: Result<(), HostError> = async {
                            host.forget_contact(subscription).await?;
                            host.visit(id, Access::Anonymous).await?.bounce(subscription).await
                        }
                        .await;
                        "gone"
                    }
                };
                metrics::counter!("camarilla_reminders_total", "medium" => medium, "outcome" => outcome)
                    .increment(1);
            }
        }
        // Until this is stored, the parcel must count as on its way, or it would be sent again.
        while host.outbox(REMINDERS).post(table, vec![posting.clone()]).await.is_err() {
            sleep(4 * ROUND).await;
        }
    }

    async fn send(&self, table: Id, subscription: Id, reminder: &Reminder) -> Result<(), Undelivered> {
        let (shared, link) = (&self.0, self.link(table));
        let (now, use_by) = (shared.host.now(), use_by(reminder));
        if now >= use_by {
            return Err(Undelivered::Refused("it is out of date".to_owned()));
        }
        match &reminder.to {
            Address::Push { endpoint, p256dh, auth } => {
                let envelope = push::Envelope { endpoint, p256dh, auth, table, now, use_by };
                // A push service forbids it when the browser subscribed to another server's key.
                shared
                    .client
                    .post(shared.identity.request(&envelope, reminder, &shared.site)?, &[401, 403, 404, 410])
                    .await
            }
            Address::Webhook(url) => {
                shared.client.post(webhook::request(url, reminder, &link)?, &[404, 410]).await
            }
            Address::Email(address) => {
                let off = || Undelivered::ForNow("e-mail is switched off".to_owned(), None);
                let own_page = format!("{link}/mail/{}", shared.host.mail_key(table, subscription));
                shared.mailer.as_ref().ok_or_else(off)?.send(address, reminder, &link, &own_page, now).await
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_grow_to_an_hour_and_heed_the_recipient() {
        let seconds =
            |failures, asked: Option<u64>| wait_after(failures, asked.map(Duration::from_secs)).0 / 1000;
        assert_eq!([0, 1, 2, 5, 999].map(|failures| seconds(failures, None)), [5, 20, 80, 3600, 3600]);
        assert_eq!([1, 90, u64::MAX].map(|asked| seconds(0, Some(asked))), [5, 90, 3600]);
    }
}
