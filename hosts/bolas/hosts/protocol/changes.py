"""The methods that add to a log."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from bolas.encounter.codec.written import split_table
from bolas.encounter.encounter import Encounter, Outcome
from bolas.encounter.model.commands import ActorCommand
from bolas.encounter.model.values import Json
from bolas.encounter.play.dice import is_guessable, new_seed
from bolas.encounter.record.log import Entry
from bolas.encounter.text.errors import InputWarning, InvalidInput, Refused
from bolas.hosts.chat_commands.conversation import Conversation, Memory
from bolas.hosts.protocol.call import Call
from bolas.hosts.protocol.params import AnswerParams, ChangeParams, CreateParams, DoParams, SayParams, TravelParams
from bolas.hosts.scenarios.scenario import Scenario, read_scenario


def create(call: Call, params: CreateParams) -> Json:
    scenario = read_stepless(params.scenario)
    command_id = call.stored_id(params.command_id)
    if params.encounter in call.cache.archive:
        outcome = call.open(params.encounter).outcome_of(command_id)
        if outcome is None or outcome.events[0].seq != 1:
            raise Refused("encounter_exists", name=params.encounter)
    else:
        seed = new_seed() if scenario.seed is None else scenario.seed
        started = scenario.start(seed=seed, manual=params.dice == "manual", scripted_dice=False)
        first = Entry(tuple(started.events()), command_id)
        call.enter(call.cache.create(params.encounter, started.head, first))
        outcome = Outcome(started.seq, first.events, started.prompt)
    weak_seed = [InputWarning("guessable_seed").at("scenario.seed")] if is_guessable(scenario.seed) else []
    warnings = [{"code": each.code, "message": each.text(call.catalogue)} for each in (*scenario.warnings, *weak_seed)]
    result = {**call.outcome(outcome), "opening": call.cache.opening(params.encounter)}
    return result | ({"warnings": warnings} if warnings else {})


def do(call: Call, params: DoParams) -> Json:
    def play(encounter: Encounter, command_id: str | None) -> Outcome:
        command = call.own_command(params.command)
        if isinstance(command, ActorCommand):
            call.check_plays(command.actor)
        try:
            with call.minding_the_prompt():
                return encounter.do(command, command_id=command_id, expected_seq=params.expected_seq)
        except InvalidInput as error:
            raise error.at("command") from None

    return once(call, params, play)


def answer(call: Call, params: AnswerParams) -> Json:
    def reply(encounter: Encounter, command_id: str | None) -> Outcome:
        asked, value = encounter.prompt, params.value
        if asked is not None and call.view.prompt(asked) is None:
            raise Refused("stale_prompt", prompt=None)
        try:
            if asked is not None and asked.seq == params.prompt:
                call.check_plays(asked.who)
                if asked.dice is not None and isinstance(value, str):
                    from bolas.rules.sword_world.bcdice import faces_in_result

                    value = faces_in_result(value)
            return encounter.answer(params.prompt, value, command_id=command_id)
        except InvalidInput as error:
            raise error.at("value") from None

    return once(call, params, reply)


def travel(move: Callable[..., Outcome]) -> Callable[[Call, TravelParams], Json]:
    """Return the method for `Encounter.undo`, `redo` or `void`."""
    return lambda call, params: once(
        call, params, lambda encounter, stored: move(encounter, command_id=stored, expected_seq=params.expected_seq)
    )


def once(call: Call, params: ChangeParams, change: Callable[[Encounter, str | None], Outcome]) -> Json:
    # A repeat is answered before any check, since what was allowed then may not be now.
    encounter = call.open(params.encounter)
    command_id = call.stored_id(params.command_id)
    return call.outcome(encounter.outcome_of(command_id) or change(encounter, command_id))


def read_stepless(document: Json) -> Scenario:
    """Check the `scenario` param."""
    try:
        named, rest = split_table(document, ("step", "logged_version"))
        if "logged_version" in named:
            raise InvalidInput("no_logged_version").at("logged_version")
        if named.get("step", []) != []:
            raise InvalidInput("no_steps").at("step")
        return read_scenario(rest)
    except InvalidInput as error:
        raise error.at("scenario") from None


# A memory goes when its encounter leaves the cache, as it does when another program writes to the log.
_memories: WeakKeyDictionary[Encounter, Memory] = WeakKeyDictionary()


def say(call: Call, params: SayParams) -> Json:
    encounter = call.open(params.encounter)
    if params.actor is not None:
        try:
            call.check_plays(params.actor)
        except InvalidInput as error:
            raise error.at("actor") from None
    memory, command_id = _memory_of(encounter), call.stored_id(params.command_id)
    if command_id is None or call.watches:
        return conversation(call, command_id, params.actor).reply(params.line)
    # A message that is delivered twice must not play the second time, when it was refused the first.
    reply = memory.reply_to(command_id, params.line)
    reply = reply or conversation(call, command_id, params.actor).reply(params.line)
    if not reply["played"]:
        memory.keep_reply(command_id, params.line, reply)
    return reply


def conversation(call: Call, stored_id: str | None, plays: str | None = None) -> Conversation:
    """Return the caller's conversation with the encounter that the call has opened."""
    memory = _memory_of(call.encounter)
    seat = tuple(call.plays(call.encounter.state)) if call.seats else None
    return Conversation(call.encounter, call.narrator, memory, stored_id, plays=plays, seat=seat, watches=call.watches)


def _memory_of(encounter: Encounter) -> Memory:
    return _memories.setdefault(encounter, Memory())
