"""The method `say`: one chat line in, one short reply out."""

from weakref import WeakKeyDictionary

from bolas.encounter.encounter import Encounter
from bolas.encounter.model.values import Json
from bolas.encounter.text.names import unknown
from bolas.hosts.chat.conversation import Conversation
from bolas.hosts.chat.memory import Memory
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
    memory = _memories.setdefault(encounter, Memory())
    command_id = call.stored_id(params.command_id)
    conversation = Conversation(encounter, call.narrator, memory, command_id, plays=params.actor, watches=call.watches)
    return conversation.reply(params.line)
