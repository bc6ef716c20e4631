// Runs pocket_compile.py under Pyodide: node pocket_compile.mjs PYODIDE_FOLDER WORK_FOLDER
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [library, work] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(library, "pyodide.mjs")));
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
pyodide.mountNodeFS("/work", work);
try {
  pyodide.runPython("exec(open('/work/pocket_compile.py').read())");
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
