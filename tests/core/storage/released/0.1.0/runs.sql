BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'runs','m001_runs_and_their_items','2027-01-04 12:10:13.979900+00:00');
CREATE TABLE item_sets (hash text primary key, records text not null);
INSERT INTO "item_sets" VALUES('6e0dea1013788fb1c0b1e91e0231b8a8e5c7eec829f294c6adf2e57c7c40a2fa','[{"id": "1", "word": "maison.n", "lemma": "maison", "pos": "NOUN", "text": "Sa maison borde l’eau.", "start": 3, "end": 9, "gold": {"demeure": 4.0, "logis": 2.5}}]');
CREATE TABLE runs (
            id integer primary key autoincrement, created text, version text, name text,
            method text, model text, revision text, device text, precision text,
            dropout real, alpha real, beta real,
            source text, official integer, items integer, best real, oot real,
            item_set text not null references item_sets, answers text not null
        );
INSERT INTO "runs" VALUES(1,'2027-01-04T12:00:00+00:00','0.1.0','espasa','espasa','almanach/camembert-base','c0ffee','cpu','int8',0.1,0.01,0.6,'gold.txt',0,1,0.625,1.0,'6e0dea1013788fb1c0b1e91e0231b8a8e5c7eec829f294c6adf2e57c7c40a2fa','[{"answers": ["logis", "demeure"], "ms": 12.5, "fitted": true}]');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('runs',1);
COMMIT;
