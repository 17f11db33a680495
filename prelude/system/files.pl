% Finding, making and copying files.

%! absolute_file_name(+Name, -Path)
%  Path is the full name of a file, without . or .. in it.
%  ?- absolute_file_name('/a/b/../c', '/a/c').
absolute_file_name(Name, Path) :-
    ( atomic(Name) -> '$absolute_path'('', Name, Path) ; absolute_file_name(Name, Path, []) ).

%! absolute_file_name(+Name, -Path, +Options)
%  As absolute_file_name/2, where Name may be Alias(Name) for a folder of file_search_path/2. The
%  options are extensions, file_type, access, relative_to, file_errors and solutions.
%  ?- absolute_file_name(maze, P, [extensions([pl]), relative_to('/home')]), P == '/home/maze.pl'.
absolute_file_name(Name, Options, Path) :- is_list(Options), \+ is_list(Path), !,
    absolute_file_name(Name, Path, Options).
absolute_file_name(Name, Path, Options) :-
    must_be(list, Options),
    findall(Found, located(Name, Options, Found), All),
    (   All == []
    ->  option(file_errors(error), Options, error),
        throw(error(existence_error(source_sink, Name), _))
    ;   option(solutions(all), Options)
    ->  list_to_set(All, Distinct), member(Path, Distinct)
    ;   All = [Path|_]
    ).

located(Name, Options, Path) :-
    start(Options, Directory),
    resolved(Name, Directory, Base),
    extension(Options, Extension),
    file_name_extension(Base, Extension, Path),
    acceptable(Path, Options).

start(Options, Directory) :-
    (   option(relative_to(Place), Options)
    ->  ( exists_file(Place) -> file_directory_name(Place, Directory) ; Directory = Place )
    ;   ( prolog_load_context(directory, Directory) ; Directory = '' )
    ).

resolved(Name, Directory, Path) :-
    (   compound(Name), Name =.. [Alias, Inner]
    ->  current_predicate(user:file_search_path/2),
        user:file_search_path(Alias, Place),
        resolved(Place, Directory, Folder),
        '$absolute_path'(Folder, Inner, Path)
    ;   '$absolute_path'(Directory, Name, Path)
    ).

extension(Options, Extension) :-
    (   option(extensions(Extensions), Options)
    ->  ( member(Extension, Extensions) ; Extension = '' )
    ;   option(file_type(Type), Options), memberchk(Type, [prolog, source])
    ->  member(Extension, [pl, prolog, ''])
    ;   Extension = ''
    ).

acceptable(Path, Options) :-
    option(access(Access), Options, none),
    (   option(file_type(directory), Options)
    ->  exists_directory(Path)
    ;   ( Access == none -> true ; \+ exists_directory(Path) )
    ),
    forall(( is_list(Access) -> member(Mode, Access) ; Mode = Access ), access_file(Path, Mode)).

%! directory_file_path(?Directory, ?File, ?Path)
%  Path is the name of File in Directory.
%  ?- directory_file_path(home, 'maze.pl', 'home/maze.pl').
directory_file_path(Directory, File, Path) :-
    (   nonvar(Directory), nonvar(File)
    ->  (   ( is_absolute_file_name(File) ; Directory == '.' ; Directory == '' )
        ->  Path = File
        ;   as_prefix(Directory, Prefix), atom_concat(Prefix, File, Path)
        )
    ;   nonvar(Directory)
    ->  as_prefix(Directory, Prefix), atom_concat(Prefix, File, Path)
    ;   file_directory_name(Path, Directory), file_base_name(Path, File)
    ).

as_prefix(Directory, Prefix) :-
    ( sub_atom(Directory, _, 1, 0, /) -> Prefix = Directory ; atom_concat(Directory, /, Prefix) ).

%! directory_member(+Directory, -Path, +Options)
%  Path is a file or a folder in Directory. The options are recursive(Bool), hidden(Bool),
%  extensions(List), matches(Pattern), exclude(Pattern), exclude_directory(Pattern), and the
%  file_type and access of absolute_file_name/3.
%  ?- tmp_file(new, D), directory_file_path(D, a, A), make_directory_path(A), directory_member(D, A, []).
directory_member(Directory, Path, Options) :- entry_below([Directory], Path, Options).

