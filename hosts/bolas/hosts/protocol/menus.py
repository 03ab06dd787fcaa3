"""Actions, the GM's commands and their open arguments, as `actions` gives them."""

from bolas.encounter.model.values import Json
from bolas.encounter.odds.asking import has_odds, named_targets, strangers_to
from bolas.encounter.play.argument import Argument, Form
from bolas.encounter.play.referee import Action
from bolas.hosts.protocol.call import Call
from bolas.replay.story.narration import Narrator


def action(call: Call, listed: Action) -> Json:
    refusal = listed.refusal and call.view.error(listed.refusal)
    fields = {
        "command": call.encounter.ruleset.codec.write(listed.command),
        "legal": refusal is None,
        "refused": refusal and refusal.code,
    }
    if listed.arguments:
        fields["arguments"] = [argument(call.narrator, each, with_text=call.with_text) for each in listed.arguments]
    if call.with_text:
        fields.update(label=call.narrator.command(listed.command), reason=refusal and refusal.text(call.catalogue))
        fields["words"] = call.narrator.command_words(listed.command)
        ruleset, state = call.encounter.ruleset, call.encounter.state
        if refusal is None and has_odds(ruleset, listed.command):
            fields["has_odds"] = not {*named_targets(listed.command)} & {*strangers_to(ruleset, state, call.side)}
    return fields


def form(call: Call, described: Form) -> Json:
    fields: Json = {
        "do": described.do,
        "arguments": [argument(call.narrator, each, with_text=call.with_text) for each in described.arguments],
    }
    if call.with_text:
        fields["label"] = call.narrator.form(described)
        fields["verb"] = call.narrator.verb(described.do)
    return fields


def argument(narrator: Narrator, described: Argument, *, with_text: bool) -> Json:
    def labels(options: tuple[object, ...]) -> list[str]:
        return [narrator.option(described, each) for each in options]

    fields = {key: each for key, each in narrator.view.ruleset.codec.write(described).items() if each is not None}
    if with_text:
        fields["label"] = narrator.argument(described)
        if described.options:
            fields["labels"] = labels(described.options)
        if described.options_by is not None:
            fields["labels_by"] = {key: labels(each) for key, each in described.options_by.items()}
    return fields
