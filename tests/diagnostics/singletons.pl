parent(Tom, bob).

sum([], 0).
sum([X|Xs], Total) :- sum(Xs, Rest), Totl is Rest+X.

first([X|Xs], X).
either :- ( parent(X, _) ; parent(_, X) ).
same(_Item, _Item).
