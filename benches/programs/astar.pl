% A* through a 30 by 30 grid with walls, with a sorted open list and a closed list.

wall(X, Y) :- X mod 6 =:= 3, (Y + X * 2) mod 15 > 1.

step(1, 0).
step(0, 1).
step(-1, 0).
step(0, -1).

neighbour(X/Y, X1/Y1) :-
    step(DX, DY),
    X1 is X + DX, X1 >= 0, X1 < 30,
    Y1 is Y + DY, Y1 >= 0, Y1 < 30,
    \+ wall(X1, Y1).

estimate(X/Y, GX/GY, H) :- H is abs(X - GX) + abs(Y - GY).

astar([node(_, _, [Goal|Path])|_], Goal, _, [Goal|Path]) :- !.
astar([node(_, _, [Cell|_])|Open], Goal, Closed, Path) :-
    member(Cell, Closed), !,
    astar(Open, Goal, Closed, Path).
astar([node(_, G, [Cell|Rest])|Open], Goal, Closed, Path) :-
    findall(node(F, G1, [Next, Cell|Rest]),
            ( neighbour(Cell, Next), G1 is G + 1, estimate(Next, Goal, H), F is G1 + H ),
            Children),
    insert_all(Children, Open, Open1),
    astar(Open1, Goal, [Cell|Closed], Path).

insert_all([], Open, Open).
insert_all([Node|Nodes], Open, Open2) :-
    insert(Node, Open, Open1),
    insert_all(Nodes, Open1, Open2).

insert(node(F, G, P), [node(F1, G1, P1)|Open], [node(F1, G1, P1)|Open1]) :-
    F > F1, !,
    insert(node(F, G, P), Open, Open1).
insert(Node, Open, [Node|Open]).

main(N) :-
    forall(between(1, N, I),
           ( Y is I mod 30,
             astar([node(0, 0, [0/0])], 29/Y, [], Path),
             length(Path, Length),
             write(Length), nl )).
