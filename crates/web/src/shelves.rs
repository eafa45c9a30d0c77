//! A person's tables, sorted for the front page. Only a bounded number are loaded.

use camarilla_host::{Person, Sight, TableId};
use serde::Deserialize;

use crate::app::App;
use crate::pages::call_to_act;
use crate::problem::Problem;

const PAGE: usize = 10;
/// How many unfinished tables are asked whether they are waiting. Those whose clock runs come first.
const MOST_ASKED: usize = 60;

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Shelf {
    Waiting,
    Playing,
    Finished,
}

pub(crate) struct Shelves {
    person: Person,
    /// In the order of [`Shelf`].
    tables: [Vec<TableId>; 3],
}

pub(crate) struct Page {
    pub shelf: Shelf,
    pub sights: Vec<Sight>,
    /// Pages count from 1.
    pub number: usize,
    pub last: usize,
}

impl Shelves {
    pub async fn of(app: &App, person: Person) -> Result<Self, Problem> {
        let (mut waiting, mut playing) = (Vec::new(), Vec::new());
        for id in person.open_tables().await? {
            if waiting.len() + playing.len() >= MOST_ASKED {
                playing.push(id);
            } else if let Some(sight) = person.open_sight(id).await? {
                match call_to_act(&sight, app.game(sight.game.id)?.as_ref()) {
                    Some(_) => {
                        waiting.push((sight.table.deadlines.iter().map(|deadline| deadline.due).min(), id))
                    }
                    None => playing.push(id),
                }
            }
        }
        waiting.sort_by_key(|(due, _)| (due.is_none(), *due));
        let tables =
            [waiting.into_iter().map(|(_, id)| id).collect(), playing, person.finished_tables().await?];
        Ok(Self { person, tables })
    }

    /// A page past the end is the last, since tables move on.
    pub async fn page(&self, shelf: Shelf, number: Option<usize>) -> Result<Page, Problem> {
        let tables = &self.tables[shelf as usize];
        let last = tables.len().div_ceil(PAGE).max(1);
        let (number, mut sights) = (number.unwrap_or(1).clamp(1, last), Vec::new());
        for &id in tables.iter().skip((number - 1) * PAGE).take(PAGE) {
            sights.extend(match shelf {
                Shelf::Finished => self.person.sight(id).await?,
                Shelf::Waiting | Shelf::Playing => self.person.open_sight(id).await?,
            });
        }
        Ok(Page { shelf, sights, number, last })
    }
}
