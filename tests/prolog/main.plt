:- begin_tests(main).

test(argv_options, true([P, O] == [['-v', f, '--z'], [name('x=y'), foo(false), n(1), a_b(true)]])) :-
    argv_options(['-v', '--name=x=y', '--no-foo', '--n=1', f, '--a-b', '--', '--z'], P, O).

:- end_tests(main).
