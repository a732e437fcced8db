BEGIN TRANSACTION;
CREATE TABLE lines (
    match TEXT NOT NULL, version INTEGER NOT NULL, line TEXT NOT NULL, PRIMARY KEY (match, version)
);
INSERT INTO "lines" VALUES('355a6cd502e5a9dc8cc1ed8a8d8f97d1',1,'{"type":"spitcore_match","format":2,"revision":1,"seed":"1","events":[{"type":"match_started","rules":{"type":"rules","name":"speed","alternate_colours":false,"hand_size":5,"draw_size":2,"target_score":1,"score_draw_pile":false},"table":{"sides":[{"piles":[{"down":[],"up":["4s"]},{"down":[],"up":["Qd"]},{"down":[],"up":["4c"]},{"down":[],"up":["Ah"]},{"down":[],"up":["3c"]}],"spit":["6h","Kh","Tc","5h","9c","9s","7h","Td","6c","2d","As","6d","Ks","2s","Th","4h","8s","2h","8c"],"draw":["5d","Ad"]},{"piles":[{"down":[],"up":["2c"]},{"down":[],"up":["Kc"]},{"down":[],"up":["Kd"]},{"down":[],"up":["Jc"]},{"down":[],"up":["8d"]}],"spit":["3s","8h","Qs","Qc","6s","7s","5s","Js","Ts","Ac","9h","Jh","7c","5c","3d","3h","4d","Qh","9d"],"draw":["Jd","7d"]}],"centre":[[],[]],"phase":"spit","round":1,"scores":[0,0],"called":[false,false],"chosen_centre":null,"last_round":null,"outcome":null}}]}
');
INSERT INTO "lines" VALUES('355a6cd502e5a9dc8cc1ed8a8d8f97d1',2,'{"time":0.5,"events":[{"type":"called","seat":"A","centre":null}]}
');
INSERT INTO "lines" VALUES('355a6cd502e5a9dc8cc1ed8a8d8f97d1',6,'{"time":1.5,"events":[{"type":"called","seat":"B","centre":null},{"type":"flipped","seat":"A","card":"8c","centre":0},{"type":"flipped","seat":"B","card":"9d","centre":1},{"type":"play_opened"}]}
');
INSERT INTO "lines" VALUES('355a6cd502e5a9dc8cc1ed8a8d8f97d1',8,'{"time":2.5,"events":[{"type":"resigned","seat":"B","forfeit":false},{"type":"match_ended","outcome":{"winner":"A","reason":"resigned"}}]}
');
INSERT INTO "lines" VALUES('31174cc6f5e2c631d8e9457ad37338c8',1,'{"type":"spitcore_match","format":2,"revision":1,"seed":"2","events":[{"type":"match_started","rules":{"type":"rules","name":"speed","alternate_colours":false,"hand_size":5,"draw_size":2,"target_score":1,"score_draw_pile":false},"table":{"sides":[{"piles":[{"down":[],"up":["Tc"]},{"down":[],"up":["2h"]},{"down":[],"up":["8s"]},{"down":[],"up":["Ad"]},{"down":[],"up":["Jc"]}],"spit":["Qs","Qd","Ac","7s","4c","Qc","3s","Jh","Ah","Kh","Th","9d","5h","9h","Js","5c","Qh","3h","3c"],"draw":["Ts","8d"]},{"piles":[{"down":[],"up":["2c"]},{"down":[],"up":["Kc"]},{"down":[],"up":["6d"]},{"down":[],"up":["Ks"]},{"down":[],"up":["6h"]}],"spit":["9c","4d","6s","5s","7c","Kd","8c","2s","8h","6c","9s","7h","2d","4h","Td","3d","5d","4s","7d"],"draw":["Jd","As"]}],"centre":[[],[]],"phase":"spit","round":1,"scores":[0,0],"called":[false,false],"chosen_centre":null,"last_round":null,"outcome":null}}]}
');
INSERT INTO "lines" VALUES('6ea8cf4ea028407e4798f6cb638266c4',1,'{"type":"spitcore_match","format":2,"revision":1,"seed":"3","events":[{"type":"match_started","rules":{"type":"rules","name":"speed","alternate_colours":false,"hand_size":5,"draw_size":2,"target_score":1,"score_draw_pile":false},"table":{"sides":[{"piles":[{"down":[],"up":["Ad"]},{"down":[],"up":["5s"]},{"down":[],"up":["Jc"]},{"down":[],"up":["9c"]},{"down":[],"up":["7d"]}],"spit":["3c","2c","Qh","4c","7h","Tc","5h","9s","Td","Ks","3s","Jd","7c","Ac","Th","As","Qd","Kd","3d"],"draw":["2h","Qc"]},{"piles":[{"down":[],"up":["4s"]},{"down":[],"up":["8d"]},{"down":[],"up":["Js"]},{"down":[],"up":["3h"]},{"down":[],"up":["6d"]}],"spit":["6s","Qs","Ah","9h","4h","Kc","4d","9d","5c","Kh","8c","2s","8s","2d","Jh","5d","7s","8h","Ts"],"draw":["6c","6h"]}],"centre":[[],[]],"phase":"spit","round":1,"scores":[0,0],"called":[false,false],"chosen_centre":null,"last_round":null,"outcome":null}}]}
');
INSERT INTO "lines" VALUES('6ea8cf4ea028407e4798f6cb638266c4',2,'{"time":0.5,"events":[{"type":"called","seat":"A","centre":null}]}
');
CREATE TABLE matches (
    id TEXT PRIMARY KEY, bot TEXT, token_a TEXT NOT NULL, token_b TEXT, invite TEXT
);
INSERT INTO "matches" VALUES('355a6cd502e5a9dc8cc1ed8a8d8f97d1',NULL,'dc03b95bceea698a6c0fa58153d4da7f','96007890eda6224d3e89a65f9a0a772a',NULL);
INSERT INTO "matches" VALUES('31174cc6f5e2c631d8e9457ad37338c8',NULL,'c27b462f12cafdd0c59927143e206df5',NULL,'717d8b2a1457bee6d2a564f00dc88c58');
INSERT INTO "matches" VALUES('6ea8cf4ea028407e4798f6cb638266c4','hard','207093119a31cedf45916b573e642918',NULL,NULL);
CREATE TABLE names (
    match TEXT NOT NULL, seat TEXT NOT NULL, name TEXT NOT NULL, PRIMARY KEY (match, seat)
);
INSERT INTO "names" VALUES('355a6cd502e5a9dc8cc1ed8a8d8f97d1','A','Zoë');
INSERT INTO "names" VALUES('355a6cd502e5a9dc8cc1ed8a8d8f97d1','B','Bo');
INSERT INTO "names" VALUES('31174cc6f5e2c631d8e9457ad37338c8','A','Bo');
CREATE TABLE rematches (
    match TEXT PRIMARY KEY, next TEXT NOT NULL UNIQUE, asker TEXT NOT NULL, invite TEXT NOT NULL
);
INSERT INTO "rematches" VALUES('355a6cd502e5a9dc8cc1ed8a8d8f97d1','31174cc6f5e2c631d8e9457ad37338c8','B','717d8b2a1457bee6d2a564f00dc88c58');
COMMIT;
