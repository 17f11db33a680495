% Dynamic predicates whose facts are kept in a file.
%
% The file is a journal, whose format is in docs/persistency.md. A change goes to the file before it
% goes to memory, and the file is open only while it is read or added to.

:- op(1150, fx, persistent).

% declared(Module, Head, Types); attached(Module, File, Path), where Path is absolute; outdated(Module) once its
% file has a retraction; and known(Module, Stamp) while memory has all that is in the file with that stamp.
:- dynamic((declared/3, attached/3, outdated/1, known/2)).
:- multifile(declared/3).

% The entries of a module's file that are for no predicate of its own. They are kept.
:- dynamic(foreign/2).

%! persistent(:Predicates)
%  A directive. For user(name:atom, age:integer), it makes user/2 dynamic and defines assert_user/2,
%  asserta_user/2, retract_user/2 and retractall_user/2, which also change the module's file.
%  ?- open_string(":- persistent seen(who:atom).", S), load_files(visits, [stream(S)]), tmp_file(db, F), db_attach(F, []), assert_seen(ann), db_detach, db_attach(F, []), seen(ann).
persistent(Qualified) :-
    strip_module(Qualified, Module, Predicates),
    '$declare_by_clauses'(persistent(Predicates), '$persistency':predicate_clauses(Module)).

predicate_clauses(Module, Declaration) -->
    { must_be(callable, Declaration),
      Declaration =.. [Name|Arguments],
      maplist(argument_type, Arguments, Types),
      length(Arguments, Arity),
      functor(Head, Name, Arity)
    },
    [(:- dynamic(Name/Arity)), '$persistency':declared(Module, Head, Types)],
    changer(assert_, Head, add(assert, Module, Head, Types)),
    changer(asserta_, Head, add(asserta, Module, Head, Types)),
    changer(retract_, Head, remove(Module, Head)),
    changer(retractall_, Head, remove_all(Module, Head)).

argument_type(Argument, Type) :- ( nonvar(Argument), Argument = _:Type -> true ; type_error(typed_argument, Argument) ).

changer(Prefix, Head, Goal) -->
    { Head =.. [Name|Arguments], atom_concat(Prefix, Name, Changer), Change =.. [Changer|Arguments] },
    [(Change :- '$persistency':Goal)].

add(How, Module, Fact, Types) :-
    Fact =.. [_|Arguments],
    maplist(must_be, Types, Arguments),
    ( acyclic_term(Fact) -> true ; throw(error(representation_error(cyclic_term), _)) ),
    Entry =.. [How, Fact],
    change(Module, Entry).

remove(Module, Fact) :- once(clause(Module:Fact, true)), change(Module, retract(Fact)).

remove_all(Module, Fact) :-
    aggregate_all(count, clause(Module:Fact, true), Count),
    ( Count =:= 0 -> true ; change(Module, retractall(Fact, Count)) ).

% If this is cut short, the file is no longer known.
change(Module, Entry) :-
    ( attached(Module, _, Path) -> true ; existence_error(db_file, Module) ),
    ( term_attvars(Entry, []) -> true ; type_error(free_of_attvar, Entry) ),
    stamp(Path, Before),
    ( Before = 0-_ -> heading(Heading) ; Heading = "" ),
    format(string(Text), "~s~k.~n", [Heading, Entry]),
    '$journal_add'(Path, Text),
    replay(Entry, Module),
    ( retract(known(Module, Before)) -> note_known(Module, Path) ; true ).

heading(Text) :- get_time(Now), format(string(Text), "created(~w).~n", [Now]).

stamp(Path, Size-Time) :- ( exists_file(Path) -> size_file(Path, Size), time_file(Path, Time) ; Size = 0, Time = none ).

note_known(Module, Path) :- stamp(Path, Stamp), retractall(known(Module, _)), assertz(known(Module, Stamp)).

replay(assert(Fact), Module) :- assertz(Module:Fact).
replay(asserta(Fact), Module) :- asserta(Module:Fact).
replay(retract(Fact), Module) :- ignore(retract(Module:Fact)), note_outdated(Module).
replay(retractall(Fact, _), Module) :- retractall(Module:Fact), note_outdated(Module).

note_outdated(Module) :- ( outdated(Module) -> true ; assertz(outdated(Module)) ).

%! db_attach(:File, +Options)
%  Loads the module's persistent facts from File, if it exists, and keeps changes in it from now on.
%  ?- tmp_file(db, F), db_attach(F, []), db_attached(F).
db_attach(Qualified, Options) :-
    strip_module(Qualified, Module, File),
    must_be(nonvar, File),
    option(sync(Sync), Options, flush),
    must_be(oneof([close, flush, none]), Sync),
    (   attached(Module, Other, _)
    ->  ( Other == File -> true ; permission_error(attach, db, File) )
    ;   absolute_file_name(File, Path), load(Module, Path), assertz(attached(Module, File, Path))
    ).

