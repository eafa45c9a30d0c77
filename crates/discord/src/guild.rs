//! What Discord says about a guild: its roles, its members and its channels.

use std::collections::BTreeSet;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::permissions::{ADMINISTRATOR, bits};
use crate::rest::{Fault, Rest};
use crate::wire::Snowflake;

#[derive(Deserialize)]
pub struct Guild {
    pub id: Snowflake,
    pub name: String,
    owner_id: Snowflake,
    roles: Vec<Role>,
}

#[derive(Deserialize)]
struct Role {
    id: Snowflake,
    permissions: Value,
}

#[derive(Deserialize)]
struct Member {
    roles: Vec<Snowflake>,
}

impl Guild {
    pub async fn fetch(rest: &Rest, id: Snowflake) -> Result<Self, Fault> {
        rest.get(format!("/guilds/{id}")).await
    }

    /// A member's permissions, before any channel's overwrites. Someone who has left has none.
    pub async fn permissions(&self, rest: &Rest, user: Snowflake) -> Result<u64, Fault> {
        if user == self.owner_id {
            return Ok(u64::MAX);
        }
        let member: Member = match rest.get(format!("/guilds/{}/members/{user}", self.id)).await {
            Err(fault) if fault.is_missing() => return Ok(0),
            member => member?,
        };
        let held = self.roles.iter().filter(|role| role.id == self.id || member.roles.contains(&role.id));
        Ok(held.fold(0, |all, role| all | bits(&role.permissions)))
    }

    /// Whether no overwrite can hide a channel from this user.
    pub async fn shows_all_to(&self, rest: &Rest, user: Snowflake) -> Result<bool, Fault> {
        let possible = user == self.owner_id
            || self.roles.iter().any(|role| bits(&role.permissions) & ADMINISTRATOR != 0);
        Ok(possible && self.permissions(rest, user).await? & ADMINISTRATOR != 0)
    }
}

#[derive(Clone, Deserialize)]
pub struct Channel {
    pub id: Snowflake,
    #[serde(default)]
    pub name: String,
    pub parent_id: Option<Snowflake>,
    pub last_message_id: Option<Snowflake>,
    #[serde(default)]
    permission_overwrites: Vec<Value>,
}

impl Channel {
    pub fn overwrites(&self) -> BTreeSet<Overwrite> {
        let read = |json: &Value| {
            let id = Snowflake::at(&json["id"])?;
            Some(Overwrite {
                id,
                member: json["type"] == 1,
                allow: bits(&json["allow"]),
                deny: bits(&json["deny"]),
            })
        };
        self.permission_overwrites.iter().filter_map(read).collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Overwrite {
    pub id: Snowflake,
    /// Or else a role.
    pub member: bool,
    pub allow: u64,
    pub deny: u64,
}

impl Overwrite {
    pub fn to_json(self) -> Value {
        json!({"id": self.id, "type": u8::from(self.member), "allow": self.allow, "deny": self.deny})
    }
}
