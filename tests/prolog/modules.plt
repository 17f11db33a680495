% What belongs to one module and stays out of the others.
:- begin_tests(modules).

saved(Text, File) :- tmp_file(load, File), setup_call_cleanup(open(File, write, Out), write(Out, Text), close(Out)).
load(Module, Format, Files) :- format(string(Text), Format, Files), saved(Text, File), consult(Module:File).
is_operator(Module, Name) :- current_op(_, _, Module:Name), !.

test(private_operator, S-T == "likes(a,b)"-"a likes b") :-
    load(o1, ":- module(o1m, [p/1]). :- op(700, xfx, likes). p(a likes b).", []),
    o1:p(X), term_string(X, S), \+ is_operator(o1, likes),
    with_output_to(string(T), write_term(X, [module(o1m)])),
    term_string(X, T, [module(o1m)]).
test(exported_operator, X == sees(a, b)) :-
    saved(":- module(o2m, [op(700, xfx, sees)]).", File),
    load(o2, ":- use_module(~q). p(a sees b).", [File]), o2:p(X), \+ is_operator(user, sees).
test(import_list) :-
    saved(":- module(o3m, [p/0, op(700, xfx, hears)]). p.", File),
    use_module(o3:File, [p/0]), \+ is_operator(o3, hears),
    use_module(o3:File, [op(_, _, _)]), is_operator(o3, hears).
test(reexported_operator) :-
    saved(":- module(o4a, [op(700, xfx, knows)]).", File),
    load(o4, ":- module(o4b, []). :- reexport(~q).", [File]), is_operator(o4, knows).
test(library_operator) :-
    load(o5, ":- module(o5m, []). :- use_module(library(clpfd)). p(_ #= 1).", []),
    is_operator(o5m, #=), \+ is_operator(o5, #=).
test(changed_standard_operator, P-Q == 200-700) :-
    load(o6, ":- module(o6m, []). :- op(200, xfx, >).", []),
    current_op(P, xfx, o6m:(>)), current_op(Q, xfx, >).
test(operator_for_user, X == meets(a, b)) :-
    load(o7, ":- module(o7m, [p/1]). :- op(700, xfx, user:meets). p(a meets b).", []),
    o7:p(X), is_operator(user, meets).
test(quotes_start_afresh, X-Y == [a]-"a") :-
    saved("p(\"a\").", File),
    load(o8, ":- set_prolog_flag(double_quotes, chars). :- consult(o8b:~q). p(\"a\").", [File]),
    o8:p(X), o8b:p(Y).
test(unknown_flag, error(existence_error(procedure, _))) :-
    load(o9, ":- module(o9m, [p/0]). :- set_prolog_flag(unknown, fail). p :- \\+ missing.", []),
    o9:p, current_prolog_flag(o9m:unknown, fail), Goal = missing, o9:Goal.

:- end_tests(modules).
