% Older names for the operations on ordered sets.

%! oset_is(@Term)
%  The same as is_ordset/1.
%  ?- oset_is([a, b]).
oset_is(Term) :- is_ordset(Term).

%! oset_union(+Left, +Right, -Union)
%  The same as ord_union/3.
%  ?- oset_union([a], [b], [a, b]).
oset_union(Left, Right, Union) :- ord_union(Left, Right, Union).

%! oset_int(+Left, +Right, -Both)
%  The same as ord_intersection/3.
%  ?- oset_int([a, b], [b], [b]).
oset_int(Left, Right, Both) :- ord_intersection(Left, Right, Both).

%! oset_diff(+Set, +Removed, -Rest)
%  The same as ord_subtract/3.
%  ?- oset_diff([a, b], [b], [a]).
oset_diff(Set, Removed, Rest) :- ord_subtract(Set, Removed, Rest).

%! oset_dunion(+Sets, -Union)
%  The same as ord_union/2.
%  ?- oset_dunion([[a], [b]], [a, b]).
oset_dunion(Sets, Union) :- ord_union(Sets, Union).

%! oset_dint(+Sets, -Common)
%  Common is what all of one or more Sets have.
%  ?- oset_dint([[a, b], [b]], [b]).
oset_dint([Set|Sets], Common) :- foldl(ord_intersection, Sets, Set, Common).

%! oset_addel(+Set, +Element, -Larger)
%  The same as ord_add_element/3.
%  ?- oset_addel([b], a, [a, b]).
oset_addel(Set, Element, Larger) :- ord_add_element(Set, Element, Larger).

%! oset_delel(+Set, +Element, -Smaller)
%  The same as ord_del_element/3.
%  ?- oset_delel([a, b], a, [b]).
oset_delel(Set, Element, Smaller) :- ord_del_element(Set, Element, Smaller).

%! oset_power(+Set, -Subsets)
%  Subsets is the ordered set of all subsets of Set.
%  ?- oset_power([a, b], [[], [a], [a, b], [b]]).
oset_power([], [[]]).
oset_power([First|Rest], [[]|Subsets]) :-
    oset_power(Rest, [[]|Later]),
    maplist(with(First), [[]|Later], Earlier),
    append(Earlier, Later, Subsets).

with(First, Rest, [First|Rest]).
