//! Creating a table, coming to it, and putting it away.

use camarilla_engine::form::{Answers, brief};
use camarilla_engine::{NAME_LIMIT, Status};
use camarilla_host::{Access, Founding, HostError, Token};

use super::interaction::{Interaction, refusal};
use super::widgets::{Control, Screen, row};
use crate::bot::NO_CHAT;
use crate::outpost::{Closing, Outpost};
use crate::permissions::{MANAGE_CHANNELS, allow};
use crate::text::escape;
use crate::wire::Snowflake;

fn options(typed: &str) -> Result<Answers, HostError> {
    let pair = |pair: &str| {
        let bad = || {
            refusal(format!(
                "“{}” is not an option. Write each as key=value, with spaces between.",
                brief(pair)
            ))
        };
        pair.split_once('=').map(|(key, value)| (key.to_owned(), value.into())).ok_or_else(bad)
    };
    typed.split([' ', ',']).filter(|pair| !pair.is_empty()).map(pair).collect()
}

impl Interaction {
    /// Discord hides these commands from others, but a server can change that for the whole group.
    fn managed_guild(&self) -> Result<Snowflake, HostError> {
        let guild = self.guild.filter(|_| allow(self.permissions(), MANAGE_CHANNELS));
        guild.ok_or_else(|| refusal("That takes the Manage Channels permission in this server."))
    }

    async fn shortfall(&self, guild: Snowflake) -> Result<Option<String>, HostError> {
        let checked = self.bot.check(guild).await;
        checked
            .map(|(_, lack)| lack)
            .map_err(|fault| refusal(format!("The bot's permissions cannot be checked. {fault}.")))
    }

    pub async fn found(&self) -> Result<Screen, HostError> {
        let guild = self.managed_guild()?;
        if let Some(lack) = self.shortfall(guild).await? {
            return Err(refusal(lack));
        }
        let founding = Founding {
            game: self.option("game").unwrap_or_default(),
            title: self.option("title"),
            options: options(&self.option("options").unwrap_or_default())?,
            game_master: self.flag("game_master"),
            practice: false,
        };
        let id = self.bot.host.found(founding, self.bot.access(self.user), self.retry()).await?.id;
        Outpost::found(&self.bot, id, guild, self.user).await?;
        let note = "The table is made, and its channels are on their way. Players take a seat with /join.";
        self.panel(&*self.outpost_of(id)?, 0, Some(note.to_owned())).await
    }

    pub async fn check(&self) -> Result<Screen, HostError> {
        let guild = self.managed_guild()?;
        let lack = self.shortfall(guild).await?;
        let mut lines =
            vec![lack.unwrap_or_else(|| "The bot has every permission that it needs.".to_owned())];
        lines.push(if self.bot.reads_chat() { "Chat is bridged both ways." } else { NO_CHAT }.to_owned());
        for outpost in self.bot.outposts().iter().filter(|outpost| outpost.guild == guild) {
            let title = self.visit(outpost).await?.sight()?.title;
            lines.extend(
                outpost
                    .trouble()
                    .iter()
                    .map(|trouble| format!("⚠️ {}", escape(&format!("{title}. {trouble}.")))),
            );
            outpost.doubt_everything();
        }
        Ok(Screen::of(lines))
    }

    pub async fn archive(&self, outpost: &Outpost) -> Result<Screen, HostError> {
        self.managed_guild()?;
        let sight = self.visit(outpost).await?.sight()?;
        let (closing, done) = match (sight.table.status, self.flag("delete")) {
            (Status::Finished | Status::Lobby | Status::Paused, true) => {
                (Closing::Delete, "are being deleted")
            }
            (Status::Finished, false) => (Closing::Archive, "can now be read but not written in"),
            _ => {
                return Err(refusal(
                    "Only a finished game can be archived. To abandon one that is paused or in its lobby, add delete: True.",
                ));
            }
        };
        outpost.close(&self.bot, closing).await?;
        Ok(Screen::of([format!(
            "The channels of {} {done}. The table stays on the web.",
            escape(&sight.title)
        )]))
    }

    pub async fn join(&self, outpost: &Outpost) -> Result<Screen, HostError> {
        let visit = self.visit(outpost).await?;
        outpost.enrol(&self.bot, self.user).await?;
        let note = match (self.option("link"), self.bot.access(self.user).credential()) {
            (Some(link), Some(account)) => {
                let token = link.trim().rsplit('/').next().and_then(Token::parse);
                let token = token.ok_or_else(|| {
                    refusal("That is not a personal link. Copy yours from the table's page.")
                })?;
                let holder = self.bot.host.visit(outpost.table, Access::Bearer(token.credential())).await?;
                holder.extend_to(account).await.map_err(|error| match error {
                    HostError::Refused(why) if why.code == "already_seated" => {
                        refusal("You already have another place at this table.")
                    }
                    other => other,
                })?;
                "Your place on the web is now yours here too."
            }
            _ => {
                let name =
                    self.option("name").unwrap_or_else(|| self.name().chars().take(NAME_LIMIT).collect());
                visit.join(name, None, self.retry()).await?;
                "You have a seat. Your secrets come by direct message, or wait in /inbox."
            }
        };
        self.panel(outpost, 0, Some(note.to_owned())).await
    }

    pub async fn web(&self, outpost: &Outpost) -> Result<Screen, HostError> {
        let token = self.visit(outpost).await?.personal_token(self.retry()).await?;
        let link = format!("<{}/t/{}/me/{}>", self.bot.site, outpost.table, token.reveal());
        let screen = Screen::of(["Whoever opens this link can play as you, so keep it to yourself.", &link]);
        Ok(screen.with([row([Control::Play(outpost.table, 0).button()])]))
    }
}
