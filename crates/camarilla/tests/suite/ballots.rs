//! `camarilla resolve ballots`.

use std::io::{Cursor, Write};
use std::path::PathBuf;

use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::layout::{children, root};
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

fn refused(file: impl AsRef<[u8]>) -> String {
    let ran = count(file);
    assert_eq!(ran.status, 1, "{ran:?}");
    ran.err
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
        ("Timestamp,Name,A,B\n1/1/2027,Ann,about 6,1", "row 2: “about 6” under “A”"),
        ("Timestamp,Name,A,B\n1/1/2027,Ann,NaN,1", "row 2: “NaN” under “A”"),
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
        A tie goes to the proposal with more voters, and then to the earlier one.\nBallots counted: 3\n\
        Columns\n  Proposals: C “Airships”, D “Théâtre”, E “Time off”\n  Voter: A “Character”\n  Prestige: B “Prestige”\n";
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
fn a_doubtful_column_that_changes_what_passes_stops_the_count_and_either_flag_settles_it() {
    for (file, doubted) in [
        ("Name,Prestige as of Monday,A\nAnn,3,1", "B “Prestige as of Monday”"),
        ("Name,Height,Votes [A],Votes [B]\nAnn,3,1,1", "B “Height”"),
        ("Name,A,B,Gesamt\nAnn,1,2,3\nBob,2,,2", "D “Gesamt”"),
        ("Name,Prestige points,Prestige,A\nAnn,1,9,3", "B “Prestige points”"),
        ("Name,Dauer,Roads,Ships\nAnn,83,1,2\nBob,62,2,", "B “Dauer”"),
        ("Name,Seed,Roads,Ships\nAnn,4,1,2\nBob,3,2,", "B “Seed”"),
        ("Name,Mail,Roads,Ships\nAnn,4,1,2", "B “Mail”"),
        ("Zeit,Seite,Name,Roads,Ships\n1.2.2027,3,Ann,1,2\n2.2.2027,3,Bob,2,", "B “Seite”"),
        ("Name,Roads,Ships,How was your week?\nAnn,1,2,5", "D “How was your week?”"),
    ] {
        let said = refused(file);
        assert!(said.contains(&format!("row 1: column {doubted} may not be a proposal")), "{file}: {said}");
        let flags = said.split("--proposals ").skip(1).map(|rest| rest.split(' ').next().unwrap());
        let passes = |flag| {
            let ran = run(&["resolve", "ballots", "--json", "--proposals", flag], file);
            assert!(ran.status == 0, "{file}: {ran:?}");
            ran.out.split("\"totals\"").any(|part| part.contains(doubted[5..].trim_end_matches('”')))
        };
        assert_eq!(Vec::from_iter(flags.map(passes)), [true, false], "{file}: {said}");
    }
}

#[test]
fn a_doubtful_column_that_changes_nothing_is_named_in_a_warning() {
    for (file, doubt, proposals) in [
        ("Name,Height,Votes [A],Votes [B]\nAnn,1,3,2", "B “Height” is counted as a proposal", 3),
        ("Name,Finished,A,B\nAnn,1,3,2\nBob,1,3,2", "B “Finished” is left out", 2),
        ("Name,Prestige,Age,A,B\nAnn,5,30,3,2\nBob,5,41,3,2", "C “Age” is left out", 2),
        ("Timestamp,Name,Home,A,B\n1/1/2027,Ann,Eastmere,3,2", "C “Home” is left out, as it holds words", 2),
    ] {
        let ran = count(file);
        assert!(ran.err.lines().count() == 1 && ran.err.contains(doubt), "{file}: {ran:?}");
        assert_eq!(counted(file)["totals"].as_object().unwrap().len(), proposals, "{file}");
    }
}

#[test]
fn a_proposal_may_have_a_title_that_a_form_uses() {
    let file = "Submission ID,Submitted at,Character,Prestige,Progress,Voter ID,Status\n\
        a,2027-01-01 10:00,Ann,6,3,2,1\nb,2027-01-01 11:00,Bob,4,2,1,\n";
    assert_eq!(counted(file)["totals"], json!({"Progress": 5, "Voter ID": 3, "Status": 1}));
    let file =
        "Recorded Date,Progress,Character,Progress,Roads\n2027-01-01,100,Ann,3,\n2027-01-02,100,Bob,,1\n";
    assert_eq!(counted(file)["totals"], json!({"Progress": 3, "Roads": 1}));
}

#[test]
fn the_flag_names_proposals_by_letter_range_or_heading() {
    let file = "Name,Home,\"Roads, at last\",Ships,Total,Age\nAnn,Eastmere,1,2,3,40\n";
    let chosen = |list| run(&["resolve", "ballots", "--json", "--proposals", list], file);
    for list in ["C-E", "e, c,D", "Roads, at last,ships,E", "\"Roads, at last\",D:E"] {
        let ruling: Value = serde_json::from_str(&chosen(list).out).unwrap();
        assert_eq!(ruling["totals"], json!({"Roads, at last": 1, "Ships": 2, "Total": 3}), "{list}");
    }
    for (list, cause) in [
        ("C,Z", "“Z” is neither a heading nor a column from A to F"),
        ("A-C", "column A “Name” names the voters"),
        ("B", "row 2: “Eastmere”"),
        (",", "names no column"),
    ] {
        let ran = chosen(list);
        assert!(ran.status == 1 && ran.err.contains(cause), "{list}: {ran:?}");
    }
}

/// Ann votes for A in row 2 and for B in row 3, and Bob casts a blank ballot in row 4.
fn twice([a, b, bob]: [&str; 3]) -> String {
    format!("Timestamp,Name,A,B\n{a},Ann,1,\n{b},Ann,,1\n{bob},Bob,,\n")
}

#[test]
fn p17_the_first_ballot_is_the_earliest_wherever_it_stands() {
    for (times, first) in [
        (["2026/12/20 1:00:00 PM GMT", "2026/12/20 9:00:00 AM GMT", ""], "B"),
        (["2026-12-20T10:00:00+02:00", "2026-12-20T09:00:00Z", ""], "A"),
        (["2026/11/01 1:10:00 AM EST", "2026/11/01 1:50:00 AM EDT", ""], "B"),
        (["01/02/2027", "02/01/2027", "13/01/2027"], "B"),
        (["01/02/2027", "02/01/2027", "01/13/2027"], "A"),
        (["01.02.2027", "02.01.2027", ""], "B"),
        (["01/03/2027", "01/02/2027", ""], "B"),
        (["Jan 2 2027", "Dec 30 2026", ""], "B"),
        (["46377.5", "46376.5", ""], "B"),
        (["2027-01-02", "2027-01-02", "2027-01-03"], "A"),
        (["2027-01-02", "2027-01-02", "2027-01-01"], "B"),
        (["", "", ""], "A"),
    ] {
        assert_eq!(counted(twice(times))["passed"], json!([first]), "{times:?}");
    }
    for file in [
        "Date,Time,Name,A,B\n2027-01-02,18:00,Ann,1,\n2027-01-02,9:00,Ann,,1\n",
        "Start time,Completion time,Name,A,B\n1/1/27 9:00,1/1/27 12:00,Ann,1,\n1/1/27 10:00,1/1/27 11:00,Ann,,1\n",
        "Horodateur,Name,A,B\n21/12/2026 9:00,Ann,1,\n20/12/2026 9:00,Ann,,1\n",
    ] {
        assert_eq!(counted(file)["passed"], json!(["B"]), "{file}");
    }
}

#[test]
fn p17_stray_punctuation_does_not_make_a_second_voter() {
    assert_eq!(counted("Name,A\nKell,1\nKell.,2\n**kell**,4\n?,8\n")["totals"], json!({"A": 9}));
}

#[test]
fn p17_a_time_that_is_unclear_is_named_only_if_it_matters() {
    for (times, cause) in [
        (
            ["01/02/2027", "02/01/2027", ""],
            "row 3: “02/01/2027” comes before “01/02/2027” in row 2 if the day",
        ),
        (["2027-01-01", "yesterday", ""], "row 3: “yesterday” in column A cannot be read as a time"),
        (["", "2027-01-01", ""], "row 2: “” in column A cannot be read as a time"),
    ] {
        let file = twice(times);
        assert!(refused(&file).contains(cause), "{}", refused(&file));
        assert_eq!(counted(file.replace("Ann,,1", "Ann,1,"))["totals"], json!({"A": 1, "B": 0}));
        assert_eq!(counted(file.replace("Ann,,1", "Cy,,1"))["totals"], json!({"A": 1, "B": 1}));
    }
}

fn export(name: &str) -> PathBuf {
    root().join("crates/camarilla/tests/cases/ballots").join(name)
}

#[test]
fn each_service_s_export_gives_its_result() {
    let mut files = children(&export(""));
    files.retain(|file| file.extension().unwrap() != "expect");
    assert!(files.len() > 15);
    for file in files {
        // Those with no result of their own all hold the same ballots.
        let own = export(&format!("{}.expect", file.file_prefix().unwrap().display()));
        let expected = std::fs::read(if own.exists() { own } else { export("others.expect") }).unwrap();
        let ran = run(&["resolve", "ballots", "--json", file.to_str().unwrap()], "");
        assert_eq!(
            serde_json::from_str::<Value>(&ran.out).ok(),
            serde_json::from_slice(&expected).ok(),
            "{}: {ran:?}",
            file.display()
        );
    }
}

#[test]
fn previews_and_unsent_responses_are_left_out_by_their_rows_in_the_sheet() {
    for file in ["qualtrics.csv", "qualtrics.xlsx"] {
        let said = count(std::fs::read(export(file)).unwrap()).err;
        assert!(said.contains("row 4: left out, as a preview"), "{said}");
        assert!(said.contains("row 5: left out, as a response that was never submitted"), "{said}");
    }
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn an_archive_gives_its_one_sheet_of_ballots_or_says_why_not() {
    let (plain, roster) = (PLAIN.as_bytes(), b"Character,Prestige\nAnn,2\n");
    let beside = zipped(&[("a/roster.csv", roster), ("__MACOSX/a/._b.csv", b"\0\x05"), ("a/b.csv", plain)]);
    assert_eq!(counted(&beside), counted(PLAIN));
    assert!(count(&beside).err.contains("only “a/b.csv” is counted"));
    let workbook = std::fs::read(export("microsoft-quiz.xlsx")).unwrap();
    assert_eq!(counted(zipped(&[("Excel/Week 3.xlsx", &workbook)])), counted(&workbook));
    for (file, cause) in [
        (zipped(&[("1.csv", plain), ("2.csv", plain)]), "more than one sheet: “1.csv”, “2.csv”"),
        (zipped(&[("1.pdf", b"%PDF")]), "holds no CSV file or workbook"),
        (zipped(&[("1.zip", &beside)]), "another archive"),
        (beside[..60].to_vec(), "cannot be read as a workbook or a zip file"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".to_vec(), "is an .xls workbook"),
    ] {
        assert!(refused(&file).contains(cause), "{cause}: {}", refused(&file));
    }
}

fn ods(rows: &str) -> Vec<u8> {
    let content = format!(
        "<office:document-content><table:table table:name=\"S\">{rows}</table:table></office:document-content>"
    );
    zipped(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", content.as_bytes()),
    ])
}

fn xlsx(rows: &str, shared: &str) -> Vec<u8> {
    let link = |kind, to| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!("<Relationships><Relationship Id=\"r\" Type=\"{kind}\" Target=\"{to}\"/></Relationships>")
    };
    zipped(&[
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml").as_bytes()),
        ("xl/workbook.xml", b"<workbook><sheets><sheet name=\"S\" r:id=\"r\"/></sheets></workbook>"),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "worksheets/s.xml").as_bytes()),
        ("xl/sharedStrings.xml", format!("<sst><si><t>{shared}</t></si></sst>").as_bytes()),
        ("xl/worksheets/s.xml", format!("<worksheet><sheetData>{rows}</sheetData></worksheet>").as_bytes()),
    ])
}

