// What each symbol says, by the languages' own parsers. They share no code with Lorepin's.
import { execFileSync } from "node:child_process";
import ts from "typescript-6";

/** By `path#name`. */
export type Symbols = Map<string, string>;

function dump(node: ts.Node): string {
  if (ts.isParenthesizedExpression(node)) return dump(node.expression);
  if (ts.isParenthesizedTypeNode(node)) return dump(node.type);
  if (node.kind === ts.SyntaxKind.ExportKeyword || node.kind === ts.SyntaxKind.DefaultKeyword) return "";
  const {
    text = "",
    operator = "",
    token = "",
  } = node as { text?: string; operator?: number; token?: number };
  let children = "";
  node.forEachChild((child) => {
    children += dump(child);
  });
  const binding = ts.isVariableDeclarationList(node) ? node.flags & ts.NodeFlags.BlockScoped : "";
  return `(${node.kind} ${JSON.stringify(text)} ${operator} ${token} ${binding}${children})`;
}

function declared(statement: ts.Statement): [name: string, node: ts.Node][] {
  if (ts.isVariableStatement(statement))
    return statement.declarationList.declarations.flatMap((it) =>
      ts.isIdentifier(it.name) ? [[it.name.text, it]] : [],
    );
  const name = (statement as ts.DeclarationStatement).name?.text;
  if (!name) return [];
  const methods = ts.isClassDeclaration(statement) ? statement.members.filter(ts.isMethodDeclaration) : [];
  return [[name, statement], ...methods.map((it): [string, ts.Node] => [`${name}.${it.name.getText()}`, it])];
}

/** Top-level declarations and methods. */
export function scriptSymbols(path: string, text: string): Symbols {
  const symbols: Symbols = new Map();
  for (const [name, node] of ts
    .createSourceFile(path, text, ts.ScriptTarget.Latest, true)
    .statements.flatMap(declared))
    symbols.set(`${path}#${name}`, (symbols.get(`${path}#${name}`) ?? "") + dump(node));
  return symbols;
}

const PYTHON = `
import ast, json, sys
found = {}
def visit(path, body, owner):
    for node in body:
        if not isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)): continue
        key = path + "#" + owner + node.name
        found[key] = found.get(key, "") + ast.dump(node)
        if isinstance(node, ast.ClassDef): visit(path, node.body, owner + node.name + ".")
for path in json.load(sys.stdin):
    try: tree = ast.parse(open(path, "rb").read())
    except (SyntaxError, OSError): continue
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant) and isinstance(node.value.value, str):
            node.value.value = " ".join(node.value.value.split())
    visit(path, tree.body, "")
print(json.dumps(found))`;

/** Functions, classes and methods. */
export function pythonSymbols(root: string, paths: string[]): Symbols {
  const options = { cwd: root, input: JSON.stringify(paths), encoding: "utf8", maxBuffer: 2 ** 29 } as const;
  return new Map(
    Object.entries(JSON.parse(execFileSync("python3", ["-I", "-W", "ignore", "-c", PYTHON], options))),
  );
}
