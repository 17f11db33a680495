holding(Text, File) :- new_memory_file(File), written(File, write, Text).
written(File, Mode, Text) :- open_memory_file(File, Mode, Out), write(Out, Text), close(Out).

:- begin_tests(bytes).

test(utf16, Bytes == [61, 216, 0, 222]) :- string_bytes("\x1F600\", Bytes, utf16le).
test(beyond_the_encoding, error(representation_error(encoding))) :- string_bytes("\x20AC\", _, iso_latin_1).
test(not_a_byte, error(representation_error(encoding))) :- string_bytes(_, [300], utf8).
test(utf8_grammar, Back == Codes) :-
    Codes = [0, 104, 233, 8364, 128512], phrase(utf8_codes(Codes), Bytes), length(Bytes, 11), phrase(utf8_codes(Back), Bytes).
test(invalid_utf8, fail) :- member(Bytes, [[255], [195], [195, 65]]), phrase(utf8_codes(_), Bytes).
test(modes, all(Text == [x, abcx, xbc, xabc])) :-
    member(Mode, [write, append, update, insert]), holding(abc, File), written(File, Mode, x), memory_file_to_atom(File, Text).
test(read_back, Term == f('\xE9\')) :-
    holding('f(\xE9\). ', File), open_memory_file(File, read, In), read(In, Term), close(In).
test(still_open, error(permission_error(to_atom, memory_file, _))) :-
    new_memory_file(File), open_memory_file(File, write, _), memory_file_to_atom(File, _).
test(freed, error(permission_error(access, freed_memory_file, _))) :-
    holding(a, File), free_memory_file(File), size_memory_file(File, _).

:- end_tests(bytes).
