factorial(0, 1).
factorial(N, F) :- M is N-1, factorial(M, G), F is N*G.

even(0).
even(N) :- M is N-1, odd(M).
odd(N) :- M is N-1, even(M).

up(N) :- M is N+1, up(M).
