:- ensure_loaded('../../programs/missionaries.pl').

:- begin_tests(programs_missionaries).

test(first_solution, States == [2-2-1-1-r, 3-2-0-1-l, 3-0-0-3-r, 3-1-0-2-l, 1-1-2-2-r, 2-2-1-1-l,
                                0-2-3-1-r, 0-3-3-0-l, 0-1-3-2-r, 1-1-2-2-l, 0-0-3-3-r]) :-
    once(solve3(States)).
test(four_solutions, all(Crossings == [11, 11, 11, 11])) :-
    solve3(States),
    length(States, Crossings).
test(outnumbered, fail) :- safe(1-3-2-0-r).
test(only_those_present_cross, all(Next == [3-3-0-0-l])) :- step(3-2-0-1-r, Next).

:- end_tests(programs_missionaries).
