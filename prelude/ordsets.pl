% Sets as lists in the standard order of terms, without duplicates, as sort/2 makes them.

%! is_ordset(@Term)
%  Term is a list in strictly ascending order.
%  ?- is_ordset([a, b]), \+ is_ordset([b, a]).
is_ordset(Term) :- is_list(Term), ( Term = [X|Xs] -> all_above(Xs, X) ; true ).

all_above([], _).
all_above([X|Xs], Previous) :- Previous @< X, all_above(Xs, X).

%! list_to_ord_set(+List, -Set)
%  Set has the elements of List.
%  ?- list_to_ord_set([b, a, b], S), S == [a, b].
list_to_ord_set(List, Set) :- sort(List, Set).

%! ord_empty(?Set)
%  Set has no elements.
%  ?- ord_empty(S), S == [].
ord_empty([]).

%! ord_seteq(+Set1, +Set2)
%  Both sets have the same elements.
%  ?- ord_seteq([a], [a]).
ord_seteq(Set1, Set2) :- Set1 == Set2.

%! ord_memberchk(@Element, +Set)
%  Element is identical to an element of Set.
%  ?- ord_memberchk(b, [a, b]), \+ ord_memberchk(_, [a, b]).
ord_memberchk(Element, Set) :-
    nonvar(Set), Set = [X|Xs],
    compare(Order, Element, X),
    ( Order == (>) -> ord_memberchk(Element, Xs) ; Order == (=) ).

%! ord_add_element(+Set, +Element, -NewSet)
%  NewSet is Set with Element.
%  ?- ord_add_element([a, c], b, S), S == [a, b, c].
ord_add_element([], Element, [Element]).
ord_add_element([X|Xs], Element, Set) :-
    compare(Order, X, Element),
    (   Order == (<) -> Set = [X|More], ord_add_element(Xs, Element, More)
    ;   Order == (>) -> Set = [Element, X|Xs]
    ;   Set = [X|Xs]
    ).

%! ord_del_element(+Set, +Element, -NewSet)
%  NewSet is Set without Element.
%  ?- ord_del_element([a, b], a, S), S == [b].
ord_del_element(Set, Element, NewSet) :- ord_subtract(Set, [Element], NewSet).

%! ord_selectchk(+Element, ?Set, ?Rest)
%  Set is Rest with Element, which is not in Rest.
%  ?- ord_selectchk(a, [a, b], S), S == [b].
ord_selectchk(Element, Set, Rest) :-
    (   is_list(Set)
    ->  ord_memberchk(Element, Set), ord_del_element(Set, Element, Rest)
    ;   \+ ord_memberchk(Element, Rest), once(ord_add_element(Rest, Element, Set))
    ).

%! ord_subset(+Subset, +Set)
%  Each element of Subset is in Set.
%  ?- ord_subset([a, c], [a, b, c]).
ord_subset([], _).
ord_subset([X|Xs], [Y|Ys]) :-
    compare(Order, X, Y),
    ( Order == (>) -> ord_subset([X|Xs], Ys) ; Order == (=), ord_subset(Xs, Ys) ).

%! ord_intersect(+Set1, +Set2)
%  The sets have an element in common.
%  ?- ord_intersect([a, b], [b, c]).
ord_intersect([X|Xs], [Y|Ys]) :-
    compare(Order, X, Y),
    ( Order == (<) -> ord_intersect(Xs, [Y|Ys]) ; Order == (>) -> ord_intersect([X|Xs], Ys) ; true ).

%! ord_disjoint(+Set1, +Set2)
%  The sets have no element in common.
%  ?- ord_disjoint([a], [b]).
ord_disjoint(Set1, Set2) :- \+ ord_intersect(Set1, Set2).

%! ord_intersect(+Set1, +Set2, -Common)
%  An older name for ord_intersection/3.
%  ?- ord_intersect([a, b], [b, c], S), S == [b].
ord_intersect(Set1, Set2, Common) :- ord_intersection(Set1, Set2, Common).

