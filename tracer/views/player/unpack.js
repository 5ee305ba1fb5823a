// Rebuild a story from its pool. An entry refers only to entries before it.

export function unpack(json) {
  const { root, pool, kinds, defaults, words, math } = JSON.parse(json);
  const values = [];
  const named = (names, parts) => Object.fromEntries(names.map((name, i) => [name, parts[i]]));
  const built = ([kind, ...positions]) => {
    if (typeof kind === "string") {
      const [text, denominator = ""] = kind.split("/");
      return { type: "Number", text, denominator };
    }
    const [type, ...fields] = kinds[kind];
    const parts = positions.map((position) => values[position]);
    switch (type) {
      case "Array":
        return parts;
      case "Object":
        return named(fields, parts);
      case "Phrase":
        return { type, key: fields[0], slots: named(fields.slice(1), parts) };
      case "Formula":
        return { type, latex: fields[0], slots: named(fields.slice(1), parts) };
      default:
        return { type, ...defaults[type], ...named(fields, parts) };
    }
  };
  for (const entry of pool) values.push(Array.isArray(entry) ? built(entry) : entry);
  return { ...values[root], words, math };
}
