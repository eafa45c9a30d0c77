//! What votes are really worth: who can carry a proposal together, and who can tip one.

use crate::Faction;
use crate::scheme::majority;

/// Each set of factions that carries a vote, with those of them that it cannot do without.
fn carrying(votes: &[u32]) -> impl Iterator<Item = (Vec<Faction>, Vec<Faction>)> {
    let needed = majority(votes);
    (0..1_u32 << votes.len()).filter_map(move |set| {
        let members = (0..votes.len()).filter(|index| set >> index & 1 == 1);
        let spare = members.clone().map(|index| votes[index]).sum::<u32>().checked_sub(needed)?;
        Some((
            members.clone().map(Faction::at).collect(),
            members.filter(|&index| votes[index] > spare).map(Faction::at).collect(),
        ))
    })
}

/// The coalitions that carry a vote and need every member, fewest members first.
pub fn coalitions(votes: &[u32]) -> Vec<Vec<Faction>> {
    let mut minimal: Vec<_> =
        carrying(votes).filter(|(members, needed)| members == needed).map(|(members, _)| members).collect();
    minimal.sort_by_key(|members| {
        (members.len(), members.iter().map(|member| votes[member.index()]).sum::<u32>())
    });
    minimal
}

/// How many carrying coalitions each faction could sink. Its share of them all is its Banzhaf index.
pub fn swings(votes: &[u32]) -> Vec<u32> {
    let mut swings = vec![0; votes.len()];
    carrying(votes).flat_map(|(_, needed)| needed).for_each(|faction| swings[faction.index()] += 1);
    swings
}

/// Each part as a rounded percentage of their sum.
pub fn percentages(parts: &[u32]) -> Vec<u32> {
    let whole = parts.iter().sum::<u32>().max(1);
    parts.iter().map(|part| (200 * part + whole) / (2 * whole)).collect()
}
