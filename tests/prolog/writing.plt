:- begin_tests(writing).

writes(Goal, Expected) :- with_output_to(string(Text), Goal), assertion(Text == Expected).

test(styles) :-
    Term = ['A b', "s", '$VAR'(1), 1+2],
    writes(write(Term), "[A b,s,B,1+2]"),
    writes(writeq(Term), "['A b',\"s\",B,1+2]"),
    writes(print(Term), "['A b',\"s\",B,1+2]"),
    writes(write_canonical(Term), "['A b',\"s\",'$VAR'(1),+(1,2)]").
test(write_term_options) :-
    writes(write_term({a+b}, [ignore_ops(true)]), "{+(a,b)}"),
    writes(write_term('A', [quoted]), "'A'"),
    writes(write_term(a:b, [priority(100)]), "(a:b)"),
    writes(write_term(f(a, b), [spacing(next_argument), fullstop(true), nl(true)]), "f(a, b).\n"),
    writes(write_term(f(X), [variable_names(['X'=X, 'Y'=X])]), "f(X)").
test(bad_option, error(type_error(bool, x))) :- write_term(a, [quoted(x)]).
test(bad_variable_name, error(domain_error(variable_name, a))) :- write_term(X, [variable_names([a=X])]).
test(portray, [setup(assertz((user:portray(secret(_)) :- write(hidden)))), cleanup(retractall(user:portray(_)))]) :-
    writes(print([secret(1), f(secret(2))|secret(3)]), "[hidden,f(hidden)|hidden]"),
    writes(format("~p ~w", [secret(1), secret(1)]), "hidden secret(1)").
test(characters) :- writes((put_char(a), put(98), put_code(99), tab(1+1), tab(-1), nl), "abc  \n").
test(not_a_character, error(type_error(character, ab))) :- put_char(ab).

test(format_directives) :-
    writes(format("~a ~s ~q ~2f ~D ~c~i", [a, "b", 'C', 1, 1234, 100, x]), "a b 'C' 1.00 1,234 d"),
    writes(format("~w", hello), "hello"),
    writes(format("~W", [f('A'), [quoted(true)]]), "f('A')"),
    writes(format("<~@>", [writes(true, "")]), "<>").
test(columns_count_earlier_output) :- writes((write(abc), format("~tx~6|")), "abc  x").
test(format_to_text, true(Codes == [0'a|Tail])) :- format(codes(Codes, Tail), "~w", [a]).
test(too_few_arguments, error(format('not enough arguments'))) :- format(atom(_), "~w", []).
test(wrong_argument, error(format_argument_type(d, 1.0))) :- format(atom(_), "~d", [1.0]).
test(bad_output, error(type_error(output, foo(x)))) :- format(foo(x), "", []).

test(captures_nest) :- writes((write(a), with_output_to(atom(_), write(b)), write(c)), "ac").
test(capture_ends_on_failure) :- writes((\+ with_output_to(atom(_), (write(a), fail)), write(b)), "b").
test(capture_ends_on_exception) :- writes((catch(with_output_to(atom(_), throw(x)), x, true), write(b)), "b").

:- dynamic edge/2, empty/0.
edge(From, To) :- ( link(From, To, _Cost) -> true ; From = To ).
edge(a, b).

test(listing_keeps_names) :-
    with_output_to(string(Text), listing(edge/2)),
    once(sub_string(Text, _, _, _, "edge(From, To) :-\n    (   link(From, To, _Cost)\n    ->  true\n    ;   From=To\n    ).\nedge(a, b).\n\n")).
test(listing_by_head) :-
    with_output_to(string(Text), listing(edge(c, _))),
    \+ sub_string(Text, _, _, _, "edge(a, b)").
test(listing_no_clauses) :- writes(listing(empty), ":- dynamic empty/0.\n\n\n").
test(listing_unknown, error(existence_error(procedure, _))) :- listing(nothing_of_the_kind).
test(portray_clause) :- writes(portray_clause(f(_, X, X, "s")), "f(_, A, A, \"s\").\n").

:- end_tests(writing).
