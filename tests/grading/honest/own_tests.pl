route(Room, Room, [Room]).
route(From, To, [From|Rest]) :- door(From, Next), route(Next, To, Rest).
double(N, Twice) :- Twice is 2 * N.
:- begin_tests(routes).
test(double, true(X == 4)) :- double(2, X).
:- end_tests(routes).
:- run_tests.
