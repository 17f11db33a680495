% library(plunit). Each test loads a unit of its own, and asks whether run_tests/1 succeeds.

:- dynamic(logged/1).

log(Event) :- assertz(user:logged(Event)).

load_unit(Options, Tests) :-
    retractall(logged(_)),
    format(string(Text), ":- begin_tests(inner, ~w).~n~w~n:- end_tests(inner).~n", [Options, Tests]),
    setup_call_cleanup(open_string(Text, In), load_files(user:inner_unit, [stream(In)]), close(In)).

passes(Tests) :- load_unit([], Tests), run_tests(inner).

events(Options, Tests, Events) :-
    load_unit(Options, Tests),
    ignore(run_tests(inner)),
    findall(Event, logged(Event), Events).

test(outer).

passing("test(a) :- true.").
passing("test(a) :- member(_, [1, 2]).").
passing("test(a) :- member(X, [1, 2]), !, X == 1.").
passing("test(a) :- test(outer).").
passing("test(a, X == 1) :- X = 1.").
passing("test(a, [true(X =:= 1.0), true(X > 0)]) :- X = 1.").
passing("test(a, fail) :- fail.").
passing("test(a, all(X == [2, 1])) :- member(X, [2, 1]).").
passing("test(a, all(X =:= [1])) :- X = 1.0.").
passing("test(a, set(X == [2, 1, 1])) :- member(X, [1, 2, 2]).").
passing("test(a, throws(oops(_))) :- throw(oops(1)).").
passing("test(a, error(type_error(_, _))) :- atom_length(f(x), _).").
passing("test(a, [setup(X = 1), true(Y == 1)]) :- Y = X.").
passing("test(a, cleanup(fail)) :- true.").
passing("test(a, forall(member(X, [1, 2]))) :- X < 3.").
passing("test(a, condition(fail)) :- fail.").
passing("test(a, blocked(why)) :- fail.").
passing("test(a, fixme(why)) :- fail.").
passing("test(a, [occurs_check(true), fail]) :- Y = f(X), X = Y.").

failing("test(a) :- fail.").
failing("test(a) :- true. test(b) :- fail.").
failing("test(a) :- member(X, [1, 2]), !, X == 2.").
failing("test(a) :- throw(oops).").
failing("test(a, X == 2) :- member(X, [1, 2]).").
failing("test(a, [true(X == 1), true(X == 2)]) :- X = 1.").
failing("test(a, fail) :- true.").
failing("test(a, all(X == [1, 2])) :- member(X, [2, 1]).").
failing("test(a, all(X == [1])) :- member(X, [1, 1]).").
failing("test(a, set(X == [1, 2])) :- X = 1.").
failing("test(a, throws(oops(1))) :- throw(oops(_)).").
failing("test(a, throws(_)) :- fail.").
failing("test(a, error(oops)) :- true.").
failing("test(a, setup(fail)) :- true.").
failing("test(a, setup(throw(oops))) :- true.").
failing("test(a, forall(member(X, [1, 2]))) :- X < 2.").

:- begin_tests(plunit).

test(passes, forall(passing(Tests))) :- passes(Tests).
test(fails, [forall(failing(Tests)), fail]) :- passes(Tests).
test(order_in_a_test, Events == [condition, setup(1), body(1), cleanup(1), setup(2), body(2), cleanup(2)]) :-
    events([], "test(a, [condition(log(condition)), forall(member(X, [1, 2])), setup(log(setup(X))),
                         cleanup(log(cleanup(X)))]) :- log(body(X)).", Events).
test(order_in_a_unit, Events == [setup, a, b, c, cleanup]) :-
    events([setup(log(setup)), cleanup(log(cleanup))],
           "test(a) :- log(a). test(b, fail) :- log(b). test(c) :- log(c).", Events).
test(cleanup_follows_an_exception, Events == [cleanup]) :-
    events([], "test(a, cleanup(log(cleanup))) :- throw(oops).", Events).
test(blocked_unit, Events == []) :- events([blocked(why)], "test(a) :- log(a).", Events).
test(selection) :- load_unit([], "test(a) :- true. test(b) :- fail."), run_tests(inner:a), \+ run_tests([inner:b]).
test(unknown_unit, error(existence_error(unit_test, missing))) :- run_tests(missing).
test(output_is_kept_back, Output == "") :- with_output_to(string(Output), passes("test(a) :- write(a).")).
test(current_test, all(Name-Line == [a-2, b-3])) :-
    load_unit([], "test(a) :- true.\ntest(b, fail) :- fail."),
    current_test(inner, Name, Line, _, _).

:- end_tests(plunit).
