% Iterative deepening in the blocks world. A state is three stacks.

move(s([X|A], B, C), s(A, [X|B], C), move(X, 2)).
move(s([X|A], B, C), s(A, B, [X|C]), move(X, 3)).
move(s(A, [X|B], C), s([X|A], B, C), move(X, 1)).
move(s(A, [X|B], C), s(A, B, [X|C]), move(X, 3)).
move(s(A, B, [X|C]), s([X|A], B, C), move(X, 1)).
move(s(A, B, [X|C]), s(A, [X|B], C), move(X, 2)).

bounded(Goal, Goal, _, []).
bounded(State, Goal, Depth, [Move|Moves]) :-
    Depth > 0,
    Depth1 is Depth - 1,
    move(State, Next, Move),
    bounded(Next, Goal, Depth1, Moves).

deepen(Start, Goal, Depth, Moves) :- bounded(Start, Goal, Depth, Moves), !.
deepen(Start, Goal, Depth, Moves) :-
    Depth1 is Depth + 1,
    deepen(Start, Goal, Depth1, Moves).

main(N) :-
    forall(between(1, N, _),
           ( deepen(s([c, a, d, b], [], []), s([a, b, c, d], [], []), 0, Moves),
             write(Moves), nl )).
