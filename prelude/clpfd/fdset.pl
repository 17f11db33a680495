% Sets of integers as terms, which programs treat as opaque.
%
% A set is empty, from_to(Min, Max), or split(Gap, from_to(Min, Max), Rest) with Rest above Gap. An
% end is n(Integer), inf or sup. The operations go through domains, which the solver normalises.

:- use_module(library(clpfd)).

bounds_set([], empty).
bounds_set([Min, Max|Bounds], Set) :-
    set_end(Min, From),
    set_end(Max, To),
    (   Bounds == []
    ->  Set = from_to(From, To)
    ;   Gap is Max + 1,
        Set = split(Gap, from_to(From, To), Rest),
        bounds_set(Bounds, Rest)
    ).

set_end(Bound, End) :- ( integer(Bound) -> End = n(Bound) ; End = Bound ).

set_bounds(Set, Bounds) :- nonvar(Set), phrase(set_bounds(Set), Bounds).

set_bounds(empty) --> [].
set_bounds(from_to(From, To)) --> end_bound(From, inf), end_bound(To, sup).
set_bounds(split(_, Left, Right)) -->
    { nonvar(Left), nonvar(Right) }, set_bounds(Left), set_bounds(Right).

end_bound(End, Infinity) -->
    (   { End == Infinity } -> [Infinity] ; { End = n(Bound), integer(Bound) }, [Bound] ).

%! in_set(?X, +Set)
%  X is in the FD set.
%  ?- list_to_fdset([2, 7], S), X in_set S, X #> 2, X == 7.
X in_set Set :-
    (   var(Set) -> fd_set(X, Set) ; true ),
    fdset_to_range(Set, Domain),
    X in Domain.

%! fd_set(?X, -Set)
%  Set has the values left to X.
%  ?- X in 1..3, fd_set(X, S), fdset_to_list(S, [1, 2, 3]).
fd_set(X, Set) :- '$fd_bounds'(X, Bounds), bounds_set(Bounds, Set).

%! is_fdset(@Term)
%  Term is an FD set.
%  ?- empty_fdset(S), is_fdset(S), \+ is_fdset(1..3).
is_fdset(Term) :- acyclic_term(Term), set_bounds(Term, _).

%! empty_fdset(?Set)
%  Set has no elements.
%  ?- empty_fdset(S), fdset_size(S, 0).
empty_fdset(empty).

%! range_to_fdset(+Domain, -Set)
%  Set has the values of Domain.
%  ?- range_to_fdset(1..2 \/ 5, S), fdset_to_list(S, [1, 2, 5]).
range_to_fdset(Domain, Set) :- '$fd_parse_domain'(Domain, Bounds), bounds_set(Bounds, Set).

%! fdset_to_range(+Set, -Domain)
%  Domain has the elements of Set.
%  ?- list_to_fdset([1, 2, 5], S), fdset_to_range(S, D), D == 1..2\/5.
fdset_to_range(Set, Domain) :- set_bounds(Set, Bounds), '$fd_domain'(Bounds, Domain).

%! list_to_fdset(+Integers, -Set)
%  Set has the Integers.
%  ?- list_to_fdset([3, 1, 3], S), fdset_size(S, 2).
list_to_fdset(Integers, Set) :-
    must_be(list(integer), Integers),
    foldl(add_domain, Integers, 1..0, Domain),
    range_to_fdset(Domain, Set).

add_domain(Right, Left, Left\/Right).

%! fdset_to_list(+Set, -Integers)
%  Integers are the elements of the finite Set, in order.
%  ?- fdset_interval(S, 1, 3), fdset_to_list(S, [1, 2, 3]).
fdset_to_list(Set, Integers) :-
    fdset_size(Set, Size),
    Size \== sup,
    findall(Element, fdset_member(Element, Set), Integers).

%! fdset_parts(?Set, ?Min, ?Max, ?Rest)
%  Set is the interval from Min to Max, then a gap, then the set Rest.
%  ?- list_to_fdset([1, 2, 5], S), fdset_parts(S, 1, 2, R), fdset_singleton(R, 5).
fdset_parts(Set, Min, Max, Rest) :-
    (   nonvar(Set)
    ->  set_bounds(Set, [Min, Max|Bounds]), bounds_set(Bounds, Rest)
    ;   fdset_interval(First, Min, Max),
        set_bounds(Rest, Bounds),
        fdset_union(First, Rest, Set),
        set_bounds(Set, [Min, Max|Bounds])
    ).

%! empty_interval(+Min, +Max)
%  No integer lies from Min to Max.
%  ?- empty_interval(3, 1).
empty_interval(Min, Max) :-
    (   ( Min == sup ; Max == inf ) -> true ; range_to_fdset(Min..Max, empty) ).

%! fdset_interval(?Set, ?Min, ?Max)
%  Set has the integers from Min to Max, and at least one.
%  ?- fdset_interval(S, 1, sup), fdset_size(S, sup).
fdset_interval(Set, Min, Max) :-
    (   var(Set) -> \+ empty_interval(Min, Max), range_to_fdset(Min..Max, Set) ; true ),
    set_bounds(Set, [Min, Max]).

%! fdset_singleton(?Set, ?Element)
%  Element is the only element of Set.
%  ?- fdset_singleton(S, 4), fdset_to_list(S, [4]).
fdset_singleton(Set, Element) :-
    (   var(Set) -> integer(Element) ; true ),
    fdset_interval(Set, Element, Element).

