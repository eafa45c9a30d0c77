//! `camarilla resolve`: rulings without a server.

use std::io::{BufWriter, Write};

use camarilla_engine::{Reads, Ruling};
use serde_json::json;

use crate::failure::{Failure, printable};
use crate::{args, cases, games, input};

pub fn run(args: &args::Resolve, out: &mut impl Write) -> Result<(), Failure> {
    let kind = games::kinds().find(|kind| kind.name == args.kind).expect("the arguments name a known kind");
    let read = if matches!(kind.reads, Reads::Sheet(_)) { input::read_sheet } else { input::read };
    let text = read(args.file.as_deref())?.text;
    let rulings: Box<dyn ExactSizeIterator<Item = Result<Ruling, String>>> = match kind.reads {
        Reads::Sheet(rule) => Box::new([rule(&text, args.proposals.as_deref())].into_iter()),
        Reads::Board { typed, .. } if !cases::is_json(&text) => Box::new([typed(&text)].into_iter()),
        Reads::Cases { key, rule } | Reads::Board { key, rule, .. } => {
            Box::new(cases::split(&text, key)?.into_iter().map(move |case| {
                case.json()
                    .and_then(|json| rule(&json))
                    .map_err(|cause| format!("line {}: {cause}", case.line))
            }))
        }
    };
    let (total, mut bad, mut out) = (rulings.len(), 0, BufWriter::new(out));
    if args.map.is_some() && total > 1 {
        return Err(format!("--map draws one turn, and there are {total} here. Give it one.").into());
    }
    for (index, ruled) in rulings.enumerate() {
        if total > 1 && !args.json {
            writeln!(out, "{}Case {}", if index == 0 { "" } else { "\n" }, index + 1)?;
        }
        for warning in ruled.iter().flat_map(|ruling| &ruling.warnings) {
            eprintln!("camarilla: warning: {}", printable(warning));
        }
        if let Some((path, svg)) =
            args.map.as_ref().zip(ruled.as_ref().ok().and_then(|ruling| ruling.map.as_ref()))
        {
            std::fs::write(path, svg)
                .map_err(|error| format!("{} cannot be written: {error}.", path.display()))?;
        }
        match ruled {
            Ok(ruling) if args.json => writeln!(out, "{}", ruling.json)?,
            Ok(ruling) => write!(out, "{}", ruling.words)?,
            Err(cause) => {
                bad += 1;
                if args.json {
                    writeln!(out, "{}", json!({"error": cause}))?;
                } else if total > 1 {
                    writeln!(out, "Not resolved.")?;
                }
                out.flush()?;
                if total == 1 {
                    return Err(cause.into());
                }
                eprintln!("camarilla: {}", printable(&cause));
            }
        }
    }
    out.flush()?;
    match bad {
        0 => Ok(()),
        _ => Err(format!("{bad} of {total} cases could not be resolved.").into()),
    }
}
