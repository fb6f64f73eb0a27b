BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'reviews','m001_reviews_and_decisions','2027-01-04 12:10:07.325982+00:00');
CREATE TABLE decisions (
            review integer not null references reviews, start integer not null,
            end integer not null, spelling text not null, everywhere integer not null,
            primary key (review, start)
        ) without rowid;
INSERT INTO "decisions" VALUES(1,3,6,'Roi',1);
INSERT INTO "decisions" VALUES(1,9,12,'vû',0);
INSERT INTO "decisions" VALUES(1,33,36,'Roi',1);
CREATE TABLE places (
            review integer primary key references reviews, start integer, queue text not null
        );
INSERT INTO "places" VALUES(1,39,'doubt');
CREATE TABLE reviews (
            id integer primary key autoincrement, file text not null, level text not null,
            digest text not null, text blob not null, unique (file, level)
        );
INSERT INTO "reviews" VALUES(1,'file:///textes/libell%C3%A9.txt','modernised','83c0df512138c375060d8fdb5fef2b3dc78a1b97718c05921c9fce8f9391e625',X'4C6520526F79206120766575204D617A6172696E20C3A02050617269732E0A4C6520526F792061207665752049756C6573202620436F6E64C3A92C207075697320436F6E64C3A920C3A020526F75656E2E');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('reviews',1);
COMMIT;
