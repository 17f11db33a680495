% The higher-order predicates with lambdas, as written without importing library(yall).

round(Numbers, I, Total0, Total) :-
    maplist({I}/[X, Y]>>(Y is X * X + I), Numbers, Squares),
    include([S]>>(S mod 3 =:= 1), Squares, Kept),
    maplist([K, V, K-V]>>true, Numbers, Squares, Pairs),
    foldl([A-B, Sum0, Sum]>>(Sum is Sum0 + B - A), Pairs, 0, Difference),
    length(Kept, Count),
    Total is (Total0 + Difference + Count) mod 1000003.

main(N) :-
    numlist(1, 1000, Numbers),
    numlist(1, N, Rounds),
    foldl(round(Numbers), Rounds, 0, Total),
    write(Total), nl.
