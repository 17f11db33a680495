% Scripts: the entry point and its command-line arguments.

%! main
%  Calls the program's main/1 with the list of command-line arguments. A script starts it with
%  the directive initialization(main, main).
%  ?- assertz((user:main(Args) :- is_list(Args)), Clause), main, erase(Clause).
main :- current_prolog_flag(argv, Arguments), user:main(Arguments).

%! argv_options(+Arguments, -Positional, -Options)
%  Splits Arguments. --name=value gives the option name(value), --name gives name(true) and
%  --no-name gives name(false). All that follows -- is Positional.
%  ?- argv_options(['--depth=3', file, '--no-trace'], P, O), P-O == [file]-[depth(3), trace(false)].
argv_options([], [], []).
argv_options([Argument|Arguments], Positional, Options) :-
    (   Argument == '--'
    ->  Positional = Arguments, Options = []
    ;   atom_concat('--', Flag, Argument)
    ->  flag_option(Flag, Option), Options = [Option|More], argv_options(Arguments, Positional, More)
    ;   Positional = [Argument|More], argv_options(Arguments, More, Options)
    ).

flag_option(Flag, Option) :-
    (   sub_atom(Flag, Before, 1, After, =)
    ->  sub_atom(Flag, 0, Before, _, Dashed), sub_atom(Flag, _, After, 0, Text),
        ( atom_number(Text, Number) -> Value = Number ; Value = Text )
    ;   atom_concat('no-', Dashed, Flag)
    ->  Value = false
    ;   Dashed = Flag, Value = true
    ),
    atomic_list_concat(Words, -, Dashed),
    atomic_list_concat(Words, '_', Name),
    Option =.. [Name, Value].
