% Making atoms and taking them apart.

word(0, level).
word(1, prolog).
word(2, unification).
word(3, rotator).
word(4, backtracking).

vowel(a).
vowel(e).
vowel(i).
vowel(o).
vowel(u).

shift([], []).
shift([Code|Codes], [Shifted|Rest]) :-
    Shifted is 0'a + (Code + 3) mod 26,
    shift(Codes, Rest).

score(I, Score) :-
    Choice is I mod 5,
    word(Choice, Word),
    Number is I mod 1000,
    number_codes(Number, Digits),
    atom_codes(Suffix, Digits),
    atom_concat(Word, Suffix, Name),
    atom_chars(Name, Chars),
    reverse(Chars, Reversed),
    atom_chars(Backwards, Reversed),
    findall(At, ( sub_atom(Backwards, At, 1, _, Char), vowel(Char) ), Vowels),
    atom_codes(Name, Codes),
    shift(Codes, Shifted),
    atom_codes(Secret, Shifted),
    atom_length(Secret, Length),
    sum_list([Length|Vowels], Score).

main(N) :-
    findall(Score, ( between(1, N, I), score(I, Score) ), Scores),
    sum_list(Scores, Total),
    write(Total), nl.
