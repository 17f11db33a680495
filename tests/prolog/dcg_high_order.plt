:- use_module(library(dcg/basics)).
:- use_module(library(dcg/high_order)).

:- begin_tests(dcg_high_order).

test(sequence_enumerates, all([L, R] == [[[49, 50], []], [[49], [50]], [[], [49, 50]]])) :-
    phrase(sequence(digit, L), `12`, R).
test(sequence, true([L, R] == [[49, 50], []])) :- phrase(sequence(digit, `,`, L), `1,2`, R).
test(sequence_fails, fail) :- phrase(sequence(digit, `,`, _), `1,2,`, _).
test(sequence_2, true([L, R] == [[], [97]])) :- phrase(sequence(digit, `,`, L), `a`, R).
test(sequence_3, true(L == [49, 44, 50])) :- phrase(sequence(integer, `,`, [1, 2]), L).
test(sequence_4, true(L == [])) :- phrase(sequence(`[`, digit, `,`, `]`, L), `[]`).
test(optional, true(R == [98])) :- phrase(optional(`a`, []), `ab`, R).
test(foreach, true(L == [])) :- phrase(foreach(fail, `a`, `,`), L).

:- end_tests(dcg_high_order).