#[test]
fn what_unpacks_past_the_limit_is_refused() {
    let stating = |size: u32| {
        let mut zip = zipped(&[("a.csv", PLAIN.as_bytes())]);
        let directory = zip.windows(4).position(|mark| mark == b"PK\x01\x02").unwrap();
        zip[directory + 24..directory + 28].copy_from_slice(&size.to_le_bytes());
        zip
    };
    assert!(refused(stating(10)).contains("larger than its declared"));
    let row = |rows: u32, columns: u32, text: &str| {
        format!(
            "<table:table-row table:number-rows-repeated=\"{rows}\"><table:table-cell office:value-type=\"string\" \
            table:number-columns-repeated=\"{columns}\"><text:p>{text}</text:p></table:table-cell></table:table-row>"
        )
    };
    let long = "a".repeat(1 << 20);
    for file in [
        stating((64 << 20) + 1),
        ods(&row(1_000_000, 1000, "1")),
        ods(&row(1, 100, &long)),
        ods(&row(1, 1, "<text:s text:c=\"2000000000\"/>")),
        xlsx(&"<row><c t=\"s\"><v>0</v></c></row>".repeat(100), &long),
        xlsx(&String::from_iter((1..5000).map(|n| format!("<row><c r=\"XFD{n}\"><v>1</v></c></row>"))), ""),
    ] {
        let said = refused(file);
        assert!(said.contains("unpacks to more than the limit of 64 MiB"), "{said}");
    }
}

