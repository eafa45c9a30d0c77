//! Damaged orders are read or reported, and no text panics or hangs the reader.

use std::time::{Duration, Instant};

use camarilla_diplomacy::typed::{Meaning, Misread, Sheet};
use camarilla_diplomacy::{Position, Power};
use camarilla_harness::soak_factor;
use fastrand::Rng;

use crate::dialects::{DIALECTS, Played, real_turns};
use crate::map;
use crate::pasted::samples;

/// One slip of the kind that typing and pasting make. None of them erases a whole order.
fn damaged(rng: &mut Rng, text: &str) -> String {
    let mut letters = Vec::from_iter(text.chars());
    let mut place = |test: fn(char) -> bool| {
        rng.choice(Vec::from_iter((0..letters.len()).filter(|&at| test(letters[at]))))
    };
    let (anywhere, gap) = (place(|_| true).unwrap(), place(char::is_whitespace).unwrap());
    let (line, mark) =
        (place(|it| it == '\n').unwrap(), place(|it| it.is_ascii_punctuation()).unwrap_or(gap));
    let stray = rng.choice(Vec::from_iter("aefhsxz19-()[]<>:;,./#*~?é→🙂\n ".chars())).unwrap();
    let word = rng
        .choice(["or", "not", "maybe", "(", ")", "(*", "//", "#", "fails", "(Bob)", "orders", "A"])
        .unwrap();
    match rng.usize(..10) {
        0 => _ = letters.remove(anywhere),
        1 => letters.insert(anywhere, stray),
        2 => letters[anywhere] = stray,
        3 => letters.swap(anywhere, anywhere.saturating_sub(1)),
        4 => _ = letters.remove(mark),
        5 => letters[line] = ' ',
        6 => letters[gap] = '\n',
        7 => _ = letters.splice(gap..gap, format!(" {word} ").chars()),
        8 => _ = letters.splice(line + 1..line + 1, format!("{word} ").chars()),
        _ => {
            let end = (line + 1..letters.len()).find(|&at| letters[at] == '\n').unwrap_or(letters.len());
            letters.insert(end, ')');
            letters.insert(line + 1, '(');
        }
    }
    String::from_iter(letters)
}

#[test]
fn damage_never_loses_an_order_unreported() {
    let (mut rng, powers) = (Rng::with_seed(21), Vec::from_iter(map().powers()));
    let (mut passed, mut reported, mut lost) = (0, 0, Vec::new());
    for played in real_turns("damaging orders", 13) {
        let Played { position, orders } = &played;
        // A slip may make another order, as MAR does of WAR. Each power must still have as many.
        let givers = Vec::from_iter(orders.iter().map(|(power, _)| *power));
        for dialect in DIALECTS.iter().cycle().take(3 * DIALECTS.len()) {
            let whole = dialect.write(&mut rng, &played);
            let text = damaged(&mut rng, &whole);
            let readings = Vec::from_iter(position.on(map()).readings(&text, &powers));
            let is_quiet = readings.iter().all(|one| one.fault().is_none() && one.warning().is_none());
            let on_board =
                is_quiet.then(|| Vec::from_iter(readings.iter().filter_map(|one| Some(one.order()?.power))));
            let sheet = Sheet::read(map(), &text)
                .ok()
                .filter(|sheet| sheet.warnings.is_empty() && position.turn.stage.is_movement());
            let on_sheet = sheet.map(|sheet| Vec::from_iter(sheet.orders.iter().map(|(power, _)| *power)));
            *(if is_quiet { &mut passed } else { &mut reported }) += 1;
            let keeps_all = |read: &Vec<Power>| {
                let mut read = read.iter();
                givers.iter().all(|giver| read.any(|power| power == giver))
            };
            if !on_board.iter().chain(&on_sheet).all(keeps_all) {
                let changed = text.lines().filter(|line| !whole.lines().any(|old| old == *line));
                lost.push(format!("{}: {:?}", dialect.name, Vec::from_iter(changed)));
            }
        }
    }
    assert!(lost.is_empty(), "{} of {} lost an order:\n{}", lost.len(), passed + reported, lost.join("\n"));
    assert!(passed * 10 >= reported && reported * 10 >= passed, "{passed} passed, {reported} reported");
}

