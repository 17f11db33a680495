% Helpers for rows that run a small goal many times.

% bench_repeat(+Count, +Goal): proves Goal Count times, and fails if Goal ever does.
bench_repeat(Count, Goal) :-
    \+ ( between(1, Count, _), \+ Goal ).

% bench_show(+Goal): prints Goal as its first answer leaves it, in a form all systems share.
bench_show(Goal) :-
    once(Goal),
    numbervars(Goal, 0, _),
    bench_write(Goal),
    nl.

% Systems space operators differently, so this writes none.
bench_write([Head|Tail]) :- !, write('['), bench_write_all([Head|Tail]), write(']').
bench_write(Term) :- compound(Term), !,
    Term =.. [Name|Arguments],
    write(Name), write('('), bench_write_all(Arguments), write(')').
bench_write(Term) :- write(Term).

bench_write_all([]) :- !.
bench_write_all([Term|Terms]) :- !, bench_write(Term), write(' '), bench_write_all(Terms).
bench_write_all(Tail) :- write('|'), bench_write(Tail).
