:- encoding(utf8).
:- begin_tests(text).

test(codes_of_a_number, Cs == `1.5`) :- atom_codes(1.5, Cs).
test(digits_stay_an_atom, A == '12') :- atom_chars(A, ['1', '2']).
test(mixed_list, error(type_error(character, 98))) :- atom_chars(_, [a, 98]).
test(surrogate, error(type_error(character_code, 0xD800))) :- char_code(_, 0xD800).
test(number_after_space, N == 26) :- number_codes(N, ` 0x1A`).
test(not_a_number, error(syntax_error(illegal_number))) :- number_codes(_, `1a`).
test(quietly_not_a_number, fail) :- atom_number(a, _) ; number_string(_, "a").
test(name_prefers_numbers, X-Y == 12-'1a') :- name(X, `12`), name(Y, `1a`).
test(length_in_characters, N == 3) :- atom_length('é中𝄞', N).
test(case, U == 'ßÉA') :- upcase_atom('ßéa', U).
test(concat_splits, all(A+B == [''+'éa', 'é'+a, 'éa'+''])) :- atom_concat(A, B, 'éa').
test(concat_matches_any_kind) :- string_concat(a, 1, a1).
test(all_parts, all(S == ['', a, 'aé', '', 'é', ''])) :- sub_atom('aé', _, _, _, S).
test(suffixes, all(S == ["ab", "b", ""])) :- sub_string(ab, _, _, 0, S).
test(overlapping_occurrences, all(B-A == [1-1, 2-0])) :- sub_atom('aééé', B, _, A, 'éé').
test(empty_part, all(B == [0, 1])) :- sub_atom(a, B, _, _, '').
test(past_the_end, fail) :- sub_atom(abc, 2, 2, _, _).
test(long_text, Found == Codes) :-
    findall(C, ( between(1, 140, I), C is 0x3B1 + I mod 17 ), Codes),
    string_codes(S, Codes),
    findall(C, ( between(1, 141, I), string_code(I, S, C) ), Found).
test(long_texts_of_one_size, Lengths == [300, 150]) :-
    findall(N, ( member(Count-C, [300-a, 150-'é']), findall(C, between(1, Count, _), Cs),
                 string_chars(S, Cs), string_length(S, N) ), Lengths).
test(join, A == 'a, 1, s') :- atomic_list_concat([a, 1, "s"], ', ', A).
test(split, L == [a, '', '1']) :- atomic_list_concat(L, '--', 'a----1').
test(split_by_nothing, error(domain_error(non_empty_atom, ''))) :- atomic_list_concat(_, '', ab).
test(empty_fields, L == ["a", "", "b", ""]) :- split_string("a, ,b,", ",", " ", L).
test(runs_of_separators, L == ["a", "b"]) :- split_string(" a   b ", " ", " ", L).
test(padding_before_a_separator, L == ["a", "b"]) :- split_string("a, /b", ",/", " /", L).
test(spaces, S == "a b") :- normalize_space(string(S), ' a \t\n b ').
test(digit_from_weight, C == '7') :- char_type(C, digit(7)).
test(upper_from_lower, C == 'É') :- char_type(C, upper('é')).
test(lower_case_of_itself) :- char_type(a, to_lower(a)).
test(white, all(C == [9, 32])) :- code_type(C, white).
test(other_digits, W == 3) :- char_type('٣', decimal(W)).
test(end_of_file, fail) :- code_type(-1, alpha).
test(unknown_type, error(type_error(char_type, foo))) :- char_type(a, foo).
test(one_character_atoms, Chars == [!, ',', '\0\', '\x7f\', é]) :-
    atom_codes(Atom, [33, 44, 0, 127, 233]), findall(C, sub_atom(Atom, _, 1, _, C), Chars).
test(overlapping_parts_of_long_text, all(At == [70, 71])) :-
    format(atom(Text), "~*c~a", [70, 0'é, aaa]), sub_atom(Text, At, _, _, aa).
test(fixed_ties_round_to_even, A == '0.12 0.38 2 -0.00 1.00') :-
    format(atom(A), "~2f ~2f ~0f ~2f ~2f", [0.125, 0.375, 2.5, -0.001, 1.005]).

:- end_tests(text).
