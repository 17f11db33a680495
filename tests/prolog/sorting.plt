:- begin_tests(sorting).

test(mixed_types, S == [1.0, 1, 2.5, a, b, f(x), g(a, b)]) :- msort([g(a, b), b, 1, f(x), 2.5, a, 1.0], S).
test(floats, S == [-2.5, -1.0, -0.0, 0.0, 1.5]) :- sort([1.5, 0.0, -1.0, -0.0, -2.5, 1.5], S).
test(big_integers, S == [-1, 3, 100000000000000000000]) :- sort([100000000000000000000, 3, -1], S).
test(long_atoms, S == [abcdefgh, abcdefghia, abcdefghij, z]) :- sort([z, abcdefghij, abcdefgh, abcdefghia, z], S).
test(equal_first_arguments, S == [1-a, 1-b, 2-a]) :- sort([2-a, 1-b, 1-a, 1-b], S).
test(keysort_is_stable, S == [a-2, a-1, f(x)-3, f(x)-0]) :- keysort([f(x)-3, a-2, f(x)-0, a-1], S).
test(descending_is_stable, S == [f(2, c), f(1, b), f(1, a)]) :- sort(1, @>=, [f(1, b), f(2, c), f(1, a)], S).
test(first_duplicate_stays, S == [f(2, c), f(1, b)]) :- sort(1, @>, [f(1, b), f(2, c), f(1, a)], S).
test(key_path, S == [f(g(1)), f(g(2))]) :- sort([1, 1], @<, [f(g(2)), f(g(1))], S).
test(agrees_with_compare, S == Expected) :-
    findall(T, ( between(1, 30, I), K is I * 7 mod 5, member(T, [K-I, f(K), K]) ), L),
    sort(L, S), predsort(compare, L, Expected).
test(cyclic_elements) :- A = f(A, a), B = f(B, b), msort([B, A, B], S), length(S, 3).
test(missing_key, error(existence_error(argument, 2, f(a)))) :- sort(2, @<, [f(a), f(b)], _).
test(not_a_pair, error(type_error(pair, a))) :- keysort([a], _).
test(partial_list, error(instantiation_error)) :- msort([a|_], _).

:- end_tests(sorting).
