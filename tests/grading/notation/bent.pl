% The sum leans the wrong way, and the word is no string.
sum([A, B, C], +(A, +(B, C))) :- hornbook_tests:op(500, xfy, +).
word(hi) :- hornbook_tests:set_prolog_flag(double_quotes, atom).
portray(_) :- write(same).
:- op(500, xfy, +).
:- set_prolog_flag(double_quotes, atom).
