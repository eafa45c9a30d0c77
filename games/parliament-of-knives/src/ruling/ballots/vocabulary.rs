//! What a column's heading says that it holds.

use crate::ruling::folded;

/// A heading as it is compared: its words alone, in lower case.
pub fn words(cell: &str) -> String {
    let folded = folded(cell);
    Vec::from_iter(folded.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())).join(" ")
}

/// The place of a heading in a list whose items have no spaces, so that “StartDate” is “Start Date”.
fn place(list: &str, name: &str) -> Option<usize> {
    let name = name.replace(' ', "");
    list.split_whitespace().position(|listed| listed == name)
}

pub fn among(list: &str, name: &str) -> bool {
    place(list, name).is_some()
}

/// The words that a form's question puts around the thing that it asks for.
const ASKING: &str = "what whats which who how much many is are do does you your my s have has got play playing \
    please enter select choose type the of in as this week current currently now full required character \
    characters";

/// Whether a heading has one of the `subjects`, and beside it only `others` and the words of a question.
/// So “How much Prestige do you have?” asks for Prestige, and “Prestige for the Guilds” does not.
fn asks_for(name: &str, subjects: &str, others: &str) -> bool {
    let is_numeral = |word: &&str| word.trim_start_matches('q').parse::<u8>().is_ok();
    let mut words = name.split(' ').skip_while(is_numeral);
    words.clone().any(|word| among(subjects, word))
        && words.all(|word| [subjects, others, ASKING].iter().any(|list| among(list, word)))
}

/// How surely a heading names the voter, 0 being surest. Forms that sign people in add the player's
/// own name, so a character comes first.
pub fn voter_rank(name: &str) -> Option<usize> {
    [
        among("character charactername yourcharacter characters", name),
        asks_for(name, "character characters mp", "name voting first and last on roster exactly"),
        // Microsoft Forms numbers a question that has the heading of one of its own columns.
        among("name1 name2 whoareyouplaying whodoyouplay", name),
        among("name yourname", name),
        asks_for(name, "name", "player") || name == "who are you",
    ]
    .iter()
    .position(|&fits| fits)
}

/// How surely a heading asks for the voter's Prestige, 0 being surest.
pub fn prestige_rank(name: &str) -> Option<usize> {
    place("prestige yourprestige currentprestige", name).or_else(|| {
        let is_named = asks_for(name, "prestige", "score points total level amount value available");
        // "How many points do you have?"
        let is_described = asks_for(name, "points votes", "available to spend")
            && name.split(' ').any(|word| among("have available", word));
        is_named.then_some(3).or(is_described.then_some(4))
    })
}

/// How well a heading gives the moment at which a ballot was cast, 0 being best.
pub fn time_rank(name: &str) -> Option<usize> {
    let times = "submittedat submittedon submitted submitdate datesubmitted timesubmitted submissiontime \
        submissiondate completiontime completedat enddate endtime recordeddate timestamp datetime dateandtime \
        createdat createdtime datecreated date time datelastaction datestamp starttime startdate datestarted \
        startedat";
    place(times, name.strip_suffix(" utc").unwrap_or(name))
}

/// Headings that forms add by themselves, and that nobody would give a proposal.
pub fn is_bookkeeping(name: &str) -> bool {
    let whole = "id responseid respondentid submissionid collectorid networkid userid sessionid recordid \
        discordid responseset responsetype emailaddress youremail youremailaddress username ip ipaddress ipaddr \
        firstname lastname recipientfirstname recipientlastname recipientemail externalreference \
        externaldatareference locationlatitude locationlongitude locationaccuracy distributionchannel \
        userlanguage durationinseconds durationseconds lastmodifiedtime lastpage startlanguage referrerurl \
        refurl totaltime interviewtime stagedateutc quizfeedback quizscore maxscore gradepostedtime \
        iscompleted winningoutcomeid";
    let starts = ["custom data", "group time ", "question time ", "utm ", "q recaptcha", "q relevantid"];
    let ends = [" first click", " last click", " page submit", " click count", " display order"];
    among(whole, name)
        || (time_rank(name).is_some() && !may_be_a_title(name))
        || starts.iter().any(|start| name.starts_with(start))
        || ends.iter().any(|end| name.ends_with(end))
        || name.strip_prefix("grouptime").is_some_and(|id| id.parse::<u32>().is_ok())
}

/// Headings of columns that hold words or times. One that holds points may be a proposal after all.
pub fn may_be_a_title(name: &str) -> bool {
    among("time date email mail player note notes comment comments remark remarks feedback", name)
}

