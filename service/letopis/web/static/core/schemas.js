// The service's own description of what it accepts, from which forms are made.

import { Api } from "./api.js";

/** The schemas of the actions, by type, with references resolved and null left implicit. */
export async function actionSchemas() {
  const schemas = await new Api().get(new URL("actions.json", import.meta.url).href);

  function plain({ $ref, anyOf, ...schema }) {
    if ($ref) return { ...plain(schemas[$ref.split("/").pop()]), ...schema };
    if (anyOf) return { ...plain(anyOf.find((each) => each.type !== "null")), ...schema };
    for (const part of ["items", "additionalProperties"]) schema[part] &&= plain(schema[part]);
    schema.properties &&= Object.fromEntries(Object.entries(schema.properties).map(([name, of]) => [name, plain(of)]));
    return schema;
  }

  const members = schemas.Action.oneOf.map(plain);
  return Object.fromEntries(members.map((member) => [member.properties.type.enum[0], member]));
}
