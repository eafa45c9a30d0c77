//! One count of a sheet's ballots, given its proposals and the order of casting (P17, P18).

use std::collections::HashMap;

use camarilla_engine::form::brief;

use super::cells::{number, points};
use super::sheet::{Row, Sheet};
use crate::ballot::{self, Ballots, Tally, Votes};
use crate::ruling::at_least_one;
use crate::{CharacterId, Prestige, ProposalId};

pub struct Count<'a> {
    /// A proposal's id is its place in `Reading::proposals`.
    pub tally: Tally,
    /// The row that counts, for each `Sheet::voter_of`.
    pub standing: HashMap<String, &'a Row>,
    /// Why each row that does not count was left out, by its number.
    pub left_out: Vec<(usize, String)>,
}

pub struct Reading<'a> {
    pub sheet: &'a Sheet,
    pub prestige: Option<usize>,
    /// In the order proposed.
    pub proposals: Vec<usize>,
}

impl<'a> Reading<'a> {
    fn votes(&self, row: &Row) -> Result<Votes, String> {
        let vote = |(id, &column): (u32, &usize)| {
            let wrong = || {
                format!(
                    "“{}” under “{}” is not a whole number of points, 0 or more (P17). Correct it, or delete the column if it is not a proposal, or name those that are with --proposals",
                    brief(row.cell(column)),
                    brief(&self.sheet.headings[column].title)
                )
            };
            Ok((ProposalId(id), points(row.cell(column)).ok_or_else(wrong)?))
        };
        let filled = (0..).zip(&self.proposals).take_while(|&(_, &column)| column < row.cells.len());
        filled.map(vote).filter(|vote| !matches!(vote, Ok((_, 0)))).collect()
    }

    fn prestige(&self, row: &Row) -> Result<Option<Prestige>, String> {
        let Some(cell) = self.prestige.map(|column| row.cell(column)) else { return Ok(None) };
        let amount = number(cell).ok_or_else(|| {
            format!(
                "“{}” is not an amount of Prestige. Fill it in, or delete the Prestige column",
                brief(cell)
            )
        })?;
        at_least_one(Prestige::try_from(amount)?).map(Some)
    }

    /// `rows` go from first cast to last.
    pub fn count(&self, rows: impl IntoIterator<Item = &'a Row>) -> Result<Count<'a>, String> {
        let (mut ballots, mut left_out) = (Ballots::new(), Vec::<(usize, String)>::new());
        let mut standing = HashMap::<String, &Row>::new();
        // For each voter, the places in `left_out` of their ballots that were refused.
        let mut refused = HashMap::<String, Vec<usize>>::new();
        for row in rows {
            let (name, at) = (row.cell(self.sheet.voter), |cause| format!("row {}: {cause}", row.number));
            let voter = self.sheet.voter_of(row);
            if let Some(first) = standing.get(&voter) {
                let (name, first) = (brief(name), first.number);
                let why = format!("as a second ballot from {name}. The one in row {first} stands (P17)");
                left_out.push((row.number, why));
                continue;
            }
            let votes = self.votes(row).map_err(at)?;
            if name.is_empty() && votes.is_empty() {
                left_out.push((row.number, "as it has no name and no points".to_owned()));
                continue;
            } else if name.is_empty() {
                let heading = brief(&self.sheet.headings[self.sheet.voter].title);
                return Err(at(format!(
                    "it has no name under “{heading}”. Name the voter, or delete the row"
                )));
            }
            // As at a live table, a ballot that is refused has not been cast.
            let cast = match self.prestige(row).map_err(at)? {
                Some(prestige) => ballot::within(prestige, votes),
                None => Ok(votes),
            };
            match cast {
                Ok(votes) => {
                    for place in refused.remove(&voter).unwrap_or_default() {
                        left_out[place].1 += &format!(" Their ballot in row {} counts instead.", row.number);
                    }
                    standing.insert(voter, row);
                    ballots.insert(CharacterId(row.number as u32), votes);
                }
                Err(refusal) => {
                    refused.entry(voter).or_default().push(left_out.len());
                    left_out.push((row.number, format!("from {}. {refusal}", brief(name))));
                }
            }
        }
        let tally = Tally::of((0..self.proposals.len() as u32).map(ProposalId), &ballots);
        Ok(Count { tally, standing, left_out })
    }

    /// The columns of the proposals that pass.
    pub fn passed(&self, count: &Count) -> Vec<usize> {
        count.tally.passed.iter().map(|id| self.proposals[id.0 as usize]).collect()
    }

    /// Whether it makes any difference which of two rows counts.
    pub fn differ(&self, one: &Row, other: &Row) -> bool {
        self.votes(one) != self.votes(other)
    }

    /// Whether a row would be refused, whenever it was cast.
    pub fn is_overspent(&self, row: &Row) -> bool {
        let cast = self.prestige(row).ok().flatten().zip(self.votes(row).ok());
        cast.is_some_and(|(prestige, votes)| ballot::within(prestige, votes).is_err())
    }
}
