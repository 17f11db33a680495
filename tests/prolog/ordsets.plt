:- begin_tests(ordsets).

test(is_ordset_fails, fail) :- is_ordset([a, a]).
test(ord_memberchk_fails, fail) :- ord_memberchk(c, [a, b, d]).
test(ord_add_element, true(S == [a, b])) :- ord_add_element([a, b], b, S).
test(ord_del_element, true(S == [a, c])) :- ord_del_element([a, c], b, S).
test(ord_selectchk_fails, fail) :- ord_selectchk(b, [a, c], _).
test(ord_selectchk, true(S == [a, b, c])) :- ord_selectchk(b, S, [a, c]).
test(ord_subset_fails, fail) :- ord_subset([a, d], [a, b, c]).
test(ord_subset) :- ord_subset([], []).
test(ord_disjoint_fails, fail) :- ord_disjoint([a, c], [b, c]).
test(ord_intersection, true(S == [c, f])) :- ord_intersection([a, c, e, f], [b, c, d, f], S).
test(ord_intersection_2) :- ord_intersection([a], [b], []).
test(ord_intersection_fails, fail) :- ord_intersection([], _).
test(ord_intersection_3, true([S, D] == [[c], [b, d]])) :- ord_intersection([a, c], [b, c, d], S, D).
test(ord_subtract, true(S == [a, e, f])) :- ord_subtract([a, c, e, f], [b, c, d], S).
test(ord_union, true(S == [1.0, 1, a, b, f(x)])) :- ord_union([1, a, f(x)], [1.0, b], S).
test(ord_union_2, true(S == [])) :- ord_union([], S).
test(ord_union_3, true([S, New] == [[a, b], [b]])) :- ord_union([a], [a, b], S, New).
test(ord_symdiff, true(S == [a, b, d])) :- ord_symdiff([a, c, d], [b, c], S).

:- end_tests(ordsets).
