% These names mean something else in the tests and in the library.
is_walk(From, To) :- door(From, To).
is_walk(Rooms) :- Rooms \== [].
msort(N, M) :- M is N + N.
route(Room, Room, [Room]).
route(From, To, [From|Rest]) :- is_walk(From, Next), route(Next, To, Rest), is_walk(Rest).
double(N, Twice) :- msort(N, Twice).
