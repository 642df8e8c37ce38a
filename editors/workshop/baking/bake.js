// Runs bake.py in Pyodide, since only the Python that will read compiled files can write them.

import { loadPyodide } from "pyodide";

const [stage, baked] = process.argv.slice(2);
if (!stage || !baked) throw new Error("Give the folder to read, and the folder to write.");

// Without the columns of each instruction, compiled files are a fifth smaller.
const python = await loadPyodide({ env: { PYTHONNODEBUGRANGES: "1" } });
python.mountNodeFS("/stage", stage);
python.mountNodeFS("/baked", baked);
python.runPython("import runpy; runpy.run_path('/stage/bake.py', run_name='__main__')");
