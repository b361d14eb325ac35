import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

export default [
  { ignores: [".venv"] },
  js.configs.recommended,
  { ...compat.configs["flat/recommended"], files: ["src/**/*.js"], settings: { lintAllEsApis: true } },
  { files: ["**/*.js"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.{cjs,mjs}"], languageOptions: { globals: globals.node } },
];
