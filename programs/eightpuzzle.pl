% The 8-puzzle. A state lists the tiles row by row, with 0 for the gap. An operator names the
% direction in which the gap moves.
%
%   8 1 3         1 2 3
%   7 . 2   -->   8 . 4
%   6 5 4         7 6 5
%
%   ?- initial(State), bfs(State, Path).
%   ?- initial(State), astar(manhattan, State, Path).
%
% This file describes the puzzle. The searches, which know nothing about it, are in search.pl.

:- ensure_loaded(search).

initial([8, 1, 3, 7, 0, 2, 6, 5, 4]).
goal([1, 2, 3, 8, 0, 4, 7, 6, 5]).
operators([left, right, up, down]).

% apply(?Operator, +State, -Next): moving the gap turns State into Next.
% Each move is another's reverse, and a vertical move is a horizontal one on the mirrored board.
apply(left, State, Next) :-
    gap_left(State, Next).
apply(right, State, Next) :-
    gap_left(Next, State).
apply(up, State, Next) :-
    mirrored(State, Before),
    mirrored(Next, After),
    gap_left(Before, After).
apply(down, State, Next) :-
    apply(up, Next, State).

% gap_left(?Before, ?After): in one row of three, the gap swaps with the tile on its left.
gap_left([A, 0, C|Rows], [0, A, C|Rows]).
gap_left([A, B, 0|Rows], [A, 0, B|Rows]).
gap_left([A, B, C|Before], [A, B, C|After]) :-
    gap_left(Before, After).

% mirrored(?Board, ?Mirrored): rows become columns.
mirrored([A, B, C,
          D, E, F,
          G, H, I], [A, D, G,
                     B, E, H,
                     C, F, I]).

% --- Heuristics: estimates of how far a state is from the goal.
%
% displaced/2 and manhattan/2 count the gap as a tile. A move shifts both a tile and the gap, so
% they can overestimate, and A* may then return a longer path than it needs to. displaced_tiles/2
% and manhattan_tiles/2 leave the gap out. They never overestimate, so A* finds a shortest path.

% displaced(+State, -Count): how many squares differ from the goal.
displaced(State, Count) :-
    total(out_of_place, 0, State, Count).

% manhattan(+State, -Distance): the rows plus columns between everything and its goal square.
manhattan(State, Distance) :-
    total(distance, 0, State, Distance).

displaced_tiles(State, Count) :-
    total(out_of_place, 1, State, Count).

manhattan_tiles(State, Distance) :-
    total(distance, 1, State, Distance).

% total(+Measure, +Lowest, +State, -Total): sums Measure over the tiles numbered Lowest and up.
total(Measure, Lowest, State, Total) :-
    goal(Goal),
    findall(Cost,
            ( nth0(Square, State, Tile),
              Tile >= Lowest,
              nth0(Home, Goal, Tile),
              call(Measure, Square, Home, Cost) ),
            Costs),
    sum_list(Costs, Total).

% Squares are numbered 0 to 8, so square S is in row S // 3 and column S mod 3.
out_of_place(Square, Home, 1) :-
    Square =\= Home.

distance(Square, Home, Distance) :-
    Distance is abs(Square // 3 - Home // 3) + abs(Square mod 3 - Home mod 3).
