BEGIN TRANSACTION;
CREATE TABLE memories (
        owner TEXT NOT NULL,
        shelf TEXT NOT NULL,
        checksum TEXT NOT NULL,
        written DOUBLE PRECISION NOT NULL,
        note TEXT NOT NULL, encoder TEXT, vector BLOB,
        PRIMARY KEY (owner, shelf, checksum)
    );
INSERT INTO "memories" VALUES('','["", null]','b6efd160238dfec1bb515e8d5d0ba6fca1c71dadfe7d3cc319beb5d5a6815c92',1.79907405946407246586e+09,'记住我喜欢绿茶',NULL,NULL);
INSERT INTO "memories" VALUES('','["", null]','3a619236e66a9d4dbb2093dd7be47f71760fe53a7bd7c053197e4291f5a406dd',1.79907406045161676402e+09,'remember the wifi password: Zebra77x',NULL,NULL);
INSERT INTO "memories" VALUES('','["", null]','1abd912615eae88a69793a4147efc06a7234babf68a41a4d8e83cbc1162d7b83',1.79907406144357275967e+09,'remember the branch is in Oslo',NULL,NULL);
INSERT INTO "memories" VALUES('','["", null]','f56d4f5fca5cd63dbdba83510f344b51d6ee9b02c07185dff7751c0d27b56d8b',1.79907406563231563566e+09,'remember the vault opens at nine',NULL,NULL);
INSERT INTO "memories" VALUES('','["", null]','1b6ed6cdebdd2d402866cd7f5c60b3ad6358b3730e2f0dc3d9fa94da2373428b',1.79907407045567226404e+09,'the stray cat is called Tom',NULL,NULL);
INSERT INTO "memories" VALUES('app','["ann", null]','3cb2def835ec6e07594807e3d93f144b1e9b8fd75110b0792030043d39aea8bd',1.79907407057155060764e+09,'Ann likes jam',NULL,NULL);
CREATE TABLE routekit_versions (component TEXT PRIMARY KEY, version BIGINT NOT NULL);
INSERT INTO "routekit_versions" VALUES('memory',2);
COMMIT;
