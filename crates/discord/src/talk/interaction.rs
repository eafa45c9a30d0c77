//! One command, press or modal, and the table that it is about.

use std::collections::BTreeMap;
use std::sync::Arc;

use camarilla_engine::Refusal;
use camarilla_engine::form::plain;
use camarilla_host::{HostError, Retry, TableId, Visit};
use serde_json::Value;

use super::Control;
use crate::bot::Bot;
use crate::outpost::Outpost;
use crate::permissions::{ADMINISTRATOR, bits};
use crate::wire::{EPHEMERAL, Snowflake, list};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Command,
    /// A button or a select.
    Press,
    /// A command that is still being typed, and wants suggestions.
    Typing,
    Modal,
}

pub struct Interaction {
    pub bot: Arc<Bot>,
    pub id: Snowflake,
    pub token: String,
    pub kind: Kind,
    pub user: Snowflake,
    pub guild: Option<Snowflake>,
    json: Value,
}

pub fn refusal(detail: impl Into<std::borrow::Cow<'static, str>>) -> HostError {
    Refusal::illegal("discord", detail).into()
}

pub fn display_name<'a>(member: &'a Value, user: &'a Value) -> &'a str {
    [&member["nick"], &user["global_name"], &user["username"]]
        .into_iter()
        .find_map(Value::as_str)
        .unwrap_or_default()
}

fn user_of(json: &Value) -> &Value {
    if json["member"].is_object() { &json["member"]["user"] } else { &json["user"] }
}

impl Interaction {
    pub fn read(bot: Arc<Bot>, json: Value) -> Option<Self> {
        let kind = match json["type"].as_u64()? {
            2 => Kind::Command,
            3 => Kind::Press,
            4 => Kind::Typing,
            5 => Kind::Modal,
            _ => return None,
        };
        let (id, token) = (Snowflake::at(&json["id"])?, json["token"].as_str()?.to_owned());
        let (user, guild) = (Snowflake::at(&user_of(&json)["id"])?, Snowflake::at(&json["guild_id"]));
        Some(Self { bot, id, token, kind, user, guild, json })
    }

    pub fn name(&self) -> &str {
        display_name(&self.json["member"], user_of(&self.json))
    }

    pub fn permissions(&self) -> u64 {
        bits(&self.json["member"]["permissions"])
    }

    pub fn on_ephemeral(&self) -> bool {
        bits(&self.json["message"]["flags"]) & EPHEMERAL != 0
    }

    /// The command, or its subcommand if it has one.
    fn invocation(&self) -> &Value {
        let data = &self.json["data"];
        list(&data["options"]).iter().find(|option| option["type"] == 1).unwrap_or(data)
    }

    pub fn command(&self) -> String {
        plain(&self.invocation()["name"])
    }

    pub fn option(&self, name: &str) -> Option<String> {
        let option = list(&self.invocation()["options"]).iter().find(|option| option["name"] == name)?;
        Some(plain(&option["value"])).filter(|value| !value.trim().is_empty())
    }

    pub fn flag(&self, name: &str) -> bool {
        self.option(name).is_some_and(|value| value == "true")
    }

    /// The option that is being typed.
    pub fn focused(&self) -> Option<&str> {
        list(&self.invocation()["options"]).iter().find(|option| option["focused"] == true)?["name"].as_str()
    }

    pub fn control(&self) -> Option<Control> {
        serde_json::from_str(self.json["data"]["custom_id"].as_str()?).ok()
    }

    pub fn picked(&self) -> Vec<String> {
        list(&self.json["data"]["values"]).iter().map(plain).collect()
    }

    /// What each of a modal's inputs holds. For a file, that is its address.
    pub fn typed(&self) -> BTreeMap<String, String> {
        let data = &self.json["data"];
        let read = |label: &Value| {
            let input = &label["component"];
            let file = &data["resolved"]["attachments"][plain(&input["values"][0])]["url"];
            (
                plain(&input["custom_id"]),
                input["value"].as_str().or(file.as_str()).unwrap_or_default().trim().to_owned(),
            )
        };
        list(&data["components"]).iter().map(read).collect()
    }

    /// Makes a repeat of this interaction change nothing, even after a restart.
    pub fn retry(&self) -> Option<Retry> {
        Some(Retry::new(self.bot.access(self.user), "", &self.id.0.to_be_bytes(), &[]))
    }

    pub async fn visit(&self, outpost: &Outpost) -> Result<Visit, HostError> {
        if self.guild == Some(outpost.guild) && self.permissions() & ADMINISTRATOR != 0 {
            outpost.saw_administrator(self.user);
        }
        self.bot.visit(outpost.table, self.user).await
    }

    pub fn channel(&self) -> Snowflake {
        Snowflake::at(&self.json["channel_id"])
            .or(Snowflake::at(&self.json["channel"]["id"]))
            .unwrap_or_default()
    }

    pub fn outpost_of(&self, table: TableId) -> Result<Arc<Outpost>, HostError> {
        crate::lock(&self.bot.outposts)
            .get(&table)
            .cloned()
            .ok_or_else(|| refusal("That table has left Discord."))
    }

    /// The channel's table, or else the only one that can be meant.
    pub fn outpost(&self) -> Result<Arc<Outpost>, HostError> {
        if let Some(outpost) = self.bot.outpost_at(self.channel()) {
            return Ok(outpost);
        }
        let mut open = self.bot.outposts();
        open.retain(|outpost| self.guild.map_or(outpost.knows(self.user), |guild| guild == outpost.guild));
        if open.iter().any(|outpost| !outpost.is_closed()) {
            open.retain(|outpost| !outpost.is_closed());
        }
        match open.as_slice() {
            [only] => Ok(only.clone()),
            [] => Err(refusal(
                "There is no table here. Someone who can manage channels creates one with /camarilla new.",
            )),
            _ => Err(refusal(
                "That could mean several tables. Use the command in one of the table's own channels.",
            )),
        }
    }
}
