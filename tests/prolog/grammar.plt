:- begin_tests(grammar).

greeting --> [hello], name.
name --> [world].
name --> "ab".
count(N) --> [_], !, count(M), { N is M + 1 }.
count(0) --> [].
peek(X), [X] --> [X].
either(X) --> ( [a] -> { X = a } ; [b] *-> { X = b } | { X = none } ).
not_a --> \+ [a], [_].
twice(Part) --> Part, Part.
item(X) --> [X].
called(X) --> call(item, X).
committed --> !, [].
committed --> [x].

test(terminals) :- phrase(greeting, [hello, world]).
test(string) :- phrase(greeting, [hello|`ab`]).
test(generate, all(L == [[hello, world], [hello, 97, 98]])) :- phrase(greeting, L).
test(goals, N == 3) :- phrase(count(N), [a, b, c]).
test(pushback, X-Rest == a-[a, b]) :- phrase(peek(X), [a, b], Rest).
test(conditions, Xs == [a, b, none]) :- findall(X, ( member(L, [[a], [b], []]), phrase(either(X), L) ), Xs).
test(negation) :- phrase(not_a, [b]), \+ phrase(not_a, [a]).
test(variable) :- phrase(twice([a]), [a, a]).
test(call, X == a) :- phrase(called(X), [a]).
test(cut_is_steadfast, fail) :- phrase(committed, [x]).
test(body, all(X == [a, b])) :- phrase(( [a] ; [b] ), [X]).
test(partial_terminals, T == [b]) :- once(phrase([a|T], [a, b])).
test(unbound, error(instantiation_error)) :- phrase(_, []).
test(not_a_list, error(type_error(list, a))) :- phrase(greeting, a).
test(not_callable, error(type_error(callable, 1))) :- Body = ([a], 1), phrase(Body, _).
test(translation, Clause =@= (a(S0, S) :- S0 = [x|S1], b(S1, S))) :- dcg_translate_rule((a --> [x], b), Clause).
test(unbound_head, error(instantiation_error)) :- dcg_translate_rule((_ --> a), _).
test(state, X == 3) :- call_dcg((succ, succ), 1, X).

:- end_tests(grammar).
