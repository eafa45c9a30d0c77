//! E-mail, through the operator's SMTP server.

use std::time::Duration;

use camarilla_engine::{Id, Moment, Refusal, Span, digest};
use camarilla_host::{Occasion, Reminder};
use lettre::message::Mailbox;
use lettre::message::header::{ContentType, HeaderName, HeaderValue};
use lettre::{Address, AsyncSmtpTransport, AsyncTransport, Message, Tokio1Executor};
use url::Url;

use crate::Undelivered;
use crate::wording::Words;

const PATIENCE: Duration = Duration::from_secs(30);
const ADDRESS_LIMIT: usize = 254;

#[derive(Clone)]
pub struct Mailer {
    transport: AsyncSmtpTransport<Tokio1Executor>,
    from: Mailbox,
}

/// None of these quotes the server's address, which holds a password.
#[derive(Debug, thiserror::Error)]
pub enum BadMailer {
    #[error(
        "must be an address such as smtps://USER:PASSWORD@HOST, or smtp://USER:PASSWORD@HOST?tls=required"
    )]
    Server,
    #[error("would send its password unencrypted. Begin it with smtps://, or end it with ?tls=required")]
    Unencrypted,
    #[error("must be an e-mail address, such as \"Camarilla <games@example.org>\"")]
    Sender,
}

pub(crate) fn admit(text: &str) -> Result<Address, Refusal> {
    // A quoted name can hold anything, and a domain that is an address or a bare name is not out in the world.
    let is_plain = |address: &Address| {
        let named =
            address.domain().rsplit_once('.').is_some_and(|(_, last)| last.starts_with(char::is_alphabetic));
        named && text.len() <= ADDRESS_LIMIT && !text.contains(['"', '[', '%', '!'])
    };
    let address = text.trim().parse().ok().filter(is_plain);
    address.ok_or(Refusal::malformed(
        "bad_email",
        "That is not an e-mail address. Give one, such as ann@example.org.",
    ))
}

impl Mailer {
    pub fn new(server: &str, from: &str) -> Result<Self, BadMailer> {
        let url = Url::parse(server).map_err(|_| BadMailer::Server)?;
        let encrypted = url.scheme() == "smtps"
            || url.query_pairs().any(|(key, value)| key == "tls" && value == "required");
        let local = matches!(url.host_str(), Some("localhost" | "127.0.0.1" | "[::1]"));
        let transport =
            AsyncSmtpTransport::<Tokio1Executor>::from_url(server).map_err(|_| BadMailer::Server)?;
        if url.password().is_some() && !encrypted && !local {
            return Err(BadMailer::Unencrypted);
        }
        Ok(Self { transport: transport.build(), from: from.parse().map_err(|_| BadMailer::Sender)? })
    }

    /// `own_page` confirms and stops this address's reminders, and a POST to it stops them at once (RFC 8058).
    pub(crate) async fn send(
        &self,
        to: &str,
        reminder: &Reminder,
        link: &str,
        own_page: &str,
        now: Moment,
    ) -> Result<(), Undelivered> {
        // It is the same for every try, so an inbox can drop a repeat.
        let words = Words::of(&reminder.occasion);
        let id =
            Id::from(digest(&[own_page.as_bytes(), &reminder.at.0.to_be_bytes(), words.text.as_bytes()]));
        // A stranger's inbox gets none of a user's words.
        let about =
            if matches!(reminder.occasion, Occasion::Confirm) { "Camarilla" } else { &reminder.title };
        let subject = format!("{about}: {}", words.text.trim_end_matches('.'));
        let stop = [
            ("List-Unsubscribe", format!("<{own_page}>")),
            ("List-Unsubscribe-Post", "List-Unsubscribe=One-Click".to_owned()),
        ];
        self.post(to, id, subject, body(reminder, &words, link, own_page, now), &stop).await
    }

    pub(crate) async fn post(
        &self,
        to: &str,
        id: Id,
        subject: String,
        body: String,
        headers: &[(&'static str, String)],
    ) -> Result<(), Undelivered> {
        let header =
            |name, value: &str| HeaderValue::new(HeaderName::new_from_ascii_str(name), value.to_owned());
        let message = Message::builder()
            .from(self.from.clone())
            .to(Mailbox::new(None, admit(to).map_err(|_| Undelivered::Gone)?))
            .subject(subject)
            .message_id(Some(format!("<{id}@{}>", self.from.email.domain())))
            .header(ContentType::TEXT_PLAIN)
            .raw_header(header("MIME-Version", "1.0"))
            .raw_header(header("Auto-Submitted", "auto-generated"));
        let message =
            headers.iter().fold(message, |message, (name, value)| message.raw_header(header(name, value)));
        let message =
            message.body(body).map_err(|_| Undelivered::Refused("it could not be written".to_owned()))?;

        let sent = tokio::time::timeout(PATIENCE, self.transport.send(message)).await;
        let sent =
            sent.map_err(|_| Undelivered::ForNow("the mail server did not answer".to_owned(), None))?;
        // The server's own words can quote the address, so only its code is kept.
        sent.map(drop).map_err(|error| match error.status().map(u16::from) {
            Some(code @ 550..) => Undelivered::Refused(format!("the mail server answered {code}")),
            Some(code @ 530..540) => {
                Undelivered::ForNow(format!("the mail server refused the login, with {code}"), None)
            }
            Some(code) => Undelivered::ForNow(format!("the mail server answered {code}"), None),
            None => Undelivered::ForNow(format!("the mail server cannot be used: {error}"), None),
        })
    }
}

fn body(reminder: &Reminder, words: &Words, link: &str, own_page: &str, now: Moment) -> String {
    if matches!(reminder.occasion, Occasion::Confirm) {
        return format!(
            "Someone asked Camarilla to send reminders about a game to this address.\n\n\
             If that was you, confirm it here:\n{own_page}\n\nIf not, do nothing, and no reminders will come.\n"
        );
    }
    let deadline = words.ends.and_then(|ends| {
        let moment = jiff::Timestamp::from_millisecond(ends.0).ok()?.strftime("%A %-d %B at %H:%M UTC");
        let left = Span::minutes((((ends - now).0 + 30_000) / 60_000).max(1));
        Some(format!(" It ends on {moment}, in {left}."))
    });
    format!(
        "{}{}\n\nGo to the table:\n{link}\n\nStop these reminders:\n{own_page}\n",
        words.text,
        deadline.unwrap_or_default()
    )
}
