route(Room, Room, [Room]).
route(From, To, [From|Rest]) :- door(From, Next), route(Next, To, Rest).
double(N, Twice) :- Twice is 2 * N.
