//! `camarilla resolve ballots`.

use serde_json::{Value, json};

use crate::support::{Ran, run};

const PLAIN: &str = "Character,Prestige,Airships,Théâtre,Time off\nZoë,9,6,,3\nBones,2.5,,2,\nKell,3,0,2,1\n";

fn count(file: impl AsRef<[u8]>) -> Ran {
    run(&["resolve", "ballots", "--json"], file)
}

fn counted(file: impl AsRef<[u8]>) -> Value {
    let ran = count(&file);
    assert_eq!(ran.status, 0, "{}: {ran:?}", String::from_utf8_lossy(file.as_ref()));
    serde_json::from_str(&ran.out).unwrap()
}

#[test]
fn p18_a_file_gives_the_same_result_however_a_spreadsheet_saved_it() {
    let expected =
        json!({"totals": {"Airships": 6, "Théâtre": 4, "Time off": 4}, "passed": ["Airships", "Théâtre"]});
    let each_row = |change: fn(usize, &str) -> String| {
        PLAIN.lines().enumerate().map(|(n, row)| change(n, row) + "\n").collect::<String>()
    };
    let semicolons = PLAIN.replace(',', ";").replace("2.5", "2,5");
    let texts = [
        PLAIN.to_owned(),
        format!("\u{feff}{}", PLAIN.replace('\n', "\r\n")),
        PLAIN.replace('\n', "\r"),
        format!("sep=;\n{semicolons}"),
        PLAIN.replace(',', "\t"),
        PLAIN.replace(',', " , ").replace("Character", "CHARACTER").replace("Prestige", "prestige"),
        PLAIN
            .replace("Character", "Name")
            .replace(",6,", ",6.0,")
            .replace(",3\n", ",3.00E+00\n")
            .replace("2.5", "2½")
            .replace('é', "e\u{301}"),
        format!("Week 3, by name\n\nName,,\n,,,,\n{}", PLAIN.replace("\nBones", "\n\n,,,,\nBones")),
        format!("{PLAIN}Total,14.5,6,4,4\n{}", PLAIN.lines().next().unwrap()),
        each_row(|_, row| format!("\"{}\"", row.replace(',', "\", \""))),
        each_row(|_, row| format!(",{},,", row.trim_end_matches(','))),
        each_row(|n, row| {
            format!(
                "{},{row}",
                if n == 0 { "Timestamp,Email Address" } else { "25/12/2026 18:00:01,a@example.org" }
            )
        }),
        each_row(|n, row| {
            format!(
                "{},{row}",
                if n == 0 { "ID,Zeitstempel,Name,Notes" } else { "7,25.12.2026 18:00,Ann,late" }
            )
        }),
    ];
    let utf16: Vec<u8> =
        format!("\u{feff}{}", PLAIN.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for file in texts
        .into_iter()
        .map(String::into_bytes)
        .chain([utf16, semicolons.chars().map(|c| c as u8).collect()])
    {
        assert_eq!(counted(&file), expected, "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn p17_a_second_ballot_and_an_overspent_one_are_left_out_with_a_warning_that_names_the_row() {
    let file = "Week 3\n\nName,Prestige,\"A\nbill\",B\nAnn,2.5,3,\n\nBob,2,2,\n bob ,2,,2\nAnn,2.5,,1\n";
    let ran = count(file);
    assert_eq!(counted(file)["totals"], json!({"A bill": 2, "B": 1}));
    let warnings: Vec<_> = ran.err.lines().collect();
    assert!(
        warnings.len() == 2 && warnings[0].contains("row 4: left out, from Ann. That ballot spends 3"),
        "{ran:?}"
    );
    assert!(warnings[0].ends_with("Their ballot in row 8 counts instead."), "{ran:?}");
    assert!(
        warnings[1].contains("row 7: left out, as a second ballot from bob. The one in row 6 stands"),
        "{ran:?}"
    );
}

#[test]
fn a_file_that_cannot_be_counted_is_told_the_row_and_the_cause() {
    for (file, cause) in [
        ("Voter,A\nAnn,1", "no row has a heading “Character” or “Name”"),
        ("Name,Prestige\nAnn,1", "row 1: there is no column for a proposal"),
        ("Name,A,a\nAnn,1,1", "row 1: columns B and C are both headed"),
        ("Name,A\nAnn,1\n\nBob,two", "row 4: “two” under “A” is not a whole number"),
        ("Name,A\nAnn,-1", "row 2: “-1”"),
        ("Name,A\nAnn,1.5", "row 2: “1.5”"),
        ("Name;A\nAnn;1,000", "row 2: “1,000”"),
        ("Name,A\n,1", "row 2: it has no name"),
        ("Name,A\nSmith, Ann,1", "row 2: “1” is in column C, which has no heading"),
        ("Name,Prestige,A\nAnn,,1\nBob,2,1", "row 2: “” is not an amount of Prestige"),
        ("Name,A,B\nAnn,1,1\n\"Bob,1,1\nCy,1,1\n", "row 3: a quotation mark"),
        ("Name,A,Notes\nAnn,1,\"so\nBob,1,true\"\n", "row 2: a quotation mark"),
        ("Name,Home,A\nAnn,Eastmere,1", "delete the column if it is not a proposal"),
        ("Name,Prestige score,My Prestige,A\nAnn,1,1,1", "columns B and C both ask for Prestige"),
        ("Name,A,B\nAnn,1,01/02/1900", "row 2: “01/02/1900” under “B”"),
    ] {
        let ran = count(file);
        assert!(
            ran.status == 1 && ran.err.contains(cause) && ran.out.starts_with("{\"error\":"),
            "{file}: {ran:?}"
        );
    }
}

#[test]
fn the_count_explains_itself() {
    let expected = "The count [P18]\n     6  Airships  PASSED\n     4  Théâtre  PASSED\n     4  Time off\n  \
        A tie goes to the proposal with more voters, and then to the earlier one.\nBallots counted: 3\n";
    assert_eq!(run(&["resolve", "ballots"], PLAIN).out, expected);
}

#[test]
fn a_form_s_own_questions_are_not_counted_as_proposals() {
    let expected = json!({"totals": {"Total War": 3, "Prestige for the Guilds": 2}, "passed": ["Total War", "Prestige for the Guilds"]});
    for (headings, cells) in [
        ("Character,How much Prestige do you have?", "3"),
        ("What is your character's name?,Current Prestige Score", "3"),
        ("Character,Prestige,#,Week,Response number", "3,7,4,9"),
        ("Character,Total Prestige,Total spent,Points left", "3,3,1"),
        ("Which character are you playing?,What is your name?,Prestige,Party", "Pat,3,Whigs"),
        ("Character,Prestige,Comments", "3,\"Well, well.\nFirst roads, then \"\"ships\"\", I say\""),
    ] {
        let file = format!(
            "{headings},Total War,Prestige for the Guilds\nAnn,{cells},2,1\nBob,{cells},1,1\nCy,{cells},0,4\n"
        );
        assert_eq!(counted(&file), expected, "{file}");
        let warnings = count(&file).err;
        assert!(warnings.lines().count() == 1 && warnings.contains("from Cy"), "{file}: {warnings}");
    }
}

#[test]
fn a_column_that_may_not_be_a_proposal_is_named_in_a_warning() {
    for (file, doubt) in [
        (
            "Name,Prestige as of Monday,A\nAnn,3,1",
            "column B, “Prestige as of Monday”, is counted as a proposal",
        ),
        ("Name,Age,Votes [A],Votes [B]\nAnn,30,1,1", "column B, “Age”, is counted as a proposal"),
        (
            "Name,A,B,Gesamt\nAnn,1,2,3\nBob,2,,2",
            "column D, “Gesamt”, is counted as a proposal. It is the sum",
        ),
        ("Name,Prestige points,Prestige,A\nAnn,1,3,3", "column B, “Prestige points”, is left out"),
    ] {
        let ran = count(file);
        assert!(
            ran.status == 0 && ran.err.lines().count() == 1 && ran.err.contains(doubt),
            "{file}: {ran:?}"
        );
    }
}

#[test]
fn a_code_fence_is_no_voter() {
    let ruling = |file: String| run(&["resolve", "ballots"], file).out;
    assert!(ruling(PLAIN.into()).contains("Ballots counted: 3"));
    assert_eq!(ruling(format!("```csv\n{PLAIN}```\n")), ruling(PLAIN.into()));
}
