//! Checks answers against the fields that asked for them.

use serde_json::{Map, Value};

use crate::{Choice, Choices, Field, Input, Phase, Prompt, Refusal, Word, capitalised, say};

pub type Answers = Map<String, Value>;

/// Checks a table's options and fills in the defaults. People type these, so a choice is found
/// by its value or its label, in any case, and `true` and `false` stand for yes, on, no and off.
pub fn settle(settings: &[Field], given: &Answers) -> Result<Answers, Refusal> {
    if let Some(unknown) = given.keys().find(|key| settings.iter().all(|field| field.name != *key)) {
        let names: Vec<_> = settings.iter().map(|field| field.name).collect();
        let detail =
            format!("There is no option “{}”. The options are: {}.", brief(unknown), names.join(", "));
        return Err(Refusal::malformed("unknown_option", detail));
    }
    let mut settled = Answers::new();
    for field in settings {
        let value = given.get(field.name).filter(|value| !is_blank(value));
        let meant = value.map(|value| as_meant(&field.input, value));
        let meant =
            meant.map(|value| field.format.and_then(|format| format.read(&value).ok()).unwrap_or(value));
        if let Some(value) = meant.or_else(|| field.default.clone()) {
            settled.insert(field.name.to_owned(), value);
        }
    }
    check(settings, &settled).map_err(|refusal| Refusal { code: "bad_option", ..refusal })?;
    Ok(settled)
}

/// Whether an answer is as good as none.
pub fn is_blank(value: &Value) -> bool {
    value.is_null() || value.as_str().is_some_and(|text| text.trim().is_empty())
}

fn fold(text: &str) -> String {
    let letters: String = text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    match letters.as_str() {
        "true" | "on" => "yes".to_owned(),
        "false" | "off" => "no".to_owned(),
        _ => letters,
    }
}

/// The value of the choice that was typed, or what was typed if there is none.
fn choice_meant(choices: &[Choice], typed: &str) -> String {
    let exact = choices.iter().find(|choice| choice.value == typed);
    let folded = fold(typed);
    let labelled = |words: &[Word]| matches!(words, [Word::Plain(label)] if fold(label) == folded);
    let found = choices.iter().find(|choice| fold(&choice.value) == folded || labelled(&choice.label.0));
    exact.or(found).map_or(typed.trim(), |choice| &choice.value).to_owned()
}

/// A list as the command line gives it: `a,b` or `a+b`.
fn items(list: &Value) -> Vec<String> {
    match list.as_array() {
        Some(items) => items.iter().map(plain).collect(),
        None => {
            plain(list).split([',', '+']).filter(|item| !item.trim().is_empty()).map(Into::into).collect()
        }
    }
}

/// Reads `king,pawn,pawn` and `king+2 pawn` as one King and two Pawns.
fn shares(choices: &[Choice], typed: &Value) -> Value {
    let mut shares = Answers::new();
    for item in items(typed) {
        let counted = item.trim().split_once(' ').and_then(|(n, name)| Some((n.parse::<u32>().ok()?, name)));
        let (n, name) = counted.unwrap_or((1, &item));
        let share = shares.entry(choice_meant(choices, name)).or_insert(0.into());
        *share = (share.as_u64().unwrap_or(0) + u64::from(n)).into();
    }
    shares.into()
}

fn as_meant(input: &Input, value: &Value) -> Value {
    let typed = plain(value);
    match input {
        Input::Number { min: 0, .. } if fold(&typed) == "none" => 0.into(),
        Input::Number { .. } => typed.trim().parse::<i64>().map_or_else(|_| value.clone(), Value::from),
        Input::PickOne(Choices::Listed(choices)) => match choice_meant(choices, &typed) {
            meant if choices.iter().any(|choice| choice.value == meant) => meant.into(),
            _ => value.clone(),
        },
        Input::PickSeveral { choices: Choices::Listed(choices), .. } => {
            items(value).iter().map(|item| choice_meant(choices, item)).collect()
        }
        Input::Split { choices: Choices::Listed(choices), .. } if !value.is_object() => {
            shares(choices, value)
        }
        _ => value.clone(),
    }
}

