import msgspec

from letopis.engine.values import Value, published_as


def test_a_renamed_struct_keeps_its_schemas_name():
    @published_as("Before")
    class After(Value, frozen=True):
        size: int

    assert list(msgspec.json.schema(After)["$defs"]) == ["Before"]
