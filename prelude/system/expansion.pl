% Running the hooks term_expansion/2,4 and goal_expansion/2,4.

%! '$expand_and_load'(+Term, +Module)
'$expand_and_load'(Term, Module) :-
    expanded_term(Term, Module, Expanded),
    '$load_expanded'(Expanded).

%! expand_term(+Term, -Expanded)
%  Expanded is what Term is loaded as, after term_expansion/2, grammar rules and goal_expansion/2.
%  ?- expand_term((a --> b), Clause), Clause = (a(X, Y) :- Body), Body == b(X, Y).
expand_term(Term, Expanded) :-
    '$current_source_module'(Module),
    expanded_term(Term, Module, Result),
    Expanded = Result.

expanded_term(Term, _, Term) :- var(Term), !.
expanded_term(Term, Module, Expanded) :-
    '$hooks'(term_expansion, Module, Hooks),
    rewritten(Hooks, Term, Terms),
    (   is_list(Terms)
    ->  clauses(Terms, Module, Expanded)
    ;   clause_for(Terms, Module, Expanded)
    ).

% The hooks of each module get what those of the module before have made.
rewritten([], Term, Term).
rewritten([Hook|Hooks], Term, Result) :-
    (   nonvar(Term), hook_gives(Hook, term_expansion, Term, Next)
    ->  Hook = Module/_,
        ( Hooks = [Module/_|Later] -> true ; Later = Hooks ),
        ( is_list(Next) -> all_rewritten(Next, Later, Result) ; rewritten(Later, Next, Result) )
    ;   rewritten(Hooks, Term, Result)
    ).

all_rewritten([], _, []).
all_rewritten([Term|Terms], Hooks, Results) :-
    rewritten(Hooks, Term, Result),
    ( is_list(Result) -> append(Result, Rest, Results) ; Results = [Result|Rest] ),
    all_rewritten(Terms, Hooks, Rest).

hook_gives(Module/2, Name, Old, New) :- call(Module:Name, Old, New).
hook_gives(Module/4, Name, Old, New) :- call(Module:Name, Old, _, New, _).

clauses([], _, []).
clauses([Term|Terms], Module, [Clause|Clauses]) :-
    clause_for(Term, Module, Clause),
    clauses(Terms, Module, Clauses).

clause_for(Term, _, Term) :- var(Term), !.
clause_for((Head --> Body), Module, Clause) :- !,
    dcg_translate_rule((Head --> Body), Translated),
    clause_for(Translated, Module, Clause).
clause_for(Module:Term, _, Module:Clause) :- atom(Module), !, clause_for(Term, Module, Clause).
clause_for((Head :- Body), Module, (Head :- Goal)) :- !, expanded_body(Body, Module, Goal).
clause_for((Left => Body), Module, (Match => Goal)) :- !,
    (   nonvar(Left), Left = (Head, Guard)
    ->  Match = (Head, Test), expanded_body(Guard, Module, Test)
    ;   Match = Left
    ),
    expanded_body(Body, Module, Goal).
clause_for((:- Body), Module, (:- Goal)) :- !, expanded_body(Body, Module, Goal).
clause_for((?- Body), Module, (?- Goal)) :- !, expanded_body(Body, Module, Goal).
clause_for(Term, _, Term).

%! expand_goal(+Goal, -Expanded)
%  Expanded is Goal after goal_expansion/2 has rewritten its parts for as long as it can.
%  ?- assertz(goal_expansion(old, new)), expand_goal((old, \+ old), G), G == (new, \+ new).
expand_goal(Goal, Expanded) :-
    '$current_source_module'(Module),
    expanded_body(Goal, Module, Result),
    Expanded = Result.

expanded_body(Body, Module, Goal) :-
    '$hooks'(goal_expansion, Module, Hooks),
    ( Hooks == [] -> Goal = Body ; goal(Body, in(Module, Hooks, []), Goal) ).

