// `tsc`, less the scripts that biome.jsonc leaves out. The command itself reports on every file that is imported.

import ts from "typescript";

const resolve = ts.sys.resolvePath;

/** @param {string} path */
const readConfig = (path) => ts.readConfigFile(path, ts.sys.readFile).config;

/** @type {string[]} */
const patterns = readConfig("biome.jsonc").files.includes;
const exceptions = new Set(patterns.filter((each) => each.startsWith("!")).map((each) => resolve(each.slice(1))));

/**
 * The script with every parameter declared `any`. TypeScript would read `token = null` as "nothing but null".
 * @param {string} source
 */
function withOpenParameters(source) {
  /** @type {number[]} */
  const starts = [];
  /** @param {ts.Node} node */
  function visit(node) {
    if (ts.isParameter(node) && (node.initializer || !ts.isIdentifier(node.name))) starts.push(node.pos);
    ts.forEachChild(node, visit);
  }
  visit(ts.createSourceFile("script.js", source, ts.ScriptTarget.Latest));
  return [0, ...starts].map((start, index) => source.slice(start, starts[index])).join("\n/** @type {any} */");
}

const { options, fileNames, errors } = ts.parseJsonConfigFileContent(readConfig("tsconfig.json"), ts.sys, resolve("."));
const host = ts.createCompilerHost(options);
/** @param {string} path */
host.readFile = (path) => {
  const source = ts.sys.readFile(path);
  return source && exceptions.has(resolve(path)) ? withOpenParameters(source) : source;
};

const checked = fileNames.filter((path) => !exceptions.has(resolve(path)));
const program = ts.createProgram(checked, options, host);
const found = checked.flatMap((path) => ts.getPreEmitDiagnostics(program, program.getSourceFile(path)));
ts.sys.write(ts.formatDiagnostics([...errors, ...found], host));
ts.sys.exit(errors.length || found.length ? 1 : 0);
