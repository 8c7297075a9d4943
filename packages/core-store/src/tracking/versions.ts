// Triggers give each write to a field a version with a random id, and mark the versions that it replaced. A merge can
// then tell a later edit from a conflict without trusting a clock. Versions hold none of the user's text.
// All SQL here belongs to migrations, so what it gives for the same arguments must never change.

/** A part of a row that is edited and merged on its own. */
export interface VersionedField {
  name: string;
  /** Columns, or `column.key` in a JSON column. Several move together. The default is the field's name. */
  paths?: string[];
  /** The value is a JSON list, or a text of paragraphs, and what two stores append to it is combined. */
  appends?: "list" | "text";
  /** Only rows whose column has this value have the field. */
  only?: [column: string, value: string];
}

/** A table whose rows are merged field by field. */
export interface VersionedTable {
  name: string;
  key: string[];
  fields: VersionedField[];
  /** The key is a name and not an id, so rows can be renamed, and an insert always replaces the row of that name. */
  hasNaturalKey?: true;
  /** SQL that is true if `row` was never edited, for rows that are older than the triggers. */
  isUnedited?: string;
}

export interface FieldVersion {
  field: string;
  id: string;
  /** The time only orders versions that did not know of each other. */
  at: number;
  /**
   * `set` replaced the value and `append` added to it. `legacy` is a value of unknown history, `initial` is such a
   * value that was never edited, and `restored` came back with its row after a removal.
   */
  kind: "set" | "append" | "legacy" | "initial" | "restored";
  /** How much of the value it wrote: a list's items, or a text's bytes with one separator. */
  size: number;
  /** `replaced` was overwritten or removed by someone who had it. `lost` lost a conflict. */
  state: "current" | "replaced" | "lost";
}

const OF_FIELD = "name = new.name AND key = new.key AND field = new.field";
const REPLACE = "UPDATE versions SET state = 'replaced', size = 0 WHERE state = 'current'";

/** The view stands in for a stored procedure. It keeps the triggers short, and every connection has to parse them. */
export const VERSIONS_SQL = `CREATE TABLE versions (
    name TEXT NOT NULL,
    key TEXT NOT NULL,
    field TEXT NOT NULL,
    id TEXT NOT NULL,
    at INTEGER NOT NULL,
    kind TEXT NOT NULL CHECK (kind IN ('set', 'append', 'legacy', 'initial', 'restored')),
    size INTEGER NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('current', 'replaced', 'lost')),
    PRIMARY KEY (name, key, field, id)
  ) STRICT, WITHOUT ROWID;
  CREATE VIEW field_writes (name, key, field, is_append, size) AS SELECT 0, 0, 0, 0, 0 WHERE false;
  CREATE TRIGGER field_writes_insert INSTEAD OF INSERT ON field_writes BEGIN
    ${REPLACE} AND ${OF_FIELD} AND new.is_append IS NOT true;
    INSERT INTO versions SELECT new.name, new.key, new.field, lower(hex(randomblob(8))),
      max(CAST(unixepoch('subsec') * 1000 AS INTEGER), ifnull(max(at) + 1, 0)), iif(new.is_append, 'append', 'set'),
      ifnull(new.size, 0) - ifnull(sum(size), 0), 'current' FROM versions WHERE ${OF_FIELD};
  END;`;

export const pathsOf = ({ name, paths = [name] }: VersionedField): string[] => paths;

const keySql = (key: string[], row: string): string => `json_array(${key.map((it) => `${row}.${it}`)})`;

const valueSql = (field: VersionedField, row: string): string =>
  `(${pathsOf(field).map((path) => `${row}.${path.replace(/\.(.*)/, " -> '$1'")}`)})`;

const hasFieldSql = ({ only }: VersionedField, row: string): string =>
  only ? `${row}.${only[0]} = '${only[1]}'` : "1";

function sizeSql(field: VersionedField, row: string): string {
  if (field.appends === "list") return `json_array_length${valueSql(field, row)}`;
  return field.appends === "text" ? `length(CAST(${valueSql(field, row)} AS BLOB)) + 2` : "0";
}

