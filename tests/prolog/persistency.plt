:- use_module(library(persistency)).

:- persistent age(name:atom, years:integer), note(text:any).

attached(Text, File) :- tmp_file_stream(text, File, Out), write(Out, Text), close(Out), db_attach(File, []).
again(File) :- db_detach, db_attach(File, []).
ages(Ages) :- findall(Name-Years, age(Name, Years), Ages).
detach :- db_detach.

:- begin_tests(persistency).

test(changes_are_replayed, [cleanup(detach), Ages == [c-3, a-5]]) :-
    attached("", File),
    assert_age(a, 1), assert_age(b, 2), assert_age(a, 5), asserta_age(c, 3), retract_age(a, _), retractall_age(b, _),
    again(File), ages(Ages).
test(any_term_survives, [cleanup(detach), true(Read =@= Term)]) :-
    Term = f(X, X, _, "s", '$VAR'(1), - 1, 'a b', (a :- b)),
    attached("", File), assert_note(Term), again(File), note(Read).
test(no_final_newline, [cleanup(detach), Ages == [a-1, b-2]]) :-
    attached("created(1.0).\r\nassert(age(a,1)).", File), assert_age(b, 2), again(File), ages(Ages).
test(compacted, [cleanup(detach), Entries == [assert(age(b, 2))]]) :-
    attached("assert(age(a,1)). assert(age(b,2)). retract(age(a,1)).", File),
    db_sync(user:gc), read_file_to_terms(File, [created(_)|Entries], []).
test(damaged_file_changes_nothing, Ages == []) :-
    catch(attached("assert(age(a,1)).\nassert(age(b.\nassert(age(c,3)).", _), error(syntax_error(_), _), true),
    \+ db_attached(user:_), ages(Ages).
test(type_checked, error(type_error(integer, old))) :- assert_age(a, old).
test(no_file, Ages == []) :- catch(assert_age(a, 1), error(existence_error(db_file, user), _), true), ages(Ages).
test(cyclic_fact, [cleanup(detach), Size == 0]) :-
    attached("", File), X = f(X), catch(assert_note(X), error(representation_error(_), _), true), size_file(File, Size).
test(constrained_pattern, [cleanup(detach), error(type_error(free_of_attvar, _))]) :-
    attached("assert(age(a,1)). assert(age(b,2)).", _), dif(Name, a), retractall_age(Name, _).
test(compacting_keeps_what_another_added, [cleanup(detach), Ages == [b-2, c-3]]) :-
    attached("assert(age(a,1)).\n", File),
    open(File, append, Out), format(Out, "assert(age(b,2)).~n", []), close(Out),
    retract_age(a, _), assert_age(c, 3), db_sync(user:gc), again(File), ages(Ages).

:- end_tests(persistency).
