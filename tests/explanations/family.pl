:- dynamic adopted/1.
parent(tom, bob).
parent(tom, liz).
parent(bob, ann).
parent(bob, pat).
parent(margaret, tom).
grandparent(X, Z) :- parent(X, Y), parent(Y, Z).
childless(X) :- parent(_, X), \+ parent(X, _).
len([], 0).
len([_|T], N) :- len(T, M), N is M + 1.
positive([]).
positive([H|T]) :- H > 0, positive(T).
same(A, A).
price(tea, P) :- !, P = 2.
price(_, 3).
half(Whole, Half) :- Whole is Half * 2.
