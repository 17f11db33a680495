% Running one test, for run_tests/2 and for `hornbook test`. The test comes in as a
% term and its result goes out as one, so the code under test can reach neither.
% The result is result(Outcome, Case, Output), which src/plunit/outcome.rs reads.

% Opened is ready(Options, Cleanup), with the options that the unit's tests inherit,
% or else the result of each of them.
%! '$open_unit'(+Module, +Options, +Settings, -Opened)
'$open_unit'(Module, Options, Settings, Opened) :-
    captured(Settings, open_unit(Module, Options, Outcome), Output),
    (   Outcome == ready
    ->  append(Options, Settings, All),
        include(is_inherited, All, Inherited),
        goal_option(cleanup, Options, Cleanup),
        Opened = ready(Inherited, Module:Cleanup)
    ;   Opened = result(Outcome, [], Output)
    ).

open_unit(Module, Options, Outcome) :- is_held_back(Module, Options, Outcome), !.
open_unit(Module, Options, Outcome) :- guarded(set_up(Module, Options, Outcome), Outcome).

is_inherited(timeout(_)).
is_inherited(occurs_check(_)).
is_inherited(output(_)).

%! '$close_unit'(+Opened)
'$close_unit'(ready(_, Cleanup)) :- clean_up(Cleanup).

% There is one solution for each case of the test.
%! '$run_test'(+Module, +Test, +Inherited, -Result)
'$run_test'(Module, test(_, _, Own, Body), Inherited, Result) :-
    append(Own, Inherited, Options),
    (   captured(Options, is_held_back(Module, Options, Outcome), Output)
    ->  Result = result(Outcome, [], Output)
    ;   guarded(cases(Module, Options, Body, Cases), Cases),
        run_cases(Cases, Module, Result)
    ).

is_held_back(_, Options, blocked(Why)) :- memberchk(blocked(Why), Options), !.
is_held_back(Module, Options, Outcome) :-
    memberchk(condition(Condition), Options),
    catch_with_backtrace(( \+ Module:Condition, Outcome = skipped(condition) ),
                         Ball,
                         Outcome = skipped(raised(Ball))).

% A case is named by the solution of the generator that gave it, if there is one.
cases(Module, Options, Body, Cases) :-
    (   memberchk(forall(Generator), Options)
    ->  findall(case([Generator], Options, Body), Module:Generator, Cases)
    ;   Cases = [case([], Options, Body)]
    ).

run_cases(failed(Why), _, result(failed(Why), [], "")).
run_cases([], _, result(skipped(no_cases), [], "")).
run_cases([First|Rest], Module, result(Outcome, Case, Output)) :-
    member(case(Generated, Options, Body), [First|Rest]),
    copy_term_nat(Generated, Case),
    occurs_check_mode(Options, Mode),
    captured(Options, with_occurs_check(Mode, run_case(Module, Options, Body, Found)), Output),
    ( Found = failed(_), memberchk(fixme(Why), Options) -> Outcome = fixme(Why) ; Outcome = Found ).

occurs_check_mode(Options, Mode) :-
    (   memberchk(occurs_check(Asked), Options)
    ->  ( Asked == all -> member(Mode, [false, true, error]) ; Mode = Asked )
    ;   Mode = unchanged
    ).

with_occurs_check(unchanged, Goal) :- !, call(Goal).
with_occurs_check(Mode, Goal) :-
    current_prolog_flag(occurs_check, Old),
    setup_call_cleanup(set_prolog_flag(occurs_check, Mode),
                       once(Goal),
                       set_prolog_flag(occurs_check, Old)).

% Runs Goal once, and keeps back what it writes.
captured(Options, Goal, Output) :-
    (   memberchk(output(When), Options), When \== on_failure
    ->  once(Goal), Output = ""
    ;   setup_call_cleanup('$capture_output', once(Goal), '$release_output'(Output))
    ).

guarded(Goal, Outcome) :- catch_with_backtrace(Goal, Ball, Outcome = failed(raised(Ball))).

goal_option(Name, Options, Goal) :-
    functor(Option, Name, 1),
    ( memberchk(Option, Options) -> arg(1, Option, Goal) ; Goal = true ).

set_up(Module, Options, Outcome) :-
    goal_option(setup, Options, Setup),
    ( Module:Setup -> Outcome = ready ; Outcome = failed(setup) ).

clean_up(Cleanup) :- ignore(catch(Cleanup, Ball, print_message(warning, Ball))).

