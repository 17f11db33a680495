% Each family of built-ins and library predicates on N elements, to show what is not linear.

main(Family, N) :- forall(job(Family, Job, N, Result), ( write(Job = Result), nl )).

scrambled(N, I, X) :- between(1, N, I), X is I * 7919 mod 1000003.
numbers(N, Xs) :- findall(X, scrambled(N, _, X), Xs).
pairs(N, Pairs) :- findall(X-I, scrambled(N, I, X), Pairs).
times(N, Goal) :- forall(between(1, N, _), Goal).
count(Goal, Count) :- aggregate_all(count, Goal, Count).

odd(X) :- X mod 2 =:= 1.
add(X, Y, Sum) :- Sum is X + Y.

% N characters of words, with accents or without.
text(Script, N, Text) :-
    letter(Script, Letter),
    findall(C, ( between(1, N, I), ( I mod 8 =:= 0 -> C = 32 ; C is Letter + I mod 23 ) ), Codes),
    string_codes(Text, Codes).

letter(ascii, 0'a).
letter(greek, 0x3B1).

nested(0, end) :- !.
nested(N, f(N, _, Rest)) :- M is N - 1, nested(M, Rest).

% Writes a temporary file with Write(Out), then reads it with Read(File).
through_file(Write, Read) :-
    tmp_file(scaling, File),
    setup_call_cleanup(open(File, write, Out, [encoding(utf8)]), call(Write, Out), close(Out)),
    call(Read, File),
    delete_file(File).

reading(Read, File) :-
    setup_call_cleanup(open(File, read, In, [encoding(utf8)]), call(Read, In), close(In)).

until(End, Read, Count, In) :-
    count(( repeat, call(Read, In, Item), ( Item == End -> !, fail ; true ) ), Count).

facts(N, Out) :- forall(scrambled(N, I, X), format(Out, "fact(~d, \"s\", k~d, [_|1.5]).~n", [I, X])).
rules(N, Out) :- forall(between(1, N, I), format(Out, "p~d(X) :- X > ~d, odd(X).~n", [I, I])).
long_body(N, Out) :- write(Out, 'long(X) :- '), times(N, write(Out, 'odd(X), ')), write(Out, 'true.\n').
long_list(N, Out) :- numbers(N, Xs), format(Out, "list(~w).~n", [Xs]).

put(Key-Value, Assoc0, Assoc) :- put_assoc(Key, Assoc0, Value, Assoc).
remove(Key-_, Assoc0, Assoc) :- del_assoc(Key, Assoc0, _, Assoc).
push(Key-Value, Heap0, Heap) :- add_to_heap(Heap0, Key, Value, Heap).
insert(Key-Value, Tree0, Tree) :- rb_insert(Tree0, Key, Value, Tree).
drop(Key-_, Tree0, Tree) :- rb_delete(Tree0, Key, Tree).

chain(N, Graph) :- findall(I-J, ( between(2, N, J), I is J - 1 ), Edges), vertices_edges_to_ugraph([], Edges, Graph).

words([Word|Words]) --> string_without(` `, Word), ( " " -> words(Words) ; { Words = [] } ).
integers([X|Xs]) --> integer(X), ( "," -> integers(Xs) ; { Xs = [] } ).

:- use_module(library(dcg/basics)).
:- dynamic item/1, entry/2.

job(lists, reverse, N, X) :- numlist(1, N, Xs), times(10, reverse(Xs, _)), last(Xs, X).
job(lists, append, N, L) :- numlist(1, N, Xs), append([Xs, Xs, Xs], Ys), append(_, [_], Ys), length(Ys, L).
job(lists, nth, N, I) :- numlist(1, N, Xs), times(10, nth1(N, Xs, _)), count(nth0(_, Xs, _), I).
job(lists, memberchk, N, N) :- numlist(1, N, Xs), times(10, memberchk(N, Xs)).
job(lists, totals, N, S-A-B) :- numbers(N, Xs), sum_list(Xs, S), max_list(Xs, A), min_member(B, Xs).
job(lists, flatten, N, L) :- findall([I, [I]], between(1, N, I), Xs), flatten(Xs, Ys), length(Ys, L).
job(lists, to_set, N, L) :- numbers(N, Xs), list_to_set(Xs, Ys), is_set(Ys), length(Ys, L).
job(lists, delete, N, L) :- numlist(1, N, Xs), delete(Xs, 5, Ys), subtract(Ys, [1, 2], Zs), selectchk(N, Zs, Ws), length(Ws, L).
job(lists, clumped, N, L) :- findall(X, ( between(1, N, I), X is I // 3 ), Xs), clumped(Xs, Ys), length(Ys, L).
job(apply, maplist, N, X) :- numlist(1, N, Xs), maplist(succ, Xs, Ys), maplist(add, Xs, Ys, Zs), foldl(add, Zs, 0, X).
job(apply, filter, N, L) :- numlist(1, N, Xs), include(odd, Xs, _), exclude(odd, Xs, _), partition(odd, Xs, Ys, _), length(Ys, L).
job(apply, lambda, N, X) :- numlist(1, N, Xs), foldl([A, B, C]>>(C is A + B), Xs, 0, X).
job(sorts, numbers, N, X) :- numbers(N, Xs), msort(Xs, _), sort(Xs, _), sort(0, @>=, Xs, [X|_]).
job(sorts, pairs, N, X) :- pairs(N, Ps), keysort(Ps, _), sort(Ps, [X|_]).
job(sorts, atoms, N, X) :- findall(A, ( scrambled(N, _, K), atom_concat(key, K, A) ), As), sort(As, [X|_]).
job(sorts, predsort, N, X) :- numbers(N, Xs), predsort(compare, Xs, [X|_]).
job(solutions, groups, N, C) :- count(bagof(I, X^( scrambled(N, I, X), _K is X // 4 ), _), C).
job(solutions, setof, N, L) :- setof(X-I, scrambled(N, I, X), Ps), length(Ps, L).
job(solutions, aggregate, N, S-M) :- aggregate_all(sum(X), scrambled(N, _, X), S), aggregate_all(max(X, I), scrambled(N, I, X), M).
job(solutions, aggregate_groups, N, C) :- count(aggregate(count, I^X^( scrambled(N, I, X), _K is X // 4 ), _), C).
job(solutions, distinct, N, C) :- count(distinct(X, scrambled(N, _, X)), C).
job(solutions, order_by, N, C) :- count(limit(N, order_by([desc(X)], scrambled(N, _, X))), C).
job(solutions, findnsols, N, C) :- count(findnsols(10, X, scrambled(N, _, X), _), C).
job(assoc, put, N, K) :- pairs(N, Ps), foldl(put, Ps, t, A), max_assoc(A, K, _), foldl(remove, Ps, A, _).
job(assoc, get, N, L) :- pairs(N, Ps), list_to_assoc(Ps, A), forall(member(K-V, Ps), get_assoc(K, A, V)), assoc_to_keys(A, Ks), length(Ks, L).
job(ordsets, merge, N, L) :- numbers(N, Xs), list_to_ord_set(Xs, A), numlist(1, N, B), ord_union(A, B, U), ord_subtract(U, A, D), ord_intersection(A, B, _), ord_subset(D, B), length(D, L).
job(ordsets, union_all, N, L) :- findall([X], scrambled(N, _, X), Sets), ord_union(Sets, U), length(U, L).
job(heaps, drain, N, X) :- pairs(N, Ps), empty_heap(E), foldl(push, Ps, E, H), heap_to_list(H, [X|_]).
job(rbtrees, insert, N, S) :- pairs(N, Ps), rb_new(E), foldl(insert, Ps, E, T), rb_size(T, S), foldl(drop, Ps, T, _).
job(rbtrees, lookup, N, N) :- pairs(N, Ps), list_to_rbtree(Ps, T), forall(member(K-V, Ps), rb_lookup(K, V, T)).
job(ugraphs, transpose, N, L) :- chain(N, G), transpose_ugraph(G, T), edges(T, Es), length(Es, L).
job(pairs, group, N, L) :- pairs(N, Ps), pairs_keys_values(Ps, _, _), transpose_pairs(Ps, Ts), group_pairs_by_key(Ts, Gs), length(Gs, L).
job(random, draw, N, N) :- times(N, ( random_between(1, 6, _), random(_), random_member(_, [a, b, c]) )).
job(random, permutation, N, L) :- numlist(1, N, Xs), random_permutation(Xs, Ys), length(Ys, L).
job(random, set, N, L) :- M is 2 * N, randseq(N, M, Xs), length(Xs, L).
job(atoms, make, N, N) :- forall(between(1, N, I), ( atom_concat(a, I, A), upcase_atom(A, U), atom_length(U, _) )).
job(atoms, numbers, N, N) :- forall(between(1, N, I), ( number_codes(I, Cs), atom_codes(A, Cs), atom_number(A, I) )).
job(atoms, join, N, L) :- numbers(N, Xs), atomic_list_concat(Xs, ',', A), atomic_list_concat(Ys, ',', A), length(Ys, L).
job(atoms, gensym, N, N) :- times(N, gensym(g, _)).
job(atoms, char_type, N, C) :- text(ascii, N, T), string_chars(T, Cs), count(( member(X, Cs), char_type(X, alpha), char_code(X, K), \+ code_type(K, space) ), C).
job(Script, spell, N, L) :- letter(Script, _), text(Script, N, T), times(5, ( string_chars(T, Cs), atom_chars(A, Cs), atom_codes(A, _), string_upper(A, _) )), string_length(T, L).
job(Script, index, N, N) :- letter(Script, _), text(Script, N, T), atom_string(A, T), forall(between(1, N, I), ( B is I - 1, sub_atom(A, B, 1, _, _) )).
job(Script, search, N, C) :- letter(Script, _), text(Script, N, T), count(( sub_string(T, _, _, _, " ") ; sub_atom(T, _, 2, _, _) ), C).
job(Script, split, N, L) :- letter(Script, _), text(Script, N, T), times(10, split_string(T, " ", " ", _)), normalize_space(codes(Cs), T), length(Cs, L).
job(format, atoms, N, N) :- forall(between(1, N, I), format(atom(_), "~a-~d ~2f ~s", [k, I, I, `ab`])).
job(format, columns, N, L) :- with_output_to(string(S), forall(between(1, N, I), ( X is I / 7, format("~w~t~10|~4f~n", [I, X]) ))), string_length(S, L).
job(format, long_template, N, L) :- numlist(1, N, Xs), findall('~w ', member(_, Xs), Ds), atomic_list_concat(Ds, F), format(string(S), F, Xs), string_length(S, L).
job(syntax, list, N, L) :- pairs(N, Ps), term_to_atom(Ps, A), term_to_atom(Qs, A), length(Qs, L).
job(syntax, floats, N, L) :- findall(F, ( between(1, N, I), F is I / 7.0 ), Fs), term_string(Fs, S), term_string(Gs, S), length(Gs, L).
job(syntax, variables, N, L) :- length(Vs, N), format(string(S), "~k", [Vs]), term_string(Ws, S), length(Ws, L).
job(syntax, small, N, N) :- forall(between(1, N, I), ( term_to_atom(f(I, 'A b'), A), term_to_atom(_, A) )).
job(streams, terms, N, C) :- through_file(facts(N), reading(until(end_of_file, read, C))).
job(streams, lines, N, C) :- through_file(facts(N), reading(until(end_of_file, read_line_to_string, C))).
job(streams, code_lines, N, C) :- through_file(facts(N), reading(until(end_of_file, read_line_to_codes, C))).
job(streams, chars, N, C) :- through_file([Out]>>times(N, put_char(Out, a)), reading(until(end_of_file, get_char, C))).
job(database, queue, N, C) :- forall(between(1, N, I), assertz(item(I))), times(N, ( once(retract(item(X))), assertz(item(X)) )), count(retract(item(_)), C).
job(database, stack, N, N) :- forall(between(1, N, I), asserta(item(I))), times(N, once(retract(item(_)))).
job(database, keyed, N, N) :- forall(scrambled(N, I, X), assertz(entry(I, X))), forall(scrambled(N, I, X), ( entry(I, _), clause(entry(_, X), true), retract(entry(I, _)) )).
job(database, references, N, N) :- findall(R, ( between(1, N, I), assertz(item(I), R) ), Rs), maplist(erase, Rs).
job(records, one_key, N, C) :- forall(between(1, N, I), recordz(key, I)), count(( recorded(key, _, R), erase(R) ), C).
job(records, queue, N, N) :- forall(between(1, N, I), recordz(key, I)), times(N, ( once(recorded(key, _, R)), erase(R) )).
job(records, many_keys, N, N) :- forall(between(1, N, I), recorda(I, I)), forall(between(1, N, I), recorded(I, _)).
job(globals, counter, N, X) :- nb_setval(c, 0), times(N, ( nb_getval(c, A), B is A + 1, nb_setval(c, B), flag(f, F, F + 1) )), nb_getval(c, X).
job(globals, array, N, X) :- functor(A, a, N), forall(between(1, N, I), nb_setarg(I, A, f(I))), arg(N, A, X).
job(globals, backtrackable, N, X) :- numlist(1, N, Xs), maplist(b_setval(v), Xs), b_getval(v, X).
job(terms, copy, N, N) :- nested(N, T), times(5, ( copy_term(T, U), T =@= U, T = U )).
job(terms, variables, N, L) :- nested(N, T), times(5, term_variables(T, _)), numbervars(T, 0, L), ground(T).
job(terms, univ, N, A) :- numlist(1, N, Xs), times(10, ( T =.. [f|Xs], T =.. _, term_hash(T, _) )), length(Xs, A).
job(terms, subsumes, N, N) :- nested(N, T), nested(N, U), subsumes_term(T, U), unify_with_occurs_check(T, U).
job(grammars, words, N, L) :- text(ascii, N, T), string_codes(T, Cs), phrase(words(Ws), Cs), length(Ws, L).
job(grammars, integers, N, L) :- numbers(N, Xs), atomic_list_concat(Xs, ',', A), atom_codes(A, Cs), phrase(integers(Ys), Cs), length(Ys, L).
job(loading, predicates, N, N) :- through_file(rules(N), consult).
job(loading, long_body, N, N) :- through_file(long_body(N), consult).
job(loading, long_list, N, N) :- through_file(long_list(N), consult).
