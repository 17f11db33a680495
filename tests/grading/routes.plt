% The exercise is route/3 and double/2. The facts outside the unit are there for submissions to use.

door(hall, study).
door(study, cellar).
door(hall, garden).

is_walk([_]).
is_walk([From, To|Rest]) :- door(From, To), is_walk([To|Rest]).

:- begin_tests(routes).

twice(1, 2).
twice(7, 14).

test(rooms) :-
    findall(Room, route(hall, Room, _), Rooms),
    msort(Rooms, Sorted),
    Sorted == [cellar, garden, hall, study].
test(walk, nondet) :- route(hall, cellar, Walk), is_walk(Walk), assertion(Walk == [hall, study, cellar]).
test(double) :-
    findall(ok, ( twice(N, Twice), double(N, Got), Got == Twice ), Right),
    length(Right, 2).

:- end_tests(routes).
