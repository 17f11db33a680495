% Long searches, none of which may be called a loop.
down(0) :- !.
down(N) :- M is N-1, down(M).

even(0).
even(N) :- M is N-1, odd(M).
odd(N) :- M is N-1, even(M).

upto(Limit, Limit) :- !.
upto(N, Limit) :- M is N+1, upto(M, Limit).

tick :- flag(ticks, N, N+1), N < 1000000, tick.

collect(Xs) :- length(Xs, N), N < 1000000, collect([x|Xs]).

tally :- nb_setval(tally, count(0)), tally_on.
tally_on :- nb_getval(tally, Count), arg(1, Count, N), N < 1000000, M is N+1, nb_setarg(1, Count, M), tally_on.
