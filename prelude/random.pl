% Random numbers and choices. set_random(seed(N)) makes them repeatable.

%! random(-Float)
%  Float is a random number between 0.0 and 1.0.
%  ?- random(X), X > 0.0, X < 1.0.
random(Float) :- Float is random_float.

%! random_between(+Low, +High, -Integer)
%  Integer is a random integer from Low to High. Fails if High is below Low.
%  ?- random_between(1, 6, X), between(1, 6, X).
random_between(Low, High, Integer) :-
    (   integer(Low), integer(High)
    ->  High >= Low, Integer is Low + random(High + 1 - Low)
    ;   must_be(integer, Low), must_be(integer, High)
    ).

%! random(+Low, +High, -Number)
%  Number is at least Low and below High. It is an integer if both bounds are.
%  ?- random(1, 2, X), X == 1.
random(Low, High, Number) :-
    (   integer(Low), integer(High)
    ->  Number is Low + random(High - Low)
    ;   must_be(number, Low), must_be(number, High), Number is Low + (High - Low) * random_float
    ).

%! getrand(-State)
%  State is the state of the random generator, for setrand/1.
%  ?- getrand(S), random(X), setrand(S), random(Y), X == Y.
getrand(State) :- random_property(state(State)).

%! setrand(+State)
%  Puts the random generator back in a State from getrand/1.
%  ?- getrand(S), random(X), setrand(S), random(Y), X == Y.
setrand(State) :- set_random(state(State)).

%! maybe
%  Succeeds half of the time.
%  ?- findall(x, maybe, L), length(L, N), N =< 1.
maybe :- random(2) =:= 0.

%! maybe(+Probability)
%  Succeeds with Probability, from 0.0 to 1.0.
%  ?- maybe(1.0), \+ maybe(0.0).
maybe(Probability) :- must_be(between(0.0, 1.0), Probability), random_float < Probability.

%! maybe(+K, +N)
%  Succeeds K times in N.
%  ?- maybe(3, 3), \+ maybe(0, 3).
maybe(K, N) :-
    must_be(nonneg, K), must_be(nonneg, N),
    ( K =< N -> random(N) < K ; domain_error(not_less_than_zero, N - K) ).

%! random_member(-Element, +List)
%  Element is a random element of List. Fails on the empty list.
%  ?- random_member(X, [a, b]), memberchk(X, [a, b]).
random_member(Element, List) :- random_index(List, Index), nth0(Index, List, Element).

random_index(List, Index) :- must_be(list, List), length(List, Count), Count > 0, Index is random(Count).

%! random_select(?Element, ?List, ?Rest)
%  Takes a random Element from List, or puts Element at a random place in Rest.
%  ?- random_select(X, [a, b], [Y]), msort([X, Y], [a, b]).
random_select(Element, List, Rest) :-
    ( is_list(Rest), \+ is_list(List) -> random_index([Element|Rest], Index) ; random_index(List, Index) ),
    nth0(Index, List, Element, Rest).

%! random_subseq(?List, ?Taken, ?Left)
%  Deals List at random into Taken and Left, or interleaves them at random into List.
%  ?- random_subseq([a, b], T, L), append(T, L, Both), msort(Both, [a, b]).
random_subseq(List, Taken, Left) :-
    (   is_list(List)
    ->  partition(coin_toss, List, Heads, Tails), Taken = Heads, Left = Tails
    ;   must_be(list, Taken), must_be(list, Left),
        length(Taken, TakenCount), length(Left, LeftCount),
        interleave(TakenCount, LeftCount, Taken, Left, List)
    ).

coin_toss(_) :- maybe.

interleave(M, N, Xs, Ys, List) :-
    (   M =:= 0 -> List = Ys
    ;   random(M + N) < M
    ->  Xs = [X|Rest], List = [X|More], Fewer is M - 1, interleave(Fewer, N, Rest, Ys, More)
    ;   Ys = [Y|Rest], List = [Y|More], Fewer is N - 1, interleave(M, Fewer, Xs, Rest, More)
    ).

%! random_permutation(?List, ?Shuffled)
%  Shuffled has the elements of List in a random order.
%  ?- random_permutation([a, b, c], P), msort(P, [a, b, c]).
random_permutation(List, Shuffled) :-
    (   is_list(Shuffled), \+ is_list(List)
    ->  shuffle(Shuffled, List)
    ;   must_be(list, List), shuffle(List, Shuffled)
    ).

shuffle(List, Shuffled) :-
    map_list_to_pairs(random_key, List, Pairs), keysort(Pairs, Sorted), pairs_values(Sorted, Shuffled).

random_key(_, Key) :- Key is random_float.

%! random_perm2(?A, ?B, ?X, ?Y)
%  X and Y are A and B in a random order.
%  ?- random_perm2(a, b, X, Y), msort([X, Y], [a, b]).
random_perm2(A, B, X, Y) :- ( maybe -> X = A, Y = B ; X = B, Y = A ).

%! random_numlist(+Probability, +Low, +High, -List)
%  List has each integer from Low to High with Probability.
%  ?- random_numlist(1.0, 1, 3, L), L == [1, 2, 3].
random_numlist(Probability, Low, High, List) :-
    findall(N, (between(Low, High, N), maybe(Probability)), List).

%! randset(+Count, +Max, -Set)
%  Set is an ordered set of Count random integers from 1 to Max.
%  ?- randset(3, 3, S), S == [1, 2, 3].
randset(Count, Max, Set) :-
    must_be(nonneg, Count), must_be(nonneg, Max), Count =< Max,
    ( is_sparse(Count, Max) -> drawn(Count, Max, List), sort(List, Set) ; sampled(Count, Max, [], Set) ).

is_sparse(Count, Max) :- Count < Max // 7.

% Tries each number from Max down, with the chance that it has of being in the set.
sampled(Count, Max, Above, Set) :-
    (   Count =:= 0
    ->  Set = Above
    ;   Below is Max - 1,
        ( random(Max) < Count -> Fewer is Count - 1, sampled(Fewer, Below, [Max|Above], Set) ; sampled(Count, Below, Above, Set) )
    ).

drawn(Count, Max, List) :- empty_assoc(None), drawn(Count, Max, None, List).

drawn(0, _, _, []) :- !.
drawn(Count, Max, Seen, List) :-
    Number is 1 + random(Max),
    (   get_assoc(Number, Seen, _)
    ->  drawn(Count, Max, Seen, List)
    ;   List = [Number|Others], put_assoc(Number, Seen, true, More), Fewer is Count - 1,
        drawn(Fewer, Max, More, Others)
    ).

%! randseq(+Count, +Max, -List)
%  List has Count different random integers from 1 to Max, in a random order.
%  ?- randseq(3, 3, L), msort(L, [1, 2, 3]).
randseq(Count, Max, List) :- randset(Count, Max, Set), shuffle(Set, List).
