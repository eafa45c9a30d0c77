//! A page of one room's messages.

use std::collections::VecDeque;

use axum::Json;
use axum::http::Uri;
use camarilla_host::{MessagePage, Paging};
use serde_json::{Value, json};

use super::message::{Reader, message};
use crate::api::MessagesQuery;
use crate::body;
use crate::call::Call;
use crate::problem::Problem;

/// A page of long messages holds fewer of them.
const LARGEST_PAGE: usize = 256 << 10;

pub(super) async fn page(call: Call, uri: Uri) -> Result<Json<Value>, Problem> {
    let (visit, room) = (call.visit().await?, call.room());
    let paging = body::query::<MessagesQuery>(&uri)?.paging()?.unwrap_or(Paging::Latest);
    let (MessagePage { messages, mut earlier, next: mut later }, sight) =
        (visit.messages(&room, paging).await?, visit.sight()?);
    // Those nearest to what was asked for are drawn first.
    let focus = match paging {
        Paging::After(id) | Paging::Before(id) | Paging::Around(id) => id,
        Paging::Latest => i64::MAX,
    };
    let mut nearest = Vec::from_iter(&messages);
    nearest.sort_by_key(|one| one.id.abs_diff(focus));
    let (mut drawn, mut size) = (VecDeque::new(), 0);
    for one in nearest {
        if size > LARGEST_PAGE {
            let (first, last) = (drawn.front().map(|&(id, _)| id), drawn.back().map(|&(id, _)| id));
            earlier = first.filter(|&first| first > messages[0].id).or(earlier);
            later = last.filter(|&last| last < messages[messages.len() - 1].id).or(later);
            break;
        }
        let html = message(&sight, &room, one, Reader::of(&sight, &room, one)).0;
        size += html.len();
        if one.id < focus { drawn.push_front((one.id, html)) } else { drawn.push_back((one.id, html)) }
    }
    Ok(Json(
        json!({"html": String::from_iter(drawn.into_iter().map(|(_, html)| html)), "earlier": earlier, "later": later}),
    ))
}
