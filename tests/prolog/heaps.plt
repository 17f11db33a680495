:- begin_tests(heaps).

test(list_to_heap, true(H == heap(t(d, 1, [t(b, 1, [t(c, 3, []), t(a, 2, [])])]), 4))) :-
    list_to_heap([2-a, 1-b, 3-c, 1-d], H).
test(heap_to_list, true(L == [0-h, 0-b, 1-a, 1-c, 1-e, 1-f, 1-i, 2-g, 2-d])) :-
    list_to_heap([1-a, 0-b, 1-c, 2-d, 1-e, 1-f, 2-g, 0-h, 1-i], H), heap_to_list(H, L).
test(get_from_heap, true(Rest == heap(t(a, 1, [t(d, 1, [t(e, 1, [])]), t(b, 1, [t(c, 1, [])])]), 5))) :-
    list_to_heap([0-r, 1-a, 1-b, 1-c, 1-d, 1-e], H), get_from_heap(H, _, _, Rest).
test(delete_from_heap, true([P, Rest] == [2, heap(t(b, 1, [t(c, 3, [t(a, 4, [])])]), 3)])) :-
    list_to_heap([2-a, 1-b, 3-c, 4-a], H), delete_from_heap(H, P, a, Rest).
test(delete_from_heap_fails, fail) :- list_to_heap([2-a], H), delete_from_heap(H, _, b, _).
test(merge_heaps, true(H == heap(t(b, 1, [t(a, 1, [])]), 2))) :-
    singleton_heap(A, 1, a), singleton_heap(B, 1, b), merge_heaps(A, B, H).
test(get_from_heap_fails, fail) :- empty_heap(H), get_from_heap(H, _, _, _).
test(is_heap_fails, fail) :- is_heap(heap(t(a, 2, [t(b, 1, [])]), 2)).

:- end_tests(heaps).
