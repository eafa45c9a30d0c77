//! Orders as they are pasted from zines, judges, sites and chats.

use camarilla_diplomacy::case::Case;
use camarilla_diplomacy::typed::{Misread, Sheet};
use serde_json::{Value, json};

use crate::{map, position, power};

/// Each file in `tests/pasted`: its name, its text and its model-labelled result.
pub fn samples() -> Vec<(String, String, Value)> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/pasted")).unwrap();
    let mut paths = Vec::from_iter(folder.map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.extension().is_some_and(|ending| ending == "txt"));
    paths.sort();
    let read = |path: &std::path::Path| std::fs::read_to_string(path).unwrap();
    let sample = |path: &std::path::PathBuf| {
        (
            path.display().to_string(),
            read(path),
            serde_json::from_str(&read(&path.with_extension("expect"))).unwrap(),
        )
    };
    paths.iter().map(sample).collect()
}

#[test]
fn each_sample_gives_its_result() {
    assert!(samples().len() >= 16);
    for (name, text, expect) in samples() {
        let case = Case::from_text(&text).unwrap_or_else(|cause| panic!("{name}: {cause}"));
        let written =
            |(power, order): &(_, _)| format!("{}: {order}", map().power_name(*power).to_uppercase());
        let mut orders = Vec::from_iter(case.orders.iter().map(written));
        orders.sort();
        let ruled = case.resolve().to_json();
        assert_eq!(
            json!({"orders": orders, "units": ruled["units"], "dislodged": ruled["dislodged"]}),
            expect,
            "{name}"
        );
    }
}

fn sheet(text: &str) -> String {
    match Sheet::read(map(), text) {
        Ok(sheet) => {
            let orders = sheet.orders.iter().map(|(power, order)| format!("{power} {order}"));
            Vec::from_iter(orders.chain(sheet.warnings)).join("; ")
        }
        Err(faults) => format!("refused, {}", Misread::join(&faults)),
    }
}

