"""The methods that change nothing."""

from itertools import chain, islice

from bolas.encounter import limits
from bolas.encounter.model.commands import Walk
from bolas.encounter.model.geometry import length_of, route
from bolas.encounter.model.sheet import GM
from bolas.encounter.model.values import Json
from bolas.encounter.odds.asking import has_odds, named_targets, odds_of, preview_of, strangers_to
from bolas.encounter.play.argument import Form
from bolas.encounter.play.referee import Action, Lister, next_actors, off_turn_actors
from bolas.encounter.play.space import at_least, position_of
from bolas.encounter.text.catalogue import package_templates
from bolas.encounter.text.errors import BolasError, InvalidInput, Refused
from bolas.hosts.menu import Menu, argument_json
from bolas.hosts.odds import as_json, catch_text, in_brief
from bolas.hosts.protocol.call import Call
from bolas.hosts.protocol.jsonrpc import Forbidden, MethodNotFound, encode
from bolas.hosts.protocol.params import (
    ActionsParams,
    CarryParams,
    EncounterParams,
    EventsParams,
    MenuParams,
    OddsParams,
    Params,
    PreviewParams,
    RollParams,
    ViewParams,
    WayParams,
    WhyParams,
)
from bolas.hosts.protocol.turns import may_take_back
from bolas.replay.stores.log_format import stored_hash
from bolas.replay.story.narration import status_card


def view(call: Call, params: ViewParams) -> Json:
    encounter = call.open(params.encounter)
    seq = encounter.seq if params.at is None else params.at
    state = call.view.known(encounter.state_at(seq))
    statuses, board, plays = call.view.statuses(state), call.view.board(state), call.plays(state)
    result = {
        "seq": seq,
        "round": state.round,
        "side": state.side,
        "actor": state.actor,
        "winner": state.winner,
        "combatants": statuses,
        "board": board and {**board, "walls": [[list(end) for end in wall] for wall in board["walls"]]},
        "prompt": call.prompt(state.prompt),
        "over": state.over,
        "next_actors": next_actors(encounter.ruleset, state),
        # What another side could do would give its sheets away.
        "off_turn_actors": [who for who in off_turn_actors(encounter.ruleset, state) if call.view.sees(who, seq)],
        "title": encounter.head.title,
        "ruleset": encounter.ruleset.id,
        "dice": "manual" if encounter.manual else "auto",
        "viewer": call.viewer,
        "watches": call.watches,
        "plays": plays,
        "may_take_back": [
            who for who in [seq == encounter.seq and may_take_back(encounter, call.view)] if who in plays
        ],
        "opening": call.cache.opening(params.encounter),
    }
    if call.viewer == GM:
        result["players_side"] = encounter.ruleset.hints.players_side(encounter.state_at(0))
    if params.text:
        result["turn"] = call.narrator.turn(encounter.state_at(seq))
        narrator, fields = call.narrator, call.narrator.summary_fields(statuses)
        result["summary"] = {
            "fields": {field: call.catalogue.word("field", field) for field in fields},
            "combatants": {
                who: {field: narrator.field(status, field) for field in fields} for who, status in statuses.items()
            },
        }
        result["glance"] = {who: status_card(narrator, state, who, timed=True) for who in statuses}
        result["entries"] = {who: narrator.entry(sheet) for who in statuses if (sheet := call.view.sheet(state, who))}
        result["abilities"] = {who: told for who in statuses if (told := narrator.abilities(state, who))}
        if call.viewer == GM and seq == encounter.seq:
            travels = {"undo": encounter.undoable, "redo": encounter.redoable}
            result |= {method: narrator.action(began) for method, began in travels.items() if began}
    return result


def events(call: Call, params: EventsParams) -> Json:
    wanted = call.open(params.encounter).events(params.after)
    call.let_go()
    return {"events": list(islice(call.events(wanted), params.limit))}


