door(a, b).
door(a, c).
door(b, a).
walk(Room, Room).
walk(From, To) :- door(From, Next), walk(Next, To).
n(1).
n(2).
n(3).
big(X) :- n(X), X > 1, !.
big(0).
size(X, S) :- ( n(X), X > 1 -> S = big ; S = small ).
join([], L, L).
join([H|T], L, [H|R]) :- join(T, L, R).
up(X) :- Y is X + 1, up(Y).
:- table reach/2, natural/1.
reach(X, Z) :- reach(X, Y), door(Y, Z).
reach(X, Y) :- door(X, Y).
natural(0).
natural(N) :- natural(M), next(M, N).
next(M, N) :- N is M + 1.
:- table paradox/0.
paradox :- paradox, !, fail.
paradox.
