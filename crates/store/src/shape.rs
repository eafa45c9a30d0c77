//! Copies rows between databases, knowing nothing of them but what the schema says.

use futures_util::TryStreamExt;

use crate::StoreError;
use crate::link::{Kind, Link, MOST_ROWS, Sql, row, sql};

/// One of the schema's own tables.
pub(crate) struct Shape {
    pub name: String,
    columns: String,
    kinds: Vec<Kind>,
    /// The column that names a game's table, unless its rows belong to the server.
    pub table_column: Option<&'static str>,
}

/// Asks an SQLite file for them, so that no migration can add one that a backup forgets. They come in
/// the order of their creation, with `tables` before all that refer to it.
pub(crate) async fn shapes(file: &mut Link) -> Result<Vec<Shape>, StoreError> {
    let names = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name GLOB '[a-z]*' \
                 AND name NOT GLOB '*[^a-z_]*' AND name NOT GLOB 'sqlite_*' ORDER BY name <> 'tables', rowid";
    let mut shapes = Vec::new();
    for name in file.column::<String>(sql!(names)).await? {
        let columns = "SELECT name, type FROM pragma_table_info($1) WHERE name NOT GLOB '*[^a-z_]*'";
        let mut columns: Vec<(String, String)> = file.all(sql!(columns, name)).await?;
        // Each database numbers its parcels itself.
        columns.retain(|(column, _)| !(name == "outbox" && column == "id"));
        let kind = |(_, kind): &(String, String)| match kind.as_str() {
            "INTEGER" => Kind::Integer,
            "TEXT" => Kind::Text,
            _ => Kind::Bytes,
        };
        let names: Vec<_> = columns.iter().map(|(column, _)| column.as_str()).collect();
        let table_column =
            if name == "tables" { Some("id") } else { names.contains(&"table_id").then_some("table_id") };
        shapes.push(Shape {
            columns: names.join(", "),
            kinds: columns.iter().map(kind).collect(),
            table_column,
            name,
        });
    }
    Ok(shapes)
}

impl Shape {
    pub async fn copy(&self, from: &mut Link, to: &mut Link, only: Option<&str>) -> Result<(), StoreError> {
        let Self { name, columns, kinds, table_column } = self;
        let (filter, values) = match (only, table_column) {
            (None, _) => (String::new(), row![]),
            (Some(table), Some(column)) => (format!("WHERE {column} = $1"), row![table]),
            (Some(_), None) => return Ok(()),
        };
        let order = if name == "outbox" { "ORDER BY id" } else { "" };
        let select = Sql { text: format!("SELECT {columns} FROM {name} {filter} {order}").into(), values };
        let (into, mut chunks) =
            (format!("{name} ({columns})"), from.stream(select, kinds).try_chunks(MOST_ROWS));
        while let Some(rows) = chunks.try_next().await.map_err(|failure| failure.1)? {
            to.insert(&into, rows).await?;
        }
        Ok(())
    }
}
