//! Finds messages, newest first, by SQLite's FTS5 or PostgreSQL's GIN. Nothing is ranked, so what a
//! search may not see has no bearing on what it finds.

use std::collections::{BTreeMap, BTreeSet};

use crate::link::{Link, sql};
use crate::messages::rows_at;
use crate::terms::Terms;
use crate::{MessageRow, Store, StoreError, Window};

const ROOM: char = 'r';
const PHASE: char = 'p';
const AUTHOR: char = 'a';
const CALLED: char = 'c';
/// GIN gives every match or none, in no order. A common word fills its page from so many of the latest messages.
const RECENT: i64 = 1000;
const MOST_AT_ONCE: usize = 4096;

/// What a message is found by.
#[derive(Clone, Debug, Default)]
pub struct Findable {
    pub text: String,
    pub author: i64,
    pub phase: String,
    /// The holders whom it mentions or answers.
    pub called: Vec<i64>,
}

impl Findable {
    fn terms(&self, table: &str, room: &str) -> (String, String) {
        let terms = Terms::of(table);
        let called = self.called.iter().map(|holder| terms.label(CALLED, holder));
        (
            terms.in_message(&self.text) + &terms.label(ROOM, room) + &terms.label(PHASE, &self.phase),
            called.chain([terms.label(AUTHOR, self.author)]).collect(),
        )
    }

    pub(crate) async fn add(
        &self,
        table: &str,
        room: &str,
        id: i64,
        link: &mut Link,
    ) -> Result<u64, StoreError> {
        let (terms, people) = self.terms(table, room);
        let insert = "INSERT INTO search (table_id, sequence, room, message, terms, people) \
                      VALUES ($1, (SELECT coalesce(max(sequence), 0) + 1 FROM search WHERE table_id = $1), $2, $3, $4, $5)";
        link.run(sql!(insert, table, room, id, terms, people)).await
    }

    /// A deleted message keeps its row, since a page may end with it.
    pub(crate) async fn replace(
        with: Option<&Self>,
        table: &str,
        room: &str,
        id: i64,
        link: &mut Link,
    ) -> Result<u64, StoreError> {
        let (terms, people) = with.map(|content| content.terms(table, room)).unwrap_or_default();
        let update =
            "UPDATE search SET terms = $4, people = $5 WHERE table_id = $1 AND room = $2 AND message = $3";
        link.run(sql!(update, table, room, id, terms, people)).await
    }
}

/// For a table that is being deleted. FTS5 takes as long to erase one message in place as to rewrite
/// a hundred, so a table with a larger share of the index than that has it rewritten.
pub(crate) async fn forget_in_bulk(link: &mut Link, table: &str) -> Result<(), StoreError> {
    let is_large = "SELECT 1 WHERE 100 * (SELECT max(sequence) FROM search WHERE table_id = $1) > (SELECT count(*) FROM search)";
    if !link.is_sqlite() || link.column::<i64>(sql!(is_large, table)).await?.is_empty() {
        return Ok(());
    }
    link.run(sql!("INSERT INTO search_fts5 (search_fts5, rank) VALUES ('secure-delete', 0)")).await?;
    link.run(sql!("DELETE FROM search WHERE table_id = $1", table)).await?;
    link.run(sql!("INSERT INTO search_fts5 (search_fts5) VALUES ('optimize')")).await?;
    link.run(sql!("INSERT INTO search_fts5 (search_fts5, rank) VALUES ('secure-delete', 1)")).await.map(drop)
}

/// A message must meet all that is given.
#[derive(Clone, Debug, Default)]
pub struct Search {
    pub rooms: BTreeMap<String, Window>,
    pub words: String,
    pub author: Option<i64>,
    pub called: Option<i64>,
    pub phase: Option<String>,
    /// Only what is older than this room's message with this id.
    pub before: Option<(String, i64)>,
    pub limit: usize,
}

/// Its place in the database's order, its room, its id and its terms.
type Candidate = (i64, String, i64, String);

struct Query<'a> {
    table: &'a str,
    all_of: BTreeSet<&'a str>,
    any_of: BTreeSet<&'a str>,
}

