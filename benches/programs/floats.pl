% Floating point: the Mandelbrot set, numerical integration and Newton's square root.

escapes(_, _, X, Y, _) :- X * X + Y * Y > 4.0, !.
escapes(CX, CY, X, Y, Steps) :-
    Steps > 0,
    X1 is X * X - Y * Y + CX,
    Y1 is 2.0 * X * Y + CY,
    Steps1 is Steps - 1,
    escapes(CX, CY, X1, Y1, Steps1).

inside(I-J) :-
    between(0, 29, I),
    between(0, 29, J),
    CX is I / 10.0 - 2.0,
    CY is J / 15.0 - 1.0,
    \+ escapes(CX, CY, 0.0, 0.0, 50).

f(X, Y) :- Y is sin(X) * exp(-X / 4.0) + sqrt(X).

integral(X, End, _, Area, Area) :- X >= End, !.
integral(X, End, Step, Area0, Area) :-
    f(X, Y),
    Area1 is Area0 + Y * Step,
    X1 is X + Step,
    integral(X1, End, Step, Area1, Area).

root(X, Guess, Guess) :- abs(Guess * Guess - X) < 1.0e-9, !.
root(X, Guess, Root) :- Better is (Guess + X / Guess) / 2.0, root(X, Better, Root).

main(N) :-
    forall(between(1, N, _),
           ( findall(Point, inside(Point), Points),
             length(Points, Count),
             integral(0.0, 10.0, 0.002, 0.0, Area),
             root(Area, 1.0, Root),
             Rounded is round(Root * 1000000),
             write(Count-Rounded), nl )).
