// The public top-level names of a file, as the languages' own parsers see them.
import { execFileSync } from "node:child_process";
import ts from "typescript-6";

function boundNames(name: ts.BindingName): string[] {
  if (ts.isIdentifier(name)) return [name.text];
  return name.elements.flatMap((element) => (ts.isBindingElement(element) ? boundNames(element.name) : []));
}

function exportedBy(statement: ts.Statement): string[] {
  if (ts.isExportDeclaration(statement)) {
    const { exportClause: clause } = statement;
    if (!clause) return [];
    return ts.isNamedExports(clause) ? clause.elements.map(({ name }) => name.text) : [clause.name.text];
  }
  const modifiers = ts.canHaveModifiers(statement) ? ts.getModifiers(statement) : [];
  if (!modifiers?.some(({ kind }) => kind === ts.SyntaxKind.ExportKeyword)) return [];
  if (ts.isVariableStatement(statement))
    return statement.declarationList.declarations.flatMap(({ name }) => boundNames(name));
  const { name } = statement as ts.DeclarationStatement;
  return name ? [name.text] : [];
}

export const scriptExports = (path: string, text: string): string[] =>
  ts.createSourceFile(path, text, ts.ScriptTarget.Latest).statements.flatMap(exportedBy);

const PYTHON = `
import ast, json, sys
def names(node):
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)): return [node.name]
    targets = node.targets if isinstance(node, ast.Assign) else [node.target] if isinstance(node, ast.AnnAssign) else []
    return [it.id for target in targets for it in ast.walk(target) if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)]
def public(path):
    try: body = ast.parse(open(path, "rb").read()).body
    except SyntaxError: return []
    return [name for node in body for name in names(node) if not name.startswith("_")]
print(json.dumps({path: public(path) for path in json.load(sys.stdin)}))`;

/** By path: functions, classes and assigned names without a leading underscore. A file that `ast` refuses has none. */
export const pythonNames = (root: string, paths: string[]): Record<string, string[]> =>
  JSON.parse(
    execFileSync("python3", ["-W", "ignore", "-c", PYTHON], {
      cwd: root,
      input: JSON.stringify(paths),
      encoding: "utf8",
    }),
  );
