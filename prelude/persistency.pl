% Dynamic predicates whose facts are kept in a file.
%
% The file is a journal of created/1, assert/1, asserta/1, retract/1 and retractall/2 terms, which
% SWI-Prolog reads too. It is open only while it is read or added to, so a change is never held back.

:- op(1150, fx, persistent).

% declared(Module, Head, Types), attached(Module, File), and outdated(Module) once its file has a retraction.
:- dynamic((declared/3, attached/2, outdated/1)).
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
    Entry =.. [How, Fact],
    replay(Entry, Module),
    journal(Module, Entry).

remove(Module, Fact) :- once(retract(Module:Fact)), journal(Module, retract(Fact)), note_outdated(Module).

remove_all(Module, Fact) :-
    aggregate_all(count, Module:Fact, Count),
    ( Count =:= 0 -> true ; replay(retractall(Fact, Count), Module), journal(Module, retractall(Fact, Count)) ).

replay(assert(Fact), Module) :- assertz(Module:Fact).
replay(asserta(Fact), Module) :- asserta(Module:Fact).
replay(retract(Fact), Module) :- ignore(retract(Module:Fact)), note_outdated(Module).
replay(retractall(Fact, _), Module) :- retractall(Module:Fact), note_outdated(Module).

note_outdated(Module) :- ( outdated(Module) -> true ; assertz(outdated(Module)) ).

journal(Module, Entry) :-
    ( attached(Module, File) -> true ; existence_error(db_file, Module) ),
    ( exists_file(File) -> ending(File, Start) ; Start = created ),
    setup_call_cleanup(open(File, append, Out), ( start(Start, Out), put_entry(Out, Entry) ), close(Out)).

% An editor may have dropped the last newline, and a full stop needs one after it.
ending(File, Start) :-
    setup_call_cleanup(open(File, read, In, [type(binary)]),
                       ( peek_byte(In, -1) -> Last = 10 ; seek(In, -1, eof, _), get_byte(In, Last) ),
                       close(In)),
    ( Last == 10 -> Start = none ; Start = newline ).

start(none, _).
start(newline, Out) :- nl(Out).
start(created, Out) :- get_time(Now), put_entry(Out, created(Now)).

put_entry(Out, Entry) :- format(Out, "~k.~n", [Entry]).

%! db_attach(:File, +Options)
%  Loads the module's persistent facts from File, if it exists, and keeps changes in it from now on.
%  ?- tmp_file(db, F), db_attach(F, []), db_attached(F).
db_attach(Qualified, Options) :-
    strip_module(Qualified, Module, File),
    must_be(nonvar, File),
    option(sync(Sync), Options, flush),
    must_be(oneof([close, flush, none]), Sync),
    (   attached(Module, Other)
    ->  ( Other == File -> true ; permission_error(attach, db, File) )
    ;   load(Module, File), assertz(attached(Module, File))
    ).

% All of the file is read first, so that a damaged one changes nothing.
load(Module, File) :-
    (   exists_file(File)
    ->  read_file_to_terms(File, Entries, [double_quotes(string)]),
        forget(Module),
        forall(member(Entry, Entries), load_entry(Entry, Module))
    ;   true
    ).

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
db_attached(Qualified) :- strip_module(Qualified, Module, File), attached(Module, File).

%! '$db_detach'(+Module)
'$db_detach'(Module) :- retractall(attached(Module, _)), forget(Module).

%! db_sync(:What)
%  With reload or update, reads the module's file again. With gc or gc(_), rewrites it without what
%  has been retracted. With detach, stops using it.
%  ?- tmp_file(db, F), db_attach(F, []), db_sync(detach), \+ db_attached(_).
db_sync(Qualified) :-
    strip_module(Qualified, Module, What),
    forall(attached(Module, File), synchronise(What, Module, File)).

%! db_sync_all(+What)
%  As db_sync/1, for every module.
%  ?- db_sync_all(gc).
db_sync_all(What) :- forall(attached(Module, File), synchronise(What, Module, File)).

synchronise(What, Module, File) :-
    (   memberchk(What, [reload, update]) -> load(Module, File)
    ;   What == detach -> retractall(attached(Module, _))
    ;   memberchk(What, [gc, gc(_)]), outdated(Module) -> compact(Module, File)
    ;   true
    ).

% The old file stays until the new one is whole.
compact(Module, File) :-
    atom_concat(File, '.new', New),
    setup_call_cleanup(open(New, write, Out),
                       ( start(created, Out), forall(current_entry(Module, Entry), put_entry(Out, Entry)) ),
                       close(Out)),
    rename_file(New, File),
    retractall(outdated(Module)).

current_entry(Module, assert(Fact)) :- distinct(Fact, declared(Module, Fact, _)), call(Module:Fact).
current_entry(Module, Entry) :- foreign(Module, Entry).

%! current_persistent_predicate(:Indicator)
%  persistent/1 has defined the predicate Name/Arity.
%  ?- \+ current_persistent_predicate(_).
current_persistent_predicate(Qualified) :-
    strip_module(Qualified, Module, Name/Arity),
    declared(Module, Head, _),
    functor(Head, Own, Arity),
    member(Prefix, ['', assert_, retract_, retractall_]),
    atom_concat(Prefix, Own, Name).