#[test]
fn a_workbook_s_cell_that_holds_no_points_is_named() {
    for (cell, cause) in [
        ("<c r=\"B7\"><f>1+2</f></c>", "row 7: “=1+2”"),
        ("<c r=\"B7\" t=\"e\"><v>#REF!</v></c>", "row 7: “#REF!”"),
        ("<c r=\"XFD1048576\"><v>1</v></c>", "row 1048576: a sheet can have at most 1000 columns"),
    ] {
        let head = "<row><c r=\"A2\" t=\"s\"><v>0</v></c><c r=\"B2\"><v>1984</v></c></row>";
        let said = refused(xlsx(&format!("{head}<row><c r=\"A7\"><v>7</v></c>{cell}</row>"), "Name"));
        assert!(said.contains(cause), "{said}");
    }
}

#[test]
fn a_code_fence_is_no_voter() {
    let ruling = |file: String| run(&["resolve", "ballots"], file).out;
    assert!(ruling(PLAIN.into()).contains("Ballots counted: 3"));
    assert_eq!(ruling(format!("```csv\n{PLAIN}```\n")), ruling(PLAIN.into()));
    assert_eq!(counted("| Name | A |\n|---|---:|\n| Ann | 2 |\n")["totals"], json!({"A": 2}));
}

#[test]
fn what_a_form_asks_about_the_voter_and_what_a_sheet_adds_up_are_no_votes() {
    let totals = json!({"Roads": 3, "Walls": 4});
    for about in ["How many points do you have?", "Votes available", "Seat number"] {
        let file = format!("Character,{about},Roads,Walls\nAnn,5,1,4\nBo,6,2,0\n");
        assert_eq!(counted(file)["totals"], totals, "{about}");
    }
    for last in ["Subtotal", "Result", "Summe"] {
        let file = format!("Name,Roads,Walls\nAnn,1,4\nBo,2,0\n{last},3,4\n");
        assert_eq!(counted(file)["totals"], totals, "{last}");
    }
    // One person may play two characters.
    for voter in
        ["Your character (as on the roster)", "Character name (first and last)", "Which MP are you playing?"]
    {
        let file = format!("Name,{voter},Roads,Walls\nCy,Ann,1,4\nCy,Bo,2,0\n");
        assert_eq!(counted(file)["totals"], totals, "{voter}");
    }
}
