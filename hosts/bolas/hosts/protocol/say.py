"""The method `say`: one chat line in, one short reply out."""

from weakref import WeakKeyDictionary

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.values import Json
from bolas.encounter.text.names import unknown
from bolas.hosts.chat_commands.conversation import Conversation
from bolas.hosts.chat_commands.memory import Memory
from bolas.hosts.protocol.call import Call
from bolas.hosts.protocol.params import SayParams

# A memory goes when its encounter leaves the cache, as it does when another program writes to the log.
_memories: WeakKeyDictionary[Encounter, Memory] = WeakKeyDictionary()


def say(call: Call, params: SayParams) -> Json:
    encounter = call.open(params.encounter)
    if params.actor is not None:
        if params.actor not in encounter.state.combatants:
            raise unknown("combatant", params.actor, encounter.state.combatants).at("actor")
        call.check_controls(params.actor)
    memory, command_id = _memory_of(encounter), call.stored_id(params.command_id)
    if command_id is None or call.watches:
        return conversation(call, params.command_id, params.actor).reply(params.line)
    # A message that is delivered twice must not play the second time, when it was refused the first.
    reply = memory.reply_to(command_id, params.line)
    reply = reply or conversation(call, params.command_id, params.actor).reply(params.line)
    if not reply["played"]:
        memory.keep_reply(command_id, params.line, reply)
    return reply


def conversation(call: Call, command_id: str | None, plays: str | None = None) -> Conversation:
    """Return the caller's conversation with the encounter that the call has opened."""
    memory, stored = _memory_of(call.encounter), call.stored_id(command_id)
    return Conversation(call.encounter, call.narrator, memory, stored, plays=plays, watches=call.watches)


def _memory_of(encounter: Encounter) -> Memory:
    return _memories.setdefault(encounter, Memory())
