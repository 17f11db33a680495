% Solves Arto Inkala's hard sudoku of 2012, and shows that the solution is the only one.

puzzle([[8,_,_,_,_,_,_,_,_],
        [_,_,3,6,_,_,_,_,_],
        [_,7,_,_,9,_,2,_,_],
        [_,5,_,_,_,7,_,_,_],
        [_,_,_,_,4,5,7,_,_],
        [_,_,_,1,_,_,_,3,_],
        [_,_,1,_,_,_,_,6,8],
        [_,_,8,5,_,_,_,1,_],
        [_,9,_,_,_,_,4,_,_]]).

sudoku(Rows) :-
    rows(Rows, Cells),
    domain(Cells, 1, 9),
    all_different_in(Rows),
    columns(Rows),
    boxes(Rows),
    label_first_fail(Cells).

rows([], []).
rows([Row|Rows], Cells) :- append(Row, Rest, Cells), rows(Rows, Rest).

all_different_in([]).
all_different_in([Group|Groups]) :- different(Group), all_different_in(Groups).

columns([[]|_]) :- !.
columns(Rows) :- first_column(Rows, Column, Rest), different(Column), columns(Rest).

first_column([], [], []).
first_column([[Cell|Row]|Rows], [Cell|Cells], [Row|Rest]) :- first_column(Rows, Cells, Rest).

boxes([]).
boxes([Top, Middle, Bottom|Rows]) :- band(Top, Middle, Bottom), boxes(Rows).

band([], [], []).
band([A,B,C|Top], [D,E,F|Middle], [G,H,I|Bottom]) :-
    different([A,B,C,D,E,F,G,H,I]),
    band(Top, Middle, Bottom).

answer(Solutions) :- findall(Rows, (puzzle(Rows), sudoku(Rows)), Solutions).
