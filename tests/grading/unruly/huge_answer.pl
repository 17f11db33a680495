route(_, Room, _) :- tower(100, Room).
double(_, _) :- Ball = f(Ball), throw(Ball).
tower(0, a) :- !.
tower(N, f(T, T)) :- M is N - 1, tower(M, T).
