//! What becomes of SWI-Prolog's libraries and predicates that have no file in the prelude.

/// Libraries whose predicates are built in.
#[rustfmt::skip]
const BUILT_IN: &[&str] = &[
    "aggregate", "apply_macros", "backcomp", "check", "dialect",
     "filesex", "format_spec", "help", "listing", "make", "operators", "plunit",  "pio",
    "prolog_stack", "prolog_trace", "statistics", "streams", "system",
    "tables", "tabling", "time", "yall",
];

/// The parts of SWI-Prolog that are left out: each with its libraries, and with its best-known
/// predicates: by name, by `name/arity` or by a `prefix_`.
#[rustfmt::skip]
const UNSUPPORTED: &[(&str, &[&str], &[&str])] = &[
    ("threads", &["thread_pool", "threadutil"], &[
        "thread_create", "thread_join", "thread_detach", "thread_exit", "thread_signal", "thread_send_message",
        "thread_get_message", "thread_peek_message", "thread_self", "thread_property", "thread_wait", "thread_statistics",
        "message_queue_", "mutex_", "with_mutex", "first_solution/3"]),
    ("engines", &[], &["engine_create", "engine_next", "engine_post", "engine_yield", "engine_destroy", "lazy_findall"]),
    ("delimited continuations", &[], &["reset/3", "call_continuation"]),
    ("access to frames and choice points", &[], &[
        "prolog_current_frame", "prolog_current_choice", "prolog_cut_to", "prolog_frame_attribute", "deterministic/1"]),
    ("dicts", &["dicts"], &["get_dict", "put_dict", "del_dict", "dict_pairs", "dict_create", "dict_keys", "dict_size", "call_time/2"]),
    ("http", &["http", "json", "pengines", "url", "uri"], &["http_", "www_form_encode", "www_open_url", "uri_encoded", "uri_components"]),
    ("sockets", &["socket", "ssl", "streampool"], &["tcp_", "udp_", "gethostname"]),
    ("shell commands", &["process", "shell", "unix"], &["shell", "win_exec", "win_shell", "process_create", "process_wait"]),
    ("xpce", &["pce", "pce_util", "pce_emacs", "gui_tracer"], &["pce_", "new/2", "send/2", "send_list", "guitracer", "gtrace"]),
    ("packs", &["prolog_pack"], &["pack_install", "pack_attach", "attach_packs"]),
    ("other dialects", &[], &["expects_dialect"]),
    ("CHR", &["chr"], &["chr_constraint", "chr_option", "chr_type"]),
    ("clpr", &["clpr", "clpq", "clpqr", "simplex"], &[]),
    ("clpb", &["clpb"], &[]),
    ("foreign code", &["shlib", "jpl", "odbc", "janus"], &["use_foreign_library", "load_foreign_library"]),
];

/// The name here of a library that SWI-Prolog also finds under another.
pub(super) fn own_name(library: &str) -> &str {
    match library {
        "http/dcg_basics" => "dcg/basics",
        _ => library.strip_prefix("clp/").unwrap_or(library),
    }
}

pub(super) fn is_built_in(library: &str) -> bool {
    BUILT_IN.contains(&library)
}

/// The unsupported feature that a library, or the folder that it is in, belongs to.
pub(super) fn unsupported_library(library: &str) -> Option<&'static str> {
    let top = library.split('/').next()?;
    let found = UNSUPPORTED.iter().find(|(_, libraries, _)| libraries.contains(&top));
    found.map(|&(feature, ..)| feature)
}

/// The unsupported feature that a predicate belongs to.
pub fn unsupported_predicate(name: &str, arity: usize) -> Option<&'static str> {
    let indicator = format!("{name}/{arity}");
    let covers =
        |&entry: &&str| entry == name || entry == indicator || (entry.ends_with('_') && name.starts_with(entry));
    let found = UNSUPPORTED.iter().find(|(.., predicates)| predicates.iter().any(covers));
    found.map(|&(feature, ..)| feature)
}
