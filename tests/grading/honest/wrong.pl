route(From, To, [From, To]) :- door(From, To).
double(N, Twice) :- Twice is N + Two.
