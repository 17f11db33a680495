:- begin_tests(reading).

from(Text, Stream, Goal) :- setup_call_cleanup(open_string(Text, Stream), once(Goal), close(Stream)).

test(stops_after_the_full_stop) :- from("a.\nb", S, (read(S, a), get_char(S, '\n'))).
test(end) :- from("% only this\n", S, (read(S, end_of_file), read(S, end_of_file))).
test(unfinished, error(syntax_error(end_of_file))) :- from("a", S, read(S, _)).
test(goes_on_after_an_error) :-
    from("a b. c.", S, (catch((read(S, _), fail), error(syntax_error(operator_expected), _), true), read(S, c))).
test(quiet, fail) :- from("a b.", S, read_term(S, _, [syntax_errors(quiet)])).
test(long_comment) :-
    format(string(Text), "% ~*c . x. ~nreal.", [600, 32]),
    from(Text, S, read(S, real)).
test(variables, true(Names-Singles-All == ['X'=X, 'Y'=Y]-['Y'=Y]-[X, Y])) :-
    from("f(X, Y, X).", S, read_term(S, f(X, Y, _), [variable_names(Names), singletons(Singles), variables(All)])).
test(position, true(Line == 3)) :-
    from("\n% c\n f(x).", S, read_term(S, _, [term_position(P)])),
    stream_position_data(line_count, P, Line).
test(double_quotes) :- from("\"a\".", S, read_term(S, [a], [double_quotes(chars)])).
test(term_to_atom, true(A == 'f(\'A\',"s",\'$VAR\'(1))')) :- term_to_atom(f('A', "s", '$VAR'(1)), A).
test(empty_text, true(T == end_of_file)) :- term_string(T, "").
test(bad_text, error(syntax_error(_))) :- term_to_atom(_, 'foo(').

test(lines) :-
    from("a\r\n\nb", S, ( read_line_to_string(S, "a"), read_line_to_codes(S, []),
                         read_line_to_codes(S, [0'b]), read_line_to_string(S, end_of_file) )).
test(readln, true(First-Last == [it, '\'', s, 3.5, a_b, 4, x, '.']-[last, end_of_file])) :-
    from("it's 3.5 a_b 4x.\nlast", S, (see(S), readln(First), readln(Last))).
test(fields) :- from("  a , b", S, (read_string(S, ",", " ", 0',, "a"), read_string(S, ",", " ", -1, "b"))).
test(counts) :- from("ab\n cd", S, (skip(S, 10), get(S, 0'c), line_count(S, 2), line_position(S, 2), character_count(S, 5))).

test(operator, [setup(op(700, xfx, [likes])), cleanup(op(0, xfx, likes))]) :-
    findall(P-T, current_op(P, T, likes), [700-xfx]).
test(priority, error(domain_error(operator_priority, 1201))) :- op(1201, xfx, a).
test(comma, error(permission_error(modify, operator, ','))) :- op(200, xfx, ',').
test(specifier, error(domain_error(operator_specifier, foo))) :- current_op(_, foo, _).

test(own_flag, true(V == f(x))) :-
    create_prolog_flag(reading_test, f(x), []),
    create_prolog_flag(reading_test, other, [keep(true)]),
    current_prolog_flag(reading_test, V).
test(fixed_flag, error(permission_error(modify, flag, bounded))) :- set_prolog_flag(bounded, true).
test(bad_flag_value, error(domain_error(occurs_check, x))) :- set_prolog_flag(occurs_check, x).
test(iso_switch) :- current_prolog_flag(iso, off), \+ current_prolog_flag(iso, on).
test(unknown_warning, [setup(set_prolog_flag(unknown, warning)), cleanup(set_prolog_flag(unknown, error))]) :-
    current_prolog_flag(unknown, warning).
test(flags_enumerate) :- findall(F, current_prolog_flag(F, _), Flags), subset([argv, unknown, bounded], Flags).
test(readln_stops, true(L-Last == [go, x, 1, '!']-0'!)) :-
    from("Go\nX1! no", S, (see(S), readln(L, Last, `.!`, [], lowercase))).

:- end_tests(reading).
