% Text as lines.

%! string_lines(?String, ?Lines)
%  String is Lines with a newline after each. The last newline may be missing.
%  ?- string_lines("a\nb\n", L), L == ["a", "b"].
string_lines(String, Lines) :-
    (   var(String)
    ->  must_be(list, Lines),
        append(Lines, [""], Ended), joined(Ended, String)
    ;   split_string(String, "\n", "", Parts),
        ( append(Whole, [""], Parts), Lines = Whole -> true ; Lines = Parts )
    ).

joined(Lines, String) :- atomics_to_string(Lines, "\n", String).

%! dedent_lines(+Text, -Dedented, +Options)
%  Dedented is Text without the indentation that its lines share. Blank lines become empty. The
%  option chars(Chars) says what counts as indentation, by default spaces and tabs.
%  ?- dedent_lines("  a\n   b", S, []), S == "a\n b".
dedent_lines(Text, Dedented, Options) :-
    option(chars(Blanks), Options, " \t"),
    split_string(Text, "\n", "", Lines),
    convlist(margin(Blanks), Lines, Margins),
    ( Margins = [First|Others] -> foldl(shared_front, Others, First, Shared) ; Shared = [] ),
    length(Shared, Width),
    maplist(dedented(Blanks, Width), Lines, NewLines),
    joined(NewLines, Dedented).

% Fails on a blank line.
margin(Blanks, Line, Margin) :-
    string_chars(Line, Chars),
    append(Margin, [Char|_], Chars),
    \+ sub_string(Blanks, _, 1, _, Char),
    !.

shared_front(Xs, Ys, Shared) :-
    ( Xs = [X|Xs1], Ys = [X|Ys1] -> Shared = [X|More], shared_front(Xs1, Ys1, More) ; Shared = [] ).

dedented(Blanks, Width, Line, New) :-
    ( margin(Blanks, Line, _) -> sub_string(Line, Width, _, 0, New) ; New = "" ).

%! indent_lines(+Prefix, +Text, -Indented)
%  Indented is Text with Prefix before each line that is not blank.
%  ?- indent_lines("> ", "a\nb", S), S == "> a\n> b".
indent_lines(Prefix, Text, Indented) :- indent_lines(has_text, Prefix, Text, Indented).

%! indent_lines(:Test, +Prefix, +Text, -Indented)
%  Indented is Text with Prefix before each line that passes Test.
%  ?- indent_lines(==("b"), "> ", "a\nb", S), S == "a\n> b".
indent_lines(Test, Prefix, Text, Indented) :-
    split_string(Text, "\n", "", Lines),
    (   append(Whole, [""], Lines)
    ->  maplist(indented(Test, Prefix), Whole, New), append(New, [""], NewLines)
    ;   maplist(indented(Test, Prefix), Lines, NewLines)
    ),
    joined(NewLines, Indented).

indented(Test, Prefix, Line, New) :- ( call(Test, Line) -> string_concat(Prefix, Line, New) ; New = Line ).

has_text(Line) :- \+ split_string(Line, "", " \t", [""]).
