PRAGMA user_version = 1;

CREATE TABLE facts (
    title TEXT NOT NULL,  -- or empty, to go by its symbols
    look TEXT NOT NULL,
    is_pool INTEGER NOT NULL DEFAULT 0,  -- whether the class may draw into it
    edits INTEGER NOT NULL DEFAULT 0,
    run TEXT NOT NULL DEFAULT '',  -- the last that was started on it
    edits_at_run INTEGER NOT NULL DEFAULT 0
);

-- No id is used twice, so an action from a page that is out of date hits nothing else.
CREATE TABLE symbols (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL UNIQUE
);

CREATE TABLE examples (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    symbol INTEGER NOT NULL REFERENCES symbols ON DELETE CASCADE,
    part INTEGER NOT NULL DEFAULT 0,
    writer TEXT NOT NULL DEFAULT '',  -- a student's seat, or a number from a file
    token TEXT UNIQUE,  -- from the browser, so that a drawing that is sent twice is kept once
    pixels BLOB NOT NULL  -- 28 x 28 bytes
);

CREATE INDEX by_symbol ON examples (symbol, writer, part);
