// For the type check: a server gives the client's files to a page as ./client/.
declare module "*/client/index.js" {
  export * from "bolas-client";
}
declare module "*/client/panel.js";
declare module "*/client/panel/dom.js";
