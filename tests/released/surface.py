"""What a program may rely on, as words by subject: the form in which `N.surface.txt` records release N."""

import json
import re

import click


def kinds(schema):
    """The types, references and values that a schema allows. What a list or a map holds is in brackets."""
    if "$ref" in schema:
        return [schema["$ref"].rpartition("/")[2]]
    if "enum" in schema:
        return [f"={value}".replace(" ", "+") for value in schema["enum"]]
    if "discriminator" in schema:
        return [f"={tag}" for tag in schema["discriminator"]["mapping"]]
    if branches := schema.get("anyOf"):
        return [kind for branch in branches for kind in kinds(branch)]
    if isinstance(held := schema.get("items") or schema.get("additionalProperties"), dict):
        return [f"{schema['type']}[{kind}]" for kind in kinds(held)]
    return [schema.get("type", "any")]


def operations(document):
    for path, methods in (document["paths"] | document["webhooks"]).items():
        yield from ((f"{method.upper()} {path}", operation) for method, operation in methods.items())


def requests(document):
    """The schemas that clients send, by name."""
    found = {}
    waiting = [operation.get("requestBody") for route, operation in operations(document) if " /" in route]
    while waiting:
        for name in set(re.findall(r"#/components/schemas/(\w+)", json.dumps(waiting.pop()))) - found.keys():
            found[name] = document["components"]["schemas"][name]
            waiting.append(found[name])
    return found


def offers(document):
    """What may only grow. A member of an answer is marked `!` if it is always there."""
    for route, operation in operations(document):
        words = [operation["operationId"], *(f"tag:{tag}" for tag in operation["tags"])]
        words += ["anonymous"] * ({} in operation["security"])
        for parameter in operation["parameters"]:
            words += [f"{parameter['in']}.{parameter['name']}:{kind}" for kind in kinds(parameter["schema"])]
        for part, message in {"body": operation.get("requestBody", {}), **operation["responses"]}.items():
            words += [part] if message else []
            for media_type, content in message.get("content", {}).items() if part == "body" or part < "3" else ():
                words += [f"{part}:{media_type}:{kind}" for kind in kinds(content.get("schema", {}))]
        yield route, words
    sent = requests(document)
    for name, schema in document["components"]["schemas"].items():
        words = [] if "properties" in schema else kinds(schema)
        for member, described in schema.get("properties", {}).items():
            words += [f"{member}:{kind}" for kind in kinds(described)]
        yield name, words + [f"{member}!" for member in schema.get("required", ()) if name not in sent]


def demands(document):
    """What a request must hold, which may only shrink."""
    for route, operation in operations(document):
        body = ["body"] * operation.get("requestBody", {}).get("required", False)
        yield f"needs {route}", body + [each["name"] for each in operation["parameters"] if each["required"]]
    for name, schema in requests(document).items():
        yield f"needs {name}", schema.get("required", [])


def commands(command, name="letopis"):
    """Each command with its flags, their choices and variables, and its arguments by position."""
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    words = [f"${position}" for position, _ in enumerate(arguments, 1)]
    for option in (each for each in command.params if each not in arguments):
        words += [*option.opts, *option.secondary_opts, *([f"${option.envvar}"] if option.envvar else [])]
        words += [f"{option.opts[-1]}={choice}" for choice in getattr(option.type, "choices", ())]
    yield name, words
    if isinstance(command, click.Group):
        context = click.Context(command)
        for each in command.list_commands(context):
            yield from commands(command.get_command(context, each), f"{name} {each}")
