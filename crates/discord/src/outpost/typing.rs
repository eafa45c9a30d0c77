//! Tells the table what people write, edit and delete in its channels.

use camarilla_engine::{Caller, Refusal};
use camarilla_host::{HostError, Message, Post, Retry, Visit};

use super::Outpost;
use super::ledger::{Address, TYPING, Typed, Typing, erase, note, origin};
use crate::bot::Bot;
use crate::wire::Snowflake;

pub struct Said {
    pub user: Snowflake,
    pub channel: Snowflake,
    pub message: Snowflake,
    pub text: String,
    pub answers: Option<Snowflake>,
}

/// Discord does not say who deleted a message, so a host's own must not go by their right to moderate.
fn check_as_author(visit: &Visit, at: &Address, message: &Message) -> Result<(), HostError> {
    let sight = visit.sight()?;
    let refusal = if !sight.is_author(message) {
        Some(Refusal::forbidden("not_your_message", "You no longer hold the place that wrote it."))
    } else if !sight.allows_edits() {
        Some(Refusal::forbidden("edits_off", "Editing and deleting messages is switched off at this table."))
    } else {
        sight.room(&at.room).and_then(|room| room.silence.clone())
    };
    refusal.map_or(Ok(()), |refusal| Err(refusal.into()))
}

impl Outpost {
    pub(super) async fn say(&self, bot: &Bot, said: &Said) -> Result<(), HostError> {
        let &Said { user, channel, message, .. } = said;
        let visit = bot.visit(self.table, user).await?;
        let built = self
            .shared()
            .channels
            .iter()
            .find(|(_, built)| built.id == channel)
            .and_then(|(key, built)| Some((key.clone(), built.room.clone()?)));
        // Without the intent Discord still shows a message that mentions the bot, but not the rest.
        let Some((place, room)) = built.filter(|_| bot.reads_chat()) else { return Ok(()) };
        if visit.caller()? == Caller::Spectator
            || self.noted::<Address>(bot, &origin(message)).await?.is_some()
        {
            return Ok(());
        }
        let mut reply_to = None;
        if let Some(answered) = said.answers
            && let Some(at) =
                self.noted::<Address>(bot, &origin(answered)).await?.filter(|at| at.room == room)
        {
            reply_to = visit.find(&room, at.id).await?.map(|message| message.id);
        }
        let shows = Typed::fingerprint(&said.text);
        let typed = Typed { user, place, channel, message, shows, edited: String::new(), is_refused: false };
        let typing = Typing { room, typed };
        self.store(bot, vec![note(TYPING.to_owned(), &typing)]).await?;
        self.post(bot, typing, Post { reply_to, is_signed: true, ..said.text.clone().into() }).await
    }

    async fn post(&self, bot: &Bot, Typing { room, typed }: Typing, post: Post) -> Result<(), HostError> {
        let retry = Retry::new(bot.access(typed.user), "", &typed.message.0.to_be_bytes(), &[]);
        let id = bot.visit(self.table, typed.user).await?.post(room.clone(), post, Some(retry)).await?;
        let at = Address { room, id };
        self.store(
            bot,
            vec![note(at.typed(), &typed), note(origin(typed.message), &at), erase(TYPING.to_owned())],
        )
        .await
    }

    /// Notes a message that reached the table just before a crash. Under the same key, an empty one
    /// gets that message's id if it arrived, and is refused if it did not.
    pub(super) async fn recover_typing(&self, bot: &Bot) -> Result<(), HostError> {
        let Some(typing) = self.noted(bot, TYPING).await? else { return Ok(()) };
        self.post(bot, typing, Post::default()).await
    }

    /// `None` for the bot's own messages, and for those that the table never took.
    pub(super) async fn typed_as(
        &self,
        bot: &Bot,
        message: Snowflake,
    ) -> Result<Option<(Address, Typed)>, HostError> {
        let Some(at) = self.noted::<Address>(bot, &origin(message)).await? else { return Ok(None) };
        let typed: Option<Typed> = self.noted(bot, &at.typed()).await?;
        Ok(typed.filter(|typed| typed.message == message && typed.shows.is_some()).map(|typed| (at, typed)))
    }

    /// It is stored before the table is asked, so that the keeper shows any difference whatever comes of that.
    async fn note_change(&self, bot: &Bot, at: &Address, typed: &Typed) -> Result<(), HostError> {
        self.store(bot, vec![note(at.typed(), typed), note(at.changed(), at)]).await?;
        self.keeper.notify_one();
        Ok(())
    }

    pub(super) async fn edit(
        &self,
        bot: &Bot,
        (at, typed): (Address, Typed),
        text: &str,
        edited: &str,
    ) -> Result<(), HostError> {
        let shows = Typed::fingerprint(text);
        // Discord's timestamps are all in UTC, and so sort as text.
        if !bot.reads_chat() || edited <= typed.edited.as_str() || shows == typed.shows {
            return Ok(());
        }
        let typed = Typed { shows, edited: edited.to_owned(), is_refused: true, ..typed };
        self.note_change(bot, &at, &typed).await?;
        bot.visit(self.table, typed.user)
            .await?
            .edit_message(at.room.clone(), at.id, text.to_owned(), None)
            .await?;
        self.store(bot, vec![note(at.typed(), &Typed { is_refused: false, ..typed })]).await
    }

    pub(super) async fn delete(&self, bot: &Bot, (at, typed): (Address, Typed)) -> Result<(), HostError> {
        let visit = bot.visit(self.table, typed.user).await?;
        self.note_change(bot, &at, &Typed { shows: None, ..typed }).await?;
        // The bot hears of its own deletions too.
        let Some(message) = visit.find(&at.room, at.id).await?.filter(|message| message.text.is_some())
        else {
            return Ok(());
        };
        check_as_author(&visit, &at, &message)?;
        visit.delete_message(at.room, at.id, None).await
    }
}