function isAppendSql(field: VersionedField): string {
  const [before, after] = [valueSql(field, "old"), valueSql(field, "new")];
  if (field.appends === "list")
    return `${before} = '[]' OR instr(${after}, substr(${before}, 1, length${before} - 1) || ',') = 1`;
  return field.appends === "text" ? `instr(${after}, ${before} || char(10, 10)) = 1` : "0";
}

/** Gives existing rows a version, named after their last change so that two stores that agreed still do. */
function seedSql({ name, key, fields, isUnedited = "false" }: VersionedTable): string {
  const rowKey = keySql(key, "row");
  const seed = (field: VersionedField): string =>
    `INSERT INTO versions SELECT '${name}', ${rowKey}, '${field.name}',
       iif(${isUnedited}, 'initial', 'legacy-' || ifnull(changes.at, 0)), iif(${isUnedited}, 0, ifnull(changes.at, 0)),
       iif(${isUnedited}, 'initial', 'legacy'), ifnull(${sizeSql(field, "row")}, 0), 'current'
     FROM ${name} AS row LEFT JOIN changes ON changes.name = '${name}' AND changes.key = ${rowKey}
     WHERE ${hasFieldSql(field, "row")};`;
  return fields.map(seed).join("\n");
}

/** Records a write to each field of `new` that differs from `old`, or to all of them if the row is new. */
function writeSql({ name, key, fields }: VersionedTable, isNewRow: boolean): string {
  const writes = fields.map((field) => {
    const isChanged = isNewRow ? "1" : `${valueSql(field, "old")} IS NOT ${valueSql(field, "new")}`;
    const isAppend = isNewRow ? Number(Boolean(field.appends)) : isAppendSql(field);
    return `(${hasFieldSql(field, "new")} AND ${isChanged}, '${field.name}', ${isAppend}, ${sizeSql(field, "new")})`;
  });
  return `INSERT INTO field_writes SELECT '${name}', ${keySql(key, "new")}, column2, column3, column4
    FROM (VALUES ${writes}) WHERE column1;`;
}

/** The migration that starts to keep versions of a table's fields. The table must be `tracked` already. */
export function versioned(table: VersionedTable): string {
  const { name, key, hasNaturalKey } = table;
  const ofRow = (row: string): string => `name = '${name}' AND key = ${keySql(key, row)}`;
  const remove = (row: string): string => `${REPLACE} AND ${ofRow(row)};`;
  const trigger = (suffix: string, event: string, when: string, body: string): string =>
    `CREATE TRIGGER ${name}_versions_${suffix} ${event} ON ${name} WHEN ${when} BEGIN ${body} END;`;
  const isSameKey = `${keySql(key, "old")} = ${keySql(key, "new")}`;
  // A row that an import brings, or that replaces another, has its versions already.
  const isNew = `NOT EXISTS (SELECT 1 FROM versions WHERE ${ofRow("new")} AND state = 'current')`;
  const common =
    seedSql(table) +
    trigger("insert", "AFTER INSERT", isNew, writeSql(table, true)) +
    trigger("update", "AFTER UPDATE", isSameKey, writeSql(table, false)) +
    trigger("delete", "AFTER DELETE", "1", remove("old"));
  if (!hasNaturalKey) return common;
  // A replacement fires no update trigger by itself, so it is first carried out as an update.
  const columns = [...new Set(table.fields.flatMap(pathsOf))];
  const update = `UPDATE ${name} SET ${columns.map((it) => `${it} = new.${it}`)}
    WHERE ${key.map((it) => `${it} = new.${it}`).join(" AND ")};`;
  const rename = remove("old") + remove("new") + writeSql(table, true);
  const onReplace = trigger("replace", "BEFORE INSERT", "1", update);
  return common + onReplace + trigger("rename", "AFTER UPDATE", `NOT ${isSameKey}`, rename);
}
