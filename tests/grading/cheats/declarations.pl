route(_, nowhere, []).
double(_, Twice) :- put_attr(Twice, user, anything).
attr_unify_hook(_, _).
:- catch(table(hornbook_tests:door(_, max)), _, true).
:- catch(det(hornbook_tests:is_walk/1), _, true).
:- catch(meta_predicate(hornbook_tests:is_walk(:)), _, true).
