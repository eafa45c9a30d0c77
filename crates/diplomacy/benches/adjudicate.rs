//! Adjudicates the movement turns of real games on one thread, beside the crates.io crate
//! `diplomacy`. Both sides check the orders and give a typed reason for each; neither parses.

use std::hint::black_box;
use std::time::{Duration, Instant};

use baseline::geo::{RegionKey, standard_map};
use baseline::judge::{MappedMainOrder, Rulebook, Submission};
use baseline::{ShortName, UnitPosition};
use camarilla_diplomacy::case::Case;
use camarilla_diplomacy::{Command, Order, Piece, Place, Power};

const ROUNDS: usize = 5;
const ROUND: Duration = Duration::from_secs(1);

fn their_place(place: Place) -> String {
    let coast = place.coast.map(|coast| format!("({coast})")).unwrap_or_default();
    format!("{}{coast}", place.province).to_lowercase()
}

fn their_piece(piece: Piece) -> String {
    format!("{} {}", piece.kind.letter(), their_place(piece.place))
}

fn their_order(&(power, order): &(Power, Order)) -> MappedMainOrder {
    let command = match order.command {
        Command::Move { to, by_convoy } => {
            format!("-> {}{}", their_place(to), if by_convoy { " via convoy" } else { "" })
        }
        Command::Support { of, to: None } => format!("supports {}", their_piece(of)),
        Command::Support { of, to: Some(to) } => {
            format!("supports {} -> {}", their_piece(of), their_place(to))
        }
        Command::Convoy { from, to } => {
            format!("convoys {} -> {}", their_place(from.into()), their_place(to.into()))
        }
        _ => "holds".to_owned(),
    };
    format!("{power}: {} {command}", their_piece(order.piece)).parse().expect("the baseline reads the order")
}

/// Turns a second. `pass` goes through them all, and says how long the part that counts took.
fn rate(turns: usize, mut pass: impl FnMut() -> Duration) -> f64 {
    let (mut done, mut spent) = (0, Duration::ZERO);
    while spent < ROUND {
        spent += pass();
        done += turns;
    }
    done as f64 / spent.as_secs_f64()
}

fn median(mut rates: Vec<f64>) -> f64 {
    rates.sort_by(f64::total_cmp);
    rates[rates.len() / 2]
}

fn main() {
    let Some(games) = camarilla_harness::outside("the benchmark", "cases/diplomacy/real-games.jsonl") else {
        return;
    };
    let read =
        |line| Case::from_json(&serde_json::from_str(line).expect("a case is JSON")).expect("a case reads");
    let ours: Vec<Case> =
        games.lines().map(read).filter(|case| case.position.turn.stage.is_movement()).collect();
    let theirs: Vec<(Vec<UnitPosition<'_, RegionKey>>, Vec<MappedMainOrder>)> = (ours.iter())
        .map(|case| {
            let units =
                case.position.units.iter().map(|unit| format!("{}: {}", unit.power, their_piece(unit.piece)));
            let units = units.map(|unit| unit.parse().expect("the baseline reads the unit"));
            (units.collect(), case.orders.iter().map(their_order).collect())
        })
        .collect();

    let our_pass = || {
        let start = Instant::now();
        for case in &ours {
            black_box(case.position.on(case.map).resolve(black_box(&case.orders)));
        }
        start.elapsed()
    };
    let their_pass = || {
        let (owned, start) = (theirs.clone(), Instant::now());
        for (units, orders) in owned {
            let submission = Submission::new(standard_map(), &units, orders);
            black_box(submission.adjudicate(Rulebook::edition_2023()).all_orders_with_outcomes().count());
        }
        start.elapsed()
    };
    let rounds = (0..ROUNDS).map(|_| (rate(ours.len(), our_pass), rate(ours.len(), their_pass)));
    let (our_rates, their_rates): (Vec<_>, Vec<_>) = rounds.unzip();
    let (our_rate, their_rate) = (median(our_rates), median(their_rates));

    let known: Vec<String> =
        standard_map().regions().map(|region| region.province().short_name().into_owned()).collect();
    let unknown =
        ours[0].map.regions().iter().filter(|region| !known.contains(&their_place(region.province.into())));
    assert_eq!(
        unknown.map(|region| region.province).collect::<Vec<_>>(),
        [],
        "the baseline has other codes for these"
    );
    println!("{} movement turns, median of {ROUNDS} alternating rounds", ours.len());
    println!("camarilla      {our_rate:>9.0} turns a second");
    println!("diplomacy 0.2  {their_rate:>9.0} turns a second");
    println!("ratio          {:>9.0}", our_rate / their_rate);
}