%! ord_intersection(+Sets, -Common)
%  Common has the elements that are in all of Sets.
%  ?- ord_intersection([[a, b], [b, c], [b]], S), S == [b].
ord_intersection([Set|Sets], Common) :- foldl(ord_intersection, Sets, Set, Common).

%! ord_intersection(+Set1, +Set2, -Common)
%  Common has the elements that are in both sets.
%  ?- ord_intersection([a, b], [b, c], S), S == [b].
ord_intersection([], _, []).
ord_intersection([X|Xs], Set, Common) :- common(Set, X, Xs, Common).

common([], _, _, []).
common([Y|Ys], X, Xs, Common) :-
    compare(Order, X, Y),
    (   Order == (<) -> common(Xs, Y, Ys, Common)
    ;   Order == (>) -> common(Ys, X, Xs, Common)
    ;   Common = [X|More], ord_intersection(Xs, Ys, More)
    ).

%! ord_intersection(+Set1, +Set2, -Common, -Only2)
%  Common has the elements that are in both sets, and Only2 the rest of Set2.
%  ?- ord_intersection([a, b], [b, c], S, D), S-D == [b]-[c].
ord_intersection(Set1, Set2, Common, Only2) :-
    ord_intersection(Set1, Set2, Common),
    ord_subtract(Set2, Set1, Only2).

%! ord_subtract(+Set, +Unwanted, -Rest)
%  Rest has the elements of Set that are not in Unwanted.
%  ?- ord_subtract([a, b, c], [b], S), S == [a, c].
ord_subtract([], _, []).
ord_subtract([X|Xs], Unwanted, Rest) :- without(Unwanted, X, Xs, Rest).

without([], X, Xs, [X|Xs]).
without([Y|Ys], X, Xs, Rest) :-
    compare(Order, X, Y),
    (   Order == (<) -> Rest = [X|More], ord_subtract(Xs, [Y|Ys], More)
    ;   Order == (>) -> without(Ys, X, Xs, Rest)
    ;   ord_subtract(Xs, Ys, Rest)
    ).

%! ord_union(+Sets, -Union)
%  Union has the elements of all of Sets.
%  ?- ord_union([[b], [a, c], [b]], S), S == [a, b, c].
ord_union(Sets, Union) :- append(Sets, All), sort(All, Union).

%! ord_union(+Set1, +Set2, -Union)
%  Union has the elements of both sets.
%  ?- ord_union([a, c], [b, c], S), S == [a, b, c].
ord_union([], Union, Union).
ord_union([X|Xs], Set, Union) :- merged(Set, X, Xs, Union).

merged([], X, Xs, [X|Xs]).
merged([Y|Ys], X, Xs, Union) :-
    compare(Order, X, Y),
    (   Order == (<) -> Union = [X|More], merged(Xs, Y, Ys, More)
    ;   Order == (>) -> Union = [Y|More], merged(Ys, X, Xs, More)
    ;   Union = [X|More], ord_union(Xs, Ys, More)
    ).

%! ord_union(+Set1, +Set2, -Union, -New)
%  Union has the elements of both sets, and New those that are only in Set2.
%  ?- ord_union([a, c], [b, c], S, N), S-N == [a, b, c]-[b].
ord_union(Set1, Set2, Union, New) :- ord_union(Set1, Set2, Union), ord_subtract(Set2, Set1, New).

%! ord_symdiff(+Set1, +Set2, -Difference)
%  Difference has the elements that are in exactly one of the sets.
%  ?- ord_symdiff([a, b], [b, c], S), S == [a, c].
ord_symdiff(Set1, Set2, Difference) :-
    ord_subtract(Set1, Set2, Only1),
    ord_subtract(Set2, Set1, Only2),
    ord_union(Only1, Only2, Difference).