%! fdset_min(+Set, -Min)
%  Min is the least element of Set, or inf.
%  ?- list_to_fdset([5, 2], S), fdset_min(S, 2).
fdset_min(Set, Min) :- set_bounds(Set, [Min|_]).

%! fdset_max(+Set, -Max)
%  Max is the greatest element of Set, or sup.
%  ?- list_to_fdset([5, 2], S), fdset_max(S, 5).
fdset_max(Set, Max) :- set_bounds(Set, Bounds), last(Bounds, Max).

%! fdset_size(+Set, -Size)
%  Size is the number of elements of Set, or sup.
%  ?- list_to_fdset([5, 2], S), fdset_size(S, 2).
fdset_size(Set, Size) :-
    fdset_to_range(Set, Domain),
    (   X in Domain -> fd_size(X, Size) ; Size = 0 ).

%! fdset_member(?Element, +Set)
%  Element is in Set. If it is unbound, it takes each element in turn.
%  ?- list_to_fdset([5, 2], S), findall(E, fdset_member(E, S), [2, 5]).
fdset_member(Element, Set) :-
    (   var(Element) -> true ; integer(Element) ),
    fdset_to_range(Set, Domain),
    Element in Domain,
    indomain(Element).

%! fdset_eq(+Set1, +Set2)
%  The sets have the same elements.
%  ?- list_to_fdset([1, 2], A), fdset_interval(B, 1, 2), fdset_eq(A, B).
fdset_eq(Set1, Set2) :- set_bounds(Set1, Bounds), set_bounds(Set2, Bounds).

%! fdset_subset(+Subset, +Set)
%  Every element of Subset is in Set.
%  ?- fdset_singleton(A, 2), fdset_interval(B, 1, 3), fdset_subset(A, B).
fdset_subset(Subset, Set) :- fdset_subtract(Subset, Set, empty).

%! fdset_disjoint(+Set1, +Set2)
%  The sets have no element in common.
%  ?- fdset_singleton(A, 5), fdset_interval(B, 1, 3), fdset_disjoint(A, B).
fdset_disjoint(Set1, Set2) :- fdset_intersection(Set1, Set2, empty).

%! fdset_intersect(+Set1, +Set2)
%  The sets have an element in common.
%  ?- fdset_singleton(A, 2), fdset_interval(B, 1, 3), fdset_intersect(A, B).
fdset_intersect(Set1, Set2) :- fdset_intersection(Set1, Set2, Common), Common \== empty.

%! fdset_complement(+Set, -Complement)
%  Complement has the integers that Set lacks.
%  ?- fdset_interval(S, 1, sup), fdset_complement(S, C), fdset_max(C, 0).
fdset_complement(Set, Complement) :-
    fdset_to_range(Set, Domain),
    range_to_fdset(\Domain, Complement).

%! fdset_union(+Sets, -Union)
%  Union has the elements of all Sets.
%  ?- fdset_singleton(A, 1), fdset_singleton(B, 2), fdset_union([A, B], U), fdset_size(U, 2).
fdset_union(Sets, Union) :-
    maplist(fdset_to_range, Sets, Domains),
    foldl(add_domain, Domains, 1..0, Domain),
    range_to_fdset(Domain, Union).

%! fdset_union(+Set1, +Set2, -Union)
%  Union has the elements of both sets.
%  ?- fdset_singleton(A, 1), fdset_singleton(B, 2), fdset_union(A, B, U), fdset_size(U, 2).
fdset_union(Set1, Set2, Union) :- fdset_union([Set1, Set2], Union).

%! fdset_intersection(+Set1, +Set2, -Common)
%  Common has the elements that are in both sets.
%  ?- fdset_interval(A, 1, 3), fdset_interval(B, 3, 5), fdset_intersection(A, B, C),
%         fdset_singleton(C, 3).
fdset_intersection(Set1, Set2, Common) :-
    fdset_complement(Set2, Outside),
    fdset_subtract(Set1, Outside, Common).

%! fdset_subtract(+Set, +Removed, -Rest)
%  Rest has the elements of Set that are not in Removed.
%  ?- fdset_interval(A, 1, 3), fdset_interval(B, 2, 5), fdset_subtract(A, B, R),
%         fdset_singleton(R, 1).
fdset_subtract(Set, Removed, Rest) :-
    fdset_to_range(Set, Kept),
    fdset_to_range(Removed, Dropped),
    range_to_fdset(\ (\Kept \/ Dropped), Rest).

%! fdset_add_element(+Set, +Element, -Larger)
%  Larger has Element and the elements of Set.
%  ?- empty_fdset(E), fdset_add_element(E, 3, S), fdset_singleton(S, 3).
fdset_add_element(Set, Element, Larger) :-
    fdset_singleton(Single, Element),
    fdset_union(Set, Single, Larger).

%! fdset_del_element(+Set, +Element, -Smaller)
%  Smaller has the elements of Set but for Element.
%  ?- fdset_interval(A, 1, 2), fdset_del_element(A, 1, S), fdset_singleton(S, 2).
fdset_del_element(Set, Element, Smaller) :-
    fdset_singleton(Single, Element),
    fdset_subtract(Set, Single, Smaller).