% The last part of the context has the goals being rewritten, which are not rewritten again.
goal(Goal, _, Goal) :- \+ callable(Goal), !.
goal(Goal, in(Module, Hooks, Seen), Expanded) :-
    \+ ( member(Earlier, Seen), Earlier =@= Goal ),
    member(Hook, Hooks),
    hook_gives(Hook, goal_expansion, Goal, Next), !,
    goal(Next, in(Module, Hooks, [Goal|Seen]), Expanded).
goal(Module:Goal, in(_, _, Seen), Module:Expanded) :- atom(Module), !,
    '$hooks'(goal_expansion, Module, Hooks),
    goal(Goal, in(Module, Hooks, Seen), Expanded).
% A goal that turns into an if-then must not take the alternative after it for its else part.
goal((Either ; Or), Context, (Left ; Right)) :- \+ is_if_then(Either), !,
    goal(Either, Context, Expanded),
    ( is_if_then(Expanded) -> Left = (Expanded, true) ; Left = Expanded ),
    goal(Or, Context, Right).
goal(Goal, Context, Expanded) :-
    compound(Goal), Goal \= _:_,
    Context = in(Module, _, _),
    goal_arguments(Goal, Module, Specifiers), !,
    compound_name_arguments(Goal, Name, Arguments),
    arguments(Specifiers, Arguments, Context, Results),
    compound_name_arguments(Expanded, Name, Results).
goal(Goal, _, Goal).

is_if_then(Goal) :- nonvar(Goal), ( Goal = (_ -> _) ; Goal = (_ *-> _) ), !.

arguments([], [], _, []).
arguments([Specifier|Specifiers], [Argument|Arguments], Context, [Result|Results]) :-
    argument(Specifier, Argument, Context, Result),
    arguments(Specifiers, Arguments, Context, Results).

argument(^, Argument, Context, Variables^Result) :- nonvar(Argument), Argument = Variables^Goal, !,
    argument(^, Goal, Context, Result).
argument(Specifier, Goal, Context, Result) :-
    ( ( Specifier == 0 ; Specifier == (^) ) -> goal(Goal, Context, Result) ; Result = Goal ).

goal_arguments(Goal, Module, Specifiers) :-
    (   control(Goal, Known)
    ->  Specifiers = Known
    ;   '$meta_arguments'(Module:Goal, Specifiers)
    ).

control((_, _), [0, 0]).
control((_ ; _), [0, 0]).
control('|'(_, _), [0, 0]).
control((_ -> _), [0, 0]).
control((_ *-> _), [0, 0]).
control(\+ _, [0]).
control(not(_), [0]).
control(call(_), [0]).
control(once(_), [0]).
control(ignore(_), [0]).
control(time(_), [0]).
control(initialization(_), [0]).
control(forall(_, _), [0, 0]).
control(findall(_, _, _), [?, 0, ?]).
control(findall(_, _, _, _), [?, 0, ?, ?]).
control(aggregate_all(_, _, _), [?, 0, ?]).
control(bagof(_, _, _), [?, ^, ?]).
control(setof(_, _, _), [?, ^, ?]).
control(catch(_, _, _), [0, ?, 0]).
control(call_cleanup(_, _), [0, 0]).
control(setup_call_cleanup(_, _, _), [0, 0, 0]).

%! compile_aux_clauses(+Clauses)
%  Loads Clauses after the term that is being loaded, as part of its file.
%  ?- open_string(":- compile_aux_clauses([made(1)]).", S), load_files(maker, [stream(S)]), made(1).
compile_aux_clauses(Clauses) :-
    ( source_location(_, _) -> '$load_expanded'(Clauses) ; throw(error(context_error(nodirective, compile_aux_clauses/1), _)) ).

%! '$declare_by_clauses'(+Directive, +Grammar)
% Loads the clauses that Grammar gives for each of the things that Directive lists.
'$declare_by_clauses'(Directive, Grammar) :-
    ( source_location(_, _) -> true ; throw(error(context_error(nodirective, Directive), _)) ),
    arg(1, Directive, Listed),
    comma_list(Listed, Items),
    foldl(Grammar, Items, Clauses, []),
    compile_aux_clauses(Clauses).
