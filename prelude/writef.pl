% Formatted output in the Edinburgh style. New programs should use format/2.

:- use_module(library(dcg/basics)).

%! writef(+Format)
%  Like writef/2, without arguments.
%  ?- with_output_to(string(S), writef('a\\n')), S == "a\n".
writef(Format) :- writef(Format, []).

%! writef(+Format, +Arguments)
%  Writes Format, with the next of Arguments for each %w (write), %d (quoted), %p (print), %s (codes),
%  %n (one code), or %Nl, %Nr and %Nc (left, right and centred in N columns). %r repeats one
%  argument as often as the next says, and %f flushes the output.
%  ?- with_output_to(string(S), writef('%w:%3r', [a, b])), S == "a:  b".
writef(Format, Arguments) :- text_to_string(Format, Text), string_codes(Text, Codes), emit(Codes, Arguments).

%! swritef(-String, +Format)
%  String is what writef/1 would write.
%  ?- swritef(S, hello), S == "hello".
swritef(String, Format) :- swritef(String, Format, []).

%! swritef(-String, +Format, +Arguments)
%  String is what writef/2 would write.
%  ?- swritef(S, '%w!', [a]), S == "a!".
swritef(String, Format, Arguments) :- with_output_to(string(String), writef(Format, Arguments)).

% What is not a directive with an argument at hand, or an escape, is written as it stands.
emit([], _).
emit([Code|Codes], Arguments) :-
    (   Code == 0'%, directive(Arguments, Others, Codes, Rest)
    ->  emit(Rest, Others)
    ;   Code == 0'\\, escape(Meant, Codes, Rest)
    ->  format('~c', [Meant]), emit(Rest, Arguments)
    ;   format('~c', [Code]), emit(Codes, Arguments)
    ).

directive([X|Xs], Xs) --> "w", { write(X) }.
directive([X|Xs], Xs) --> "t", { print(X) }.
directive([X|Xs], Xs) --> "d", { write_canonical(X) }.
directive([X|Xs], Xs) --> "p", { print(X) }.
directive([X|Xs], Xs) --> "s", { format('~s', [X]) }.
directive([X|Xs], Xs) --> "n", { format('~c', [X]) }.
directive([X, Times|Xs], Xs) --> "r", { forall(between(1, Times, _), write(X)) }.
directive(Xs, Xs) --> "f", { flush_output }.
directive([X|Xs], Xs) --> decimal(Width), [Letter], { to_lower(Letter, Side), aligned(Side, Width, X) }.

aligned(Side, Width, Term) :-
    format(string(Text), '~w', [Term]),
    string_length(Text, Length),
    Spare is Width - Length,
    margins(Side, Spare, Before, After),
    tab(Before), write(Text), tab(After).

% A padded side always gets a space, so that columns which overflow stay apart.
margins(0'l, Spare, 0, After) :- After is max(1, Spare).
margins(0'r, Spare, Before, 0) :- Before is max(1, Spare).
margins(0'c, Spare, Before, After) :- Before is max(1, (Spare + 1) // 2), After is max(1, Spare // 2).

escape(0'\n) --> "n" ; "l".
escape(0'\r) --> "r".
escape(0'\t) --> "t".
escape(0'%) --> "%".
escape(0'\\) --> "\\".
escape(Code) --> decimal(Code).

decimal(Number) --> digit(First), digits(Others), { number_codes(Number, [First|Others]) }.