/// Each text must give a reading, or a refusal, that holds what stands beside it.
#[track_caller]
fn check(cases: &[(&str, &str)], is_refused: bool) {
    let wrong = cases.iter().filter_map(|(text, expected)| {
        let read = sheet(&format!("Fall 1902\n{text}"));
        let fits = if is_refused {
            read.starts_with("refused") && read.contains(expected)
        } else {
            read == *expected
        };
        (!fits).then(|| format!("{text:?} gave {read}"))
    });
    let wrong = Vec::from_iter(wrong);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn headings_of_every_kind_give_the_power() {
    let headings = "Germany (Bob)|GERMANY (Den Smith, 5 SCs):|Germany [5]|Germany - Bob Smith|Germany, 4 centres|Germany (3/3)|\
        Germany: 5 centres, 2 builds|**Germany**: (5) (+1)|## Germany|# Germany|### 🇩🇪 Germany|:flag_de: Germany|🇩🇪|:flag_de:|<:germany:123>|\
        @Germany|Germany's orders:|German orders|German|Orders for Germany|GER|Ger:|== Germany ==|Germany (bob@example.org)|\
        Germany — Today at 9:41 PM|Germany Fall 1902|Fall 1902 - Germany|Germany (Fall 1902)|Germany (Bob) (NMR)|Ｇｅｒｍａｎｙ：|\
        1. Germany|Germany (Paris Hilton)|Germany (José O'Neil) 4 units|Germany:\nOrders:|[Germany]|Germany (Mark)|Germany/Bob|\
        :germany:|Germany (A Smith)|Germany (Tom Holland)|## Germany # late|Turn 3: Fall 1902\nGermany";
    let texts =
        Vec::from_iter(headings.split('|').map(|heading| format!("France: A Par H\n{heading}\nA Mun - Bur")));
    check(&Vec::from_iter(texts.iter().map(|text| (text.as_str(), "FRA A PAR H; GER A MUN - BUR"))), false);
}

#[test]
fn rarer_spellings_are_read() {
    check(
        &[
            (
                "France: A Par-Bur; Germany: A Mun-Bur, Italy A Ven H",
                "FRA A PAR - BUR; GER A MUN - BUR; ITA A VEN H",
            ),
            (
                "France: A Par-Bur A Mar S A Par-Bur F Bre H",
                "FRA A PAR - BUR; FRA A MAR S A PAR - BUR; FRA F BRE H",
            ),
            (
                "France: A Par-Bur. A Mar-Spa and F Bre-MAO.",
                "FRA A PAR - BUR; FRA A MAR - SPA; FRA F BRE - MAO",
            ),
            ("France (A Par-Bur, A Mar-Spa)", "FRA A PAR - BUR; FRA A MAR - SPA"),
            ("France - 4 centres: (A Par-Bur) (A Mar H)", "FRA A PAR - BUR; FRA A MAR H"),
            ("France (Bob) (Par-Bur)", "FRA A PAR - BUR"),
            ("French A Par - Bur\nGerman A Mun - Bur", "FRA A PAR - BUR; GER A MUN - BUR"),
            ("Eng F Lon - Nth\nFra APar - Bur", "ENG F LON - NTH; FRA A PAR - BUR"),
            ("(FRA AMY PAR) MTO BUR", "FRA A PAR - BUR"),
            ("| France | A Par - Bur | bounced |\n|---|---|---|", "FRA A PAR - BUR"),
            ("France\n.order A.Par -&gt; Bur", "FRA A PAR - BUR"),
            ("France\n```Par-Bur```", "FRA A PAR - BUR"),
            ("France: A Par - Par; A Bur SA Par-Par", "FRA A PAR H; FRA A BUR S A PAR"),
            ("France: F Spa (S) - Lyo", "FRA F SPA/SC - LYO"),
            ("France: F Spa(sc) (S) Por; F Por H", "FRA F SPA/SC S F POR; FRA F POR H"),
            ("France: F Mao - Spa (S)", "FRA F MAO - SPA/SC"),
            ("France: F Mao - Spain southern coast", "FRA F MAO - SPA/SC"),
            ("France: F Mao - the south coast of Spain", "FRA F MAO - SPA/SC"),
            (
                "Turkey: F Con - Bul EC; F Bla S F Con - Bul-ec",
                "TUR F CON - BUL/EC; TUR F BLA S F CON - BUL/EC",
            ),
            ("England: F Lon EC; F Nth S F Lon-EC", "ENG F LON - ENG; ENG F NTH S F LON - ENG"),
            (
                "Italy: F AES-IOS; F TYS - G of Lyon; F Nwy - NorthSea",
                "ITA F AEG - ION; ITA F TYS - LYO; ITA F NWY - NTH",
            ),
            (
                "England: F Eng S F Nth C A Lon-Bel; F Nth C A Lon-Bel; A Lon-Bel",
                "ENG F ENG S F NTH; ENG F NTH C A LON - BEL; ENG A LON - BEL VIA",
            ),
            (
                "Germany: A Tyr SA TURKEY SER-TRI\nTurkey: A Ser-Tri",
                "GER A TYR S A SER - TRI; TUR A SER - TRI",
            ),
            (
                "England: <F <NTH> S *German* A hol-bel>\nGermany: A HOL-bel",
                "ENG F NTH S A HOL - BEL; GER A HOL - BEL",
            ),
            (
                "**France** (1/2)\n__Missing Orders:__\nA Paris\n__Submitted Orders:__\nA Brest - Gascony",
                "FRA A PAR H; FRA A BRE - GAS",
            ),
            ("France: No order for unit at Paris. Hold order assigned.", "FRA A PAR H"),
            ("France: NMR! A Par U\nItaly: no orders received", "FRA A PAR H"),
            ("signon fsample secret\nFrance\nA Par-Bur\nsignoff", "FRA A PAR - BUR"),
        ],
        false,
    );
}

#[test]
fn what_is_not_understood_is_refused_with_its_line() {
    check(
        &[
            ("France: A Par - Bur (or Pic)", "line 2: in “A Par - Bur (or Pic)”, “or pic” is left over"),
            ("France: A Par - Bur (if Germany agrees)", "left over"),
            ("France: A Par - Bur?", "left over"),
            ("France: A Par - Bur (*Mar - Spa*)", "left over"),
            ("France: A Par - Bur FAILS (A Mar - Spa)", "left over"),
            ("France: A Par - Bur (NSU)", "left over"),
            ("France: A Par - Bur - Mun", "two destinations"),
            ("France: A Par - Mar via Bur", "a convoy goes by sea"),
            ("France: A Mar S A Par -", "a province is missing"),
            ("France: A Mar S A Par (Bur)", "left over"),
            ("France: A Mar S A Par Germany\nA Mun H", "line 2"),
            ("France: A Mar 🛡️ Bur", "a sign stands where the order should"),
            ("France: A Par ⬅️ Bur", "line 2"),
            ("France: F Nth - Denmark Sea", "“denmark” is not a sea"),
            ("France (A Par-Bxr), A Mar H", "“bxr” is not a province"),
            ("Germany: A Bel (French) H", "is French, but the heading above it is Germany"),
            ("France: A Par H\n## Gremany\nA Mun H", "line 4: line 3 may start another power's orders"),
            ("France: A Par H\n🇪🇸\nA Mun H", "line 4: line 3 may start"),
            ("France: A Par H\nBob — Today at 9:41 PM\nA Mun H", "line 4: line 3 may start"),
            ("France: A Par H\nPrussia:\nA Mun H", "line 3"),
            ("France: A Par H\nDeadline Friday A Mar - Spa", "line 3"),
            ("France: A Par H\nBuild F Bre", "line 3: “Build F Bre” is an order for another kind of turn"),
            (
                "France: A Par H\nRetreats:\nGermany: A Mun - Bur",
                "line 4: “A Mun - Bur” is listed under retreats",
            ),
            ("France: A Par H\nSpring 1903\nA Mar H", "line 3: a second turn starts here"),
        ],
        true,
    );
}

#[test]
fn an_order_that_does_not_count_is_warned_of() {
    for (text, warning) in [
        ("# A Mar - Spa", "line 3: “# A Mar - Spa” is an order in a comment"),
        ("   Disband  SUCCEEDS", "line 3: the retreat in “Disband  SUCCEEDS” does not count"),
        ("A Ruh Stands (Retreats to Holland)", "line 3: the retreat in"),
        (
            "Retreats\nThe army at Paris retreat to Brest.",
            "line 4: “The army at Paris retreat to Brest” is one of the retreats",
        ),
        ("Unit-placement\nBuild fleet at Brest.", "line 4: “Build fleet at Brest” is one of the adjustments"),
        ("A Mar - ~~Pie~~ Spa", "FRA A MAR - SPA; line 3: “Pie” is struck through"),
        ("A Mar H # then F Bre - Mao", "line 3: “# then F Bre - Mao” is taken to be a comment"),
        ("Germany: Bob", "line 3: “Bob” is taken to be the player's name"),
    ] {
        let read = sheet(&format!("Fall 1902\nFrance: A Par H\n{text}"));
        assert!(read.starts_with("FRA A PAR H") && read.contains(warning), "{read}");
    }
}

#[test]
fn a_board_refuses_orders_for_another_turn() {
    let (fall, winter) = ("Fall 1902\nFrance: A PAR", "Winter 1902\nFrance: A PAR\nFrance owns: PAR BRE");
    let retreats = "Fall 1902 retreats\nFrance: A BUR > GAS, A PAR";
    for (board, text, fault) in [
        (fall, "A Par H\n## Fall 1903", "line 2: these orders are headed Fall 1903, but it is Fall 1902"),
        (fall, "Retreat orders for Fall of 1902.", "line 1: these orders are headed Fall 1902 retreats"),
        (fall, "Game 7: S02", "line 1: these orders are headed Spring 1902"),
        (fall, "\nBuild F Bre", "line 2: “Build F Bre” is an order for another kind of turn"),
        (
            fall,
            "Retreats:\nA Par - Bur",
            "line 2: “A Par - Bur” is listed under retreats, but it is Fall 1902",
        ),
        (winter, "A Par - Bur", "line 1: “A Par - Bur” is an order for another kind of turn"),
        (
            retreats,
            "F1902M\nA Bur - Gas",
            "line 1: these orders are headed Fall 1902, but it is Fall 1902 retreats",
        ),
        (retreats, "A Par - Pic", "line 1: “A Par - Pic” is an order for another kind of turn"),
    ] {
        let faults = position(board).on(map()).read(text, &[power("France")]).unwrap_err();
        assert!(Misread::join(&faults).starts_with(fault), "{text}: {faults:?}");
    }
}

#[test]
fn each_line_says_how_it_was_read() {
    let text = "Autumn 1902\n\nFrance (Bob) par-bur; mar s par-bur\nDeadline: Friday\nF Bre H";
    let expected = [
        "line 1: “Autumn 1902” is the heading for Fall 1902",
        "line 3: “France (Bob)” is the heading for France",
        "line 3: “par-bur” is France's Army Paris to Burgundy",
        "line 3: “mar s par-bur” is France's Army Marseilles supports Paris to Burgundy",
        "line 4: “Deadline: Friday” is a remark",
        "line 5: “F Bre H” is France's Fleet Brest holds",
    ];
    let (sheet, readings) = Sheet::explain(map(), text).unwrap();
    assert_eq!(Vec::from_iter(readings.iter().map(|one| one.words(map()))), expected);
    assert_eq!(Vec::from_iter(sheet.position.on(map()).readings(text, &[])), readings);
    let named =
        Vec::from_iter(map().turns_named(text).into_iter().map(|(line, turn)| (line, turn.to_string())));
    assert_eq!(named, [(1, "Fall 1902".to_owned())]);
}

#[test]
fn orders_go_to_no_power_that_merely_stands_above_them() {
    let unsure = "may start another power's orders";
    check(
        &[
            ("| France | Germany |\n| A Par - Bur | A Mun - Ruh |", unsure),
            ("France\tGermany\tItaly\nA Par - Bur\tA Mun - Ruh\tA Ven H", unsure),
            ("France: A Par H\nFrom: bob@example.org\nA Mun - Ruh", unsure),
            ("France: A Par H\nsignoff\nA Mun - Ruh", unsure),
        ],
        true,
    );
    check(
        &[
            ("France: no orders; Germany: A Mun H", "GER A MUN H"),
            ("From: bob@example.org\nGermany: A Mun H\nsignoff", "GER A MUN H"),
        ],
        false,
    );
}
