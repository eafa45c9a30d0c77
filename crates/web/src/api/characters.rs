//! The world's people, whom a game master speaks as.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::describe::Api;
use super::wire::Nothing;
use crate::call::Call;
use crate::problem::Problem;

pub(super) fn add_routes(api: &mut Api) {
    api.post("/tables/{id}/characters", "Make a character to speak as, as a game master", make_character);
    api.post(
        "/tables/{id}/characters/{character}",
        "Change a character's name or portrait",
        change_character,
    );
    api.post("/tables/{id}/characters/{character}/delete", "Remove a character", remove_character);
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct CharacterSheet {
    /// At most 40 characters, and unlike every other name at the table.
    name: String,
    /// The id of the caller's last upload. Without it, the portrait stays as it is.
    picture: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct KeptCharacter {
    id: String,
}

async fn keep(
    call: &Call,
    id: Option<String>,
    CharacterSheet { name, picture }: CharacterSheet,
) -> Result<KeptCharacter, Problem> {
    Ok(KeptCharacter {
        id: call.visit().await?.keep_character(id, name, picture, call.retry).await?.to_string(),
    })
}

async fn make_character(call: Call, sheet: CharacterSheet) -> Result<KeptCharacter, Problem> {
    keep(&call, None, sheet).await
}

async fn change_character(call: Call, sheet: CharacterSheet) -> Result<KeptCharacter, Problem> {
    keep(&call, Some(call.param("character").to_owned()), sheet).await
}

async fn remove_character(call: Call, _: Nothing) -> Result<Nothing, Problem> {
    call.visit().await?.remove_character(call.param("character").to_owned(), call.retry).await?;
    Ok(Nothing {})
}
