:- ensure_loaded('../../programs/maze.pl').

with_loop(Goal) :-
    setup_call_cleanup(( assertz(route(q, v)), assertz(route(v, d)) ),
                       Goal,
                       ( retractall(route(q, _)), retractall(route(v, _)) )).

:- begin_tests(programs_maze).

test(solvable) :- once(solve).
test(only_route, all(Steps == [[a-b, b-c, c-d, d-j, j-r, r-u]])) :- solve(Steps).
test(doors, all(Room == [g, b])) :- route(a, Room).
test(reachable_rooms, all(Room == [g, l, s, f])) :- travel(g, Room).
test(doors_are_one_way, fail) :- travel(u, a).
test(safe_search_leaves_a_loop) :- once(with_loop(solve2)).
test(safe_search_logs_its_route, all(Steps == [[a-b, b-c, c-d, d-j, j-r, r-u]])) :-
    with_loop(solve2(Steps)).
test(safe_search_visits_a_loop_once, all(Room == [i, p, q, v, d, j, r, u])) :-
    with_loop(travelsafe(i, Room, [i])).

:- end_tests(programs_maze).
