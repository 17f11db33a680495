% Coloured text on a terminal.

%! ansi_format(+Attributes, +Format, :Arguments)
%  As format/2. On a terminal that shows colour, the text has Attributes such as bold, underline,
%  fg(red), hfg(red) and bg(blue).
%  ?- with_output_to(string(S), ansi_format([bold, fg(red)], "~w", [hi])), S == "hi".
ansi_format(Attributes, Format, Arguments) :-
    (   current_prolog_flag(color_term, true),
        stream_property(current_output, tty(true))
    ->  flatten(Attributes, All),
        findall(Code, ( member(Attribute, All), code(Attribute, Code) ), Codes),
        atomic_list_concat(Codes, ;, Selection),
        setup_call_cleanup(select_style(Selection), format(Format, Arguments), select_style(0))
    ;   format(Format, Arguments)
    ).

% An escape sequence takes up no columns.
select_style(Selection) :-
    line_position(current_output, Column),
    format("\e[~wm", [Selection]),
    set_stream(current_output, line_position(Column)).

code(Style, Code) :-
    memberchk(Style-Code, [reset-0, bold-1, faint-2, italic-3, underline-4, negative-7, conceal-8, crossed_out-9]).
code(Attribute, Code) :-
    Attribute =.. [Layer, Colour],
    memberchk(Layer-First, [fg-30, bg-40, hfg-90, hbg-100]),
    nth0(Index, [black, red, green, yellow, blue, magenta, cyan, white], Colour),
    Code is First + Index.