/// What a request says that its sender was looking at.
pub struct Shown {
    pub prompt: Option<String>,
    version: Option<String>,
}

/// Takes `phase`, `prompt` and `version` out of a request, and refuses a closed phase.
pub fn take_shown(request: &mut Answers, current: Phase) -> Result<Shown, Refusal> {
    let mut take = |name| request.remove(name).filter(|value| !value.is_null()).map(|value| plain(&value));
    let (phase, shown) = (take("phase"), Shown { prompt: take("prompt"), version: take("version") });
    let Some(phase) = phase.filter(|phase| *phase != current.to_string()).map(|phase| brief(&phase)) else {
        return Ok(shown);
    };
    let advice = match current {
        Phase::OVER => "Too late: the game is over.".to_owned(),
        _ if phase == Phase::LOBBY.name => "Too late: the game has started.".to_owned(),
        _ => {
            let meant = capitalised(&phase.replace('-', " "));
            format!("Too late: that was for {meant}, and it is now {}.", current.title())
        }
    };
    let detail = format!("Too late: “{phase}” is not the current phase, which is “{current}”.");
    Err(Refusal::illegal("phase_closed", detail).advising(None, advice))
}

impl Shown {
    /// Refuses answers that agree to other terms than their sender read.
    pub fn check(&self, prompt: &Prompt, answers: &Answers) -> Result<(), Refusal> {
        match self.version.as_ref().zip(prompt.terms_of(answers)) {
            Some((version, terms)) if *version != terms.version() => {
                let words = say!["That changed after you read it. It is now: ", terms.0.clone(), "."];
                Err(Refusal::quoting("changed", words))
            }
            _ => Ok(()),
        }
    }
}

/// Refuses answers that do not fit their fields, naming the first field at fault.
pub fn check(fields: &[Field], answers: &Answers) -> Result<(), Refusal> {
    for field in fields {
        let refuse = |detail: String, advice: &str| {
            let advice = format!("{}: {advice}", field.label);
            Err(Refusal::malformed("bad_field", detail).advising(Some(field.name), advice))
        };
        let (name, need) = (field.name, || expectation(&field.input));
        let Some(value) = answers.get(name).filter(|value| !value.is_null()) else {
            if field.required {
                return refuse(format!("“{name}” is missing. It must be {}.", need()), "this is needed.");
            }
            continue;
        };
        if let (Input::Group { fields, .. }, Some(rows)) = (&field.input, value.as_array()) {
            for (n, row) in (1..).zip(rows.iter().filter_map(Value::as_object)) {
                if let Err(inner) = check(fields, row) {
                    let advice = format!("look at number {n}. {}", inner.for_people());
                    return refuse(format!("In item {n} of “{name}”: {inner}"), &advice);
                }
            }
        }
        if let Some(Err(why)) = field.format.map(|format| format.read(value)) {
            return refuse(format!("“{name}” will not do. {why}"), &why);
        }
        if !fits(&field.input, value) {
            let detail = format!("“{name}” must be {}, not {}.", need(), brief(&value.to_string()));
            return refuse(detail, &advice(field, value));
        }
        if let Some(&other) = field.differs_from.iter().find(|other| answers.get(**other) == Some(value)) {
            let label = fields.iter().find(|field| field.name == other).map_or(other, |field| field.label);
            return refuse(
                format!("“{name}” must differ from “{other}”."),
                &format!("this must differ from {label}."),
            );
        }
    }
    Ok(())
}

/// What is wrong with a value, for someone who filled in a form.
fn advice(field: &Field, value: &Value) -> String {
    let (limits, items) = (field.limits(), value.as_array().map_or(0, Vec::len));
    match &field.input {
        _ if is_blank(value) => "this is needed.".to_owned(),
        Input::PickSeveral { min, max, .. } if !(*min..=*max).contains(&items) => format!("pick {limits}."),
        Input::PickOne(_) | Input::PickSeveral { .. } => "that is not one of the choices.".to_owned(),
        &Input::Split { points, .. } => {
            let given = value.as_object().into_iter().flat_map(Answers::values).filter_map(Value::as_u64);
            match given.fold(0, u64::saturating_add) {
                total if total > points.into() => format!("give at most {points} in all, not {total}."),
                _ => "give a whole number for each of the choices.".to_owned(),
            }
        }
        Input::Number { .. } if field.unit.is_some() => format!("give {limits}."),
        Input::Number { .. } => format!("give a whole number, {limits}."),
        Input::Text { .. } => format!("write {limits}. This has {}.", plain(value).trim().chars().count()),
        Input::Group { .. } => format!("give {limits}. This has {items}."),
        Input::Picture | Input::Random => "choose it again.".to_owned(),
    }
}

