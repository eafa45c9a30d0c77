//! The stats over the weeks, the Prestige ranking, and one character's Prestige.

use camarilla_engine::{Drawing, Names};
use maud::{Markup, html};

use super::{BLOOD, GOLD, WIDTH, clipped, colour_of, framed, n};
use crate::conspiracy::THRESHOLD;
use crate::{CharacterId, Stat, Stats, View};

fn line(points: impl Iterator<Item = (f32, f32)>) -> Markup {
    let points: Vec<_> = points.map(|(x, y)| format!("{},{}", n(x), n(y))).collect();
    html! { polyline points=(points.join(" ")) fill="none" stroke="currentColor" stroke-width="2" stroke-linejoin="round" stroke-linecap="round" {} }
}

/// A line across a chart, with its meaning written on it.
fn mark(left: f32, right: f32, y: f32, colour: &str) -> Markup {
    html! { line x1=(n(left)) x2=(n(right)) y1=(n(y)) y2=(n(y)) stroke=(colour) stroke-width="1.5" stroke-dasharray="4 3" {} }
}

/// One small chart for each stat, as things stood by the end of `week`.
pub fn stats(view: &View, week: u32) -> Drawing {
    const PANEL: (f32, f32) = (WIDTH / 2.0, 104.0);
    let counted = view.sittings.iter().map(|sitting| sitting.week).filter(|&counted| counted <= week);
    let mut history: Vec<Stats> = [0].into_iter().chain(counted).map(|week| view.stats_after(week)).collect();
    let weeks = history.len() - 1;
    if week >= view.week {
        // A correction shows in the latest point.
        history[weeks] = view.stats;
    }
    let content = html! {
        @for (place, stat) in Stat::ALL.into_iter().enumerate() {
            @let (left, top) = ((place % 2) as f32 * PANEL.0 + 6.0, (place / 2) as f32 * PANEL.1);
            @let (right, level) = (left + PANEL.0 - 18.0, history[weeks][stat]);
            @let x = |week: usize| left + 4.0 + (right - left - 8.0) * week as f32 / weeks.max(4) as f32;
            @let y = |level: u8| top + 84.0 - 8.5 * f32::from(level - 1);
            text x=(left) y=(top + 14.0) font-size="13" font-weight="700" { (stat) }
            text x=(right) y=(top + 14.0) font-size="13" font-weight="700" text-anchor="end" {
                @if level == Stat::CRISIS { "Crisis! " } (level)
            }
            rect x=(left) y=(y(Stat::PEAK)) width=(right - left) height=(y(Stat::CRISIS) - y(Stat::PEAK)) opacity="0.06" {}
            (mark(left, right, y(Stat::PEAK), GOLD)) (mark(left, right, y(Stat::CRISIS), BLOOD))
            (line(history.iter().enumerate().map(|(week, stats)| (x(week), y(stats[stat])))))
            @for (week, level) in history.iter().map(|stats| stats[stat]).enumerate() {
                @match level {
                    Stat::CRISIS => circle cx=(n(x(week))) cy=(y(level)) r="4" fill=(BLOOD) {},
                    Stat::PEAK => circle cx=(n(x(week))) cy=(y(level)) r="5" fill=(GOLD) {},
                    _ if week == weeks => circle cx=(n(x(week))) cy=(y(level)) r="3" {},
                    _ => {}
                }
            }
        }
        @let foot = 3.0 * PANEL.1 + 2.0;
        (mark(6.0, 24.0, foot - 4.0, GOLD)) text x="28" y=(foot) { "Top: victory at 8" }
        (mark(130.0, 148.0, foot - 4.0, BLOOD)) text x="152" y=(foot) { "Bottom: Crisis at 1" }
        @if weeks > 0 { text x=(WIDTH - 12.0) y=(foot) text-anchor="end" { "To week " (view.first_week() as usize + weeks - 1) } }
    };
    let course = |stat: Stat| {
        format!(
            " {stat}: {}.",
            history.iter().map(|stats| stats[stat].to_string()).collect::<Vec<_>>().join(", ")
        )
    };
    framed(
        "stats",
        format!("The stats, week by week.{}", Stat::ALL.map(course).concat()),
        3.0 * PANEL.1 + 8.0,
        content,
    )
}

