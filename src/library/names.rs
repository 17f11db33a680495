//! What becomes of SWI-Prolog's libraries and predicates that have no file in the prelude.

/// Libraries whose predicates are built in.
#[rustfmt::skip]
const BUILT_IN: &[&str] = &[
    "aggregate", "apply_macros", "backcomp", "charsio", "check", "codesio", "dialect",
     "filesex", "format_spec", "help", "listing", "make", "operators", "oset", "plunit",  "pio",
    "portray_text", "pprint", "prolog_code", "prolog_stack", "prolog_trace", "statistics", "streams", "strings", "system",
    "tables", "tabling", "time", "yall",
];

/// The parts of SWI-Prolog that are left out: each with its libraries, and with its best-known
/// predicates, whatever their arity.
#[rustfmt::skip]
const UNSUPPORTED: &[(&str, &[&str], &[&str])] = &[
    ("threads", &["thread_pool", "threadutil"], &[
        "thread_create", "thread_join", "thread_detach", "thread_exit", "thread_signal", "thread_send_message",
        "thread_get_message", "thread_peek_message", "message_queue_create", "message_queue_destroy", "mutex_create",
        "mutex_lock", "mutex_unlock", "mutex_destroy"]),
    ("engines", &[], &["engine_create", "engine_next", "engine_post", "engine_yield", "engine_destroy"]),
    ("dicts", &["dicts"], &["get_dict", "put_dict", "del_dict", "dict_pairs", "dict_create", "dict_keys"]),
    ("http", &["http", "json", "pengines", "url", "uri"], &["http_server", "http_open", "http_get", "http_post", "http_handler"]),
    ("sockets", &["socket", "ssl", "streampool"], &["tcp_socket", "tcp_connect", "tcp_bind", "tcp_listen", "tcp_accept", "udp_socket"]),
    ("shell commands", &["process", "shell", "unix"], &["shell", "win_exec", "win_shell", "process_create", "process_wait"]),
    ("xpce", &["pce", "pce_util", "pce_emacs", "gui_tracer"], &["pce_begin_class", "pce_global", "pce_image_directory", "guitracer", "gtrace"]),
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
    let found = UNSUPPORTED
        .iter()
        .find(|(_, libraries, _)| libraries.contains(&top));
    found.map(|&(feature, ..)| feature)
}

/// The unsupported feature that the predicates of this name belong to.
pub fn unsupported_predicate(name: &str) -> Option<&'static str> {
    let found = UNSUPPORTED
        .iter()
        .find(|(.., predicates)| predicates.contains(&name));
    found.map(|&(feature, ..)| feature)
}
