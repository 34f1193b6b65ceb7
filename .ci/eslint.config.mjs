// Lints the host, and checks that it uses nothing that Safari 16.4 and its contemporaries lack. Run by .ci/lint-host.
import { createRequire } from "node:module";

const require = createRequire(process.argv[1]); // npx puts the plugins beside ESLint, not beside this file.
const load = (name) => require(name).default ?? require(name);
const [js, css, compat, language, globals] = [
  "@eslint/js", "@eslint/css", "eslint-plugin-compat", "eslint-plugin-es-x", "globals",
].map(load);

const BROWSERS = ["safari 16.4", "ios_saf 16.4", "chrome 111", "firefox 115", "samsung 22"];
// What the compat plugin misses.
const TOO_NEW = [
  ...["checkVisibility", "showPopover", "hidePopover", "togglePopover", "startViewTransition"].map((property) => ({ property })),
  { object: "AbortSignal", property: "any" },
  { object: "URL", property: "canParse" },
  { object: "URL", property: "parse" },
];

export default [
  { ignores: ["**/vendor/**"] },
  {
    files: ["**/*.js"],
    plugins: { compat, "es-x": language },
    languageOptions: { ecmaVersion: 2023, globals: { ...globals.browser, normnormLibraries: "readonly" } },
    settings: { browsers: BROWSERS, lintAllEsApis: true, ignoreConditionalChecks: true },
    rules: {
      ...js.configs.recommended.rules,
      ...language.configs["flat/restrict-to-es2023"].rules,
      "compat/compat": "error",
      "no-restricted-properties": ["error", ...TOO_NEW],
      "no-unused-vars": ["error", { argsIgnorePattern: "^_", ignoreRestSiblings: true }],
    },
  },
  { files: ["**/offline.js"], languageOptions: { globals: { ...globals.serviceworker, SITE: "readonly" } } },
  {
    files: ["**/*.css"],
    language: "css/css",
    plugins: { css },
    rules: {
      "css/no-invalid-at-rules": "error",
      "css/no-invalid-properties": ["error", { allowUnknownVariables: true }],
      // What every browser had by the end of 2022, and by name what else Safari 16.4 has, or can do without.
      "css/use-baseline": ["error", {
        available: 2022,
        allowAtRules: ["container"],
        allowFunctions: ["color-mix"],
        allowProperties: [
          "accent-color", "container", "container-name", "container-type", "mask", "outline", "resize",
          "scrollbar-width", "text-wrap",
        ],
        allowSelectors: ["has"],
      }],
    },
  },
];
