% Classes of character codes, under the names of C and Quintus Prolog.

%! is_alnum(?Code)
%  Code is a letter or digit.
%  ?- is_alnum(0'a).
is_alnum(Code) :- code_type(Code, alnum).

%! is_alpha(?Code)
%  Code is a letter.
%  ?- is_alpha(0'a).
is_alpha(Code) :- code_type(Code, alpha).

%! is_ascii(?Code)
%  Code is below 128.
%  ?- is_ascii(0'a).
is_ascii(Code) :- code_type(Code, ascii).

%! is_cntrl(?Code)
%  Code is a control character.
%  ?- is_cntrl(7).
is_cntrl(Code) :- code_type(Code, cntrl).

%! is_csym(?Code)
%  Code is a letter, digit or underscore.
%  ?- is_csym(0'_).
is_csym(Code) :- code_type(Code, csym).

%! is_csymf(?Code)
%  Code is a letter or underscore.
%  ?- is_csymf(0'_).
is_csymf(Code) :- code_type(Code, csymf).

%! is_digit(?Code)
%  Code is a decimal digit.
%  ?- is_digit(0'7).
is_digit(Code) :- code_type(Code, digit).

%! is_endfile(?Code)
%  Code is the end of a file, -1.
%  ?- is_endfile(-1).
is_endfile(Code) :- code_type(Code, end_of_file).

%! is_endline(?Code)
%  Code is a character that ends a line.
%  ?- is_endline(13).
is_endline(Code) :- code_type(Code, end_of_line).

%! is_graph(?Code)
%  Code is a visible character.
%  ?- is_graph(0'a).
is_graph(Code) :- code_type(Code, graph).

%! is_lower(?Code)
%  Code is a lower-case letter.
%  ?- is_lower(0'a).
is_lower(Code) :- code_type(Code, lower).

%! is_newline(?Code)
%  Code is the newline character.
%  ?- is_newline(10).
is_newline(Code) :- code_type(Code, newline).

%! is_period(?Code)
%  Code is a character that ends a sentence.
%  ?- is_period(0'!).
is_period(Code) :- code_type(Code, period).

%! is_print(?Code)
%  Code is a printable character.
%  ?- is_print(0'a).
is_print(Code) :- code_type(Code, print).

%! is_punct(?Code)
%  Code is a punctuation mark.
%  ?- is_punct(0'+).
is_punct(Code) :- code_type(Code, punct).

%! is_quote(?Code)
%  Code is a quotation mark.
%  ?- is_quote(34).
is_quote(Code) :- code_type(Code, quote).

%! is_space(?Code)
%  Code is white space.
%  ?- is_space(10).
is_space(Code) :- code_type(Code, space).

%! is_upper(?Code)
%  Code is an upper-case letter.
%  ?- is_upper(0'A).
is_upper(Code) :- code_type(Code, upper).

%! is_white(?Code)
%  Code is a space or tab.
%  ?- is_white(9).
is_white(Code) :- code_type(Code, white).

%! is_newpage(?Code)
%  Code is the form feed.
%  ?- is_newpage(12).
is_newpage(12).

%! is_paren(?Open, ?Close)
%  Open and Close are matching brackets.
%  ?- is_paren(0'[, C), C == 0'].
is_paren(0'(, 0')).
is_paren(0'[, 0']).
is_paren(0'{, 0'}).

%! is_digit(?Code, +Base, ?Weight)
%  Code is the digit for Weight in Base, which is at most 36.
%  ?- is_digit(0'f, 16, W), W == 15.
is_digit(Code, Base, Weight) :-
    (   var(Code)
    ->  Top is Base - 1, between(0, Top, Weight),
        ( Weight < 10 -> Code is 0'0 + Weight ; Code is 0'a + Weight - 10 )
    ;   (   between(0'0, 0'9, Code) -> Weight is Code - 0'0
        ;   between(0'a, 0'z, Code) -> Weight is Code - 0'a + 10
        ;   between(0'A, 0'Z, Code), Weight is Code - 0'A + 10
        ),
        Weight < Base
    ).

%! to_lower(+Code, -Lower)
%  Lower is Code in lower case, or Code itself if it has none.
%  ?- to_lower(0'A, L), L == 0'a.
to_lower(Code, Lower) :- char_code(Char, Code), downcase_atom(Char, Atom), single_code(Atom, Code, Lower).

%! to_upper(+Code, -Upper)
%  Upper is Code in upper case, or Code itself if it has none.
%  ?- to_upper(0'a, U), U == 0'A.
to_upper(Code, Upper) :- char_code(Char, Code), upcase_atom(Char, Atom), single_code(Atom, Code, Upper).

single_code(Atom, Default, Code) :- ( atom_codes(Atom, [Only]) -> Code = Only ; Code = Default ).

%! upper_lower(?Upper, ?Lower)
%  Upper and Lower are the two cases of a letter.
%  ?- upper_lower(U, 0'a), U == 0'A.
upper_lower(Upper, Lower) :-
    (   nonvar(Lower)
    ->  is_lower(Lower), to_upper(Lower, Upper)
    ;   is_upper(Upper), to_lower(Upper, Lower)
    ).
