% What the constraint programs need, in terms of GNU Prolog's solver. clpfd.pl has the same.

domain(Xs, Min, Max) :- fd_domain(Xs, Min, Max).
different(Xs) :- fd_all_different(Xs).
label_in_order(Xs) :- fd_labeling(Xs).
label_first_fail(Xs) :- fd_labeling(Xs, [variable_method(ff)]).
label_least(Cost, Xs) :- fd_minimize(fd_labeling(Xs, [variable_method(ff)]), Cost).
