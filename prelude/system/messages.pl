% Messages. A term becomes a list of lines, which a hook may take, and is otherwise reported.

%! print_message(+Kind, +Message)
%  Reports Message, which is an error term, format(Format, Arguments) or a term that
%  prolog:message//1 translates. Kind is error, warning, informational or silent.
%  If message_hook(Message, Kind, Lines) succeeds, nothing is printed.
%  ?- print_message(silent, format("~w", [unseen])).
print_message(Kind, Message) :-
    must_be(nonvar, Kind),
    \+ \+ deliver(Kind, Message).

deliver(Kind, Message) :-
    current_predicate(user:message_hook/3),
    lines(Message, Lines),
    user:message_hook(Message, Kind, Lines),
    !.
deliver(Kind, _) :- is_hidden(Kind), !.
deliver(Kind, Message) :- own_lines(Message, Lines), !, report(Kind, Lines).
deliver(Kind, Message) :- is_serious(Kind), !, '$report_exception'(Kind, Message).
deliver(Kind, Message) :- lines(Message, Lines), report(Kind, Lines).

is_hidden(silent).
is_hidden(debug(Topic)) :- \+ debugging(Topic).
is_hidden(informational) :- current_prolog_flag(verbose, silent).
is_hidden(banner) :- current_prolog_flag(verbose, silent).

is_serious(error).
is_serious(warning).

report(Kind, Lines) :-
    (   is_serious(Kind)
    ->  lines_text('', Lines, Text),
        '$report_text'(Kind, Text)
    ;   print_message_lines(user_error, kind(Kind), Lines)
    ).

lines(Message, Lines) :- own_lines(Message, Lines), !.
lines(Message, ['~w'-[Text]]) :- '$exception_text'(Message, Text).

% The lines of any message but an exception that Hornbook describes itself.
own_lines(Message, ['unknown message: ~p'-[Message]]) :- var(Message), !.
own_lines(Message, Lines) :- translated(message, Message, Lines), !.
own_lines(error(Formal, _), Lines) :- !, nonvar(Formal), translated(error_message, Formal, Lines).
own_lines(format(Format, Arguments), [Format-Arguments]) :- !.
own_lines(Message, ['unknown message: ~p'-[Message]]) :-
    Message \== time_limit_exceeded,
    Message \== '$aborted'.

translated(Hook, Message, Lines) :-
    current_predicate(prolog:Hook/3),
    call(prolog:Hook, Message, Lines, []).

%! print_message_lines(+Stream, +Prefix, +Lines)
%  Writes the lines of a message, each after Prefix, which is a format or kind(Kind).
%  An item of Lines is Format-Arguments, a format, ansi(Style, Format, Arguments), nl or flush.
%  ?- with_output_to(string(S), print_message_lines(current_output, '> ', [a, nl, '~w'-[b]])),
%     S == "> a\n> b\n".
print_message_lines(Stream, Prefix, Lines) :-
    must_be(list, Lines),
    (   Prefix = kind(Kind)
    ->  kind_prefix(Kind, Format)
    ;   Format = Prefix
    ),
    lines_text(Format, Lines, Text),
    (   last(Lines, flush)
    ->  format(Stream, '~w', [Text]),
        flush_output(Stream)
    ;   format(Stream, '~w~N', [Text])
    ).

kind_prefix(error, 'error: ') :- !.
kind_prefix(warning, 'warning: ') :- !.
kind_prefix(help, '') :- !.
kind_prefix(banner, '') :- !.
kind_prefix(_, '% ').

lines_text(Prefix, Lines, Text) :-
    with_output_to(string(Text), start_line(Lines, Prefix)).

start_line([First|Items], Prefix) :- First == at_same_line, !, write_items(Items, Prefix).
start_line(Items, Prefix) :- format(Prefix, []), write_items(Items, Prefix).

write_items([], _).
write_items([Item|Items], Prefix) :-
    (   Item \== nl
    ->  catch(write_item(Item), error(_, _), print(Item)),
        write_items(Items, Prefix)
    ;   nl,
        ( Items == [] -> true ; start_line(Items, Prefix) )
    ).

write_item(flush) :- !.
write_item(at_same_line) :- !.
write_item(full_stop) :- !, write('.').
write_item(Format-Arguments) :- !, write_whole(Format, Arguments).
write_item(ansi(_, Format, Arguments)) :- !, write_whole(Format, Arguments).
write_item(url(Place)) :- !, write(Place).
write_item(url(_, Label)) :- !, write(Label).
write_item(Format) :- write_whole(Format, []).

% A faulty format writes nothing, so that the item can be shown in its place.
write_whole(Format, Arguments) :- format(string(Text), Format, Arguments), write(Text).

%! message_to_string(+Message, -String)
%  The text that print_message/2 gives for Message.
%  ?- message_to_string(format("~w!", [hello]), S), S == "hello!".
message_to_string(Message, String) :-
    lines(Message, Lines),
    lines_text('', Lines, String).

%! message_to_codes(+Message, -Codes, ?Tail)
%  The same, as a list of codes that ends in Tail.
%  ?- message_to_codes(format("a", []), Codes, []), Codes == [0'a].
message_to_codes(Message, Codes, Tail) :-
    message_to_string(Message, String),
    format(codes(Codes, Tail), '~w', [String]).

%! '$warn_unknown'(+Indicator)
'$warn_unknown'(Indicator) :- print_message(warning, error(existence_error(procedure, Indicator), _)), fail.
