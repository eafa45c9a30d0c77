//! The two nations of the source, retold, with maps and hooks of our own.

use crate::Stat::{self, Art, Commerce, Diplomacy, Faith, Industry, Military};
use crate::nation::Setting;

pub(crate) struct Gazetteer {
    pub name: &'static str,
    pub description: &'static str,
    pub newspaper: &'static str,
    pub setting: Setting,
    pub truths: [&'static str; 3],
    pub samples: [(&'static str, Stat, Stat); 6],
    pub own: [&'static str; 7],
    /// Around the outer ring, each neighbour and its three regions.
    pub neighbours: [(&'static str, [&'static str; 3]); 4],
    pub hooks: &'static [&'static str],
}

pub(crate) const BYSMIA: Gazetteer = Gazetteer {
    name: "Bysmia",
    description: "Hemmed in by neighbours at the centre of the world of Thurranir, Bysmia gets long winters, brief summers, \
        and the famous Black Iron of its mountains. Its nobles fanned years of resentment into a revolt, threw down the king, \
        and set up a parliament in the people's name. Most of its seats went to themselves.",
    newspaper: "The Bysmian Herald",
    setting: Setting::Land,
    truths: [
        "This is old-fashioned fantasy. There is magic in Thurranir, but hardly anyone you meet has any.",
        "The country is cold, and life in it is hard.",
        "Almost nobody has tried a parliament before, and nobody here knows how one is meant to work.",
    ],
    samples: [
        ("Name a poet to speak for the nation", Art, Faith),
        ("Pay for a fleet of airships", Military, Commerce),
        ("Put a duty on diamonds", Commerce, Diplomacy),
        ("Ship our coal to the Rolan Empire", Diplomacy, Industry),
        ("Put the dead to work in the foundries", Industry, Faith),
        ("Make the king's barracks a cathedral", Faith, Military),
    ],
    own: ["Karsgrad", "Black Iron Peaks", "Eastmere", "Barleyvale", "Old Crown", "Wolfmarch", "Frostfen"],
    neighbours: [
        ("the Skeld Clans", ["The Teeth", "Skeldmoor", "Whitewater"]),
        ("the Tessaly League", ["Port Tessaly", "Salt Isles", "Amber Coast"]),
        ("the Rolan Empire", ["Rola", "Sunward", "The Marches"]),
        ("the Elder Wood", ["Greenhollow", "Thornwick", "Mistholm"]),
    ],
    hooks: &[
        "A man with the old king's nose has been drawing crowds in the north. He says that he only wants to be left alone.",
        "The deepest Black Iron mine has broken into a chamber that nobody dug. The night shift will not go back.",
        "Winter has come five weeks early, and the granary ledgers do not match the granaries.",
        "The crown has gone from its case in the Entrance Hall. The lock was not forced.",
        "Veterans of the revolt are camped outside Parliament, asking which of its promises is to be kept first.",
        "A village has elected a parliament of its own, and declines to be taxed by this one.",
        "A sword of Black Iron has been taken from a foreign raider. Its maker's mark is three months old.",
        "The royal executioner, unpaid since the revolt, has offered to publish his diaries.",
    ],
};

pub(crate) const BANQUO: Gazetteer = Gazetteer {
    name: "Banquo",
    description: "War between the planets taught the many peoples of Banquo to share one government. Their world has every \
        climate, and it lies where two galaxies meet, so that rare cargo and rarer inventions pass through it both ways. Of late, \
        some of the ships have not been arriving. The crews in the dockside bars say that something dark is taking them.",
    newspaper: "The Banquo Signal",
    setting: Setting::Stars,
    truths: [
        "This is science fiction, with starships, teleporters and machines that make your dinner.",
        "Banquo has peoples and cultures of every sort, and all of them are human, more or less.",
        "Something strange is out there, and it is getting closer.",
    ],
    samples: [
        ("Commission an opera for the whole galaxy", Art, Faith),
        ("Arm every freighter", Military, Commerce),
        ("Charge a toll at Twin Gate", Commerce, Diplomacy),
        ("Share our reactor designs", Diplomacy, Industry),
        ("Mine the sacred moon", Industry, Faith),
        ("Send pilgrims, not warships, into the Dark", Faith, Military),
    ],
    own: ["Lochaber", "Twin Gate", "High Docks", "Fleance", "Coldharbour", "Cawdor Station", "Three Sisters"],
    neighbours: [
        ("the Meridian Combine", ["Meridian", "Ledger", "Free Port Nine"]),
        ("the Oruun Hegemony", ["Oruun", "The Anvil", "Far Bastion"]),
        ("the Drift Clans", ["The Shoals", "Wreckhaven", "Last Light"]),
        ("the Choir Worlds", ["Cantor", "Vesper", "Antiphon"]),
    ],
    hooks: &[
        "A freighter lost in the Dark a year ago has docked on schedule. Her crew think that they left on Tuesday.",
        "Three stars near the Dark have gone out. The observatory has been told to call it a lens fault.",
        "A signal from the Dark has been decoded. It is the minutes of next week's sitting.",
        "The southern continent says that it joined the Federation for one war only, and that the war is over.",
        "Insurers will no longer cover the outer route, and the captains who still fly it are getting very rich.",
        "A cargo from the other galaxy has sat unclaimed for a month. It is now slightly larger.",
        "Children all over Banquo have begun to draw the same black circle.",
        "The last ship to vanish was carrying the only signed copy of the Articles of Federation.",
    ],
};

impl Gazetteer {
    pub(super) fn all(&self) -> Vec<&'static str> {
        let (about, samples) =
            ([self.name, self.description, self.newspaper], self.samples.map(|sample| sample.0));
        let (holders, foreign) =
            (self.neighbours.map(|one| one.0), self.neighbours.map(|one| one.1).concat());
        [&about, &self.truths, &samples[..], &self.own, &holders, &foreign, self.hooks].concat()
    }
}
