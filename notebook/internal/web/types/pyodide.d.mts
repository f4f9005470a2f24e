// The site serves the npm package under this name.
export * from "pyodide";
