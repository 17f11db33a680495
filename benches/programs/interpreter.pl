% A meta-interpreter over clause/2 that builds a proof tree.

:- dynamic(app/3).
:- dynamic(rev/2).
:- dynamic(fib/2).

app([], Ys, Ys).
app([X|Xs], Ys, [X|Zs]) :- app(Xs, Ys, Zs).

rev([], []).
rev([X|Xs], Zs) :- rev(Xs, Ys), app(Ys, [X], Zs).

fib(0, 0).
fib(1, 1).
fib(N, F) :- N > 1, A is N - 1, B is N - 2, fib(A, FA), fib(B, FB), F is FA + FB.

builtin(_ is _).
builtin(_ > _).

prove(true, true) :- !.
prove((A, B), (ProofA, ProofB)) :- !, prove(A, ProofA), prove(B, ProofB).
prove(Goal, given(Goal)) :- builtin(Goal), !, call(Goal).
prove(Goal, because(Goal, Proof)) :- clause(Goal, Body), prove(Body, Proof).

steps(true, 0).
steps(given(_), 1).
steps((A, B), N) :- steps(A, NA), steps(B, NB), N is NA + NB.
steps(because(_, Proof), N) :- steps(Proof, N0), N is N0 + 1.

main(N) :-
    findall(X, between(1, 30, X), List),
    forall(between(1, N, _),
           ( prove((rev(List, [First|_]), fib(12, F)), Proof),
             steps(Proof, Steps),
             write(result(First, F, Steps)), nl )).
