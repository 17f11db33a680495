:- use_module(library(dcg/basics)).

:- begin_tests(pure_input).

test(close, true([A, B] == [1, 2])) :-
    open_string("1 2", S), phrase_from_stream((integer(A), blanks, integer(B)), S), close(S).
test(phrase_from_file_error, error(existence_error(source_sink, 'no such file'))) :-
    phrase_from_file([], 'no such file').

:- end_tests(pure_input).
