% Tidying white space.

%! normalize_space(+Output, +Text)
%  Writes the words of Text with one space between them. Output is as for format/3.
%  ?- normalize_space(atom(A), "  two   words "), A == 'two words'.
normalize_space(Output, Text) :-
    string_codes(Text, Codes),
    after_spaces(Codes, Words),
    squeezed(Words, Squeezed),
    format(Output, "~s", [Squeezed]).

after_spaces([Code|Codes], Rest) :- code_type(Code, space), !, after_spaces(Codes, Rest).
after_spaces(Rest, Rest).

squeezed([], []).
squeezed([Code|Codes], Squeezed) :-
    (   code_type(Code, space)
    ->  after_spaces(Codes, Rest),
        ( Rest == [] -> Squeezed = More ; Squeezed = [0'\s|More] )
    ;   Rest = Codes,
        Squeezed = [Code|More]
    ),
    squeezed(Rest, More).
