//! A whole table in one file, as far as the caller may know it, and a finished game's transcript.

use axum::response::Response;
use camarilla_engine::{RoomId, Status};
use camarilla_host::{HostError, Paging, RoomSight, Sight, TranscriptPages, Visit};
use schemars::JsonSchema;
use serde_json::json;

use super::wire;
use crate::call::Call;
use crate::compression::public;
use crate::download::Download;
use crate::problem::Problem;

#[derive(JsonSchema)]
#[expect(dead_code, reason = "it describes what is written a piece at a time")]
pub(super) struct TableExport {
    format: u32,
    view: wire::View,
    /// Oldest first.
    history: Vec<wire::Notice>,
    rooms: Vec<ExportedRoom>,
    /// Null until the game is over.
    #[schemars(with = "Option<wire::TranscriptFile>")]
    transcript: Option<serde_json::Value>,
}

#[derive(JsonSchema)]
#[expect(dead_code, reason = "it describes what is written a piece at a time")]
struct ExportedRoom {
    id: RoomId,
    title: String,
    messages: Vec<wire::Message>,
}

pub(super) async fn transcript(call: Call) -> Result<Response, Problem> {
    let visit = call.visit().await?;
    let (name, pages) = (format!("{}-{}.json", visit.game()?.id, visit.id()), visit.transcript().await?);
    Ok(public(Download::start(&name, "application/json", |file| write_transcript(file, pages))))
}

async fn write_transcript(mut file: Download, mut pages: TranscriptPages) -> Result<Download, HostError> {
    while let Some(text) = pages.next().await? {
        file.text(&text).await?;
    }
    Ok(file)
}

pub(super) async fn export_table(call: Call) -> Result<Response, Problem> {
    if let Some(limits) = &call.app.limits {
        limits.export(call.address)?;
    }
    let visit = call.visit().await?;
    let sight = visit.sight()?;
    let name = format!("{}-{}-export.json", sight.game.id, sight.id);
    Ok(Download::start(&name, "application/json", |mut file| async move {
        file.text(r#"{"format":1,"view":"#).await?;
        file.items(&mut false, vec![wire::View::new(&sight)]).await?;
        file.text(r#","history":["#).await?;
        write_history(&mut file, &visit, &sight).await?;
        file.text(r#"],"rooms":["#).await?;
        for (place, room) in sight.rooms.iter().enumerate() {
            let (comma, id, title) =
                (if place == 0 { "" } else { "," }, json!(room.id), json!(room.title.spell(&sight)));
            file.text(&format!(r#"{comma}{{"id":{id},"title":{title},"messages":["#)).await?;
            write_messages(&mut file, &visit, room).await?;
            file.text("]}").await?;
        }
        file.text(r#"],"transcript":"#).await?;
        match sight.table.status {
            Status::Finished => file = write_transcript(file, visit.transcript().await?).await?,
            _ => file.text("null").await?,
        }
        file.text("}").await.map(|()| file)
    }))
}

/// Pages lead backwards, so it finds their cursors first.
async fn write_history(file: &mut Download, visit: &Visit, sight: &Sight) -> Result<(), HostError> {
    let latest = visit.history(None).await?;
    let (mut cursors, mut earlier, mut is_open) = (Vec::new(), latest.earlier, false);
    while let Some(cursor) = earlier {
        earlier = visit.history(Some(&cursor)).await?.earlier;
        cursors.push(cursor);
    }
    let worded = |lines: &[_]| Vec::from_iter(lines.iter().map(|line| wire::Notice::new(line, sight)));
    for cursor in cursors.iter().rev() {
        file.items(&mut is_open, worded(&visit.history(Some(cursor)).await?.lines)).await?;
    }
    file.items(&mut is_open, worded(&latest.lines)).await
}

async fn write_messages(file: &mut Download, visit: &Visit, room: &RoomSight) -> Result<(), HostError> {
    let (mut after, mut is_open) = (Some(0), false);
    while let Some(id) = after {
        let page = visit.messages(&room.id, Paging::After(id)).await?;
        file.items(&mut is_open, page.messages.iter().map(wire::Message::new).collect()).await?;
        after = page.next.filter(|&next| next < room.last);
    }
    Ok(())
}
