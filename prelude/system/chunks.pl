% Collecting solutions a few at a time.

%! findnsols(+Count, ?Template, :Goal, -List)
%  As findall/3 for the first Count solutions, and on backtracking for the next Count.
%  ?- findall(L, findnsols(2, X, between(1, 3, X), L), [[1, 2], [3]]).
findnsols(Count, Template, Goal, List) :- findnsols(Count, Template, Goal, List, []).

%! findnsols(+Count, ?Template, :Goal, -List, ?Tail)
%  As findnsols/4, with a list that ends in Tail. Count may be count(N), changed with nb_setarg/3.
%  ?- findnsols(1, X, between(1, 3, X), L, [end]), L == [1, end].
findnsols(Count, Template, Goal, List, Tail) :-
    chunk_size(Count, Size),
    (   Size =:= 0
    ->  List = Tail
    ;   copy_term(Template-Goal, Item-Copy),
        duplicate_term(chunk(0, []), Chunk),
        (   call_cleanup(Copy, Last = true),
            add(Item, Chunk, Length),
            chunk_size(Count, Wanted),
            ( Last == true -> ! ; Length >= Wanted )
        ;   true
        ),
        arg(2, Chunk, Reversed),
        empty(Chunk),
        foldl(prepend, Reversed, Tail, List)
    ).

chunk_size(Count, Size) :- integer(Count), Count >= 0, !, Size = Count.
chunk_size(Count, Size) :-
    ( nonvar(Count), Count = count(Size) -> true ; Size = Count ),
    must_be(integer, Size),
    ( Size < 0 -> domain_error(not_less_than_zero, Size) ; true ).

empty(Chunk) :- nb_setarg(1, Chunk, 0), nb_setarg(2, Chunk, []).

% Copies the new item alone, and links the earlier ones behind it.
add(Item, Chunk, Length) :-
    Chunk = chunk(Before, Earlier),
    Length is Before + 1,
    nb_setarg(1, Chunk, Length),
    nb_setarg(2, Chunk, [Item]),
    arg(2, Chunk, Items),
    nb_linkarg(2, Items, Earlier).

prepend(Item, Items, [Item|Items]).
