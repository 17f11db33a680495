% Sudoku with finite-domain constraints.
%
%     ?- puzzle(Rows), sudoku(Rows), show(Rows).

:- use_module(library(clpfd)).

% Arto Inkala's puzzle of 2012, made to be hard for people.
puzzle([[8,_,_, _,_,_, _,_,_],
        [_,_,3, 6,_,_, _,_,_],
        [_,7,_, _,9,_, 2,_,_],

        [_,5,_, _,_,7, _,_,_],
        [_,_,_, _,4,5, 7,_,_],
        [_,_,_, 1,_,_, _,3,_],

        [_,_,1, _,_,_, _,6,8],
        [_,_,8, 5,_,_, _,1,_],
        [_,9,_, _,_,_, 4,_,_]]).

% First state the rules, then search, always in a cell with the fewest digits left.
sudoku(Rows) :-
    append(Rows, Cells),
    Cells ins 1..9,
    transpose(Rows, Columns),
    boxes(Rows, Boxes),
    append([Rows, Columns, Boxes], Groups),
    maplist(all_distinct, Groups),
    labeling([ff], Cells).

% Three rows make a band of three boxes.
boxes([], []).
boxes([Top, Middle, Bottom|Rows], Boxes) :-
    band(Top, Middle, Bottom, Boxes, Rest),
    boxes(Rows, Rest).

band([], [], [], Rest, Rest).
band([A,B,C|Top], [D,E,F|Middle], [G,H,I|Bottom], [[A,B,C,D,E,F,G,H,I]|Boxes], Rest) :-
    band(Top, Middle, Bottom, Boxes, Rest).

show(Rows) :- forall(member(Row, Rows), format("~w ~w ~w  ~w ~w ~w  ~w ~w ~w~n", Row)).

main :- puzzle(Rows), sudoku(Rows), show(Rows).
