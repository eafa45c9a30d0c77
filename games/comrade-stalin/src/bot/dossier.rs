//! What a bot guesses of the others' goals, from the cards it has seen and the open declarations.

use camarilla_engine::Seat;

use crate::card::{Goal, Kind};
use crate::scene::{Attempt, Killing, Poll, Side};
use crate::view::Player;
use crate::{Power, View};

/// Of the cards dealt, about this many mean that Stalin must die: his own, and those that name
/// their holders (S2, S3).
const TREASONS: f64 = 2.3;
/// The chance that a victim hands such a card on, and that a killer keeps their own (S8).
const HANDED_ON: f64 = 0.7;
const KEPT: f64 = 0.4;
/// The Confidant is a traitor only with two of them (S15).
const CONFIDANT: f64 = 0.15;

pub(super) struct Dossier<'a> {
    view: &'a View,
    /// For each player, the chance that they need Stalin dead, going by their deeds alone.
    treason: Vec<f64>,
}

impl<'a> Dossier<'a> {
    pub fn new(view: &'a View) -> Self {
        let prior = TREASONS / view.players.len() as f64;
        let treason = view.players.iter().map(|player| prior * disloyalty(player)).collect();
        let mut dossier = Self { view, treason };
        for record in &view.records {
            dossier.note_sides(&record.poll);
            record.killings.iter().for_each(|&killing| dossier.note_killing(killing));
        }
        dossier
    }

    fn place(&self, seat: Seat) -> usize {
        self.view.players.iter().position(|player| player.seat == seat).expect("a poll names only players")
    }

    fn note_sides(&mut self, poll: &Poll) {
        let Attempt::Assassination(leader) = poll.attempt else { return };
        for (player, treason) in self
            .view
            .players
            .iter()
            .zip(&mut self.treason)
            .filter(|(one, _)| one.alive || poll.side_of(one.seat).is_some())
        {
            *treason = match poll.side_of(player.seat) {
                _ if player.seat == leader => 0.9,
                Some(Side::Kill) => treason.max(0.7),
                Some(Side::Defend) => *treason * 0.3,
                None => *treason * 0.5,
            };
        }
    }

    /// Suspicion follows the cards.
    fn note_killing(&mut self, Killing { killer, victim }: Killing) {
        let (killer, victim) = (self.place(killer), self.place(victim));
        let inherited = HANDED_ON * self.treason[victim] * disloyalty(&self.view.players[killer]);
        self.treason[killer] = 1.0 - (1.0 - KEPT * self.treason[killer]) * (1.0 - inherited);
    }

    /// The chance that a comrade needs Stalin dead.
    pub fn treason(&self, seat: Seat) -> f64 {
        let place = self.place(seat);
        let player = &self.view.players[place];
        let seen = player.cards.iter().filter(|card| card.shows == Some(Goal::STALIN_MUST_DIE)).count();
        let unseen = player.cards.iter().filter(|card| card.shows.is_none()).count();
        let needed = if player.powers.contains(&Power::Confidant) { 2 } else { 1 };
        match seen {
            _ if seen >= needed => 1.0,
            _ if seen + unseen < needed => 0.0,
            _ => self.treason[place],
        }
    }

    /// From 1 if a comrade seems to want a player dead, to -1 if alive.
    pub fn enmity(&self, seat: Seat, toward: &Player) -> f64 {
        let mut shown = self.view.players[self.place(seat)].cards.iter().filter_map(|card| card.shows);
        if let Some(goal) = shown.find(|goal| goal.who == toward.role) {
            return if goal.kind == Kind::Kill { 1.0 } else { -1.0 };
        }
        let polls = self.view.records.iter().rev().map(|record| &record.poll);
        let mut trials = polls.filter(|poll| poll.attempt == Attempt::Denunciation(toward.seat));
        match trials.find_map(|poll| poll.side_of(seat)) {
            // Many kill just for a new card, but a defender risks their neck.
            Some(Side::Kill) => 0.4,
            Some(Side::Defend) => -0.8,
            None => 0.0,
        }
    }
}

fn disloyalty(player: &Player) -> f64 {
    if player.powers.contains(&Power::Confidant) { CONFIDANT } else { 1.0 }
}
