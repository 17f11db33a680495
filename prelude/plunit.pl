% Unit tests. The clauses of test/1,2 between begin_tests/1 and end_tests/1 are
% the tests of a unit. system/test.pl runs one, and src/plunit reports on it.

:- dynamic(setting/1).

%! begin_tests(+Unit)
%  Starts a unit of tests. Each is a clause `test(Name) :- Goal` or `test(Name, Options) :- Goal`.
%  ?- begin_tests(demo), end_tests(demo), current_test_unit(demo, []).
begin_tests(Unit) :- begin_tests(Unit, []).

%! begin_tests(+Unit, +Options)
%  The same, with setup(Goal), cleanup(Goal), condition(Goal) or blocked(Reason) for the whole unit.
%  ?- begin_tests(demo, [blocked(later)]), end_tests(demo), current_test_unit(demo, [blocked(later)]).
begin_tests(Unit, Options) :-
    '$current_source_module'(Outer),
    '$begin_unit'(Unit, Options, Outer, Module),
    '$set_source_module'(Module).

%! end_tests(+Unit)
%  Ends a unit of tests.
%  ?- begin_tests(demo), end_tests(demo).
end_tests(Unit) :-
    '$end_unit'(Unit, Outer),
    '$set_source_module'(Outer).

%! current_test_unit(?Unit, ?Options)
%  Unit has been loaded, and has these options.
%  ?- \+ current_test_unit(missing, _).
current_test_unit(Unit, Options) :-
    '$test_units'(Units),
    member(unit(Unit, _, Options, _), Units).

%! current_test(?Unit, ?Name, ?Line, ?Body, ?Options)
%  Unit has this test.
%  ?- \+ current_test(missing, _, _, _, _).
current_test(Unit, Name, Line, Module:Body, Options) :-
    '$test_units'(Units),
    member(unit(Unit, Module, _, Tests), Units),
    member(_-test(Name, Line, Options, Body), Tests).

%! load_test_files(+Options)
%  Loads NAME.plt for each NAME.pl that has been loaded and has one beside it.
%  ?- load_test_files([]).
load_test_files(_) :-
    forall(( source_file(File),
             file_name_extension(Base, _, File),
             file_name_extension(Base, plt, Tests),
             exists_file(Tests) ),
           ( module_of(File, Module), ensure_loaded(Module:Tests) )).

module_of(File, Module) :- module_property(Module, file(File)), !.
module_of(_, user).

%! set_test_options(+Options)
%  Sets the defaults of run_tests/2's options.
%  ?- set_test_options([output(on_failure)]).
set_test_options(Options) :-
    must_be(list(compound), Options),
    forall(member(Option, Options), asserta(setting(Option))).

%! '$test_settings'(-Options)
'$test_settings'(Options) :- findall(Option, setting(Option), Options).

%! run_tests
%  Runs every test, reports on standard error, and fails if any test does.
%  ?- run_tests.
run_tests :- run_tests(all, []).

%! run_tests(+Tests)
%  The same for some tests: `all`, Unit, Unit:Name, Unit:Names, or a list of these.
%  ?- begin_tests(demo), end_tests(demo), run_tests(demo).
run_tests(Tests) :- run_tests(Tests, []).

%! run_tests(+Tests, +Options)
%  The same, with timeout(Seconds), occurs_check(Flag), and output(always) to see what passing tests write.
%  ?- run_tests(all, [timeout(10)]).
run_tests(_, _) :- '$tests_deferred', !.
run_tests(Selection, Options) :-
    must_be(list, Options),
    ( memberchk(summary(_), Options) -> throw(error(unsupported(dicts), context(run_tests/2, _))) ; true ),
    '$test_settings'(Defaults),
    append(Options, Defaults, Settings),
    '$test_units'(Units),
    selected(Selection, Units, Selected),
    findall(Kind, ( member(Unit, Selected), run_unit(Unit, Settings, Kind) ), Kinds),
    summarise(Kinds),
    \+ memberchk(failed, Kinds).

selected(Selection, Units, Units) :- Selection == all, !.
selected(Selection, Units, Selected) :-
    as_list(Selection, Parts),
    maplist(selected_unit(Units), Parts, Selected).

selected_unit(Units, Part, unit(Name, Module, Options, Tests)) :-
    ( Part = Name:Names, nonvar(Name) -> true ; Name = Part ),
    must_be(atomic, Name),
    ( memberchk(unit(Name, Module, Options, All), Units) -> true ; existence_error(unit_test, Name) ),
    as_list(Names, Wanted),
    include(is_wanted(Wanted), All, Tests).

as_list(Term, List) :- ( is_list(Term) -> List = Term ; List = [Term] ).

is_wanted(Wanted, _-test(Name, _, _, _)) :- \+ \+ memberchk(Name, Wanted).

% One solution for each result, which has been reported.
run_unit(unit(Unit, Module, Options, Tests), Settings, Kind) :-
    Tests \== [],
    '$open_unit'(Module, Options, Settings, Opened),
    (   Opened = ready(Inherited, _)
    ->  call_cleanup(( member(Index-Test, Tests),
                       '$run_test'(Module, Test, Inherited, Result),
                       '$report_test'(Unit, Index, Result, Kind) ),
                     '$close_unit'(Opened))
    ;   member(Index-_, Tests),
        '$report_test'(Unit, Index, Opened, Kind)
    ).

summarise(Kinds) :-
    msort(Kinds, Sorted),
    clumped(Sorted, Counts),
    findall(Text, ( member(Kind, [passed, failed, blocked, fixme, skipped]),
                    memberchk(Kind-Count, Counts),
                    format(atom(Text), '~d ~w', [Count, Kind]) ),
            Texts),
    ( Texts == [] -> Summary = 'none to run' ; atomic_list_concat(Texts, ', ', Summary) ),
    print_message(informational, format('tests: ~w', [Summary])).

%! test_report(+What)
%  With `fixme`, lists the tests that have that option on standard error.
%  ?- test_report(fixme).
test_report(What) :-
    must_be(oneof([fixme]), What),
    forall(( current_test(Unit, Name, Line, _, Options), memberchk(fixme(Why), Options) ),
           format(user_error, '% ~q (line ~d): ~w~n', [Unit:Name, Line, Why])).
