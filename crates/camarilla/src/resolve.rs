//! `camarilla resolve`: rulings without a server.

use std::io::{BufWriter, Write};

use serde_json::json;

use crate::failure::{Failure, printable};
use crate::{args, cases, games, input};

pub fn run(args: &args::Resolve, out: &mut impl Write) -> Result<(), Failure> {
    let kind = games::kinds().find(|kind| kind.name == args.kind).expect("the arguments name a known kind");
    let cases = cases::split(&input::read(args.file.as_deref())?.text, kind.key);
    let (total, mut bad, mut out) = (cases.len(), 0, BufWriter::new(out));
    for (index, case) in cases.into_iter().enumerate() {
        let ruled = case
            .json
            .and_then(|json| (kind.rule)(&json))
            .map_err(|cause| format!("line {}: {cause}", case.line));
        if total > 1 && !args.json {
            writeln!(out, "{}Case {}", if index == 0 { "" } else { "\n" }, index + 1)?;
        }
        match ruled {
            Ok((_, json)) if args.json => writeln!(out, "{json}")?,
            Ok((words, _)) => write!(out, "{words}")?,
            Err(cause) => {
                bad += 1;
                if args.json {
                    writeln!(out, "{}", json!({"error": cause}))?;
                } else if total > 1 {
                    writeln!(out, "Not resolved.")?;
                }
                out.flush()?;
                eprintln!("camarilla: {}", printable(&cause));
            }
        }
    }
    out.flush()?;
    match (bad, total) {
        (0, _) => Ok(()),
        (_, 1) => Err("The case could not be resolved.".to_owned().into()),
        _ => Err(format!("{bad} of {total} cases could not be resolved.").into()),
    }
}