def actions(call: Call, params: ActionsParams) -> Json:
    encounter = call.open(params.encounter)
    if call.with_text:
        call.narrator.name_belongings(encounter.state)
    if params.actor is not None:
        call.check_controls(params.actor)
        listed = encounter.actions(params.actor, language=call.catalogue.language)
        return {"seq": encounter.seq, "actions": [action(call, each) for each in listed]}
    if call.viewer != GM:
        raise InvalidInput("missing_key", name="actor")
    forms = [form(call, each) for each in encounter.gm_commands()]
    return {"seq": encounter.seq, "actions": [], "gm_commands": forms}


def menu(call: Call, params: MenuParams) -> Json:
    encounter = call.open(params.encounter)
    call.check_plays(params.actor)
    if params.target is not None:
        call.view.check_knows(encounter.state, params.target)
    built = Menu(encounter, params.actor, call.narrator)
    if params.ability is not None:
        items = built.items_of(params.ability)
    else:
        items = built.items(folds=not params.whole) if params.target is None else built.items_at(params.target)
    return {"seq": encounter.seq, "items": items, "again": built.again(), "spent": built.is_spent()}


def odds(call: Call, params: OddsParams) -> Json:
    encounter = call.open(params.encounter)
    command, state = call.own_command(params.command), encounter.state
    call.let_go()
    try:
        found = odds_of(encounter.ruleset, state, command, call.side)
    except InvalidInput as error:
        raise error.at("command") from None
    return as_json(found) | ({"text": in_brief(found, command, state, call.catalogue)} if params.text else {})


def preview(call: Call, params: PreviewParams) -> Json:
    encounter = call.open(params.encounter)
    command = call.own_command(params.command)
    try:
        catch = preview_of(encounter.ruleset, encounter.state, command, call.side)
    except InvalidInput as error:
        raise error.at("command") from None
    result = {"seq": encounter.seq, "caught": [each._asdict() for each in catch.caught], "is_drawn": catch.is_drawn}
    return result | ({"text": catch_text(catch, call.catalogue)} if params.text else {})


def way(call: Call, params: WayParams) -> Json:
    encounter = call.open(params.encounter)
    call.check_controls(params.actor)
    ruleset, seq, options = encounter.ruleset, encounter.seq, encounter.state.options
    if not getattr(options, "distances", None):
        raise Refused("distances_are_off")
    walk = next(cls for cls in (rule.command for rule in ruleset.all_rules.values()) if issubclass(cls, Walk))
    rule = ruleset.all_rules[walk.do]
    state, against_all = Lister(ruleset, encounter.state, params.actor).footing(rule)
    call.let_go()

    def refusal_of(command: Walk) -> Refused | None:
        try:
            if against_all is None:
                rule.check(state, command)
        except Refused as refusal:
            return refusal
        return against_all

    start = position_of(state[params.actor])
    via = route(options.walls, start, params.to)[1:-1][: limits.PATH_POINTS]
    command, points = walk(params.actor, to=params.to, via=via), (start, *via, params.to)
    # Whoever may move at all is refused a move to where they stand only because it goes nowhere.
    refusal, standing = refusal_of(command), refusal_of(walk(params.actor, to=start))
    asked = rule.arguments(state, command) if rule.arguments and standing and standing.code == "no_change" else ()
    return {
        "seq": seq,
        "command": ruleset.codec.write(command),
        "points": [list(each) for each in points],
        "metres": at_least(length_of(points)),
        "paces": [
            {"pace": pace, "metres": metres} | ({"label": call.catalogue.word("pace", pace)} if params.text else {})
            for each in asked
            for pace, metres in (each.paces or {}).items()
        ],
        "refusal": refusal and call.error(refusal),
    }


def carry(call: Call, params: CarryParams) -> Json:
    encounter = call.open(params.encounter)
    if call.viewer != GM and params.side not in (None, call.viewer):
        raise Forbidden("not_your_side", side=params.side)
    carried = encounter.carry(params.side if call.viewer == GM else call.viewer)
    return {"side": carried.side, "combatants": carried.combatants, "dead": carried.dead}


