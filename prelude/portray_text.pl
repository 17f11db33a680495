% Printing lists of character codes as text.

:- dynamic(changed/2).

%! portray_text(+Enabled)
%  With true, print/1 writes a list of three or more ASCII codes between back quotes.
%  ?- portray_text(true), with_output_to(string(S), print(`abc`)), S == "`abc`".
portray_text(Enabled) :- set_portray_text(enabled, Enabled).

%! set_portray_text(+Setting, +Value)
%  Changes enabled, min_length, or ellipsis: the length beyond which the middle of a text is left out.
%  ?- portray_text(true), set_portray_text(min_length, 1), with_output_to(string(S), print(`a`)), S == "`a`".
set_portray_text(Setting, Value) :- set_portray_text(Setting, _, Value).

%! set_portray_text(+Setting, -Old, +New)
%  As set_portray_text/2, where the setting was Old.
%  ?- set_portray_text(ellipsis, Old, 100), Old == 30.
set_portray_text(Setting, Old, New) :-
    must_be(atom, Setting),
    ( setting(Setting, Type, _) -> value(Setting, Old) ; domain_error(portray_text_option, Setting) ),
    must_be(Type, New),
    % Programs that never ask for it do not pay for the hook.
    ( changed(_, _) -> true ; assertz((user:portray(Term) :- '$portray_text':portray_codes(Term))) ),
    retractall(changed(Setting, _)),
    assertz(changed(Setting, New)).

setting(enabled, boolean, false).
setting(min_length, nonneg, 3).
setting(ellipsis, nonneg, 30).

value(Setting, Value) :- ( changed(Setting, Own) -> Value = Own ; setting(Setting, _, Value) ).

portray_codes(List) :-
    List = [_|_],
    value(enabled, true),
    text_codes(List, Codes, End),
    length(Codes, Length),
    value(min_length, Least), Length >= Least,
    value(ellipsis, Most),
    put_char('`'),
    (   Length > Most, Most > 5
    ->  Kept is Most - 5, length(Front, Kept), length(Back, 5),
        append(Front, _, Codes), once(append(_, Back, Codes)),
        maplist(put_text, Front), write(...), maplist(put_text, Back)
    ;   maplist(put_text, Codes)
    ),
    ( var(End) -> format("|~w`", [End]) ; put_char('`') ).

text_codes(List, Codes, End) :-
    (   ( var(List) ; List == [] )
    ->  Codes = [], End = List
    ;   List = [Code|Rest], integer(Code),
        ( between(32, 126, Code) -> true ; escape(Code, _) ),
        Codes = [Code|More], text_codes(Rest, More, End)
    ).

put_text(Code) :- ( escape(Code, Letter) -> format("\\~w", [Letter]) ; put_code(Code) ).

escape(0'\t, t).
escape(0'\n, n).
escape(0'\r, r).
escape(0'`, '`').
