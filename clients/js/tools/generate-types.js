// Turns the output of `bolas schema`, on standard input, into protocol.d.ts. Run it with `npm run types`.
import { text } from "node:stream/consumers";
import { compile } from "json-schema-to-typescript";

const { $defs } = JSON.parse(await text(process.stdin));
// A step is a command with a script. JSON Schema cannot extend a closed record, but TypeScript can.
for (const [name, step] of Object.entries($defs)) {
  const command = name.replace(/Step$/, "Command");
  if (command === name || !(command in $defs)) continue;
  const script = Object.entries(step.properties).filter(([key]) => !(key in $defs[command].properties));
  $defs.StepScript = { type: "object", additionalProperties: false, properties: Object.fromEntries(script) };
  $defs[name] = { allOf: [{ $ref: `#/$defs/${command}` }, { $ref: "#/$defs/StepScript" }] };
}
// Only under an object root does the generator write the shapes that nothing else refers to.
const types = await compile({ type: "object", additionalProperties: false, $defs }, "Bolas", {
  bannerComment: "// @generated from `bolas schema`. Do not edit: run `npm run types` at the top of the repository.",
  unreachableDefinitions: true,
  style: { printWidth: 120 },
});
const withoutBacklinks = types.replace(/( \*\n)? \* This interface was referenced by .*\n \* via the .*\n/g, "");
process.stdout.write(withoutBacklinks.replaceAll("/**\n */\n", "").replace("export interface Bolas {}\n", ""));
