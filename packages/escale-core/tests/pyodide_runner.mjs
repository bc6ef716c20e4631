// Runs Python under Pyodide: node pyodide_runner.mjs PYODIDE.mjs SCRIPT.py FOLDER...
// The packages in each folder can be imported.
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

const [library, script, ...folders] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(library));
const pyodide = await loadPyodide();
pyodide.runPython("import sys; sys.dont_write_bytecode = True");
for (const [number, folder] of folders.entries()) {
  pyodide.mountNodeFS(`/packages/${number}`, folder);
  pyodide.runPython(`sys.path.append("/packages/${number}")`);
}
try {
  pyodide.runPython(readFileSync(script, "utf8"));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
