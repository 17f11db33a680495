% Grammar rules that take other rules as arguments.

%! sequence(:Element, ?List)//
%  A run of Element, called with each member of List. The longest comes first.
%  ?- use_module(library(dcg/basics)), phrase(sequence(digit, L), `12`), L == `12`.
sequence(Element, List) --> run(List, Element).

run([X|Xs], Element) --> call(Element, X), run(Xs, Element).
run([], _) --> [].

%! sequence(:Element, :Separator, ?List)//
%  Like sequence//2, with Separator between the elements. An element must follow a separator.
%  ?- use_module(library(dcg/basics)), phrase(sequence(integer, `,`, L), `1,22`), L == [1, 22].
sequence(Element, Separator, List) -->
    (   { List = [X|Xs] }, call(Element, X)
    *-> after_element(Xs, Element, Separator)
    ;   { List = [] }
    ).

after_element(List, Element, Separator) -->
    (   { List = [X|Xs] }, phrase(Separator)
    ->  call(Element, X), after_element(Xs, Element, Separator)
    ;   { List = [] }
    ).

%! sequence(:Start, :Element, :Separator, :End, ?List)//
%  Like sequence//3, between Start and End.
%  ?- use_module(library(dcg/basics)), phrase(sequence(`[`, integer, `,`, `]`, L), `[1,2]`), L == [1, 2].
sequence(Start, Element, Separator, End, List) -->
    phrase(Start), sequence(Element, Separator, List), phrase(End), !.

%! optional(:Match, :Default)//
%  Match if it fits, and otherwise Default.
%  ?- use_module(library(dcg/basics)), phrase(optional(integer(N), {N = 0}), []), N == 0.
optional(Match, Default) --> ( phrase(Match) -> [] ; phrase(Default) -> [] ).

%! foreach(:Generator, :Element)//
%  An Element for each solution of Generator.
%  ?- use_module(library(dcg/basics)), phrase(foreach(between(1, 3, N), integer(N)), L), L == `123`.
foreach(Generator, Element) --> foreach(Generator, Element, []).

%! foreach(:Generator, :Element, :Separator)//
%  Like foreach//2, with Separator between the elements.
%  ?- use_module(library(dcg/basics)), phrase(foreach(between(1, 3, N), integer(N), `,`), L), L == `1,2,3`.
foreach(Generator, Element, Separator) -->
    { findall(Element, Generator, Elements) },
    sequence(phrase, Separator, Elements).
