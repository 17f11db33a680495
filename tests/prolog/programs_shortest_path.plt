:- ensure_loaded('../../programs/shortest_path.pl').

:- begin_tests(programs_shortest_path).

test(route, all(D-Route == [13-[harbour, mill, market, bridge, forest, summit]])) :-
    shortest(harbour, summit, D, Route).
test(way_back, D == 13) :- distance(summit, harbour, D).
test(distances, set(P-D == [bridge-8, forest-10, harbour-0, market-3, mill-2, summit-13])) :-
    distance(harbour, P, D).
test(no_road, fail) :- shortest(harbour, island, _, _).

:- end_tests(programs_shortest_path).