const BITS: &str = "A|F|par|nor|spa|st|bul|eng|sea|-|->|/|(|)|<|>|:|,|;|#|##|//|(*|*)|s|sa|c|h|r|via|from|to|by|and|or|nc|north|\
                    coast|of|France|English|ENG|'s|é|İ|ǅ|→|🇩🇪|🇩|:flag_de:|<:x:1>|n.c|&gt;|9|01|1901|65535|99999|\n|\r|\t| | | |\
                    build|waive|fails|retreats|Retreats:|Missing orders|Spring|W1901A|can retreat|12:30|```|\u{feff}|\u{301}|Ａ|𝔘ü";

fn mutated(rng: &mut Rng, corpus: &[String], bits: &[&str]) -> String {
    let stretch = |rng: &mut Rng| {
        let all = Vec::from_iter(rng.choice(corpus).unwrap().chars());
        let start = if rng.bool() { 0 } else { rng.usize(..=all.len()) };
        Vec::from_iter(all.into_iter().skip(start).take(rng.usize(..300)))
    };
    let mut letters = stretch(rng);
    for _ in 0..rng.usize(1..8) {
        let start = rng.usize(..=letters.len());
        let span = start..rng.usize(start..=letters.len().min(start + 12));
        let new = match rng.usize(..12) {
            0 | 1 => Vec::new(),
            2 => vec![rng.char(..)],
            3 => stretch(rng),
            4 => letters[span.clone()].repeat(rng.usize(..200)),
            _ => (0..rng.usize(1..5)).flat_map(|_| rng.choice(bits).unwrap().chars()).collect(),
        };
        letters.splice(span, new);
    }
    String::from_iter(letters)
}

#[test]
fn mutated_orders_never_panic_or_hang() {
    let (mut rng, powers) = (Rng::with_seed(22), Vec::from_iter(map().powers()));
    let opening = Position::opening(map());
    let orders = opening
        .units
        .iter()
        .map(|unit| (unit.power, rng.choice(opening.on(map()).legal_orders(unit.province())).unwrap()));
    let played = Played { orders: orders.collect(), position: opening.clone() };
    let mut corpus = Vec::from_iter(DIALECTS.iter().map(|dialect| dialect.write(&mut rng, &played)));
    corpus.extend(samples().into_iter().map(|(_, text, _)| text));
    let others = [
        "Fall 1901 retreats\nFrance: A BUR > PAR GAS\nGermany: A BUR",
        "Winter 1901\nFrance owns: PAR BRE\nItaly: A ROM",
    ];
    let (positions, bits) =
        ([&[opening][..], &others.map(crate::position)].concat(), Vec::from_iter(BITS.split('|')));

    let (inputs, mut orders, mut slowest) = (1000 * soak_factor(), 0, Duration::ZERO);
    for done in 1..=inputs {
        let (text, board) = (mutated(&mut rng, &corpus, &bits), rng.choice(&positions).unwrap().on(map()));
        let began = Instant::now();
        let read = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            let readings = Vec::from_iter(board.readings(&text, &powers));
            assert!(
                readings.is_sorted_by_key(|one| one.line)
                    && readings.iter().all(|one| !one.words(map()).is_empty())
            );
            _ = (
                Sheet::explain(map(), &text),
                board.read_order(&text, &powers),
                map().read_future_order(&text),
            );
            readings.iter().filter(|one| matches!(one.meaning, Meaning::Order(..))).count()
        }));
        orders += read.unwrap_or_else(|_| panic!("on {text:?}")) as u64;
        slowest = slowest.max(began.elapsed());
        assert!(slowest < Duration::from_secs(30), "{slowest:?} on {text:?}");
        if done % 1000 == 0 {
            println!("{done} inputs held {orders} orders, and the slowest took {slowest:?}");
        }
    }
    assert!(orders > inputs / 2, "the mutations leave too little to reach the grammar");
}

#[test]
fn a_line_past_the_limit_is_refused() {
    let fault = Sheet::read(map(), &format!("France:\n{}", "A Par - Bur ".repeat(100_000))).err().unwrap();
    assert_eq!(Misread::join(&fault), "line 2: a line is at most 4000 characters");
}
