% Taking goals apart and putting them together.

%! comma_list(?Conjunction, ?Goals)
%  Goals are the parts of Conjunction, however it is bracketed.
%  ?- comma_list(((a, b), c), L), L == [a, b, c], comma_list(G, L), G == (a, b, c).
comma_list(Conjunction, Goals) :- chain(',', Conjunction, Goals).

%! semicolon_list(?Disjunction, ?Goals)
%  Goals are the alternatives of Disjunction, however it is bracketed.
%  ?- semicolon_list((a ; b), L), L == [a, b].
semicolon_list(Disjunction, Goals) :- chain(;, Disjunction, Goals).

chain(Name, Chain, Parts) :-
    (   var(Chain), is_list(Parts)
    ->  Parts = [First|Others], linked(Others, First, Name, Chain)
    ;   parts(Chain, Name, Found, []), Parts = Found
    ).

linked([], Last, _, Last).
linked([Next|Others], Part, Name, Chain) :- Chain =.. [Name, Part, Rest], linked(Others, Next, Name, Rest).

parts(Chain, Name) -->
    (   { compound(Chain), compound_name_arguments(Chain, Name, [Left, Right]) }
    ->  parts(Left, Name), parts(Right, Name)
    ;   [Chain]
    ).

%! mkconj(@First, @Second, -Conjunction)
%  Conjunction is (First, Second), without a part that is true.
%  ?- mkconj(true, a, G), G == a.
mkconj(First, Second, Conjunction) :-
    (   First == true -> Conjunction = Second
    ;   Second == true -> Conjunction = First
    ;   Conjunction = (First, Second)
    ).

%! mkdisj(@Either, @Or, -Disjunction)
%  Disjunction is (Either ; Or), without a part that is false.
%  ?- mkdisj(a, fail, G), G == a.
mkdisj(Either, Or, Disjunction) :-
    (   is_false(Either) -> Disjunction = Or
    ;   is_false(Or) -> Disjunction = Either
    ;   Disjunction = (Either ; Or)
    ).

is_false(Goal) :- ( Goal == fail -> true ; Goal == false ).

%! pi_head(?Indicator, ?Head)
%  Head is a goal of the predicate Name/Arity or Name//Arity. Both may name a module.
%  ?- pi_head(a/1, H), H = a(_), pi_head(I, m:f(x)), I == m:f/1.
pi_head(Indicator, Head) :-
    (   subsumes_term(_:_, Indicator) ; var(Indicator), subsumes_term(_:_, Head) ), !,
    Indicator = Module:Plain, Head = Module:Goal,
    pi_head(Plain, Goal).
pi_head(Name/Arity, Head) :- !, functor(Head, Name, Arity).
pi_head(Name//Fewer, Head) :- Arity is Fewer + 2, functor(Head, Name, Arity).

%! most_general_goal(+Goal, -General)
%  General is Goal with a new variable for each argument.
%  ?- most_general_goal(f(a), G), G = f(X), var(X).
most_general_goal(Goal, General) :- pi_head(Indicator, Goal), pi_head(Indicator, General).

%! extend_goal(+Closure, +Arguments, -Goal)
%  Goal is what call/N would run for Closure and Arguments.
%  ?- extend_goal(m:f(a), [b], G), G == m:f(a, b).
extend_goal(Closure, Arguments, Goal) :-
    (   var(Closure) -> Goal =.. [call, Closure|Arguments]
    ;   Closure = Module:Plain -> Goal = Module:Longer, extend_goal(Plain, Arguments, Longer)
    ;   Closure =.. Parts, append(Parts, Arguments, All), Goal =.. All
    ).
