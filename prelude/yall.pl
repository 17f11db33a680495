% Looking at lambdas without calling them. The machine itself calls them.

%! is_lambda(@Term)
%  Term is a lambda.
%  ?- is_lambda([X]>>write(X)), \+ is_lambda(write).
is_lambda(Term) :-
    lambda_parts(Term, _, Body),
    ( var(Body) -> true ; callable(Body) ).

%! lambda_calls(+Lambda, +Arguments, -Goal)
%  Goal is what Lambda runs when called with Arguments, a list or a number of them.
%  ?- lambda_calls([X]>>p(X), [a, b], Goal), Goal == p(a, b).
lambda_calls(Lambda, Given, Goal) :-
    ( integer(Given) -> length(Arguments, Given) ; must_be(list, Given), Arguments = Given ),
    copy_term_nat(Lambda, Copy),
    lambda_parts(Copy, Parameters, Body),
    append(Parameters, Extra, Arguments),
    extended(Body, Extra, Goal).

lambda_parts(Term, Parameters, Body) :-
    nonvar(Term),
    (   Term = (Head>>Body)
    ->  ( nonvar(Head), Head = Shared/Parameters -> is_shared(Shared) ; Parameters = Head ),
        is_list(Parameters)
    ;   Term = Shared/Body,
        is_shared(Shared),
        Parameters = []
    ).

is_shared(Shared) :- nonvar(Shared), ( Shared = {_} -> true ; Shared == {} ).

extended(Body, [], Goal) :- !, Goal = Body.
extended(Module:Body, Extra, Module:Goal) :- atom(Module), !, extended(Body, Extra, Goal).
extended(Body, Extra, Goal) :- Body =.. Parts, append(Parts, Extra, All), Goal =.. All.
