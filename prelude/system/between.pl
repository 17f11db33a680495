% Counting on backtracking, and the parts of length/2 and memberchk/2 that need Prolog.

%! between(+Low, +High, ?Value)
%  Value is an integer from Low up to High, which may be inf.
%  ?- findall(X, between(1, 3, X), [1, 2, 3]).
between(Low, High, Value) :-
    (   \+ integer(Low)
    ->  '$between_error'(Low)
    ;   integer(High)
    ->  (   var(Value)
        ->  Low =< High, count_to(Low, High, Value)
        ;   at_least(Low, Value), Value =< High
        )
    ;   High \== inf, High \== infinite
    ->  '$between_error'(High)
    ;   var(Value)
    ->  count_from(Low, Value)
    ;   at_least(Low, Value)
    ).

at_least(Low, Value) :- ( integer(Value) -> Value >= Low ; '$between_error'(Value) ).

count_to(Low, High, Value) :-
    (   Low >= High
    ->  Value = Low
    ;   Value = Low
    ;   Next is Low + 1, count_to(Next, High, Value)
    ).

count_from(Value, Value).
count_from(Low, Value) :- Next is Low + 1, count_from(Next, Value).

%! '$longer_lists'(-Tail, +Count, -Length)
'$longer_lists'([], Length, Length).
'$longer_lists'([_|Tail], Count, Length) :- Next is Count + 1, '$longer_lists'(Tail, Next, Length).

%! '$first_member'(?Element, +List)
'$first_member'(Element, [First|Rest]) :-
    ( Element = First -> true ; '$first_member'(Element, Rest) ).

%! '$hooks_allow'(@General, @Specific)
%  The hooks accept the unification, and leave the variables of Specific distinct and unbound.
'$hooks_allow'(General, Specific) :-
    term_variables(Specific, Before),
    \+ \+ ( General = Specific, term_variables(Before, After), After == Before ).
