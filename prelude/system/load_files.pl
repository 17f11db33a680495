% Loading several files, files under an alias, and files that have changed.

%! load_files(:Files)
%  The same as consult/1.
%  ?- load_files(library(lists)).
load_files(Files) :- load_files(Files, []).

%! load_files(:Files, +Options)
%  Loads files. The options are if(true), if(changed), if(not_loaded) or if(exists), imports(List),
%  reexport(Bool), and stream(Stream) to read the text from a stream and call it Files.
%  ?- open_string("fact(1).", In), load_files(facts, [stream(In)]), fact(1).
load_files(Qualified, Options) :-
    must_be(list, Options),
    strip_module(Qualified, Module, Files),
    option(if(When), Options, true),
    option(imports(Imports), Options, all),
    option(reexport(Reexport), Options, false),
    (   option(stream(Stream), Options)
    ->  read_string(Stream, _, Text),
        Module:'$load_string'(Files, Text)
    ;   When == exists
    ->  ( exists_source(Files) -> Module:'$load_file'(Files, changed, Imports, Reexport) ; true )
    ;   Module:'$load_file'(Files, When, Imports, Reexport)
    ).

%! '$load_files'(+Files, +Module, +When, +Imports, +Reexport)
% One file's error is reported, and the rest of a list is still loaded.
'$load_files'([], _, _, _, _) :- !.
'$load_files'([File|Files], Module, When, Imports, Reexport) :- !,
    catch_with_backtrace(Module:'$load_file'(File, When, Imports, Reexport),
                         error(Formal, Context),
                         '$report_load_error'(error(Formal, Context))),
    '$load_files'(Files, Module, When, Imports, Reexport).
'$load_files'(File, Module, When, Imports, Reexport) :-
    (   source_path(File, 0, Path)
    ->  Module:'$load_file'(Path, When, Imports, Reexport)
    ;   throw(error(existence_error(source_sink, File), _))
    ).

%! exists_source(+File)
%  File names a library or a file that can be loaded.
%  ?- exists_source(library(lists)), \+ exists_source(library(no_such_library)).
exists_source(File) :- ( '$has_library'(File) -> true ; source_path(File, 0, _) -> true ).

source_path(File, Depth, Path) :-
    expanded(File, Depth, Plain),
    '$source_path'(Plain, Path).

% Depth stops aliases that are defined by each other.
expanded(File, Depth, Folder/Name) :-
    compound(File), File =.. [Alias, Name], !,
    Depth < 16, Deeper is Depth + 1,
    search_path(Alias, Place),
    expanded(Place, Deeper, Folder).
expanded(File, _, File).

search_path(Alias, Place) :-
    current_predicate(user:file_search_path/2), user:file_search_path(Alias, Place).
search_path(library, Place) :-
    current_predicate(user:library_directory/1), user:library_directory(Place).

%! make
%  Loads again each file that has changed since it was loaded.
%  ?- make.
make :-
    '$changed_files'(Files),
    forall(member(File, Files), load_files(File, [if(changed)])).
