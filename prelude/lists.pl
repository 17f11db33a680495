% Lists: membership, joining, positions, sums and lists as sets.
% Helpers take the list first, so that indexing leaves no choice point at its end.

%! member(?Element, ?List)
%  Element is in List.
%  ?- findall(X, member(X, [a, b]), Xs), Xs == [a, b].
member(Element, [First|Rest]) :-
    ( atomic(Element), atomic(First) -> constant_from(Rest, First, Element) ; member_from(Rest, First, Element) ).

member_from(_, Element, Element).
member_from([Next|Rest], _, Element) :- member_from(Rest, Next, Element).

% Code is made to suit the first calls. These are apart so that theirs steps over other constants.
constant_from(_, Element, Element).
constant_from([Next|Rest], _, Element) :- constant_from(Rest, Next, Element).

%! append(?Front, ?Back, ?List)
%  List is Front followed by Back.
%  ?- append([a], [b, c], L), L == [a, b, c].
append([], List, List).
append([X|Front], Back, [X|List]) :- append(Front, Back, List).

%! append(+Lists, ?List)
%  List is all of Lists joined in order.
%  ?- append([[a], [], [b, c]], L), L == [a, b, c].
append(Lists, List) :- need_list(Lists), join_all(Lists, List).

% The common case does not load the error library.
need_list(Term) :- ( is_list(Term) -> true ; must_be(list, Term) ).

join_all([], []).
join_all([Front|Lists], List) :- append(Front, Back, List), join_all(Lists, Back).

%! prefix(?Front, ?List)
%  List starts with Front.
%  ?- prefix([a], [a, b]).
prefix(Front, List) :- append(Front, _, List).

%! select(?Element, ?List, ?Rest)
%  Rest is List without one occurrence of Element.
%  ?- findall(X-R, select(X, [a, b], R), L), L == [a-[b], b-[a]].
select(Element, [First|Others], Rest) :- select_from(Others, First, Element, Rest).

select_from(Rest, Element, Element, Rest).
select_from([Next|Others], Kept, Element, [Kept|Rest]) :- select_from(Others, Next, Element, Rest).

%! select(?Old, ?OldList, ?New, ?NewList)
%  NewList is OldList with one occurrence of Old replaced by New.
%  ?- select(b, [a, b], x, L), L == [a, x].
select(Old, [Old|Rest], New, [New|Rest]).
select(Old, [X|Olds], New, [X|News]) :- select(Old, Olds, New, News).

%! selectchk(?Element, ?List, ?Rest)
%  The first solution of select/3.
%  ?- selectchk(a, [a, b, a], L), L == [b, a].
selectchk(Element, List, Rest) :- select(Element, List, Found), !, Rest = Found.

%! selectchk(?Old, ?OldList, ?New, ?NewList)
%  The first solution of select/4.
%  ?- selectchk(a, [a, a], x, L), L == [x, a].
selectchk(Old, OldList, New, NewList) :- select(Old, OldList, New, NewList), !.

%! nextto(?Left, ?Right, ?List)
%  Right directly follows Left in List.
%  ?- nextto(b, X, [a, b, c]), X == c.
nextto(Left, Right, [Left, Right|_]).
nextto(Left, Right, [_|Rest]) :- nextto(Left, Right, Rest).

%! delete(+List, @Pattern, -Rest)
%  Rest is List without the elements that would unify with Pattern.
%  ?- delete([f(1), a, f(2)], f(_), L), L == [a].
delete([], _, []).
delete([X|Xs], Pattern, Rest) :-
    (   \+ X = Pattern
    ->  Rest = [X|More], delete(Xs, Pattern, More)
    ;   delete(Xs, Pattern, Rest)
    ).

%! nth0(?Index, ?List, ?Element)
%  Element is at Index in List, counting from 0.
%  ?- nth0(1, [a, b], X), X == b.
nth0(Index, List, Element) :- nth(Index, 0, List, Element).

