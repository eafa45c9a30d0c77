//! A whole table in one file, as far as the caller may know it.

use axum::Json;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use camarilla_engine::{RoomId, Status};
use camarilla_host::Paging;
use schemars::JsonSchema;
use serde::Serialize;

use super::wire;
use crate::call::Call;
use crate::problem::Problem;

#[derive(Serialize, JsonSchema)]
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

#[derive(Serialize, JsonSchema)]
struct ExportedRoom {
    id: RoomId,
    title: String,
    messages: Vec<wire::Message>,
}

pub(super) async fn export_table(call: Call) -> Result<Response, Problem> {
    if let Some(limits) = &call.app.limits {
        limits.export(call.address)?;
    }
    let visit = call.visit().await?;
    let sight = visit.sight()?;

    let mut pages = vec![visit.history(None).await?];
    while let Some(earlier) = pages.last().and_then(|page| page.earlier.clone()) {
        pages.push(visit.history(Some(&earlier)).await?);
    }
    let mut rooms = Vec::new();
    for room in &sight.rooms {
        let (mut messages, mut after) = (Vec::new(), Some(0));
        while let Some(id) = after {
            let page = visit.messages(&room.id, Paging::After(id)).await?;
            messages.extend(page.messages.iter().map(wire::Message::new));
            after = page.next.filter(|&next| next < room.last);
        }
        rooms.push(ExportedRoom { id: room.id.clone(), title: room.title.spell(&sight), messages });
    }
    let transcript = match sight.table.status {
        Status::Finished => serde_json::from_str(&visit.transcript().await?.to_file()).ok(),
        _ => None,
    };
    let history =
        pages.iter().rev().flat_map(|page| &page.lines).map(|line| wire::Notice::new(line, &sight)).collect();
    let name = format!("attachment; filename=\"{}-{}-export.json\"", sight.game.id, sight.id);
    let export = TableExport { format: 1, view: wire::View::new(&sight), history, rooms, transcript };
    Ok(([(header::CONTENT_DISPOSITION, name)], Json(export)).into_response())
}
