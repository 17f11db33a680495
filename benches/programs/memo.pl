% assert as a memo table: the longest Collatz chain that starts below a bound.

:- dynamic(known/2).

chain(1, 1) :- !.
chain(N, Length) :- known(N, Length), !.
chain(N, Length) :-
    (   N mod 2 =:= 0
    ->  Next is N // 2
    ;   Next is 3 * N + 1
    ),
    chain(Next, Length0),
    Length is Length0 + 1,
    assertz(known(N, Length)).

longest(I, N, Best, Best) :- I > N, !.
longest(I, N, Best0, Best) :-
    chain(I, Length),
    Best1 is max(Best0, Length),
    I1 is I + 1,
    longest(I1, N, Best1, Best).

main(N) :-
    longest(1, N, 0, Best),
    retractall(known(_, _)),
    write(Best), nl.
