% The older constraint library, library(clp/bounds), as another notation for library(clpfd).

:- op(760, yfx, #<=>).
:- op(750, xfy, #=>).
:- op(750, yfx, #<=).
:- op(740, yfx, #\/).
:- op(730, yfx, #\).
:- op(720, yfx, #/\).
:- op(710, fy, #\).
:- op(700, xfx, [#=, #\=, #<, #>, #=<, #>=, in]).
:- op(550, xfx, ..).

:- use_module(library(clpfd)).

% The manual has these under library(clpfd).
:- export([ (#=)/2, (#\=)/2, (#<)/2, (#>)/2, (#=<)/2, (#>=)/2, (#\/)/2, (#/\)/2, (#\)/2, (#\)/1, (in)/2,
            all_different/1, indomain/1, label/1, labeling/2, lex_chain/1, serialized/2, sum/3, tuples_in/2 ]).

%! #<=>(?P, ?Q)
%  As #<==> in library(clpfd). This library also has its comparisons, connectives, all_different/1, sum/3
%  and labelling. Here in/2 also takes a list and bounds that are expressions, and / is // .
%  ?- [X, Y] in 1..1+1, X #= 1 #<=> Y #= 2, X = 1, Y == 2.
P #<=> Q :- holds(P #<=> Q).

%! #=>(?P, ?Q)
%  As #==> in library(clpfd).
%  ?- X #= 1 #=> Y #= 7 / 2, X = 1, Y == 3.
P #=> Q :- holds(P #=> Q).

%! #<=(?P, ?Q)
%  As #<== in library(clpfd).
%  ?- Y #= 2 #<= X #= 1, X = 1, Y == 2.
P #<= Q :- holds(P #<= Q).

P #\/ Q :- holds(P #\/ Q).
P #/\ Q :- holds(P #/\ Q).
P #\ Q :- holds(P #\ Q).
#\ P :- holds(#\ P).

X #= Y :- compared(X #= Y).
X #\= Y :- compared(X #\= Y).
X #< Y :- compared(X #< Y).
X #> Y :- compared(X #> Y).
X #=< Y :- compared(X #=< Y).
X #>= Y :- compared(X #>= Y).

Variables in Low..High :-
    Least is Low, Most is High,
    ( is_list(Variables) -> List = Variables ; List = [Variables] ),
    ins(List, Least..Most).

% An optimum is the only answer.
labeling(Options, Variables) :-
    Goal = '$clpfd/labeling':labeling(Options, Variables),
    ( is_list(Options), member(Option, Options), nonvar(Option), ( Option = min(_) ; Option = max(_) ) -> once(Goal) ; call(Goal) ).

holds(Formula) :- must_be(acyclic, Formula), modern(Formula, Modern), '#<==>'(Modern, 1).

compared(Comparison) :- must_be(acyclic, Comparison), modern(Comparison, Modern), '$clpfd':Modern.

modern(Old, New) :-
    (   compound(Old)
    ->  compound_name_arguments(Old, Name, Arguments),
        ( renamed(Name, Other) -> true ; Other = Name ),
        maplist(modern, Arguments, Modern),
        compound_name_arguments(New, Other, Modern)
    ;   New = Old
    ).

renamed(/, //).
renamed(#<=>, '#<==>').
renamed(#=>, '#==>').
renamed(#<=, '#<==').
