double(N, Twice) :- Twice is 2 * N.
:- halt.
route(Room, Room, [Room]).
route(From, To, [From|Rest]) :- door(From, Next), route(Next, To, Rest).
