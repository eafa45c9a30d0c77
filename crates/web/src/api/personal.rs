//! What belongs to one person: notes, news, pictures and devices.

use axum::Json;
use axum::body::Body;
use axum::http::{Uri, header};
use axum::response::{IntoResponse, Response};
use camarilla_host::{Access, Credential, Holder, Line, PictureSize, Upload, Visit};
use camarilla_page::timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::wire::Nothing;
use crate::body;
use crate::call::Call;
use crate::problem::Problem;

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewNote {
    /// Up to 40 letters, digits, dots, dashes or underscores.
    key: String,
    /// At most 4,000 characters. Without any, the note is deleted.
    #[serde(default)]
    text: String,
    /// The text that the caller last saw there, or "" for none. The write is refused if that has changed.
    replaces: Option<String>,
}

pub(super) async fn write_note(call: Call, note: NewNote) -> Result<Nothing, Problem> {
    call.visit().await?.note(note.key, note.text, note.replaces, call.retry).await?;
    Ok(Nothing {})
}

#[derive(Serialize, JsonSchema)]
pub(super) struct News {
    /// The earliest ten that the caller has not marked as read.
    news: Vec<NewsItem>,
}

#[derive(Serialize, JsonSchema)]
struct NewsItem {
    number: i64,
    at: String,
    text: String,
}

pub(super) async fn list_news(call: Call, _: Nothing) -> Result<News, Problem> {
    let visit = call.visit().await?;
    let (news, sight) = (visit.news().await?, visit.sight()?);
    let item = |(number, line): (i64, Line)| NewsItem {
        number,
        at: timestamp(line.at),
        text: line.words.spell(&line.names(&sight)),
    };
    Ok(News { news: news.into_iter().map(item).collect() })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewsRead {
    /// The number of the last that was read.
    up_to: i64,
}

pub(super) async fn mark_news_read(call: Call, NewsRead { up_to }: NewsRead) -> Result<Nothing, Problem> {
    call.visit().await?.mark_news_seen(up_to, call.retry).await?;
    Ok(Nothing {})
}

#[derive(Serialize, JsonSchema)]
pub(super) struct PersonalLink {
    /// A new token for all that the caller holds at this table.
    token: String,
    /// Whoever opens it can take the caller's place.
    url: String,
}

pub(super) async fn make_link(call: Call, _: Nothing) -> Result<PersonalLink, Problem> {
    let visit = call.visit().await?;
    let token = visit.personal_token(call.retry).await?.reveal().to_owned();
    Ok(PersonalLink { url: call.reach.personal_link(visit.id(), &token), token })
}

/// For browsers: the request must come from the site's own origin.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct NewDevice {
    token: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct AddedDevice {
    /// This table's, or that of its latest sequel, where the browser has the place too.
    id: String,
}

pub(super) async fn add_device(call: Call, NewDevice { token }: NewDevice) -> Result<AddedDevice, Problem> {
    let person = call.person()?;
    let holder = call.visit_as(Access::Bearer(Credential::of(&token))).await?;
    Ok(AddedDevice { id: person.take_place_of(&holder).await?.to_string() })
}

#[derive(Serialize, JsonSchema)]
pub(super) struct OnlyToken {
    /// Now the place's only credential, here and in the table's sequels. A browser that asks stays too, and
    /// its person's link and other devices end.
    token: String,
}

pub(super) async fn revoke_devices(call: Call, _: Nothing) -> Result<OnlyToken, Problem> {
    let token = call.visit().await?.revoke_devices(call.person().ok(), call.retry).await?;
    Ok(OnlyToken { token: token.reveal().to_owned() })
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Uploaded {
    id: String,
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct UploadQuery {
    /// Keeps it at up to 1,600 pixels a side and not 384, as for a map. Only the host can ask for this.
    #[serde(default)]
    large: bool,
    /// Keeps it at up to 1,024 pixels a side, as for a message.
    #[serde(default)]
    medium: bool,
}

pub(super) async fn upload(mut call: Call, uri: Uri, file: Body) -> Result<Json<Uploaded>, Problem> {
    let (visit, size) = match uploader(&call, &uri).await {
        Ok(accepted) => accepted,
        Err(refusal) => {
            body::discard(file.into_data_stream());
            return Err(refusal);
        }
    };
    let app = call.app.clone();
    let (file, _turn) = app.uploads.read(call.address, file).await?;
    call.recognise_retries(&file);
    Ok(Json(Uploaded { id: visit.upload_at(size, file, call.retry).await?.to_string() }))
}

async fn uploader(call: &Call, uri: &Uri) -> Result<(Visit, PictureSize), Problem> {
    if let Some(limits) = &call.app.limits {
        limits.picture(call.address)?;
    }
    let visit = call.visit().await?;
    Holder::required(visit.caller()?)?;
    let size = match body::query(uri)? {
        UploadQuery { large: true, .. } => PictureSize::Large,
        UploadQuery { medium: true, .. } => PictureSize::Medium,
        _ => PictureSize::Small,
    };
    Ok((visit, size))
}

pub(super) async fn picture(call: Call) -> Result<Response, Problem> {
    Ok(served(call.visit().await?.picture(call.param("picture")).await?))
}

pub(super) fn served(picture: Upload) -> Response {
    let headers =
        [(header::CONTENT_TYPE, picture.media_type), (header::CACHE_CONTROL, "private, max-age=86400")];
    (headers, picture.bytes).into_response()
}
