% Option lists, whose elements are Name(Value) or Name = Value.

%! option(?Option, +Options)
%  The first of Options with the name of Option unifies with it.
%  ?- option(depth(D), [depth(3)]), D == 3.
option(Option, Options) :- find(Option, Options, Found, _), Option = Found.

%! option(?Option, +Options, +Default)
%  Like option/2, but the value is Default if the option is absent.
%  ?- option(depth(D), [], 5), D == 5.
option(Option, Options, Default) :- select_option(Option, Options, _, Default).

%! select_option(?Option, +Options, -Rest)
%  Like option/2, and Rest has the other options.
%  ?- select_option(a(X), [a(1), b(2)], R), X-R == 1-[b(2)].
select_option(Option, Options, Rest) :- find(Option, Options, Found, Rest), Option = Found.

%! select_option(?Option, +Options, -Rest, +Default)
%  Like option/3, and Rest has the other options.
%  ?- select_option(a(X), [b(2)], R, 0), X-R == 0-[b(2)].
select_option(Option, Options, Rest, Default) :-
    (   find(Option, Options, Found, Others)
    ->  Option = Found, Rest = Others
    ;   arg(1, Option, Default), Rest = Options
    ).

find(Option, Options, Found, Rest) :-
    must_be(list, Options),
    functor(Option, Name, Arity),
    functor(Found, Name, Arity),
    (   selectchk(Found, Options, Others)
    ->  true
    ;   Found =.. [Name, Value], selectchk(Name = Value, Options, Others)
    ),
    Rest = Others.

%! merge_options(+New, +Old, -Merged)
%  Merged has the options of New, and those of Old that New does not set.
%  ?- merge_options([b(1)], [a(2), b(3)], M), M == [a(2), b(1)].
merge_options(New, Old, Merged) :-
    append(New, Old, Both),
    maplist(canonical, Both, Options),
    (   ( New == [] ; Old == [] )
    ->  Merged = Options
    ;   map_list_to_pairs(option_name, Options, Named),
        sort(1, @<, Named, Firsts),
        pairs_values(Firsts, Merged)
    ).

canonical(Given, Option) :- ( Given = (Name = Value) -> Option =.. [Name, Value] ; Option = Given ).

option_name(Option, Name) :- functor(Option, Name, _).

%! meta_options(:IsGoal, :Options, -Qualified)
%  Qualified is Options with the caller's module on the value of each option whose name passes IsGoal.
%  ?- meta_options(==(run), m:[run(g), n(1)], Q), Q == [run(m:g), n(1)].
meta_options(IsGoal, Options, Qualified) :-
    strip_module(Options, Module, Plain),
    maplist(qualify(IsGoal, Module), Plain, Qualified).

qualify(IsGoal, Module, Given, Option) :-
    (   canonical(Given, Canonical), Canonical =.. [Name, Value], call(IsGoal, Name)
    ->  Option =.. [Name, Module:Value]
    ;   Option = Given
    ).
