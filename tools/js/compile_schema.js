// Compiles the JSON Schema with Ajv's strict mode, which throws at anything ambiguous.

import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";

const schema = JSON.parse(readFileSync("src/spitcore/records/schema.json", "utf8"));
const ajv = new Ajv({ strict: true }).addSchema(schema, "spitcore");
for (const name of Object.keys(schema.$defs)) ajv.getSchema(`spitcore#/$defs/${name}`);
ajv.getSchema("spitcore");
