BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'annotations','m001_texts_and_decisions','2027-01-04 12:10:13.920728+00:00');
CREATE TABLE decisions (
            text integer not null references texts, kind text not null, key text not null,
            start integer not null, end integer not null, value text not null,
            primary key (text, kind, key, start, end)
        ) without rowid;
INSERT INTO "decisions" VALUES(1,'like','roy	roi	NOMcom',0,0,'["monarque", "NOMcom", ""]');
INSERT INTO "decisions" VALUES(1,'mention','',51,56,'["conde\tperson"]');
INSERT INTO "decisions" VALUES(1,'mention','',63,68,'["7dc288d30191746a"]');
INSERT INTO "decisions" VALUES(1,'merged','iules	person',0,0,'["masarin\tperson"]');
INSERT INTO "decisions" VALUES(1,'name','7dc288d30191746a',0,0,'["Cond\u00e9-sur-l\u2019Escaut", "place", ""]');
INSERT INTO "decisions" VALUES(1,'name','conde	person',0,0,'["Cond\u00e9", "person", ""]');
INSERT INTO "decisions" VALUES(1,'name','masarin	person',0,0,'["Mazarin", "person", ""]');
INSERT INTO "decisions" VALUES(1,'name','paris	place',0,0,'["Paris", "place", "http://www.wikidata.org/entity/Q90"]');
INSERT INTO "decisions" VALUES(1,'spelling','Iules	',0,0,'["masarin\tperson"]');
INSERT INTO "decisions" VALUES(1,'spelling','Mazarin	',0,0,'["masarin\tperson"]');
INSERT INTO "decisions" VALUES(1,'spelling','Paris	',0,0,'["paris\tplace"]');
INSERT INTO "decisions" VALUES(1,'token','',3,6,'["monarque", "NOMcom", "NOMB.=s|GENRE=m", "like"]');
INSERT INTO "decisions" VALUES(1,'token','',9,12,'["revoir", "ADJqua", "NOMB.=s|GENRE=m"]');
CREATE TABLE texts (
            id integer primary key autoincrement, file text not null, period text not null,
            digest text not null, text blob not null, unique (file, period)
        );
INSERT INTO "texts" VALUES(1,'file:///textes/libell%C3%A9.txt','early-modern','83c0df512138c375060d8fdb5fef2b3dc78a1b97718c05921c9fce8f9391e625',X'4C6520526F79206120766575204D617A6172696E20C3A02050617269732E0A4C6520526F792061207665752049756C6573202620436F6E64C3A92C207075697320436F6E64C3A920C3A020526F75656E2E');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('texts',1);
COMMIT;