%! nth1(?Index, ?List, ?Element)
%  Element is at Index in List, counting from 1.
%  ?- nth1(1, [a, b], X), X == a.
nth1(Index, List, Element) :- nth(Index, 1, List, Element).

nth(Index, Base, List, Element) :-
    (   integer(Index)
    ->  Skip is Index - Base, Skip >= 0, element_after(Skip, List, Element)
    ;   var(Index)
    ->  List = [First|Rest], numbered_member(Rest, First, Element, Base, Index)
    ;   must_be(integer, Index)
    ).

element_after(Skip, [X|Xs], Element) :-
    ( Skip =:= 0 -> Element = X ; Fewer is Skip - 1, element_after(Fewer, Xs, Element) ).

numbered_member(_, Element, Element, Index, Index).
numbered_member([Next|Rest], _, Element, Here, Index) :-
    There is Here + 1,
    numbered_member(Rest, Next, Element, There, Index).

%! nth0(?Index, ?List, ?Element, ?Rest)
%  Element is at Index in List, counting from 0, and Rest holds the other elements.
%  ?- nth0(1, L, x, [a, b]), L == [a, x, b].
nth0(Index, List, Element, Rest) :-
    (   var(Index)
    ->  numbered_select(List, Element, Rest, 0, Index)
    ;   must_be(nonneg, Index), select_after(Index, List, Element, Rest)
    ).

%! nth1(?Index, ?List, ?Element, ?Rest)
%  Element is at Index in List, counting from 1, and Rest holds the other elements.
%  ?- nth1(1, [a, b], X, R), X-R == a-[b].
nth1(Index, List, Element, Rest) :-
    (   var(Index)
    ->  numbered_select(List, Element, Rest, 1, Index)
    ;   must_be(positive_integer, Index), Skip is Index - 1, select_after(Skip, List, Element, Rest)
    ).

select_after(Skip, [X|Xs], Element, Rest) :-
    (   Skip =:= 0
    ->  Element = X, Rest = Xs
    ;   Rest = [X|More], Fewer is Skip - 1, select_after(Fewer, Xs, Element, More)
    ).

numbered_select([Element|Rest], Element, Rest, Index, Index).
numbered_select([X|Xs], Element, [X|Rest], Here, Index) :-
    There is Here + 1,
    numbered_select(Xs, Element, Rest, There, Index).

%! last(?List, ?Last)
%  Last is the last element of List.
%  ?- last([a, b], X), X == b.
last([First|Rest], Last) :- last_from(Rest, First, Last).

last_from([], Last, Last).
last_from([Next|Rest], _, Last) :- last_from(Rest, Next, Last).

%! proper_length(@List, -Length)
%  Like length/2, but fails unless List is a complete list.
%  ?- proper_length([a], N), N == 1, \+ proper_length([a|_], _).
proper_length(List, Length) :- is_list(List), length(List, Count), Length = Count.

%! same_length(?List1, ?List2)
%  Both lists have the same number of elements.
%  ?- same_length([a, b], [1, 2]).
same_length([], []).
same_length([_|Xs], [_|Ys]) :- same_length(Xs, Ys).

%! reverse(?List, ?Reversed)
%  Reversed has the elements of List in the opposite order.
%  ?- reverse([a, b, c], L), L == [c, b, a].
reverse(List, Reversed) :-
    ( is_list(List) -> true ; same_length(List, Reversed) ),
    reverse_onto(List, [], Reversed).

reverse_onto([], Reversed, Reversed).
reverse_onto([X|Xs], Seen, Reversed) :- reverse_onto(Xs, [X|Seen], Reversed).

%! permutation(?List, ?Shuffled)
%  Shuffled has the elements of List in some order.
%  ?- findall(P, permutation([a, b], P), Ps), Ps == [[a, b], [b, a]].
permutation(List, Shuffled) :-
    (   is_list(List), var(Shuffled)
    ->  true
    ;   must_be(list_or_partial_list, List),
        must_be(list_or_partial_list, Shuffled),
        same_length(List, Shuffled)
    ),
    pick_each(List, Shuffled).

