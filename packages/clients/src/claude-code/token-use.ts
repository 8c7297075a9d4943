import { asObject, asText, type JsonObject } from "../json.ts";
import { asCount, modelName, type TokenUse } from "../transcripts/token-use.ts";

export function tokenUses(record: JsonObject): TokenUse[] {
  const message = asObject(record.message);
  const [usage, id] = [asObject(message.usage), asText(message.id) || asText(record.uuid)];
  if (record.type !== "assistant" || !id || !message.usage) return [];
  const cacheWrite = asCount(usage.cache_creation_input_tokens);
  return [
    {
      key: id.slice(0, 200),
      // Fast mode has a price of its own.
      model: modelName(message.model) + (usage.speed === "fast" ? "-fast" : ""),
      input: asCount(usage.input_tokens),
      output: asCount(usage.output_tokens),
      cacheRead: asCount(usage.cache_read_input_tokens),
      cacheWrite,
      hourWrite: Math.min(cacheWrite, asCount(asObject(usage.cache_creation).ephemeral_1h_input_tokens)),
    },
  ];
}