def list_encounters(call: Call, params: Params) -> Json:
    archive = call.cache.archive
    ids = archive.ids() if call.only is None else [each for each in call.only if each in archive]
    # Players' pages ask often, and a link may have been through more fights than are kept open.
    is_settled = call.viewer == GM or call.only is not None
    result: Json = {"encounters": [each for each in ids if is_settled or _has_viewer(call, each)]}
    return result | ({"viewer": call.viewer} if params.text else {})


def export(call: Call, params: EncounterParams) -> Json:
    encounter = call.open(params.encounter)
    if call.viewer == GM:
        lines = list(call.cache.archive.store(params.encounter).lines())
        log = b"".join(line + b"\n" for line in lines).decode()
        return {"log": log, "head": stored_hash(lines[-1]), "opening": call.cache.opening(params.encounter)}
    # No later hashes: from two of them, guesses at the hidden figures in between could be tried.
    logged, opening = encounter.events(), call.cache.opening(params.encounter)
    call.let_go()
    log = "".join(encode(line) + "\n" for line in chain([call.view.head(encounter.head)], call.events(logged)))
    return {"log": log, "head": None, "opening": opening}


def why(call: Call, params: WhyParams) -> Json:
    from bolas.replay.story.why import why as explain

    encounter = call.open(params.encounter)
    return explain(encounter, params.who, params.field, params.at, call.viewer, call.language).to_json()


def roll(call: Call, params: RollParams) -> Json:
    from bolas.rules.sword_world import bcdice

    return bcdice.roll(params.command, system=params.system, dice=params.dice, language=call.language).to_json()


def words(call: Call, params: Params) -> Json:
    """Return the own texts of the custom elements in `clients/js`."""
    own = package_templates("bolas.hosts", call.language)
    parts = {
        part: {code.removeprefix(f"{part}."): text for code, text in own.items() if code.startswith(f"{part}.")}
        for part in ("panel",)
    }
    return {"lang": call.language, "words": parts}


def tokens(call: Call, params: EncounterParams) -> Json:
    if call.token_for is None:
        raise MethodNotFound("no_tokens")
    sides = dict.fromkeys(sheet.side for sheet in call.open(params.encounter).sheets)
    return {"tokens": {side: call.token_for(params.encounter, side) for side in sides}}


def _has_viewer(call: Call, encounter_id: str) -> bool:
    try:
        call.open(encounter_id)
    except BolasError:
        return False
    return True


def action(call: Call, listed: Action) -> Json:
    refusal = listed.refusal and call.view.error(listed.refusal)
    fields = {
        "command": call.encounter.ruleset.codec.write(listed.command),
        "legal": refusal is None,
        "refused": refusal and refusal.code,
    }
    fields |= {key: metres for key in ("range", "radius") if (metres := getattr(listed, key)) is not None}
    if listed.arguments:
        fields["arguments"] = [
            argument_json(call.narrator, each, with_text=call.with_text) for each in listed.arguments
        ]
    if call.with_text:
        fields.update(label=call.narrator.command(listed.command), reason=refusal and refusal.text(call.catalogue))
        fields["words"] = call.narrator.command_words(listed.command)
        if summary := listed.summary:
            fields["summary"] = summary
        ruleset, state = call.encounter.ruleset, call.encounter.state
        if refusal is None and has_odds(ruleset, listed.command):
            fields["has_odds"] = not {*named_targets(listed.command)} & {*strangers_to(ruleset, state, call.side)}
    return fields


def form(call: Call, described: Form) -> Json:
    fields: Json = {
        "do": described.do,
        "arguments": [argument_json(call.narrator, each, with_text=call.with_text) for each in described.arguments],
    }
    if call.with_text:
        fields["label"] = call.narrator.form(described)
        fields["verb"] = call.narrator.verb(described.do)
    return fields