% The folders are the one to list and those above it, to which a link must not lead back.
entry_below([Directory|Above], Path, Options) :-
    directory_files(Directory, Names),
    member(Name, Names),
    Name \== '.', Name \== '..',
    \+ ( option(hidden(false), Options), sub_atom(Name, 0, 1, _, '.') ),
    directory_file_path(Directory, Name, Entry),
    \+ ( exists_directory(Entry), has_pattern(exclude_directory, Options, Name) ),
    (   is_wanted_entry(Entry, Name, Options),
        Path = Entry
    ;   option(recursive(true), Options),
        exists_directory(Entry),
        \+ ( member(Seen, [Directory|Above]), same_file(Seen, Entry) ),
        entry_below([Entry, Directory|Above], Path, Options)
    ).

is_wanted_entry(Entry, Name, Options) :-
    acceptable(Entry, Options),
    ( option(matches(_), Options) -> has_pattern(matches, Options, Name) ; true ),
    \+ has_pattern(exclude, Options, Name),
    (   extension(Options, Any), Any \== ''
    ->  once(( extension(Options, Extension), Extension \== '', file_name_extension(_, Extension, Name) ))
    ;   true
    ).

has_pattern(Key, Options, Name) :-
    Option =.. [Key, Pattern], option(Option, Options), wildcard_match(Pattern, Name).

%! ls
%  Prints the names in the working directory.
%  ?- with_output_to(string(_), ls).
ls :- ls('.').

%! ls(+Directory)
%  Prints the names in Directory, one on a line, with a / after each folder.
%  ?- tmp_file(new, D), make_directory(D), with_output_to(string(""), ls(D)).
ls(Directory) :-
    findall(Path, directory_member(Directory, Path, [hidden(false)]), Paths),
    msort(Paths, Sorted),
    forall(member(Path, Sorted),
           ( file_base_name(Path, Name),
             ( exists_directory(Path) -> format("~w/~n", [Name]) ; writeln(Name) ) )).

%! prolog_to_os_filename(?Name, ?SystemName)
%  The two names are the same: the system accepts / between the parts of a path.
%  ?- prolog_to_os_filename('a/b', N), N == 'a/b'.
prolog_to_os_filename(Name, Name).

%! make_directory_path(+Directory)
%  Makes a folder and those above it, unless they exist.
%  ?- tmp_file(new, D), make_directory_path(D), make_directory_path(D), delete_directory(D).
make_directory_path(Directory) :-
    (   exists_directory(Directory)
    ->  true
    ;   file_directory_name(Directory, Parent),
        ( Parent == Directory -> true ; make_directory_path(Parent) ),
        make_directory(Directory)
    ).

%! ensure_directory(+Directory)
%  The same as make_directory_path/1.
%  ?- tmp_file(new, D), ensure_directory(D), delete_directory(D).
ensure_directory(Directory) :- make_directory_path(Directory).

%! tmp_file_stream(+Encoding, -File, -Stream)
%  Opens a new temporary file for writing. Encoding is text, binary or an encoding. The form
%  tmp_file_stream(File, Stream, Options) takes the options encoding and extension.
%  ?- tmp_file_stream(text, F, S), close(S), exists_file(F).
tmp_file_stream(File, Stream, Options) :- is_list(Options), !,
    option(encoding(Encoding), Options, text),
    option(extension(Extension), Options, ''),
    file_name_extension('', Extension, Suffix),
    '$tmp_file'(Suffix, File),
    ( Encoding == binary -> How = type(binary) ; How = encoding(Encoding) ),
    open(File, write, Stream, [How]).
tmp_file_stream(Encoding, File, Stream) :- tmp_file_stream(File, Stream, [encoding(Encoding)]).

%! copy_file(+From, +To)
%  Copies a file, to a name or into a folder.
%  ?- tmp_file_stream(text, F, S), write(S, hi), close(S), tmp_file(copy, G), copy_file(F, G), size_file(G, 2).
copy_file(From, To) :-
    ( exists_directory(To) -> file_base_name(From, Name), directory_file_path(To, Name, Copy) ; Copy = To ),
    ( same_file(From, Copy) -> permission_error(copy, file, From) ; true ),
    setup_call_cleanup(open(From, read, In, [type(binary)]),
                       setup_call_cleanup(open(Copy, write, Out, [type(binary)]),
                                          copy_stream_data(In, Out),
                                          close(Out)),
                       close(In)).

%! chdir(+Directory)
%  Changes the folder that relative names start from.
%  ?- chdir('.').
chdir(Directory) :- working_directory(_, Directory).

%! cd(+Directory)
%  As chdir/1, with a leading ~ for the home folder.
%  ?- cd('.').
cd(Directory) :-
    ( expand_file_name(Directory, [Expanded]) -> chdir(Expanded) ; chdir(Directory) ).

%! pwd
%  Reports the working directory on user_error.
%  ?- pwd.
pwd :- working_directory(Directory, Directory), format(user_error, "% ~w~n", [Directory]).