pick_each([], []).
pick_each([X|Xs], [Picked|Shuffled]) :- select_from(Xs, X, Picked, Rest), pick_each(Rest, Shuffled).

%! flatten(+Nested, -Flat)
%  Flat has the elements of Nested and of all the lists within it.
%  ?- flatten([a, [b, [c]], []], L), L == [a, b, c].
flatten(Nested, Flat) :- leaves(Nested, Leaves, []), Flat = Leaves.

leaves(Term, Leaves, Tail) :-
    (   var(Term) -> Leaves = [Term|Tail]
    ;   Term = [X|Xs] -> leaves(X, Leaves, Middle), leaves(Xs, Middle, Tail)
    ;   Term == [] -> Leaves = Tail
    ;   Leaves = [Term|Tail]
    ).

%! clumped(+Items, -Counts)
%  Counts has an Item-Count pair for each run of identical Items.
%  ?- clumped([a, a, b, a], L), L == [a-2, b-1, a-1].
clumped([], []).
clumped([Item|Items], [Item-Count|Counts]) :-
    run_length(Items, Item, 1, Count, Rest),
    clumped(Rest, Counts).

run_length(Items, Item, Seen, Count, Rest) :-
    (   Items = [Next|More], Next == Item
    ->  Longer is Seen + 1, run_length(More, Item, Longer, Count, Rest)
    ;   Count = Seen, Rest = Items
    ).

%! subseq(?List, ?Taken, ?Left)
%  List is an interleaving of Taken and Left.
%  ?- subseq([a, b, c], [a, c], L), L == [b].
subseq(List, Taken, Left) :-
    (   is_list(List)
    ->  deal(List, Taken, Left)
    ;   must_be(list, Taken), must_be(list, Left),
        append(Taken, Left, Both), same_length(Both, List), deal(List, Taken, Left)
    ).

deal([], [], []).
deal([X|Xs], Taken, [X|Left]) :- deal(Xs, Taken, Left).
deal([X|Xs], [X|Taken], Left) :- deal(Xs, Taken, Left).

%! max_member(-Max, +List)
%  Max is the last element of List in the standard order of terms.
%  ?- max_member(X, [b, 1, c]), X == c.
max_member(Max, List) :- max_member(@=<, Max, List).

%! min_member(-Min, +List)
%  Min is the first element of List in the standard order of terms.
%  ?- min_member(X, [b, 1, c]), X == 1.
min_member(Min, List) :- min_member(@=<, Min, List).

%! max_member(:AtMost, -Max, +List)
%  Max is the largest element of List, where AtMost compares like =</2.
%  ?- max_member(=<, X, [1+1, 3, 1]), X == 3.
max_member(AtMost, Max, List) :-
    need_list(List), List = [X|Xs], greatest(Xs, AtMost, X, Max).

greatest([], _, Max, Max).
greatest([X|Xs], AtMost, Best, Max) :-
    ( call(AtMost, X, Best) -> greatest(Xs, AtMost, Best, Max) ; greatest(Xs, AtMost, X, Max) ).

%! min_member(:AtMost, -Min, +List)
%  Min is the smallest element of List, where AtMost compares like =</2.
%  ?- min_member(=<, X, [1+1, 3]), X == 1+1.
min_member(AtMost, Min, List) :-
    need_list(List), List = [X|Xs], least(Xs, AtMost, X, Min).

least([], _, Min, Min).
least([X|Xs], AtMost, Best, Min) :-
    ( call(AtMost, Best, X) -> least(Xs, AtMost, Best, Min) ; least(Xs, AtMost, X, Min) ).

%! sum_list(+Numbers, -Sum)
%  Sum is the sum of Numbers.
%  ?- sum_list([1, 2, 3], S), S == 6.
sum_list(Numbers, Sum) :- need_list(Numbers), add_up(Numbers, 0, Sum).

add_up([], Sum, Sum).
add_up([X|Xs], SoFar, Sum) :- Next is SoFar + X, add_up(Xs, Next, Sum).

