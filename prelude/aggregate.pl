% Counting, summing and collecting the solutions of a goal.

%! aggregate_all(+Template, :Goal, -Result)
%  Result sums up all solutions of Goal. Template is count, sum(Expr), max(Expr), min(Expr),
%  max(Expr, Witness), min(Expr, Witness), bag(Term), set(Term), or a compound term of these.
%  With no solutions, max and min fail.
%  ?- aggregate_all(max(X), member(X, [1, 3, 2]), M), M == 3.
aggregate_all(Template, _, _) :- var(Template), !, instantiation_error(Template).
aggregate_all(count, Goal, Count) :- !, aggregate_all(sum(1), Goal, Count).
aggregate_all(sum(Expr), Goal, Sum) :- !,
    Total = total(0),
    forall(Goal, (arg(1, Total, SoFar), Next is SoFar + Expr, nb_setarg(1, Total, Next))),
    arg(1, Total, Sum).
aggregate_all(max(Expr), Goal, Max) :- !, best_value(max, Expr, Goal, Max).
aggregate_all(min(Expr), Goal, Min) :- !, best_value(min, Expr, Goal, Min).
aggregate_all(Template, Goal, Result) :-
    item_of(Template, Item),
    without_quantifiers(Goal, Plain),
    findall(Item, Plain, Items),
    summary(Template, Items, Result).

% Like sums, this keeps no list of the solutions, so it runs in constant space.
best_value(Which, Expr, Goal, Result) :-
    Best = best(none),
    forall(Goal,
           ( Value is Expr, arg(1, Best, Old), better(Which, Old, Value, New), nb_setarg(1, Best, New) )),
    arg(1, Best, Found),
    Found \== none,
    Result = Found.

better(max, Old, Value, New) :- ( Old == none -> New = Value ; New is max(Old, Value) ).
better(min, Old, Value, New) :- ( Old == none -> New = Value ; New is min(Old, Value) ).

without_quantifiers(Goal, Plain) :-
    strip_module(Goal, Module, Bare),
    ( nonvar(Bare), Bare = _^Inner -> without_quantifiers(Module:Inner, Plain) ; Plain = Module:Bare ).

%! aggregate_all(+Template, +Discriminator, :Goal, -Result)
%  Like aggregate_all/3, but solutions with the same Discriminator and values count once.
%  ?- aggregate_all(count, X, member(X, [a, b, a]), N), N == 2.
aggregate_all(Template, Discriminator, Goal, Result) :-
    item_of(Template, Item),
    without_quantifiers(Goal, Plain),
    findall(Discriminator-Item, Plain, Pairs),
    sort(Pairs, Distinct),
    pairs_values(Distinct, Items),
    summary(Template, Items, Result).

%! aggregate(+Template, :Goal, -Result)
%  Like aggregate_all/3, with a Result for each binding of the free variables of Goal, as in bagof/3.
%  ?- findall(K-S, aggregate(sum(V), member(K-V, [a-1, b-2, a-3]), S), L), L == [a-4, b-2].
aggregate(Template, Goal, Result) :-
    item_of(Template, Item),
    bagof(Item, Goal, Items),
    summary(Template, Items, Result).

%! aggregate(+Template, +Discriminator, :Goal, -Result)
%  Like aggregate/3, but solutions with the same Discriminator and values count once.
%  ?- aggregate(count, X, member(X, [a, b, a]), N), N == 2.
aggregate(Template, Discriminator, Goal, Result) :-
    item_of(Template, Item),
    setof(Discriminator-Item, Goal, Pairs),
    pairs_values(Pairs, Items),
    summary(Template, Items, Result).

% Item is what must be kept of each solution.
item_of(Template, Item) :-
    (   var(Template) -> instantiation_error(Template)
    ;   operation(Template, Kept) -> Item = Kept
    ;   compound(Template) -> Template =.. [_|Parts], maplist(part_item, Parts, Item)
    ;   domain_error(aggregate_template, Template)
    ).

part_item(Part, Item) :-
    must_be(nonvar, Part),
    ( operation(Part, Kept) -> Item = Kept ; type_error(aggregate_template, Part) ).

operation(count, 1).
operation(sum(Expr), Expr).
operation(max(Expr), Expr).
operation(min(Expr), Expr).
operation(max(Expr, Witness), Expr-Witness).
operation(min(Expr, Witness), Expr-Witness).
operation(bag(Term), Term).
operation(set(Term), Term).

summary(Template, Items, Result) :-
    (   operation(Template, _)
    ->  combine(Template, Items, Found)
    ;   Template =.. [Name|Parts], combine_columns(Parts, Items, Results), Found =.. [Name|Results]
    ),
    Result = Found.

combine_columns([], _, []).
combine_columns([Part|Parts], Rows, [Result|Results]) :-
    maplist(first_and_rest, Rows, Column, Rests),
    combine(Part, Column, Result),
    combine_columns(Parts, Rests, Results).

first_and_rest([First|Rest], First, Rest).

combine(count, Items, Count) :- length(Items, Count).
combine(sum(_), Items, Sum) :- sum_list(Items, Sum).
combine(max(_), Items, Max) :- maplist(is, Values, Items), max_list(Values, Max).
combine(min(_), Items, Min) :- maplist(is, Values, Items), min_list(Values, Min).
combine(max(_, _), Items, max(Max, Witness)) :-
    maplist(key_evaluated, Items, Pairs), max_member(key_at_most, Max-Witness, Pairs).
combine(min(_, _), Items, min(Min, Witness)) :-
    maplist(key_evaluated, Items, Pairs), min_member(key_at_most, Min-Witness, Pairs).
combine(bag(_), Items, Items).
combine(set(_), Items, Set) :- sort(Items, Set).

key_evaluated(Expr-Witness, Value-Witness) :- Value is Expr.

key_at_most(A-_, B-_) :- A =< B.

%! foreach(:Generator, :Goal)
%  Goal holds for each solution of Generator. Unlike forall/2, it keeps the bindings of the
%  variables that are only in Goal.
%  ?- foreach(member(X, [a, b]), memberchk(X, L)), L = [A, B|_], A-B == a-b.
foreach(Generator, Goal) :-
    term_variables(Generator, Generated),
    term_variables(Generated-Goal, All),
    append(Generated, Shared, All),
    findall(Generated, Generator, Solutions),
    maplist(prove_instance(Generated-Shared-Goal, Shared), Solutions).

prove_instance(Pattern, Shared, Solution) :- copy_term_nat(Pattern, Solution-Shared-Goal), call(Goal).

%! free_variables(+Goal, +Template, +Known, -Variables)
%  Variables is Known with the variables of Goal that neither Template nor ^ binds, latest first.
%  ?- free_variables(X^f(X, Y, Z), Y, [], L), L == [Z].
free_variables(Goal, Template, Known, Variables) :-
    (   nonvar(Goal), Goal = Bound^Inner
    ->  free_variables(Inner, Bound-Template, Known, Variables)
    ;   term_variables(Template-Known, Taken),
        term_variables(Taken-Goal, All),
        append(Taken, Free, All),
        reverse(Free, Latest),
        append(Latest, Known, Variables)
    ).
