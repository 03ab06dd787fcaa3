"""Actions, the GM's commands and their open arguments, as `actions` gives them."""

from bolas.encounter.model.values import Json
from bolas.encounter.play.argument import Argument, Form
from bolas.encounter.play.referee import Action
from bolas.hosts.protocol.call import Call


def action(call: Call, listed: Action) -> Json:
    refusal = listed.refusal and call.view.error(listed.refusal)
    fields = {
        "command": call.encounter.ruleset.codec.write(listed.command),
        "legal": refusal is None,
        "refused": refusal and refusal.code,
    }
    if listed.arguments:
        fields["arguments"] = [_argument(call, each) for each in listed.arguments]
    if call.with_text:
        fields.update(label=call.narrator.command(listed.command), reason=refusal and refusal.text(call.catalogue))
    return fields


def form(call: Call, described: Form) -> Json:
    fields: Json = {"do": described.do, "arguments": [_argument(call, each) for each in described.arguments]}
    if call.with_text:
        fields["label"] = call.narrator.form(described)
    return fields


def _argument(call: Call, argument: Argument) -> Json:
    def labels(options: tuple[object, ...]) -> list[str]:
        return [call.narrator.option(argument, each) for each in options]

    fields = {key: each for key, each in call.encounter.ruleset.codec.write(argument).items() if each is not None}
    if call.with_text:
        fields["label"] = call.narrator.argument(argument)
        if argument.options:
            fields["labels"] = labels(argument.options)
        if argument.options_by is not None:
            fields["labels_by"] = {key: labels(each) for key, each in argument.options_by.items()}
    return fields
