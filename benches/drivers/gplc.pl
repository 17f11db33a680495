% Added to every program that gplc compiles: the entry point, and not/1, which GNU Prolog lacks.

:- initialization(bench_start).

bench_start :- catch(bench_main, Error, (write(user_error, Error), fail)), !, halt.
bench_start :- halt(1).

not(Goal) :- \+ Goal.
