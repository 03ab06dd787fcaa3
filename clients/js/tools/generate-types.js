// Turns the output of `bolas schema`, on standard input, into protocol.d.ts. Run it with `npm run types`.
import { text } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

const { $defs } = JSON.parse(await text(process.stdin));
// Only under an object root does the generator write the shapes that nothing else refers to.
const types = await compile({ type: "object", additionalProperties: false, $defs }, "Bolas", {
  bannerComment: "// Generated from `bolas schema` by `npm run types`. Do not edit.",
  unreachableDefinitions: true,
  style: { printWidth: 120 },
});
const withoutBacklinks = types.replace(/( \*\n)? \* This interface was referenced by .*\n \* via the .*\n/g, "");
process.stdout.write(withoutBacklinks.replaceAll("/**\n */\n", "").replace("export interface Bolas {}\n", ""));
