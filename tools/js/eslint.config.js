import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error" } },
  { files: ["src/**"], languageOptions: { globals: globals["shared-node-browser"] } },
  { files: ["examples/**", "docs/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["tests/**", "tools/**"], languageOptions: { globals: globals.node } },
];
