//! The people at the table, as everyone sees them.

use camarilla_engine::{Seat, Sentence};
use camarilla_page::{Seen, countdown, name, portrait, words};
use comrade_stalin::card::{Face, Goal, Suit};
use comrade_stalin::view::{Holding, Line, Player};
use comrade_stalin::{Role, View};
use maud::{Markup, html};

#[easy_ext::ext(Fragments)]
pub(crate) impl<'a> Seen<'a, View> {
    /// As the table addresses them (S30).
    fn name(self, seat: Seat) -> Markup {
        self.say(self.view.address(seat))
    }

    /// The same, with their role even where the address lacks it.
    fn introduce(self, seat: Seat) -> Markup {
        self.say(self.view.introduce(seat))
    }

    /// Own names alone, for a count of heads that is read at a glance.
    fn list(self, seats: impl IntoIterator<Item = Seat>) -> Markup {
        words(self.sight, &Sentence::list(seats.into_iter().map(Sentence::from)))
    }

    fn role(self, seat: Seat) -> &'static str {
        self.view.player(seat).map_or("", |player| player.role.name(self.view.names))
    }

    /// A portrait and a name, with the address over it or the role under it.
    fn badge(self, seat: Seat) -> Markup {
        let you = (self.view.seat == Some(seat)).then_some(" · you");
        html! {
            (portrait(self.sight, seat))
            span.who {
                @match self.view.player(seat).filter(|_| self.view.addressed) {
                    Some(player) => { small { (player.role.address()) } " " span { (name(self.sight, seat)) small { (you.unwrap_or_default()) } } }
                    None => { (name(self.sight, seat)) small { (self.role(seat)) (you.unwrap_or_default()) } }
                }
            }
        }
    }

    /// "Heir must die", and who that is.
    fn goal(self, goal: Goal) -> Markup {
        html! {
            @match self.view.holder_of(goal.who) {
                Some(player) if self.view.addressed => (self.name(player.seat)),
                holder => { (goal.who.name(self.view.names)) @if let Some(player) = holder { " (" (self.name(player.seat)) ")" } }
            }
            " " (goal.verb())
        }
    }

    fn line(self, line: &Line) -> Markup {
        words(self.sight, &Sentence::from(&line.text))
    }

    /// The time left on one of the deadlines that this caller may know.
    fn clock(self, key: &str) -> Option<Markup> {
        let deadline = self.deadline(key)?;
        Some(if self.table.pause.is_some() {
            html! { b.countdown { "Paused" } }
        } else {
            countdown(deadline.due)
        })
    }
}

/// A card that a player has only spied stays face down here, where a neighbour would read it.
fn on_the_table(seen: Seen<'_, View>, card: &Holding) -> Markup {
    match card.face.filter(|_| card.exposed || seen.caller.is_game_master()) {
        Some(face) => pip(face),
        None => html! { span.pip.back role="img" aria-label="A face-down card" {} },
    }
}

pub(crate) fn comrades(seen: Seen<'_, View>) -> Markup {
    let entry = |player: &Player| {
        let open = player.cards.iter().filter(|card| card.exposed || seen.caller.is_game_master());
        html! {
            li.dead[!player.alive] {
                (seen.badge(player.seat))
                @if !player.alive { span.tag { "dead" } }
                @if seen.view.immune == Some(player.seat) { span.tag { "safe for now" } }
                @for card in &player.cards { (on_the_table(seen, card)) }
                @for card in open { @if let Some(goal) = card.shows { p.help { (card.position.name()) " card: " (seen.goal(goal)) } } }
            }
        }
    };
    html! { h2 { "The Politburo" } ul.politburo { @for player in &seen.view.players {
        @let inputs = (player, seen.view.immune == Some(player.seat));
        (seen.part(format_args!("comrade-{}", player.seat), inputs, || entry(player)))
    } } }
}

/// What a role can do, with what has been used struck out.
pub(crate) fn abilities(player: &Player) -> Markup {
    html! {
        ul.powers {
            @if player.role == Role::Stalin {
                li { b { "Denounce. " } "With more killers than defenders, pick who dies, and by whose hand." }
            }
            @for power in &player.powers {
                @let (title, effect) = power.words();
                li { b { (title) ". " } @if player.spent.contains(power) { s { (effect) } " " span.tag { "used" } } @else { (effect) } }
            }
        }
    }
}

pub(crate) fn powers(seen: Seen<'_, View>) -> Markup {
    html! {
        @for player in seen.view.players.iter().filter(|player| player.alive) {
            (seen.part(format_args!("powers-{}", player.seat), &player.spent, || html! {
                div { h3 { (seen.introduce(player.seat)) } (abilities(player)) }
            }))
        }
    }
}

/// A card at the size of its corner.
pub(crate) fn pip(face: Face) -> Markup {
    html! { span.pip.red[face.suit == Suit::Hearts] { (face) } }
}
