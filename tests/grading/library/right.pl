last([X], X) :- !.
last([_|Xs], X) :- last(Xs, X).
delete(X, [X|Rest], Rest).
delete(X, [Y|Ys], [Y|Rest]) :- delete(X, Ys, Rest).
