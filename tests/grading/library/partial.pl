delete(X, [X|Rest], Rest).
delete(X, [Y|Ys], [Y|Rest]) :- delete(X, Ys, Rest).
