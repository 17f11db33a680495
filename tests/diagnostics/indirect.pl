% Errors in goals that something else calls.
scaled(Xs, Factor, Ys) :- maplist([X, Y]>>(Y is X*Factor), Xs, Ys).

late(X, Z) :- freeze(X, Y is X+Z), X = 1, write(Y).

greeting --> [hello].

lengths(Words, Lengths) :- maplist(atom_length, Words, Lengths).

total(Prices, Rate, Total) :- aggregate_all(sum(Cost), (member(Price, Prices), Cost is Price*Rate+1), Total).

first_ratio(Pairs, Ratio) :- Goal = (member(A-B, Pairs), !, Ratio is (A+1)/B), call(Goal), number(Ratio).
