// Compiled, never run: the generated types must take real messages and reject wrong ones.
import type { DoParams, Outcome, Sw20AttackStep, Sw20Command } from "../../clients/js/protocol.js";

export const swing: DoParams = { encounter: "a", command: { do: "attack", actor: "mira", target: "ogre", aim: "neck" } };

// @ts-expect-error: there is no such location.
export const slip: Sw20Command = { do: "attack", actor: "mira", target: "ogre", aim: "knee" };

export const step: Sw20AttackStep = { do: "attack", actor: "mira", dice: { accuracy: [4, 5] } };

// @ts-expect-error: there is no such key.
export const typo: Sw20AttackStep = { do: "attack", actor: "mira", die: {} };

export function caught(outcome: Outcome): string[] {
  return outcome.events.flatMap((event) => (event.type === "binding_added" ? [event.binding.location] : []));
}
