last([X|_], X).
delete(_, List, List).
