"""The Jupyter project's own checks of the messaging protocol."""

import jupyter_kernel_test


class Protocol(jupyter_kernel_test.KernelTests):
    kernel_name = "hornbook"
    language_name = "prolog"
    file_extension = ".pl"
    code_hello_world = "?- writeln('hello, world')."
    code_stderr = "?- format(user_error, 'oops~n', [])."
    code_generate_error = "?- X is foo + 1."
    code_inspect_sample = "atom_length"
    supported_history_operations = ("tail", "range", "search")
    code_history_pattern = "?- X is 6*"
    completion_samples = ({"text": "?- atom_len", "matches": ["atom_length"]},)
    complete_code_samples = ("a(1).", "?- a(X) {2}.", "% nothing")
    incomplete_code_samples = ("a(1)", "a. b :-", "?- X = 'a.", "/* a.")
    code_execute_result = (
        {"code": "?- X is 6*7.", "result": "X = 42."},
        {"code": "?- X = ['A'-1, \"b\"].", "result": "X = ['A'-1, \"b\"]."},
        {"code": "?- member(X-Y, [1-2, 3-4]).", "mime": "text/html"},
    )
    code_display_data = (
        {"code": "?- why(member(X, [1])).", "mime": "image/svg+xml"},
        {"code": "?- search_tree(member(X, [1])).", "mime": "image/svg+xml"},
    )
