% A student's answers to the exercises of grading_tests.pl.

size([], 0).
size([_|Xs], N) :- size(Xs, M), N is M + 1.

backwards([], []).
backwards([X|Xs], R) :- backwards(Xs, Front), append(Front, [X], R).

ordered([], []).
ordered([X|Xs], Sorted) :- ordered(Xs, Rest), insert(X, Rest, Sorted).

insert(X, [Y|Ys], [Y|Zs]) :- Y < X, !, insert(X, Ys, Zs).
insert(X, Ys, [X|Ys]).

factorial(0, 1) :- !.
factorial(N, F) :- M is N - 1, factorial(M, G), F is N * G.

ancestor(A, D) :- parent(A, D).
ancestor(A, D) :- parent(A, C), ancestor(C, D).
