:- begin_tests(loading).

% Each test loads into a module of its own.
saved(Text, File) :- tmp_file(load, File), save(File, Text).
save(File, Text) :- setup_call_cleanup(open(File, write, Out), write(Out, Text), close(Out)).
load(Module, Text) :- saved(Text, File), consult(Module:File).
load(Module, Format, Files) :- format(string(Text), Format, Files), load(Module, Text).
is_gone(Goal) :- catch(( Goal, fail ), error(existence_error(procedure, _), _), true).

test(in_order, Xs == [before, 1]) :-
    load(l1, ":- dynamic seen/1. :- initialization((p(X), assertz(seen(X)))). :- assertz(seen(before)). p(1)."),
    findall(X, l1:seen(X), Xs).
test(end_of_file, all(X == [1])) :- load(l2, "p(1). end_of_file. p(2)."), l2:p(X).
test(imported_library_wins_over_the_parent, Own-Inherited == 2-mine) :-
    assertz(overriding:last(_, mine)),
    add_import_module(asking, overriding, start), add_import_module(inheriting, overriding, start),
    asking:use_module(library(lists)),
    asking:last([1, 2], Own), inheriting:last([1, 2], Inherited).
test(own_definition_wins_over_imported_library, X-Y == own-asserted) :-
    load(redefining, ":- use_module(library(lists)). last(_, own). :- assertz(sum_list(_, asserted))."),
    redefining:last([1], X), redefining:sum_list([1], Y).
test(begin_of_file, all(X == [first, 1])) :-
    load(begun, "term_expansion(begin_of_file, p(first))."), load(begun, "p(1)."), begun:p(X).
test(list_of_clauses, all(X == [1, 2])) :- load(l0, "[p(1), p(2)]."), l0:p(X).
test(saved_on_windows, all(X == [1, 2])) :- load(l3, "#!/usr/bin/env prolog\r\np(1).\r\np(2)."), l3:p(X).
test(reconsult, Xs-Ys == [2]-[asserted]) :-
    saved(":- dynamic d/1. d(loaded). p(1). q(1).", File), consult(l4:File), l4:q(_), assertz(l4:d(asserted)),
    save(File, ":- dynamic d/1. p(2)."), consult(l4:File),
    is_gone(l4:q(_)), findall(X, l4:p(X), Xs), findall(Y, l4:d(Y), Ys).
test(declaration_of_another_file, all(X == [2])) :-
    load(l5, ":- dynamic d/1."), saved("d(1).", File), consult(l5:File),
    save(File, "other."), consult(l5:File), assertz(l5:d(2)), l5:d(X).
test(multifile, set(X == [1, 3])) :-
    load(l6, ":- multifile p/1. p(1)."), saved(":- multifile p/1. p(2).", File), consult(l6:File),
    save(File, ":- multifile p/1. p(3)."), consult(l6:File), l6:p(X).
test(unload) :- saved("p.", File), consult(l7:File), source_file(File), unload_file(File), \+ catch(l7:p, _, fail).
test(ensure_loaded, N == 1) :-
    saved("p. :- flag(l8, N, N + 1).", File), ensure_loaded(l8:File), ensure_loaded(l8:File), flag(l8, N, N).
test(include, all(X == [1, 2, 3])) :- saved("p(2).", Part), load(l9, "p(1). :- include(~q). p(3).", [Part]), l9:p(X).
test(conditions, all(X == [2, 5])) :-
    load(l10, ":- if(fail). p(1). :- if(true). p(a b). :- endif. :- elif(true). p(2). :- elif(true). p(3).
               :- else. p(4). :- endif. :- if(fail). :- else. p(5). :- endif."),
    l10:p(X).
test(context, Module-Line == l11-2) :-
    saved("\n:- prolog_load_context(module, M), source_location(F, L), assertz(at(M, F, L)).", File),
    consult(l11:File), l11:at(Module, File, Line).
test(throw_ends_the_load, all(X == [1])) :-
    catch(load(l12, ":- assertz(p(1)). :- throw(out). :- assertz(p(2))."), out, true), l12:p(X).
test(missing, error(existence_error(source_sink, no_such_file))) :- consult(no_such_file).
test(missing_library, error(existence_error(source_sink, library(no_such)))) :- use_module(library(no_such)).
test(stream) :- open_string("p(1).", In), load_files(l13:l13_text, [stream(In)]), close(In), l13:p(1).

test(term_expansion, all(X == [a, b])) :-
    load(l14, "term_expansion(both(X, Y), [p(X), (:- true), p(Y)]). both(a, b)."), l14:p(X).
test(expanded_grammar_rule) :- load(l15, "term_expansion(word(W), (w --> [W])). word(a)."), phrase(l15:w, [a]).
test(goal_expansion, Xs == [2]) :-
    load(l16, "goal_expansion(two(X), one(X, 2)). goal_expansion(one(X, Y), X = Y). p(L) :- \\+ \\+ two(_), findall(X, two(X), L)."),
    l16:p(Xs).

test(module) :-
    load(l18, ":- module(l18m, [p/1, g//0]). p(X) :- q(X). q(1). g --> []."),
    l18:p(1), phrase(l18:g, []), is_gone(l18:q(_)), l18m:q(1), module_property(l18m, exports(Exports)), msort(Exports, [g/2, p/1]).
test(import_lists) :-
    saved(":- module(l19m, [a/0, b/0, c/0]). a. b. c.", File),
    use_module(l19:File, [a/0, b/0 as other]), l19:a, l19:other, is_gone(l19:b), is_gone(l19:c),
    use_module(l20:File, except([a/0])), l20:b, is_gone(l20:a).
test(reexport) :-
    saved(":- module(l21a, [a/0]). a.", File), load(l21, ":- module(l21b, []). :- reexport(~q).", [File]), l21:a.
test(meta_predicate, X == l22:goal) :-
    load(l22, ":- module(l22m, [p/2]). :- meta_predicate p(0, -). p(G, G)."), l22:p(goal, X).
test(shared_dynamic) :- load(l23, ":- module(l23m, [d/1]). :- dynamic d/1."), assertz(l23:d(1)), l23m:d(1).
test(flags_of_a_module, X-Y == [97]-"a") :-
    load(l24, ":- module(l24m, [p/1]). :- set_prolog_flag(double_quotes, codes). p(\"a\")."),
    load(l24, "q(\"a\")."), l24:p(X), l24:q(Y).
test(inheritance) :- assertz(l25base:p), add_import_module(l25, l25base, start), l25:p.
test(context_module) :- @(assertz(p), l26), l26:p.
test(built_in_libraries) :- use_module(l27:[library(yall), library(apply_macros), library(lists), library(statistics)]).

:- end_tests(loading).