% The file is read through once first, so that a damaged one changes nothing.
load(Module, Path) :-
    stamp(Path, Stamp),
    retractall(known(Module, _)),
    (   '$journal_torn'(Path, Torn)
    ->  forall(entry(Path, Module, Torn, _), true),
        forget(Module),
        forall(entry(Path, Module, Torn, Entry), load_entry(Entry, Module)),
        (   Torn == ""
        ->  true
        ;   print_message(warning, format("the last line of ~w is unfinished, and was passed over", [Path]))
        )
    ;   true
    ),
    assertz(known(Module, Stamp)).

entry(Path, Module, Torn, Entry) :-
    setup_call_cleanup(open(Path, read, In, [encoding(utf8), bom(true)]), next_entry(In, Module, Torn, Entry), close(In)).

next_entry(In, Module, Torn, Entry) :-
    repeat,
    catch(read_term(In, Entry, [module(Module), double_quotes(string)]),
          error(syntax_error(What), Where),
          ( Torn \== "", at_end_of_stream(In) -> Entry = end_of_file ; throw(error(syntax_error(What), Where)) )),
    ( Entry == end_of_file, at_end_of_stream(In) -> !, fail ; true ).

load_entry(Entry, Module) :-
    (   subsumes_term(created(_), Entry)
    ->  true
    ;   compound(Entry), arg(1, Entry, Fact), nonvar(Fact), \+ \+ declared(Module, Fact, _), replay(Entry, Module)
    ->  true
    ;   print_message(warning, format("~q is for no persistent predicate", [Entry])),
        assertz(foreign(Module, Entry))
    ).

forget(Module) :-
    forall(declared(Module, Head, _), retractall(Module:Head)),
    retractall(foreign(Module, _)),
    retractall(outdated(Module)).

%! db_attached(:File)
%  The module keeps its persistent facts in File.
%  ?- \+ db_attached(_).
db_attached(Qualified) :- strip_module(Qualified, Module, File), attached(Module, File, _).

%! '$db_detach'(+Module)
'$db_detach'(Module) :- retractall(attached(Module, _, _)), forget(Module).

%! db_sync(:What)
%  With reload, reads the module's file again, and with update does so if it has changed. With gc or gc(_),
%  rewrites it without what has been retracted. With detach, stops using it.
%  ?- tmp_file(db, F), db_attach(F, []), db_sync(detach), \+ db_attached(_).
db_sync(Qualified) :-
    strip_module(Qualified, Module, What),
    forall(attached(Module, _, Path), synchronise(What, Module, Path)).

%! db_sync_all(+What)
%  As db_sync/1, for every module.
%  ?- db_sync_all(gc).
db_sync_all(What) :- forall(attached(Module, _, Path), synchronise(What, Module, Path)).

synchronise(What, Module, Path) :-
    (   What == reload -> load(Module, Path)
    ;   What == update -> update(Module, Path)
    ;   What == detach -> retractall(attached(Module, _, _))
    ;   memberchk(What, [gc, gc(_)])
    ->  update(Module, Path),
        ( ( outdated(Module) ; What == gc(always) ), exists_file(Path) -> compact(Module, Path) ; true )
    ;   true
    ).

update(Module, Path) :- ( stamp(Path, Stamp), known(Module, Stamp) -> true ; load(Module, Path) ).

compact(Module, Path) :-
    heading(Heading),
    with_output_to(string(Text), ( write(Heading), forall(current_entry(Module, Entry), format("~k.~n", [Entry])) )),
    '$journal_replace'(Path, Text),
    note_known(Module, Path),
    retractall(outdated(Module)).

% Foreign entries are the oldest for their predicates, should those be declared later.
current_entry(Module, Entry) :- foreign(Module, Entry).
current_entry(Module, assert(Fact)) :- distinct(Fact, declared(Module, Fact, _)), clause(Module:Fact, true).

%! current_persistent_predicate(:Indicator)
%  persistent/1 has defined the predicate Name/Arity.
%  ?- \+ current_persistent_predicate(_).
current_persistent_predicate(Qualified) :-
    strip_module(Qualified, Module, Name/Arity),
    declared(Module, Head, _),
    functor(Head, Own, Arity),
    member(Prefix, ['', assert_, retract_, retractall_]),
    atom_concat(Prefix, Own, Name).
