BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'corrections','m001_sets_of_corrections','2027-01-04 12:10:06.382305+00:00');
CREATE TABLE corrections (
            set_name text not null references sets, form text not null, spelling text not null,
            unique (set_name, form)
        );
INSERT INTO "corrections" VALUES('default','encor','encor');
INSERT INTO "corrections" VALUES('Fronde','Mazarini','Mazarin');
INSERT INTO "corrections" VALUES('Fronde','sçauoir','savoir');
INSERT INTO "corrections" VALUES('Fronde','Roy','Roi');
CREATE TABLE sets (name text primary key, current integer not null);
INSERT INTO "sets" VALUES('default',0);
INSERT INTO "sets" VALUES('Fronde',1);
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
COMMIT;
