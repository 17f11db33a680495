% Going through the program's predicates and modules.

%! current_predicate(?Name, :Head)
%  Head is the most general goal of a predicate that is defined, and Name is its name.
%  ?- assertz(p(1)), current_predicate(p, Head), Head = p(_).
current_predicate(Name, Qualified) :-
    module_and_head(Qualified, Module, Head),
    ( var(Head) -> true ; functor(Head, Name, Arity) ),
    current_predicate(Module:Name/Arity),
    functor(Head, Name, Arity).

module_and_head(Qualified, Module, Head) :-
    strip_module(Qualified, Known, Plain),
    ( nonvar(Plain), Plain = Module:Head -> true ; Module = Known, Head = Plain ).

%! '$any_predicate_property'(?Head, +Context, ?Property)
'$any_predicate_property'(Open, Context, Property) :-
    module_and_head(Context:Open, Module, Head),
    ( var(Module) ; atom(Module) ), !,
    current_predicate(_, Module:Head),
    predicate_property(Module:Head, Property).

%! source_file(:Head, ?File)
%  The predicate of Head has a clause from File.
%  ?- assertz(p(1)), \+ source_file(p(_), _).
source_file(Qualified, File) :-
    module_and_head(Qualified, Module, Head),
    current_predicate(_, Module:Head),
    (   predicate_property(Module:Head, multifile)
    ->  setof(From, N^Ref^( nth_clause(Module:Head, N, Ref), clause_property(Ref, file(From)) ), Files),
        member(File, Files)
    ;   predicate_property(Module:Head, file(File))
    ).

%! module_property(?Module, ?Property)
%  Module has the property exports(List), file(File) or class(Class).
%  ?- module_property(user, class(Class)), Class == user.
module_property(Module, Property) :-
    current_module(Module),
    '$module_properties'(Module, Properties),
    ( var(Property) -> member(Property, Properties) ; memberchk(Property, Properties) ).

%! default_module(+Module, -Default)
%  Default is Module, or a module that it inherits from.
%  ?- findall(M, default_module(user, M), [user, system]).
default_module(Module, Module).
default_module(Module, Default) :- import_module(Module, Parent), default_module(Parent, Default).

%! compile_predicates(:Indicators)
%  Has no effect: the predicates stay dynamic.
%  ?- assertz(p(1)), compile_predicates([p/1]), p(1).
compile_predicates(_:Indicators) :- must_be(list, Indicators).
