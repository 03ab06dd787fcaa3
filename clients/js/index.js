export { BolasError, Client } from "./client.js";
export { httpClient } from "./http.js";
export { pyodideClient } from "./pyodide.js";
