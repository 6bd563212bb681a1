// Lints the page's scripts and these tests, and checks the types of the scripts that have them.

import { join } from "node:path";
import { fileURLToPath } from "node:url";

import js from "@eslint/js";
import { ESLint } from "eslint";
import globals from "globals";
import ts from "typescript";

const root = fileURLToPath(new URL("../..", import.meta.url));
const page = join(root, "assets/web");

const eslint = new ESLint({
  cwd: root,
  overrideConfigFile: true,
  overrideConfig: [
    js.configs.recommended,
    { languageOptions: { globals: globals.browser } },
    { files: ["tests/**"], languageOptions: { globals: globals.node } },
  ],
});
const results = await eslint.lintFiles(["assets/web", "tests/browser/*.js"]);
const lints = await (await eslint.loadFormatter()).format(results);

function checkTypes(file, lib) {
  const program = ts.createProgram([join(page, file)], {
    checkJs: true,
    allowJs: true,
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    types: [],
    target: ts.ScriptTarget.ESNext,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    lib: ["lib.esnext.d.ts", lib],
    // The build writes the other half of each module there.
    rootDirs: [page, process.env.DEFLECTION_BOUND_FOLDER],
  });
  const host = { getCanonicalFileName: String, getCurrentDirectory: () => root, getNewLine: () => "\n" };
  return ts.formatDiagnostics(ts.getPreEmitDiagnostics(program), host);
}

const faults = lints + checkTypes("wire.js", "lib.dom.d.ts") + checkTypes("wire-worker.js", "lib.webworker.d.ts");
process.stderr.write(faults);
process.exitCode = faults ? 1 : 0;
