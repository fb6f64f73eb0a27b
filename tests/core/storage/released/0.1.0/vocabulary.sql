BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'vocabulary','m001_entries','2027-01-04 12:10:06.425147+00:00');
CREATE TABLE entries (
            kind text not null, word text not null, lemma text not null, pos text not null,
            unique (kind, word, lemma, pos)
        );
INSERT INTO "entries" VALUES('favourite','logis','maison','NOUN');
INSERT INTO "entries" VALUES('hidden','baraque','maison','NOUN');
INSERT INTO "entries" VALUES('added','chez-soi','maison','NOUN');
INSERT INTO "entries" VALUES('spelt','abracadabrantesque','','');
INSERT INTO "entries" VALUES('repeatable','cœur','','');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
COMMIT;