fn fits(input: &Input, value: &Value) -> bool {
    match input {
        Input::PickOne(choices) => offers(choices, &plain(value)),
        Input::PickSeveral { choices, min, max } => value.as_array().is_some_and(|picks| {
            let distinct = |(i, pick)| !picks[..i].contains(pick) && offers(choices, &plain(pick));
            (*min..=*max).contains(&picks.len()) && picks.iter().enumerate().all(distinct)
        }),
        Input::Split { choices, points } => value.as_object().is_some_and(|split| {
            let total = split.values().try_fold(0_u64, |total, n| total.checked_add(n.as_u64()?));
            split.keys().all(|key| offers(choices, key))
                && total.is_some_and(|total| total <= u64::from(*points))
        }),
        Input::Number { min, max } => value.as_i64().is_some_and(|n| (*min..=*max).contains(&n)),
        Input::Text { max_length } => {
            value.as_str().is_some_and(|text| (1..=*max_length).contains(&text.trim().chars().count()))
        }
        Input::Picture | Input::Random => value.is_string(),
        Input::Group { fields, min, max } => value.as_array().is_some_and(|rows| {
            let row_fits = |row: &Value| row.as_object().is_some_and(|row| check(fields, row).is_ok());
            (*min..=*max).contains(&rows.len()) && rows.iter().all(row_fits)
        }),
    }
}

/// A value as it would be typed: a string without its quotes.
pub fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), str::to_owned)
}

fn values(choices: &Choices) -> Vec<String> {
    choices.spelled_out().iter().map(|(value, _)| plain(value)).collect()
}

fn offers(choices: &Choices, value: &str) -> bool {
    values(choices).iter().any(|offered| offered == value)
}

fn expectation(input: &Input) -> String {
    const MOST_LISTED: usize = 100;
    let list = |choices| match values(choices) {
        all if all.len() <= MOST_LISTED => all.join(", "),
        all => format!("the field's {} choices, such as {}", all.len(), all[..3].join(", ")),
    };
    match input {
        Input::PickOne(choices) => format!("one of {}", list(choices)),
        Input::PickSeveral { choices, min, max } => format!("a list of {min} to {max} of {}", list(choices)),
        Input::Split { choices, points } => {
            format!("up to {points} whole points split over {}", list(choices))
        }
        Input::Number { min, max } => format!("a whole number from {min} to {max}"),
        Input::Text { max_length } => format!("text of 1 to {max_length} characters"),
        Input::Picture => "the id of a picture that you uploaded".to_owned(),
        Input::Random => "a random string".to_owned(),
        Input::Group { fields, min, max } => {
            let each: Vec<_> =
                fields.iter().map(|f| format!("{} ({})", f.name, expectation(&f.input))).collect();
            format!("a list of {min} to {max} objects with {}", each.join(", "))
        }
    }
}

