% What course programs do that a textbook's Prolog would refuse.
:- begin_tests(dialect).

load(Module, Text) :- open_string(Text, In), call_cleanup(load_files(Module:Module, [stream(In)]), close(In)).
listed(Text, Module:Name, Listing) :- load(Module, Text), with_output_to(string(Listing), listing(Module:Name)).

test(own_built_ins_win, L == [3-1, s(1), 1+2, own, own]) :-
    load(d1, "p([A, B, C, D, E]) :- between(1, 3, A), succ(1, B), plus(1, 2, C), forall(true, D = x), not(E = x).
              :- catch(p(_), _, true) -> true ; true.
              between(X, Y, Y-X). succ(X, s(X)). plus(X, Y, X+Y). forall(_, own = _). not(own = _)."),
    d1:p(L).
test(library_keeps_its_own, L == [1, 2]) :-
    load(d2, "between(_, _, own). append(_, _, own). p(L) :- numlist(1, 1, A), append([A, [2]], L)."), d2:p(L).
test(protected, error(permission_error(modify, static_procedure, _))) :- assertz(d3:length(_, own)).
test(clause_in_normal_form, Body == (q ; r, \+ s)) :- load(d4, "p() :- q() | r, \\+ s(). q. r. s."), clause(d4:p, Body).
test(listing_without_brackets, S == "p :-\n    q.\n\n") :- listed("p() :- q(). q.", d5:p, S).
test(listing_of_matching_rules, S == "f([X|_], X), X>0 =>\n    g(X).\nf(a, _) =>\n    true.\n\n") :-
    listed("f([X|_], X), X > 0 => g(X). f(a, _) => true.", d6:f, S).
test(listing_of_grammar_rules, S == "s(N, A, B) :-\n    t(M, A, C),\n    C=[W|D],\n    N=M-W,\n    B=D.\n\n") :-
    listed("s(N) --> t(M), [W], { N = M-W }.", d7:s, S).
test(non_terminal_pushed_back, Rest == [p, z]) :-
    load(d9, "a, b --> [x]. b --> [p]."), phrase(d9:a, [x, z], Rest).
test(context_of_function, Where == (/)/2) :- catch(_ is 1 / 0, error(_, context(Where, _)), true).
test(context_of_unknown, Where-Outer == (d8:p/0)-(system:catch/3)) :-
    assertz(d8:(p :- q, r)),
    catch(d8:p, error(_, context(Where, _)), true), catch(d8:q, error(_, context(Outer, _)), true).
test(unsupported, [forall(member(Goal-Feature, [thread_self(_)-threads, mutex_lock(a)-threads, new(_, dialog)-xpce,
                                               get_dict(_, _, _)-dicts, use_module(library(chr))-'CHR',
                                               use_module(library(clpr))-clpr,
                                               set_prolog_flag(prefer_rationals, true)-'rational numbers'])),
                   error(unsupported(Feature))]) :- call(Goal).
test(only_unknown, error(existence_error(procedure, _))) :- G = new(_), call(G).
test(wide_term, S == "foo(aaaa,\n    [ bbbb,\n      cccc\n    | A\n    ],\n    g(A))") :-
    with_output_to(string(S), print_term(foo(aaaa, [bbbb, cccc|T], g(T)), [right_margin(14)])).
test(seeded_as_in_swi, L == [59, 78, 0.023825788722777626, 0, 2542855279]) :-
    set_random(seed(1)),
    findall(X, ( member(E, [random(100), random(100), random_float, random(1), random(1 << 32)]), X is E ), L).
test(seeded_samples, Set-Sequence == [1, 4, 10]-[4, 10, 1]) :-
    set_random(seed(1)), randset(3, 10, Set), set_random(seed(1)), randseq(3, 10, Sequence).
test(dead_generator, error(domain_error(state, _))) :- set_random(state(0)).
test(retract_sees_a_clause_that_has_just_gone, all(X == [1, 2])) :-
    assertz(queued(1)), assertz(queued(2)), retract(queued(X)), retractall(queued(_)).
test(last_line_may_be_named) :- string_lines("a\n", ["a", ""]), string_lines("a\n", ["a"]).
test(no_line_after_the_last_newline, S == ">a\n>\n") :- indent_lines([_]>>true, ">", "a\n\n", S).
test(no_terminal, error(system_error)) :- tty_size(_, _).

:- end_tests(dialect).
