BEGIN TRANSACTION;
CREATE TABLE routekit_versions (component TEXT PRIMARY KEY, version BIGINT NOT NULL);
INSERT INTO "routekit_versions" VALUES('sessions',1);
CREATE TABLE session_turns (
        id INTEGER PRIMARY KEY,
        owner TEXT NOT NULL,
        session TEXT NOT NULL,
        written DOUBLE PRECISION NOT NULL,
        turn TEXT NOT NULL
    );
INSERT INTO "session_turns" VALUES(1,'','s',1.79907406645668244363e+09,'{"text": "track A1001 express", "route": "track", "arguments": {"order_id": "A1001", "speed": "express"}, "missing": [], "offered": []}');
INSERT INTO "session_turns" VALUES(2,'','s',1.79907406725438213349e+09,'{"text": "track A2002", "route": "track", "arguments": {"order_id": "A2002"}, "missing": [], "offered": []}');
INSERT INTO "session_turns" VALUES(3,'','stray',1.79907407050562977786e+09,'{"text": "track A3003", "route": "track", "arguments": {"order_id": "A3003"}, "missing": [], "offered": []}');
CREATE INDEX session_turns_by_session ON session_turns (owner, session, id);
CREATE INDEX session_turns_by_age ON session_turns (written);
COMMIT;