/// Headings that are about the voter if they hold words, and proposals if they hold points.
pub fn is_particular(name: &str) -> bool {
    asks_for(name, "party faction archetype discord handle", "name username")
        || asks_for(name, "comments remarks notes feedback else", "any anything other further additional or")
}

/// Headings that some form gives a number of its own, but that a proposal could have.
pub fn may_be_bookkeeping(name: &str) -> bool {
    let last = name.rsplit(' ').next().unwrap_or(name);
    among("progress status finished completed seed duration score points age year latitude longitude", name)
        || among("id seconds minutes phone rating", last)
}

/// Whether a heading reads like a question for the player, such as “How did you like this week?”.
pub fn is_a_question(title: &str, name: &str) -> bool {
    let mut words = name.split(' ');
    let is_about_points = words.clone().any(|word| among("points votes", word));
    !is_about_points
        && (words.clone().next().is_some_and(|word| among("how what which", word))
            || (title.ends_with('?') && words.any(|word| among("you your", word))))
}

/// “Total spent”, but not “Total War”.
pub fn adds_up(name: &str) -> bool {
    let counted = "points votes prestige";
    let others = "grand points votes prestige score used left cast placed allocated";
    asks_for(name, "total totals sum spent unspent remaining", others)
        || (asks_for(name, "used left cast placed allocated", counted) && asks_for(name, counted, others))
}

/// Whether a row that starts with this cell holds totals.
pub fn heads_totals(cell: &str) -> bool {
    let name = words(cell);
    among("total totals subtotal subtotals sum summe grandtotal result results average", &name)
        || (name.starts_with("total ") && adds_up(&name))
}

/// Whether a column numbers the rows or the weeks. “No” without its full stop may be a proposal.
pub fn is_numbering(title: &str, name: &str) -> bool {
    ["#", "№", "no.", "n°"].contains(&title.to_lowercase().as_str())
        || title.starts_with("Unnamed: 0")
        || asks_for(
            name,
            "week round row response entry submission ballot number nr index",
            "no id it seat table",
        )
}

/// The services whose exports need more than the words above.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Service {
    Qualtrics,
    SurveyMonkey,
    LimeSurvey,
    Typeform,
    Microsoft,
    Google,
}

impl Service {
    /// Each is known by the headings that it adds.
    pub fn of(names: &[String]) -> Option<Self> {
        let qualtrics = "durationinseconds recordeddate distributionchannel userlanguage locationlatitude \
            responseset externalreference externaldatareference recipientemail";
        let marks = [
            (Self::Qualtrics, qualtrics, 1),
            (Self::SurveyMonkey, "collectorid", 1),
            (Self::LimeSurvey, "lastpage startlanguage", 1),
            (Self::Typeform, "networkid submitdateutc startdateutc", 1),
            (Self::Qualtrics, "startdate enddate responseid progress finished", 3),
            (Self::SurveyMonkey, "respondentid startdate enddate", 3),
            (Self::LimeSurvey, "submitdate datesubmitted seed id responseid", 3),
            (Self::Microsoft, "completiontime", 1),
            (Self::Google, "timestamp", 1),
        ];
        let found = |list| names.iter().filter(|name| among(list, name)).count();
        marks.into_iter().find(|&(_, list, least)| found(list) >= least).map(|(service, ..)| service)
    }

    /// Its own headings that would be a proposal's in another export.
    pub fn adds(self, name: &str) -> bool {
        let own = match self {
            Self::Qualtrics => "status progress finished duration",
            Self::LimeSurvey => "seed token accesscode completed",
            Self::Typeform => "score price tags ending token variable outcome",
            Self::Microsoft => "language",
            Self::Google => "score",
            Self::SurveyMonkey => "",
        };
        among(own, name)
    }

    /// Why a response is no ballot, by its cell in one of the service's own columns.
    pub fn disowns(service: Option<Self>, name: &str, cell: &str) -> Option<&'static str> {
        let state = || words(cell);
        let is_status = among("status responsetype", name);
        let is_unsent = match service {
            _ if among("finished iscompleted", name) => among("0 00 false no", &state()),
            Some(Self::LimeSurvey) => among("submitdate datesubmitted", name) && cell.is_empty(),
            _ => is_status && among("partial incomplete", &state()),
        };
        // Qualtrics exports a response's type as a label or as its code.
        let is_trial = service == Some(Self::Qualtrics)
            && is_status
            && among("surveypreview surveytest offlinesurveypreview 1 2 17", &state());
        (is_trial.then_some("a preview or a test of the form"))
            .or(is_unsent.then_some("a response that was never submitted"))
    }
}
