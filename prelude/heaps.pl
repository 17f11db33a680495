% Priority queues as pairing heaps: heap(Tree, Size), where a tree is nil or
% t(Key, Priority, Subtrees). The least priority in the standard order of terms comes out first.
% The order of melding decides ties, and so the paths that a best-first search finds.

%! empty_heap(?Heap)
%  Heap has no entries.
%  ?- empty_heap(H), heap_size(H, 0).
empty_heap(heap(nil, 0)).

%! singleton_heap(?Heap, ?Priority, ?Key)
%  Heap holds only Key, with Priority.
%  ?- singleton_heap(H, 1, a), heap_to_list(H, [1-a]).
singleton_heap(heap(t(Key, Priority, []), 1), Priority, Key).

%! add_to_heap(+Heap, +Priority, ?Key, -NewHeap)
%  NewHeap is Heap with Key added at Priority.
%  ?- empty_heap(E), add_to_heap(E, 1, a, H), min_of_heap(H, 1, a).
add_to_heap(heap(Tree, Size), Priority, Key, heap(NewTree, NewSize)) :-
    meld(Tree, t(Key, Priority, []), NewTree),
    NewSize is Size + 1.

meld(nil, Tree, Tree).
meld(t(Key1, Priority1, Trees1), Second, Tree) :-
    (   Second = t(Key2, Priority2, Trees2), Priority1 @>= Priority2
    ->  Tree = t(Key2, Priority2, [t(Key1, Priority1, Trees1)|Trees2])
    ;   Second == nil
    ->  Tree = t(Key1, Priority1, Trees1)
    ;   Tree = t(Key1, Priority1, [Second|Trees1])
    ).

%! get_from_heap(+Heap, ?Priority, ?Key, -NewHeap)
%  Key has the least Priority in Heap, and NewHeap lacks it.
%  ?- list_to_heap([2-a, 1-b], H), get_from_heap(H, P, K, _), P-K == 1-b.
get_from_heap(heap(t(Key, Priority, Trees), Size), Priority, Key, heap(Tree, NewSize)) :-
    meld_in_pairs(Trees, [], Paired),
    meld_all(Paired, nil, Tree),
    NewSize is Size - 1.

meld_in_pairs([], Paired, Paired).
meld_in_pairs([First|Trees], Done, Paired) :-
    (   Trees = [Second|Rest]
    ->  meld(First, Second, Tree), meld_in_pairs(Rest, [Tree|Done], Paired)
    ;   Paired = [First|Done]
    ).

meld_all([], Tree, Tree).
meld_all([Next|Trees], SoFar, Tree) :- meld(Next, SoFar, Melded), meld_all(Trees, Melded, Tree).

%! delete_from_heap(+Heap, -Priority, +Key, -NewHeap)
%  NewHeap is Heap without the first entry for Key. This searches the heap.
%  ?- list_to_heap([2-a, 1-b], H), delete_from_heap(H, P, a, G), P == 2, heap_size(G, 1).
delete_from_heap(Heap, Priority, Key, NewHeap) :-
    get_from_heap(Heap, Least, First, Rest),
    (   Priority-Key = Least-First
    ->  NewHeap = Rest
    ;   delete_from_heap(Rest, Priority, Key, Smaller), add_to_heap(Smaller, Least, First, NewHeap)
    ).

%! min_of_heap(+Heap, ?Priority, ?Key)
%  Key has the least Priority in Heap.
%  ?- list_to_heap([2-a, 1-b], H), min_of_heap(H, P, K), P-K == 1-b.
min_of_heap(heap(t(Key, Priority, _), _), Priority, Key).

%! min_of_heap(+Heap, ?Priority1, ?Key1, ?Priority2, ?Key2)
%  Key1 and Key2 are the first two entries of Heap.
%  ?- list_to_heap([2-a, 1-b], H), min_of_heap(H, _, K1, _, K2), K1-K2 == b-a.
min_of_heap(Heap, Priority1, Key1, Priority2, Key2) :-
    get_from_heap(Heap, Priority1, Key1, Rest),
    min_of_heap(Rest, Priority2, Key2).

%! heap_size(+Heap, -Size)
%  Heap has Size entries.
%  ?- list_to_heap([2-a, 1-b], H), heap_size(H, N), N == 2.
heap_size(heap(_, Size), Size).

%! merge_heaps(+Heap1, +Heap2, -Heap)
%  Heap has the entries of both heaps.
%  ?- singleton_heap(A, 2, a), singleton_heap(B, 1, b), merge_heaps(A, B, H), heap_to_list(H, [1-b, 2-a]).
merge_heaps(heap(Tree1, Size1), heap(Tree2, Size2), heap(Tree, Size)) :-
    meld(Tree1, Tree2, Tree),
    Size is Size1 + Size2.

%! list_to_heap(+Pairs, -Heap)
%  Heap holds the Priority-Key Pairs.
%  ?- list_to_heap([2-a, 1-b], H), min_of_heap(H, 1, b).
list_to_heap(Pairs, Heap) :- is_list(Pairs), add_pairs(Pairs, heap(nil, 0), Heap).

add_pairs([], Heap, Heap).
add_pairs([Priority-Key|Pairs], SoFar, Heap) :-
    add_to_heap(SoFar, Priority, Key, Larger),
    add_pairs(Pairs, Larger, Heap).

%! heap_to_list(+Heap, -Pairs)
%  Pairs has the Priority-Key entries of Heap, least priority first.
%  ?- list_to_heap([2-a, 1-b], H), heap_to_list(H, L), L == [1-b, 2-a].
heap_to_list(Heap, Pairs) :-
    (   empty_heap(Heap)
    ->  Pairs = []
    ;   get_from_heap(Heap, Priority, Key, Rest), Pairs = [Priority-Key|More], heap_to_list(Rest, More)
    ).

%! is_heap(@Term)
%  Term is a well-formed heap.
%  ?- list_to_heap([2-a, 1-b], H), is_heap(H), \+ is_heap([]).
is_heap(Term) :-
    nonvar(Term), Term = heap(Tree, Size), integer(Size), acyclic_term(Tree),
    ( Tree == nil -> Size =:= 0 ; nonvar(Tree), Tree = t(_, Least, _), ordered(Least, Tree, 0, Size) ).

ordered(Least, Tree, Before, After) :-
    nonvar(Tree), Tree = t(_, Priority, Trees), Least @=< Priority, is_list(Trees),
    Counted is Before + 1,
    foldl(ordered(Priority), Trees, Counted, After).
