% maplist, foldl, include and partition with partly applied predicates.

add(X, Y, Z) :- Z is X + Y.
times(X, Y, Z) :- Z is X * Y.
divides(D, X) :- X mod D =:= 0.
compose(F, G, X, Z) :- call(F, X, Y), call(G, Y, Z).

dot(Xs, Ys, Dot) :- maplist(times, Xs, Ys, Products), foldl(add, Products, 0, Dot).

round(Numbers, I, Total0, Total) :-
    maplist(compose(times(3), add(I)), Numbers, Scaled),
    include(divides(2), Scaled, Evens),
    partition(divides(5), Evens, Fives, Others),
    maplist(integer, Others),
    foldl(add, Fives, 0, Sum),
    dot(Numbers, Scaled, Dot),
    Total is (Total0 + Sum + Dot) mod 1000003.

main(N) :-
    numlist(1, 1000, Numbers),
    numlist(1, N, Rounds),
    foldl(round(Numbers), Rounds, 0, Total),
    write(Total), nl.
