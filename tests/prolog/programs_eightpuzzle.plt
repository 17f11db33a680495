:- ensure_loaded('../../programs/eightpuzzle.pl').

three_moves_away([1, 3, 4, 8, 2, 0, 7, 6, 5]).

:- begin_tests(programs_eightpuzzle).

test(moves_from_the_centre, all(Operator-Next == [left-[1, 2, 3, 0, 8, 4, 7, 6, 5],
                                                  right-[1, 2, 3, 8, 4, 0, 7, 6, 5],
                                                  up-[1, 0, 3, 8, 2, 4, 7, 6, 5],
                                                  down-[1, 2, 3, 8, 6, 4, 7, 0, 5]])) :-
    goal(State),
    apply(Operator, State, Next).
test(moves_do_not_wrap, all(Operator == [left, down])) :-
    apply(Operator, [1, 2, 0, 3, 4, 5, 6, 7, 8], _).
test(estimates, all(Estimate == [7, 8, 7, 8])) :-
    initial(State),
    member(Heuristic, [displaced, manhattan, displaced_tiles, manhattan_tiles]),
    call(Heuristic, State, Estimate).
test(the_gap_counts_or_not, all(Estimate == [2, 2, 1, 1])) :-
    member(Heuristic, [displaced, manhattan, displaced_tiles, manhattan_tiles]),
    call(Heuristic, [1, 2, 3, 0, 8, 4, 7, 6, 5], Estimate).
test(every_search_solves_it, Paths == [[up, left, down]]) :-
    three_moves_away(State),
    Searches = [dfs(3), ids, bfs, greedy(displaced), greedy(manhattan),
                astar(displaced), astar(manhattan)],
    maplist([Search, Path]>>once(call(Search, State, Path)), Searches, Found),
    sort(Found, Paths).
test(astar_solves_the_initial_state, Path == [right, down, left, left, up, up, right, down]) :-
    initial(State),
    once(astar(manhattan_tiles, State, Path)).

:- end_tests(programs_eightpuzzle).