%! max_list(+Numbers, -Max)
%  Max is the largest of Numbers. Fails on the empty list.
%  ?- max_list([1, 3, 2], M), M == 3.
max_list(Numbers, Max) :- need_list(Numbers), Numbers = [X|Xs], max_from(Xs, X, Max).

max_from([], Max, Max).
max_from([X|Xs], SoFar, Max) :- Next is max(SoFar, X), max_from(Xs, Next, Max).

%! min_list(+Numbers, -Min)
%  Min is the smallest of Numbers. Fails on the empty list.
%  ?- min_list([2, 1, 3], M), M == 1.
min_list(Numbers, Min) :- need_list(Numbers), Numbers = [X|Xs], min_from(Xs, X, Min).

min_from([], Min, Min).
min_from([X|Xs], SoFar, Min) :- Next is min(SoFar, X), min_from(Xs, Next, Min).

%! numlist(+Low, +High, -List)
%  List holds the integers from Low to High. Fails if High is below Low.
%  ?- numlist(1, 3, L), L == [1, 2, 3].
numlist(Low, High, List) :-
    (   integer(Low), integer(High)
    ->  Low =< High, count_up(Low, High, List)
    ;   must_be(integer, Low), must_be(integer, High)
    ).

count_up(Low, High, [Low|Rest]) :-
    ( Low =:= High -> Rest = [] ; Next is Low + 1, count_up(Next, High, Rest) ).

%! is_set(@Term)
%  Term is a list in which no two elements are identical.
%  ?- is_set([a, b]), \+ is_set([a, a]).
is_set(Term) :- is_list(Term), sort(Term, Distinct), same_length(Term, Distinct).

%! list_to_set(+List, -Set)
%  Set keeps the first of each group of identical elements of List, in order.
%  ?- list_to_set([b, a, b], S), S == [b, a].
list_to_set(List, Set) :-
    need_list(List),
    with_positions(List, 0, Numbered),
    sort(2, @<, Numbered, Firsts),
    keysort(Firsts, InOrder),
    without_positions(InOrder, Set).

with_positions([], _, []).
with_positions([X|Xs], N, [N-X|Pairs]) :- Next is N + 1, with_positions(Xs, Next, Pairs).

without_positions([], []).
without_positions([_-X|Pairs], [X|Xs]) :- without_positions(Pairs, Xs).

%! intersection(+Set1, +Set2, -Common)
%  Common has the elements of Set1 that unify with one of Set2.
%  ?- intersection([a, b, c], [c, a], L), L == [a, c].
intersection(Set1, Set2, Common) :- need_list(Set1), present_in(Set1, Set2, Common).

present_in([], _, []).
present_in([X|Xs], Set, Common) :-
    (   memberchk(X, Set)
    ->  Common = [X|More], present_in(Xs, Set, More)
    ;   present_in(Xs, Set, Common)
    ).

%! union(+Set1, +Set2, -Union)
%  Union has the elements of Set1 that are not in Set2, followed by Set2.
%  ?- union([a, b], [b, c], L), L == [a, b, c].
union(Set1, Set2, Union) :- need_list(Set1), absent_from(Set1, Set2, Union, Set2).

%! subtract(+Set, +Unwanted, -Rest)
%  Rest has the elements of Set that unify with none of Unwanted.
%  ?- subtract([a, b, c], [b], L), L == [a, c].
subtract(Set, Unwanted, Rest) :- need_list(Set), absent_from(Set, Unwanted, Rest, []).

absent_from([], _, Tail, Tail).
absent_from([X|Xs], Set, Absent, Tail) :-
    (   memberchk(X, Set)
    ->  absent_from(Xs, Set, Absent, Tail)
    ;   Absent = [X|More], absent_from(Xs, Set, More, Tail)
    ).

%! subset(+Subset, +Set)
%  Each element of Subset unifies with one of Set.
%  ?- subset([c, a], [a, b, c]).
subset(Subset, Set) :- need_list(Subset), all_in(Subset, Set).

all_in([], _).
all_in([X|Xs], Set) :- memberchk(X, Set), all_in(Xs, Set).
