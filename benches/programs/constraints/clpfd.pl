% What the constraint programs need, in terms of library(clpfd). gprolog.pl has the same.

:- use_module(library(clpfd)).

domain(Xs, Min, Max) :- Xs ins Min..Max.
different(Xs) :- all_different(Xs).
label_in_order(Xs) :- label(Xs).
label_first_fail(Xs) :- labeling([ff], Xs).
label_least(Cost, Xs) :- once(labeling([ff, min(Cost)], Xs)).
