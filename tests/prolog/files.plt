:- begin_tests(files).

holding(Text, File) :- tmp_file_stream(utf8, File, Out), write(Out, Text), close(Out).

test(missing, error(existence_error(source_sink, 'no such file'))) :- open('no such file', read, _).
test(mode, error(domain_error(io_mode, foo))) :- open(f, foo, _).
test(unknown_alias, error(existence_error(stream, foo))) :- write(foo, a).
test(not_a_stream, error(domain_error(stream_or_alias, 1))) :- write(1, a).
test(direction, error(permission_error(output, stream, user_input))) :- write(user_input, a).
test(closed, error(existence_error(stream, _))) :- open_string("", S), close(S), get_char(S, _).
test(bytes_from_text, error(permission_error(input, text_stream, source))) :-
    holding(a, File),
    setup_call_cleanup(open(File, read, _, [alias(source)]), get_byte(source, _), close(source)).
test(past_the_end, error(permission_error(input, past_end_of_stream, _))) :-
    holding('', File),
    setup_call_cleanup(open(File, read, S, [eof_action(error)]), (get_char(S, end_of_file), get_char(S, _)), close(S)).
test(byte_order_mark, true(T == a)) :-
    holding('\xFEFF\a.\r\n', File), open(File, read, S), read(S, T), close(S).
test(properties) :-
    holding(a, File), open(File, read, S),
    forall(member(P, [input, mode(read), file_name(File), type(text), end_of_stream(not)]), stream_property(S, P)),
    close(S).
test(a_refused_open_keeps_the_file) :-
    holding(a, File), catch((open(File, write, _, [encoding(x)]), fail), error(domain_error(_, _), _), true), size_file(File, 1).
test(copy_keeps_bytes) :-
    holding('\x3BB\\r\n', File), tmp_file(copy, Copy), copy_file(File, Copy), size_file(Copy, 4).

test(see_resumes_an_open_file, true(Terms == [a, b])) :-
    holding('a. b.', File), seeing(Before),
    see(File), read(A), see(Before), see(File), read(B), seen, see(Before),
    Terms = [A, B].
test(told_returns_to_the_earlier_output, true(Text == "after")) :-
    tmp_file(note, File),
    with_output_to(string(Text), (tell(File), write(in), told, write(after))),
    size_file(File, 2).

test(extensions) :-
    file_name_extension('a.b', c, 'a.b.c'),
    file_name_extension(Base, Extension, 'a.b/c'), Base-Extension == 'a.b/c'-'',
    file_name_extension('a.pl', '.pl', Same), Same == 'a.pl'.
test(parts) :-
    file_base_name('/a/b/', b), file_directory_name('/a/b/', '/a'), file_directory_name(a, '.'), file_directory_name('/a', /).
test(patterns) :- wildcard_match("{a,b}?.p[lm]", 'bc.pl'), \+ wildcard_match("{a,b}", c).
test(unreadable, fail) :- absolute_file_name('no such file', _, [access(read), file_errors(fail)]).

test(months_carry, true(T == 1612137600.0)) :- date_time_stamp(date(2020, 14, 1, 0, 0, 0, 0, -, -), T).
test(offset, true(A == '05 +0100')) :- format_time(atom(A), '%H %z', date(2020, 1, 1, 5, 0, 0, -3600, -, -)).
test(weekday, true(D == 1)) :- day_of_the_week(date(1900, 1, 1), D).
test(iso_8601, true(T == 1583050830.5)) :- parse_time('2020-03-01T10:20:30.5+02:00', T).
test(rfc_1123, true(T == 1165591784.0)) :- parse_time('Fri, 08 Dec 2006 15:29:44 GMT', T).
test(statistics_key, error(domain_error(statistics_key, foo))) :- statistics(foo, _).
test(directory_member, true(Top-Deep == [a]-['x.pl'])) :-
    tmp_file(tree, Root), directory_file_path(Root, a, Inner), make_directory_path(Inner),
    directory_file_path(Inner, 'x.pl', File), open(File, write, S), close(S),
    findall(N, (directory_member(Root, P, []), file_base_name(P, N)), Top),
    findall(N, (directory_member(Root, P, [recursive(true), extensions([pl])]), file_base_name(P, N)), Deep),
    with_output_to(string("a/\n"), ls(Root)),
    delete_file(File), delete_directory(Inner), delete_directory(Root).

test(name_as_given, [forall(member(Goal, [open(Name, read, _), size_file(Name, _), delete_file(Name)])), Culprit == Name]) :-
    Name = "no such file", catch(Goal, error(existence_error(_, Culprit), _), true).
test(source_as_given, error(existence_error(source_sink, "no such file"))) :- use_module("no such file").

:- end_tests(files).
