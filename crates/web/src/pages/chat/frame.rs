//! What is always there: the buttons around the bar, the box to write in, a place for panels, and the menu.

use camarilla_host::{MESSAGE_LIMIT, REACTIONS, SEARCH_LIMIT};
use camarilla_page::Icon;
use maud::{Markup, html};

pub(in crate::pages) fn frame(bar: Markup, speakers: Markup) -> Markup {
    let tool = |panel: &str, label: &str, icon: Icon| {
        html! { button.chat-tool type="button" id={ "show-" (panel) } data-panel=(panel) aria-label=(label) { (icon) span.contents {} } }
    };
    html! {
        div.chat-bar {
            (tool("rooms", "Rooms", Icon::List))
            (bar)
            (tool("mentions", "Mentions and replies", Icon::At))
            (tool("search", "Search", Icon::Search))
        }
        div #timeline {
            div.feed #messages tabindex="0" role="log" aria-label="Messages" {
                div {
                    button.small.earlier type="button" hidden { "Show earlier" }
                    ol {}
                    p.help.empty { "Nobody has spoken here yet." }
                    button.small.later type="button" hidden { "Show later" }
                }
            }
            div #unread-above hidden { button #to-unread type="button" { "↑ Unread above" } button #all-read type="button" { "Mark as read" } }
            button #to-newest type="button" aria-label="Go to the newest message" hidden { (Icon::Send) }
        }
        (composer(speakers))
        (panel())
        (menu())
    }
}

fn composer(speakers: Markup) -> Markup {
    let note = |id: &str, cancel: &str| {
        html! { div.draft-note id=(id) hidden { p {} button.chat-tool type="button" aria-label=(cancel) { (Icon::Cross) } } }
    };
    html! {
        form #composer method="dialog" {
            div #mention-choices {}
            (note("replying", "Do not reply"))
            (note("editing", "Stop editing"))
            (note("attached", "Remove the attachment"))
            div.voice-line { p #silence .help hidden {} (speakers) p #voice .help {} button #next-unread type="button" hidden {} }
            div.joined {
                input #attachment type="file" accept="image/*" hidden;
                button.chat-tool #attach type="button" aria-label="Attach an image" { (Icon::Picture) }
                textarea #draft rows="1" maxlength=(MESSAGE_LIMIT) dir="auto" aria-label="Your message" placeholder="Message, @name or /r 2d6" {}
                button.primary aria-label="Send" { (Icon::Send) }
            }
        }
    }
}

fn panel() -> Markup {
    html! {
        div #chat-panel {
            div.chat-bar {
                button.chat-tool #close-panel type="button" aria-label="Back to the room" { (Icon::Back) }
                h2 #panel-title {}
                form #chat-search role="search" {
                    input name="q" type="search" maxlength=(SEARCH_LIMIT) dir="auto" autocomplete="off" enterkeyhint="search" aria-label="Words to find" placeholder="Search every room";
                    button.chat-tool aria-label="Find" { (Icon::Search) }
                }
                input #room-filter type="search" dir="auto" autocomplete="off" aria-label="Find a room" placeholder="Find a room";
            }
            div #search-filters {}
            div #panel-content tabindex="0" role="group" aria-labelledby="panel-title" {}
        }
    }
}

/// One serves every message, which says what its reader can do to it.
fn menu() -> Markup {
    html! {
        dialog #message-menu aria-labelledby="menu-subject" {
            div {
                p #menu-subject .help {}
                div.emojis data-needs="speak" { @for (emoji, label) in REACTIONS { button.emoji type="button" value=(emoji) aria-label=(label) { (emoji) } } }
                @for (deed, needs, label) in [
                    ("reply", "speak", "Reply"),
                    ("edit", "edit", "Edit"),
                    ("pin", "pin", "Pin"),
                    ("unpin", "unpin", "Unpin"),
                    ("link", "", "Copy link"),
                    ("delete", "delete", "Delete"),
                    ("close", "", "Close"),
                ] {
                    button.deed type="button" value=(deed) data-needs=(needs) { (label) }
                }
                input #message-link readonly hidden aria-label="Link to this message";
            }
        }
    }
}
