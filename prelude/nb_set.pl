% Sets that keep their elements on backtracking. Terms that are variants count as the same.
% A set is nb_set(Buckets, Size): a hash table of lists, which doubles when it is full.

%! empty_nb_set(?Set)
%  Set is a new or empty set.
%  ?- empty_nb_set(S), size_nb_set(S, 0).
empty_nb_set(Set) :-
    (   var(Set)
    ->  new_buckets(8, Buckets), Set = nb_set(Buckets, 0)
    ;   size_nb_set(Set, 0)
    ).

new_buckets(Count, Buckets) :-
    findall([], between(1, Count, _), Empty),
    Buckets =.. [buckets|Empty].

%! add_nb_set(+Term, +Set)
%  Adds a copy of Term to Set.
%  ?- empty_nb_set(S), forall(member(X, [a, a]), add_nb_set(X, S)), size_nb_set(S, 1).
add_nb_set(Term, Set) :- add_nb_set(Term, Set, _).

%! add_nb_set(+Term, +Set, ?New)
%  Like add_nb_set/2. New is true if Term was absent, and otherwise false.
%  ?- empty_nb_set(S), add_nb_set(f(_), S, true), add_nb_set(f(_), S, false).
add_nb_set(Term, Set, New) :-
    Set = nb_set(Buckets, Size),
    slot(Term, Buckets, Slot),
    arg(Slot, Buckets, Bucket),
    (   member(Old, Bucket), Old =@= Term
    ->  New = false
    ;   New = true,
        nb_setarg(Slot, Buckets, [Term|Bucket]),
        Larger is Size + 1,
        nb_setarg(2, Set, Larger),
        functor(Buckets, _, Count),
        ( Larger > Count -> grow(Set, Count) ; true )
    ).

slot(Term, Buckets, Slot) :-
    (   ground(Term)
    ->  term_hash(Term, Hash)
    ;   copy_term(Term, Copy, _), numbervars(Copy, 0, _), term_hash(Copy, Hash)
    ),
    functor(Buckets, _, Count),
    Slot is Hash mod Count + 1.

grow(Set, Count) :-
    More is Count * 4,
    new_buckets(More, Buckets),
    elements(Set, Elements),
    maplist(place(Buckets), Elements),
    nb_setarg(1, Set, Buckets).

place(Buckets, Term) :-
    slot(Term, Buckets, Slot), arg(Slot, Buckets, Bucket), setarg(Slot, Buckets, [Term|Bucket]).

elements(nb_set(Buckets, _), Elements) :- Buckets =.. [_|Lists], append(Lists, Elements).

%! size_nb_set(+Set, -Size)
%  Set has Size elements.
%  ?- empty_nb_set(S), add_nb_set(a, S), size_nb_set(S, N), N == 1.
size_nb_set(nb_set(_, Size), Size).

%! nb_set_to_list(+Set, -List)
%  List has the elements of Set in the standard order of terms.
%  ?- empty_nb_set(S), add_nb_set(b, S), add_nb_set(a, S), nb_set_to_list(S, L), L == [a, b].
nb_set_to_list(Set, List) :- elements(Set, Elements), sort(Elements, List).

%! gen_nb_set(+Set, -Element)
%  Enumerates the elements of Set in the standard order of terms.
%  ?- empty_nb_set(S), add_nb_set(a, S), gen_nb_set(S, X), X == a.
gen_nb_set(Set, Element) :- nb_set_to_list(Set, List), member(Element, List).
