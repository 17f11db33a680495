:- begin_tests(ugraphs).

test(vertices_edges_to_ugraph, true(G == [1-[3, 5], 2-[4], 3-[], 4-[5], 5-[]])) :-
    vertices_edges_to_ugraph([], [1-3, 2-4, 4-5, 1-5, 1-3], G).
test(add_vertices, true(G == [0-[], 1-[3], 3-[], 9-[]])) :- add_vertices([1-[3], 3-[]], [9, 1, 0], G).
test(del_vertices, true(G == [1-[2], 2-[]])) :- del_vertices([1-[2, 3], 2-[3], 3-[1]], [3, 7], G).
test(add_edges, true(G == [1-[2, 3], 2-[], 3-[1]])) :- add_edges([1-[3], 3-[]], [3-1, 1-2], G).
test(del_edges, true(G == [1-[2], 2-[], 3-[]])) :- del_edges([1-[2, 3], 2-[], 3-[]], [1-3, 5-6], G).
test(transpose_ugraph, true(G == [1-[], 2-[1], 3-[1, 2], 4-[]])) :-
    transpose_ugraph([1-[2, 3], 2-[3], 3-[], 4-[]], G).
test(complement, true(G == [1-[2], 2-[1, 3], 3-[1]])) :- complement([1-[1, 3], 2-[], 3-[2]], G).
test(compose, true(G == [1-[4], 2-[1, 2, 4], 3-[]])) :-
    compose([1-[2], 2-[3]], [2-[4], 3-[1, 2, 4]], G).
test(transitive_closure, true(G == [1-[2, 3, 4, 5, 6], 2-[4, 5, 6], 4-[6]])) :-
    transitive_closure([1-[2, 3], 2-[4, 5], 4-[6]], G).
test(transitive_closure_2, true(G == [1-[1, 2], 2-[1, 2]])) :- transitive_closure([1-[2], 2-[1]], G).
test(reachable, true(V == [1, 2])) :- reachable(1, [1-[2], 2-[1], 3-[1]], V).
test(reachable_fails, fail) :- reachable(9, [1-[]], _).
test(neighbours_fails, fail) :- neighbours(9, [1-[]], _).
test(top_sort, true(L == [1, 2, 5, 4, 3])) :- top_sort([1-[4], 2-[3], 3-[], 4-[], 5-[]], L).
test(top_sort_fails, fail) :- top_sort([1-[2], 2-[1]], _).
test(ugraph_layers, true(L == [[1, 2], [4, 3, 5], [6]])) :-
    ugraph_layers([1-[3, 4], 2-[3, 5], 3-[6], 4-[], 5-[6], 6-[]], L).
test(ugraph_layers_2, true(L == [])) :- ugraph_layers([], L).
test(connect_ugraph, true([S, G] == [0, [0-[a, b], a-[], b-[]]])) :-
    connect_ugraph([a-[], b-[]], S, G).

:- end_tests(ugraphs).