run_case(Module, Options, Body, Outcome) :-
    '$failed_assertions'(Before),
    guarded(set_up(Module, Options, Ready), Ready),
    (   Ready == ready
    ->  goal_option(cleanup, Options, Cleanup),
        call_cleanup(judge_in_time(Module, Options, Body, Found), clean_up(Module:Cleanup))
    ;   Found = Ready
    ),
    (   Found \= failed(_), \+ '$failed_assertions'(Before)
    ->  Outcome = failed(assertion)
    ;   Outcome = Found
    ).

judge_in_time(Module, Options, Body, Outcome) :-
    ( member(Option, Options), expects(Option, Expected) -> true ; Expected = success ),
    (   memberchk(timeout(Seconds), Options), Seconds > 0
    ->  Goal = call_with_time_limit(Seconds, judge(Expected, Module, Options, Body, Outcome))
    ;   Goal = judge(Expected, Module, Options, Body, Outcome)
    ),
    guarded(Goal, Outcome), !.

expects(fail, failure).
expects(false, failure).
expects(throws(Ball), exception(Ball)).
expects(exception(Ball), exception(Ball)).
expects(error(Formal), exception(error(Formal, _))).
expects(error(Formal, Context), exception(error(Formal, Context))).
expects(all(Comparison), answers(=, Comparison)).
expects(set(Comparison), answers(sort, Comparison)).

judge(failure, Module, _, Body, Outcome) :-
    ( Module:Body -> Outcome = failed(succeeded(Body)) ; Outcome = passed ).
judge(exception(Expected), Module, _, Body, Outcome) :-
    catch_with_backtrace(( Module:Body -> Got = success ; Got = failure ), Ball, true),
    (   nonvar(Got) -> Outcome = failed(no_exception(Expected, Got))
    ;   subsumes_term(Expected, Ball) -> Outcome = passed
    ;   Outcome = failed(wrong_exception(Expected, Ball))
    ).
judge(answers(Arrange, Comparison), Module, _, Body, Outcome) :-
    Comparison =.. [Compare, Template, Listed],
    findall(Template, Module:Body, Answers),
    call(Arrange, Answers, Got),
    call(Arrange, Listed, Expected),
    ( maplist(Module:Compare, Got, Expected) -> Outcome = passed ; Outcome = failed(answers(Expected, Got)) ).
judge(success, Module, Options, Body, Outcome) :-
    Furthest = goal(0, true),
    watched(Body, Furthest, 1, Watched),
    (   call_cleanup(Module:Watched, Done = true),
        ( ( Done == true ; memberchk(nondet, Options) ) -> Passed = passed ; Passed = choicepoint )
    ->  (   member(Option, Options), check_of(Option, Check), \+ Module:Check
        ->  Outcome = failed(check(Check))
        ;   Outcome = Passed
        )
    ;   Outcome = failed(Furthest)
    ).

check_of(true(Check), Check).
check_of(Left == Right, Left == Right).
check_of(Left = Right, Left = Right).
check_of(Left =:= Right, Left =:= Right).
check_of(Left =@= Right, Left =@= Right).

% Watched is a conjunction that also notes the furthest of its goals to fail, as it then was.
watched(Body, Furthest, Index, (WatchedFirst, WatchedRest)) :- nonvar(Body), Body = (First, Rest), !,
    watched_goal(First, Furthest, Index, WatchedFirst),
    Next is Index + 1,
    watched(Rest, Furthest, Next, WatchedRest).
watched(Goal, Furthest, Index, Watched) :- watched_goal(Goal, Furthest, Index, Watched).

watched_goal(Goal, Furthest, Index, Watched) :-
    Note = system:'$note_goal'(Furthest, Index, Goal),
    ( cuts(Goal) -> Watched = (Note, Goal) ; Watched = ( Goal *-> true ; Note, fail ) ).

cuts(Goal) :- var(Goal), !, fail.
cuts(!).
cuts((A, B)) :- ( cuts(A) ; cuts(B) ).
cuts((A ; B)) :- ( cuts(A) ; cuts(B) ).
cuts((_ -> Then)) :- cuts(Then).
cuts((_ *-> Then)) :- cuts(Then).
cuts(_:Goal) :- cuts(Goal).

%! '$note_goal'(+Furthest, +Index, +Goal)
'$note_goal'(Furthest, Index, Goal) :-
    (   arg(1, Furthest, Last), Index > Last
    ->  nb_setarg(1, Furthest, Index), nb_setarg(2, Furthest, Goal)
    ;   true
    ).