pub fn ranking(view: &View, names: &dyn Names) -> Drawing {
    const ROW: f32 = 19.0;
    const LEFT: f32 = 138.0;
    let ranking = view.ranking();
    let greatest = ranking.first().map_or(0.0, |first| first.prestige.as_f32()).max(THRESHOLD as f32 + 2.0);
    let (x, bottom) = (
        |prestige: f32| LEFT + (WIDTH - LEFT - 30.0) * prestige / greatest,
        ROW * (ranking.len() + 1) as f32,
    );
    let content = html! {
        @let danger = n(x(THRESHOLD as f32));
        line x1=(danger) x2=(danger) y1="15" y2=(bottom) stroke=(BLOOD) stroke-width="1.5" stroke-dasharray="4 3" {}
        text x=(danger) y="11" text-anchor="middle" { "Plots from " (THRESHOLD) }
        @for (row, one) in ranking.iter().enumerate() {
            @let (y, end) = (ROW * (row + 1) as f32, n(x(one.prestige.as_f32())));
            text x=(LEFT - 6.0) y=(y + 12.0) text-anchor="end" font-weight=[(view.me == Some(one.id)).then_some(700)] { (clipped(names.text(one.name), 18)) }
            rect x=(LEFT) y=(y + 1.0) width=(n(end - LEFT)) height=(ROW - 4.0) rx="3" fill=(colour_of(one.party())) {}
            @if let Some(party) = one.party().filter(|_| end - LEFT > 12.0) {
                text x=(LEFT + 3.0) y=(y + 12.0) fill="#fff" font-size="10" font-weight="700" { (party.letter()) }
            }
            text x=(end + 4.0) y=(y + 12.0) font-weight="700" { (one.prestige) }
        }
    };
    let places: String =
        ranking.iter().map(|one| format!(" {} {}.", names.text(one.name), one.prestige)).collect();
    framed("ranking", format!("The Prestige ranking.{places}"), bottom + 2.0, content)
}

/// `None` unless the viewer may read that character's history.
pub fn ledger(view: &View, character: CharacterId) -> Option<Drawing> {
    const HEIGHT: f32 = 130.0;
    let lines = view.ledgers.get(&character)?;
    let greatest = lines.iter().map(|line| line.total.as_f32()).fold(THRESHOLD as f32 + 1.0, f32::max);
    let x = |place: usize| 14.0 + (WIDTH - 28.0) * place as f32 / (lines.len() - 1).max(4) as f32;
    let y = |prestige: f32| HEIGHT - 22.0 - (HEIGHT - 42.0) * prestige / greatest;
    // With many points, only some are labelled.
    let stride = lines.len().div_ceil(14);
    let content = html! {
        (mark(0.0, WIDTH, y(THRESHOLD as f32), BLOOD))
        text x="0" y=(n(y(THRESHOLD as f32) - 4.0)) font-size="10" { "Plots from " (THRESHOLD) }
        line x1="0" x2=(WIDTH) y1=(y(0.0)) y2=(y(0.0)) stroke="currentColor" opacity="0.3" {}
        (line(lines.iter().enumerate().map(|(place, line)| (x(place), y(line.total.as_f32())))))
        @for (place, line) in lines.iter().enumerate() {
            @let (at, height) = (n(x(place)), n(y(line.total.as_f32())));
            circle cx=(at) cy=(height) r="3" {}
            @if (lines.len() - 1 - place).is_multiple_of(stride) {
                text x=(at) y=(n(height - 7.0)) text-anchor="middle" font-weight="700" { (line.total) }
                @if place < stride || lines[place - stride].week != line.week {
                    text x=(at) y=(HEIGHT - 7.0) text-anchor="middle" font-size="10" { @if line.week == 0 { "Start" } @else { "W" (line.week) } }
                }
            }
        }
    };
    let totals: Vec<_> = lines.iter().map(|line| line.total.to_string()).collect();
    Some(framed(
        format!("prestige-{character}"),
        format!("Prestige after each change: {}.", totals.join(", ")),
        HEIGHT,
        content,
    ))
}