impl Query<'_> {
    /// Newest first. There are fewer than `limit` only if there are no more.
    async fn before(
        &self,
        place: i64,
        limit: i64,
        is_first: bool,
        link: &mut Link,
    ) -> Result<Vec<Candidate>, StoreError> {
        let list = |terms: &BTreeSet<&str>, between| Vec::from_iter(terms.iter().copied()).join(between);
        if link.is_sqlite() {
            let rooms = format!("(\"{}\")", list(&self.any_of, "\" OR \""));
            // Following many rooms through the index costs more than dropping a few hits, so that waits until the first have fallen short.
            let narrows = !is_first || self.all_of.is_empty() || self.any_of.len() == 1;
            let wanted = self.all_of.iter().map(|term| format!("\"{term}\"")).chain(narrows.then_some(rooms));
            let wanted = Vec::from_iter(wanted).join(" AND ");
            let select = "SELECT id, room, message, search.terms FROM search_fts5 CROSS JOIN search ON id = search_fts5.rowid \
                          WHERE search_fts5 MATCH $2 AND search_fts5.rowid < $3 AND table_id = $1 \
                          ORDER BY search_fts5.rowid DESC LIMIT $4";
            return link.all(sql!(select, self.table, wanted, place, limit)).await;
        }
        // Each subquery is fenced off, so that the plan does not hang on the planner's statistics.
        let recent = "SELECT sequence, room, message, terms FROM ( \
                          SELECT *, string_to_array(terms || people, ' ') AS held FROM search \
                          WHERE table_id = $1 AND sequence BETWEEN $6 AND $4 - 1 ORDER BY sequence DESC OFFSET 0 \
                      ) latest WHERE held @> string_to_array($2, ' ') AND held && string_to_array($3, ' ') \
                      ORDER BY sequence DESC LIMIT $5";
        let older = "SELECT sequence, room, message, terms FROM ( \
                         SELECT table_id, sequence, room, message, terms FROM search \
                         WHERE string_to_array(rtrim(terms || people), ' ') @> string_to_array($2, ' ') \
                         AND string_to_array(rtrim(terms || people), ' ') && string_to_array($3, ' ') OFFSET 0 \
                     ) found WHERE table_id = $1 AND sequence < $4 ORDER BY sequence DESC LIMIT $5";
        let (all, any, edge) = (list(&self.all_of, " "), list(&self.any_of, " "), place - RECENT);
        let mut found: Vec<Candidate> =
            link.all(sql!(recent, self.table, all, any, place, limit, edge)).await?;
        let wanting = limit - found.len() as i64;
        if wanting > 0 && edge > 1 {
            found.append(&mut link.all(sql!(older, self.table, all, any, edge, wanting)).await?);
        }
        Ok(found)
    }
}

async fn starting_place(
    link: &mut Link,
    table: &str,
    before: Option<&(String, i64)>,
) -> Result<i64, StoreError> {
    let place = match before {
        Some((room, id)) => {
            let order = if link.is_sqlite() { "id" } else { "sequence" };
            sql!(
                format!("SELECT {order} FROM search WHERE table_id = $1 AND room = $2 AND message = $3"),
                table,
                room,
                id
            )
        }
        None if link.is_sqlite() => return Ok(i64::MAX),
        None => sql!("SELECT coalesce(max(sequence), 0) + 1 FROM search WHERE table_id = $1", table),
    };
    Ok(link.column(place).await?.pop().unwrap_or(0))
}

impl Store {
    pub async fn search(&self, table: &str, search: &Search) -> Result<Vec<MessageRow>, StoreError> {
        let terms = Terms::of(table);
        let pieces = terms.in_query(&search.words);
        if search.rooms.is_empty() || (pieces.is_empty() && !search.words.trim().is_empty()) {
            return Ok(Vec::new());
        }
        let labels = [
            search.author.map(|author| terms.label(AUTHOR, author)),
            search.called.map(|called| terms.label(CALLED, called)),
            search.phase.as_ref().map(|phase| terms.label(PHASE, phase)),
        ];
        let rooms = String::from_iter(search.rooms.keys().map(|room| terms.label(ROOM, room)));
        let query = Query {
            table,
            all_of: pieces
                .iter()
                .chain(labels.iter().flatten())
                .flat_map(|piece| piece.split_terminator(' '))
                .collect(),
            any_of: rooms.split_terminator(' ').collect(),
        };
        let is_hit = |(_, room, id, held): &Candidate| {
            search.rooms.get(room).is_some_and(|readable| (readable.first..=readable.last).contains(id))
                && pieces.iter().all(|piece| held.contains(piece))
        };

        let link = &mut self.reader().await?;
        let mut place = starting_place(link, table, search.before.as_ref()).await?;
        let first_try = 2 * search.limit;
        let (mut hits, mut at_once) = (Vec::new(), first_try);
        while hits.len() < search.limit {
            let found = query.before(place, at_once as i64, at_once == first_try, link).await?;
            hits.extend(found.iter().filter(|one| is_hit(one)).map(|(_, room, id, _)| (room.clone(), *id)));
            let Some(last) = found.last().filter(|_| found.len() == at_once) else { break };
            (place, at_once) = (last.0, MOST_AT_ONCE.min(4 * at_once));
        }
        hits.truncate(search.limit);
        rows_at(link, table, &hits).await
    }
}
