:- dynamic seen/1.
n(1).
n(2).
n(3).
even(2).
first(X) :- n(X), even(X), !.
first(none).
odd(X) :- n(X), \+ even(X).
sign(X, S) :- ( X < 0 -> S = minus ; S = plus ).
either(X) :- ( X = 1 ; X = 2 ), even(X).
evens(L) :- findall(X, (n(X), X mod 2 =:= 0), L).
groups(K, Vs) :- bagof(V, W^member(K-V-W, [a-1-x, a-2-y]), Vs).
guarded(R) :- catch(risky, oops(R), even(R)).
risky :- throw(oops(2)).
half(Whole, Half) :- Whole is Half * 2.
greeting --> [hello], who.
who --> [world].
late(X) :- freeze(X, even(X)), n(X), !.
inside :- trace, even(_), notrace, n(_), !.
