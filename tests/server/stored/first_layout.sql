BEGIN TRANSACTION;
CREATE TABLE lines (
    match TEXT NOT NULL, version INTEGER NOT NULL, line TEXT NOT NULL, PRIMARY KEY (match, version)
);
INSERT INTO "lines" VALUES('812e566d04c02c3218afda506f5449b7',1,'{"type":"spitcore_match","format":1,"revision":1,"seed":"112998816789275883164592540666517724144","events":[{"type":"match_started","rules":{"type":"rules","name":"speed","alternate_colours":false,"hand_size":5,"draw_size":15,"target_score":1,"score_draw_pile":false},"table":{"sides":[{"piles":[{"down":[],"up":["As"]},{"down":[],"up":["5c"]},{"down":[],"up":["9h"]},{"down":[],"up":["5s"]},{"down":[],"up":["6h"]}],"spit":["Kc","9c","Jd","Th","8c","Qh"],"draw":["5h","7h","4h","Ks","3s","2c","Ah","Kh","4d","Ts","4c","Kd","2h","9s","6d"]},{"piles":[{"down":[],"up":["Tc"]},{"down":[],"up":["Js"]},{"down":[],"up":["5d"]},{"down":[],"up":["9d"]},{"down":[],"up":["Ad"]}],"spit":["4s","3h","3d","Qd","7d","8s"],"draw":["Jc","2d","Qs","7c","3c","Qc","7s","6c","8d","Td","Jh","Ac","8h","2s","6s"]}],"centre":[[],[]],"phase":"spit","round":1,"scores":[0,0],"called":[false,false],"chosen_centre":null,"last_round":null,"outcome":null}}]}
');
INSERT INTO "lines" VALUES('812e566d04c02c3218afda506f5449b7',2,'[{"type":"called","seat":"A","centre":null}]
');
INSERT INTO "lines" VALUES('812e566d04c02c3218afda506f5449b7',6,'[{"type":"called","seat":"B","centre":null},{"type":"flipped","seat":"A","card":"Qh","centre":0},{"type":"flipped","seat":"B","card":"8s","centre":1},{"type":"play_opened"}]
');
INSERT INTO "lines" VALUES('812e566d04c02c3218afda506f5449b7',8,'[{"type":"played","seat":"A","card":"9h","pile":2,"centre":1},{"type":"drawn","seat":"A","card":"6d","pile":2}]
');
INSERT INTO "lines" VALUES('812e566d04c02c3218afda506f5449b7',10,'[{"type":"played","seat":"B","card":"Tc","pile":0,"centre":1},{"type":"drawn","seat":"B","card":"6s","pile":0}]
');
INSERT INTO "lines" VALUES('812e566d04c02c3218afda506f5449b7',13,'[{"type":"played","seat":"B","card":"Js","pile":1,"centre":1},{"type":"drawn","seat":"B","card":"2s","pile":1},{"type":"blocked"}]
');
INSERT INTO "lines" VALUES('812e566d04c02c3218afda506f5449b7',14,'[{"type":"called","seat":"A","centre":null}]
');
INSERT INTO "lines" VALUES('03b24294ae27d03cddee39bae4075caf',1,'{"type":"spitcore_match","format":1,"revision":1,"seed":"321901062045859503749277967397556948813","events":[{"type":"match_started","rules":{"type":"rules","name":"four_piles","alternate_colours":false,"stack_matches":false,"winner_chooses":false},"table":{"sides":[{"piles":[{"down":[],"up":["Tc"]},{"down":["7h"],"up":["2d"]},{"down":["Ts","9c"],"up":["3d"]},{"down":["Kh","Th","Ah"],"up":["2c"]}],"spit":["8c","3c","6d","Qs","8s","6h","9s","4h","Jh","Qh","5d","4c","9h","4d","3h","Js"],"draw":[]},{"piles":[{"down":[],"up":["6s"]},{"down":["9d"],"up":["Ac"]},{"down":["7s","Jc"],"up":["Ks"]},{"down":["4s","5c","As"],"up":["3s"]}],"spit":["5h","Td","8d","5s","Kd","6c","Qc","Qd","2h","Ad","8h","2s","Kc","7c","7d","Jd"],"draw":[]}],"centre":[[],[]],"phase":"spit","round":1,"scores":[0,0],"called":[false,false],"chosen_centre":null,"last_round":null,"outcome":null}}]}
');
INSERT INTO "lines" VALUES('79ccae883a00748e381768fb8acdd90b',1,'{"type":"spitcore_match","format":1,"revision":1,"seed":"96383456660572024590278845217406800200","events":[{"type":"match_started","rules":{"type":"rules","name":"four_card_row","alternate_colours":false,"stack_matches":false,"winner_chooses":false},"table":{"sides":[{"piles":[{"down":[],"up":["Kh"]},{"down":[],"up":["3d"]},{"down":[],"up":["7s"]},{"down":[],"up":["9d"]}],"spit":["6s","2d","4h","3c","8h","5s","6h","Qd","Ah","As","Tc","4d","7c","Kd","9h","2h","Ac","5c","3h","Ks","Js","4s"],"draw":[]},{"piles":[{"down":[],"up":["Jd"]},{"down":[],"up":["Jh"]},{"down":[],"up":["4c"]},{"down":[],"up":["Jc"]}],"spit":["2c","9c","Qs","Qc","6d","6c","Ad","8d","Ts","8s","7d","5h","Th","Qh","9s","Td","8c","7h","5d","3s","Kc","2s"],"draw":[]}],"centre":[[],[]],"phase":"spit","round":1,"scores":[0,0],"called":[false,false],"chosen_centre":null,"last_round":null,"outcome":null}}]}
');
CREATE TABLE matches (
    id TEXT PRIMARY KEY, bot TEXT, token_a TEXT NOT NULL, token_b TEXT, invite TEXT
);
INSERT INTO "matches" VALUES('812e566d04c02c3218afda506f5449b7',NULL,'e06b857be3998d53aefe11502beea456','7e015ab414ba8dd2e4d4dc5a0e167514',NULL);
INSERT INTO "matches" VALUES('03b24294ae27d03cddee39bae4075caf',NULL,'99679ef6f1dc33f927484736168b80c9',NULL,'67c1ab9c8ddc593be2a022a01be69119');
INSERT INTO "matches" VALUES('79ccae883a00748e381768fb8acdd90b','easy','ee5704fab7cdb78be5a0b5b645319bfb',NULL,NULL);
COMMIT;
