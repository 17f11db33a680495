% Lists whose items are made when unification reaches them.
%
% The unmade end is a variable with the attribute source(Next, Made). Made is unbound at first, and
% is then set for good, so that after backtracking the same items come again.

%! lazy_list(:Next, -List)
%  List grows by call(Next, Items, Tail), which makes the difference list Items, and Tail [] at the end.
%  ?- lazy_list([[a|Tail], Tail]>>true, L), L = [A, B|_], A-B == a-a.
lazy_list(Next, List) :- put_attr(List, lazy_lists, source(slices(Next), _)).

%! lazy_list(:Next, +State, -List)
%  List has an item for each time that call(Next, State, NextState, Item) succeeds.
%  ?- lazy_list([N, M, N]>>succ(N, M), 1, L), L = [A, B|_], A-B == 1-2.
lazy_list(Next, State, List) :- put_attr(List, lazy_lists, source(steps(Next, State), _)).

attr_unify_hook(Source, Value) :-
    Source = source(Next, Known),
    ( var(Known) -> once(items(Next, Items)), nb_setarg(2, Source, Items) ; true ),
    arg(2, Source, Made),
    Value = Made.

items(slices(Next), Items) :-
    call(Next, Items, Tail),
    ( Tail == [] -> true ; lazy_list(Next, Tail) ).
items(steps(Next, State), Items) :-
    ( call(Next, State, Later, Item) -> Items = [Item|Tail], lazy_list(Next, Later, Tail) ; Items = [] ).

attribute_goals(_) --> [].

%! lazy_list_materialize(?List)
%  Makes all items of a lazy list.
%  ?- lazy_list([N, M, N]>>succ(M, N), 2, L), lazy_list_materialize(L), L == [2, 1].
lazy_list_materialize(List) :- lazy_list_length(List, _).

%! lazy_list_length(+List, -Length)
%  A lazy list has Length items.
%  ?- lazy_list([N, M, N]>>succ(M, N), 2, L), lazy_list_length(L, 2).
lazy_list_length(List, Length) :- count(List, 0, Length).

count(List, Before, Length) :-
    (   var(List), \+ get_attr(List, lazy_lists, _) -> instantiation_error(List)
    ;   List = [_|Rest] -> More is Before + 1, count(Rest, More, Length)
    ;   List = [] -> Length = Before
    ;   type_error(list, List)
    ).

%! lazy_get_codes(+Stream, +Count, -Codes, -Tail)
%  For lazy_list/2: the next Count codes of Stream.
%  ?- open_string("abc", S), lazy_list(lazy_get_codes(S, 2), L), L = [_, _, C], C == 0'c.
lazy_get_codes(Stream, Count, Codes, Tail) :- slice(Count, get_code(Stream), -1, Codes, Tail).

%! lazy_read_terms(+Stream, +Options, -Terms, -Tail)
%  For lazy_list/2: the next chunk(Count) terms of Stream, read with the other Options.
%  ?- open_string("a. b.", S), lazy_list(lazy_read_terms(S, []), L), L = [_, B], B == b.
lazy_read_terms(Stream, Options, Terms, Tail) :-
    option(chunk(Count), Options, 10),
    slice(Count, next_term(Stream, Options), end_of_file, Terms, Tail).

next_term(Stream, Options, Term) :- read_term(Stream, Term, Options).

%! lazy_read_lines(+Stream, +Options, -Lines, -Tail)
%  For lazy_list/2: the next chunk(Count) lines of Stream, each as(string), atom, codes or chars.
%  ?- open_string("a\nb", S), lazy_list(lazy_read_lines(S, [as(atom)]), L), L = [_, B], B == b.
lazy_read_lines(Stream, Options, Lines, Tail) :-
    option(chunk(Count), Options, 10),
    option(as(Type), Options, string),
    must_be(oneof([atom, string, codes, chars]), Type),
    slice(Count, next_line(Stream, Type), -1, Lines, Tail).

next_line(Stream, Type, Line) :-
    read_line_to_string(Stream, Text),
    ( Text == end_of_file -> Line = -1 ; Output =.. [Type, Line], format(Output, "~s", [Text]) ).

slice(Count, Get, End, Items, Tail) :-
    call(Get, Item),
    (   Item == End -> Items = [], Tail = []
    ;   Count =< 1 -> Items = [Item|Tail]
    ;   Items = [Item|More], Fewer is Count - 1, slice(Fewer, Get, End, More, Tail)
    ).
