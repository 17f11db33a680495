% Counts the magic squares of order 4, but for rotations and reflections.

square([A,B,C,D, E,F,G,H, I,J,K,L, M,N,O,P]) :-
    Cells = [A,B,C,D, E,F,G,H, I,J,K,L, M,N,O,P],
    domain(Cells, 1, 16),
    different(Cells),
    lines([[A,B,C,D], [E,F,G,H], [I,J,K,L], [M,N,O,P],
           [A,E,I,M], [B,F,J,N], [C,G,K,O], [D,H,L,P],
           [A,F,K,P], [D,G,J,M]]),
    A #< D, A #< P, D #< M,
    label_first_fail(Cells).

lines([]).
lines([[A,B,C,D]|Lines]) :- A + B + C + D #= 34, lines(Lines).

answer(Count) :- findall(x, square(_), Squares), length(Squares, Count).
