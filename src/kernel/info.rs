//! Replies that need no engine.

use std::collections::HashSet;

use glob::Pattern;
use serde_json::{Value, json};

use super::wire::{PROTOCOL_VERSION, Request};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn kernel() -> Value {
    json!({
        "status": "ok",
        "protocol_version": PROTOCOL_VERSION,
        "implementation": "hornbook",
        "implementation_version": VERSION,
        "banner": format!("Hornbook {VERSION}. Write clauses as in a file, and queries after ?-"),
        "help_links": [],
        "debugger": false,
        "language_info": {
            "name": "prolog",
            "version": VERSION,
            "mimetype": "text/x-prolog",
            "file_extension": ".pl",
            "pygments_lexer": "prolog",
            // JupyterLab's editor has no Prolog mode. Erlang's tokens are Prolog's.
            "codemirror_mode": "erlang",
        },
    })
}

pub fn shutdown(request: &Request) -> Value {
    json!({ "status": "ok", "restart": request.content["restart"] == true })
}

/// The cells of this session that a `history_request` asks for. No earlier session is kept.
pub fn history(cells: &[String], request: &Value) -> Value {
    let number = |name: &str| request[name].as_u64().map(|number| number as usize);
    let lines = number("start").unwrap_or(0)..number("stop").unwrap_or(usize::MAX);
    let pattern = request["pattern"].as_str().and_then(|pattern| Pattern::new(pattern).ok());
    let is_wanted = |&(line, code): &(usize, &String)| match request["hist_access_type"].as_str() {
        Some("range") => matches!(request["session"].as_i64(), None | Some(0 | 1)) && lines.contains(&line),
        Some("search") => pattern.as_ref().is_none_or(|pattern| pattern.matches(code)),
        _ => true,
    };
    let mut found: Vec<_> = (1..).zip(cells).filter(is_wanted).collect();
    let mut seen = HashSet::new();
    found.reverse();
    found.retain(|(_, code)| request["unique"] != true || seen.insert(*code));
    found.truncate(number("n").unwrap_or(usize::MAX));
    let entries = found.into_iter().rev().map(|(line, code)| match request["output"] == true {
        true => json!([1, line, [code, null]]),
        false => json!([1, line, code]),
    });
    json!({ "status": "ok", "history": Value::from_iter(entries) })
}