/// Enough of a user's input to recognise it in an error.
pub fn brief(input: &str) -> String {
    const SHOWN: usize = 60;
    let mut start: String = input.chars().filter(|c| !c.is_control()).take(SHOWN).collect();
    if input.chars().nth(SHOWN).is_some() {
        start.push('…');
    }
    start
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn settled(given: Value) -> Result<Value, Refusal> {
        let settings = [
            Field::pick("tie", "Tie", &[("nobody", "Nobody"), ("random", "One at random")]).or("nobody"),
            Field::pick("whispers", "Whispers", &[("off", "Off"), ("on", "On")]).or("off"),
            Field::new("seconds", "Seconds", Input::Number { min: 10, max: 99 }).optional(),
        ];
        settle(&settings, given.as_object().unwrap()).map(Value::from)
    }

    #[test]
    fn options_are_read_as_people_write_them() {
        assert_eq!(settled(json!({"seconds": ""})), Ok(json!({"tie": "nobody", "whispers": "off"})));
        assert_eq!(
            settled(json!({"tie": "one_at_Random", "whispers": true, "seconds": " 30"})),
            Ok(json!({"tie": "random", "whispers": "on", "seconds": 30}))
        );
    }

    #[test]
    fn lists_and_counts_can_be_typed_on_one_line() {
        let choices = Choices::Listed(vec![Choice::new("king", "King"), Choice::new("pawn", "Pawn")]);
        let several = Input::PickSeveral { choices: choices.clone(), min: 0, max: 2 };
        assert_eq!(as_meant(&several, &json!("King, pawn,")), json!(["king", "pawn"]));
        let split = Input::Split { choices, points: 9 };
        for typed in [json!("king+2 Pawn"), json!("pawn, king, pawn"), json!(["pawn", "pawn", "king"])] {
            assert_eq!(as_meant(&split, &typed), json!({"king": 1, "pawn": 2}));
        }
    }

    #[test]
    fn a_wrong_option_lists_what_is_allowed() {
        let detail = |given| settled(given).unwrap_err().detail;
        assert_eq!(
            detail(json!({"tei": 1})),
            "There is no option “tei”. The options are: tie, whispers, seconds."
        );
        assert_eq!(detail(json!({"tie": "coin"})), "“tie” must be one of nobody, random, not \"coin\".");
        assert_eq!(detail(json!({"seconds": 5})), "“seconds” must be a whole number from 10 to 99, not 5.");
    }

    #[test]
    fn a_form_is_refused_in_its_own_labels_and_units() {
        let line = vec![Field::text("text", "Text", 5)];
        let roles = Choices::Listed(vec![Choice::new("king", "King"), Choice::new("pawn", "Pawn")]);
        let fields = [
            Field::text("second", "Your secret", 3).optional(),
            Field::new("day_seconds", "Length of a day", Input::Number { min: 10, max: 2_592_000 })
                .counting(crate::Span::seconds(1))
                .optional(),
            Field::new("roles", "Each side has", Input::Split { choices: roles, points: 16 }).optional(),
            Field::new("truths", "Truths", Input::Group { fields: line, min: 0, max: 1 }).optional(),
        ];
        for (answers, advice) in [
            (json!({"second": " "}), "Your secret: this is needed."),
            (json!({"second": "four"}), "Your secret: write at most 3 characters. This has 4."),
            (json!({"day_seconds": 5}), "Length of a day: give from 10 seconds to 30 days."),
            (json!({"truths": [{"text": "a"}, {"text": "b"}]}), "Truths: give at most 1. This has 2."),
            (json!({"roles": {"king": 1, "pawn": 18}}), "Each side has: give at most 16 in all, not 19."),
            (json!({"truths": [{}]}), "Truths: look at number 1. Text: this is needed."),
        ] {
            assert_eq!(check(&fields, answers.as_object().unwrap()).unwrap_err().for_people(), advice);
        }
    }

    #[test]
    fn compound_inputs_keep_their_limits() {
        let choices = Choices::Listed(vec![Choice::new("a", "A"), Choice::new("b", "B")]);
        let several = Input::PickSeveral { choices: choices.clone(), min: 1, max: 2 };
        let split = Input::Split { choices, points: 3 };
        let group = Input::Group {
            fields: vec![Field::new("n", "N", Input::Number { min: 0, max: 1 })],
            min: 0,
            max: 1,
        };
        for (input, good, bad) in [
            (several, json!(["b", "a"]), [json!([]), json!(["a", "a"]), json!(["c"])]),
            (split, json!({"a": 1, "b": 2}), [json!({"a": 4}), json!({"a": 4, "b": -1}), json!({"c": 1})]),
            (group, json!([{"n": 1}]), [json!([{"n": 2}]), json!([{"n": 1}, {"n": 1}]), json!([1])]),
        ] {
            assert!(fits(&input, &good), "{good}");
            assert_eq!(bad.iter().find(|value| fits(&input, value)), None);
        }
    }
}
