//! What bots write.

use camarilla_engine::BotRng;

use crate::Stat;

/// The two lists' lengths share no factor, so the first 600 names all differ.
pub(super) fn name(number: usize) -> String {
    const GIVEN: [&str; 24] = [
        "Agna", "Boris", "Cyra", "Doran", "Edda", "Fenwick", "Greta", "Halvar", "Ilse", "Jory", "Katrin",
        "Lucan", "Mirren", "Nils", "Odile", "Piet", "Quilla", "Rurik", "Sabine", "Tomas", "Ulla", "Viktor",
        "Wynne", "Yuri",
    ];
    const FAMILY: [&str; 25] = [
        "Voss", "Thorne", "Marsh", "Kessel", "Dray", "Orlo", "Penn", "Stroud", "Garrow", "Lisle", "Crake",
        "Haldane", "Roke", "Ashby", "Wick", "Novak", "Brandt", "Tarn", "Elling", "Fosse", "Ivory", "Jessop",
        "Quarrie", "Udall", "Yarrow",
    ];
    format!("{} {}", GIVEN[number % GIVEN.len()], FAMILY[number % FAMILY.len()])
}

pub(super) fn party(objective: Stat, namesakes: usize) -> String {
    let name = [
        "The Laurel Circle",
        "The Golden Purse",
        "The Olive Branch",
        "The Candle League",
        "The Hammer Union",
        "The Iron Front",
    ][objective as usize];
    if namesakes == 0 { name.to_owned() } else { format!("{name} {}", namesakes + 1) }
}

/// By archetype.
pub(super) const BIOGRAPHIES: [[&str; 3]; 4] = [
    [
        "Changing sides at exactly the right moment.",
        "Third child, and the only one who can count.",
        "The portraits of our ancestors came with the house.",
    ],
    [
        "A doorstep. I have since bought it.",
        "I sold the same bridge to both of its banks.",
        "Keeping the receipts.",
    ],
    [
        "Never give an order that you would not follow.",
        "I held a gate for a night, and then found the key.",
        "Peace broke out.",
    ],
    [
        "A very long poem that everyone claims to have read.",
        "Somebody read it.",
        "The moon, and what it is for.",
    ],
];

/// By the stat that they raise.
pub(super) const TITLES: [&[&str]; 6] = [
    &[
        "A theatre in every town",
        "Pensions for poets",
        "A national festival",
        "Free the printers",
        "A mural for every wall",
    ],
    &[
        "Abolish the tolls",
        "A national bank",
        "Open a free port",
        "One set of weights",
        "Markets on holy days",
    ],
    &[
        "An embassy in every capital",
        "Return the captured flags",
        "Host a peace congress",
        "Open the borders",
        "Exchange our students",
    ],
    &[
        "Rebuild the high temple",
        "A weekly day of prayer",
        "Restore the tithe",
        "Pay for the pilgrims",
        "A chaplain for every school",
    ],
    &[
        "Dig the deep mines",
        "Prizes for inventors",
        "Night shifts for all",
        "A school of engineers",
        "Nationalise the foundries",
    ],
    &[
        "Fortify the frontier",
        "Two years of service",
        "Double the soldiers' pay",
        "Build a new fleet",
        "An academy of war",
    ],
];

pub(super) fn speech(raise: Stat, lower: Stat, rng: &mut BotRng) -> String {
    match rng.u8(..4) {
        0 => format!(
            "For too long this house has fed {lower} and starved {raise}. I ask you to put that right."
        ),
        1 => format!(
            "Some will say that {lower} must suffer for this. I say that {raise} has suffered enough."
        ),
        2 => format!(
            "Our grandchildren will not ask what we did for {lower}. They will ask what we did for {raise}."
        ),
        _ => format!(
            "I have nothing against {lower}; some of my best friends depend on it. But {raise} cannot wait."
        ),
    }
}
