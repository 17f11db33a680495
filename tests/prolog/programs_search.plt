:- ensure_loaded('../../programs/search.pl').

% A graph with a long and a short way from s to g, and a loop x-y from which g cannot be reached.
apply(Next, State, Next) :-
    member(State-Next, [s-a, a-b, b-m, s-c, c-m, m-n, n-g, a-s, x-y, y-x]).

goal(g).

% Never too high, but it makes the long way look better, so m is first reached the long way.
misleading(State, Estimate) :-
    (   State == c
    ->  Estimate = 3
    ;   Estimate = 0
    ).

:- begin_tests(programs_search).

test(bound_too_low, fail) :- dfs(3, s, _).
test(depth_first_order, all(Path == [[a, b, m, n, g], [c, m, n, g]])) :- dfs(9, s, Path).
test(deepening_order, all(Path == [[c, m, n, g], [a, b, m, n, g]])) :- ids(s, Path).
test(breadth_first_is_shortest, all(Path == [[c, m, n, g]])) :- bfs(s, Path).
test(greedy_is_misled, all(Path == [[a, b, m, n, g]])) :- greedy(misleading, s, Path).
test(astar_is_not, all(Path == [[c, m, n, g]])) :- astar(misleading, s, Path).
test(start_is_a_goal, all(Path == [[], [], [], [], []])) :-
    member(Search, [dfs(2), ids, bfs, greedy(misleading), astar(misleading)]),
    call(Search, g, Path).
test(no_way_to_a_goal, fail) :-
    member(Search, [dfs(9), ids, bfs, greedy(misleading), astar(misleading)]),
    call(Search, x, _).

:- end_tests(programs_search).
