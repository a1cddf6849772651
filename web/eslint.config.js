import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["shell/**", "tests/**"], languageOptions: { globals: { ...globals.browser, importObject: "readonly" } } },
  { files: ["offline.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["tools/**", "tests/**"], languageOptions: { globals: globals.node } },
  { ignores: ["**/*.d.ts"] },
];
