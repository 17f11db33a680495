:- ensure_loaded('../../programs/sudoku.pl').

:- begin_tests(sudoku).

test(one_solution, all(Top == [[8, 1, 2, 7, 5, 3, 6, 4, 9]])) :-
    puzzle(Rows), sudoku(Rows), Rows = [Top|_].
test(clash, fail) :- puzzle(Rows), Rows = [[_, 8|_]|_], sudoku(Rows).

:- end_tests(sudoku).
