// TypeScript, by its language service. Third-party packages are not installed: no symbol of theirs is sampled.
import { existsSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import ts from "typescript-6";
import { type Compiler, type Definition, type Position, type Reference, trackedFiles } from "./compiler.ts";

export interface TypeScriptProject {
  /** The tsconfig whose options hold for every file. */
  config: string;
  /** Git's pathspecs for the files to load. */
  include: string[];
  /** The folder of a package that the repository imports by its name. */
  workspace?: string;
}

function positionOf(root: string, file: ts.SourceFile, offset: number): Position {
  const { line, character } = file.getLineAndCharacterOfPosition(offset);
  return { path: relative(root, file.fileName), line: line + 1, column: character };
}

function kindOf(node: ts.Node): Definition["kind"] | undefined {
  if (ts.isFunctionDeclaration(node)) return "function";
  if (ts.isMethodDeclaration(node) || ts.isMethodSignature(node) || ts.isAccessor(node)) return "method";
  if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) return "type";
  if (ts.isTypeAliasDeclaration(node) || ts.isEnumDeclaration(node)) return "type";
  if (ts.isVariableDeclaration(node) && node.parent.flags & ts.NodeFlags.Const)
    return ts.isFunctionLike(node.initializer) ? "function" : "constant";
  const isProperty = ts.isPropertyDeclaration(node) || ts.isPropertyAssignment(node);
  return isProperty && ts.isFunctionLike(node.initializer) ? "method" : undefined;
}

function childrenOf(node: ts.Node): readonly ts.Node[] {
  if (ts.isSourceFile(node)) return node.statements;
  if (ts.isVariableStatement(node)) return node.declarationList.declarations;
  if (ts.isClassDeclaration(node) || ts.isInterfaceDeclaration(node)) return node.members;
  if (ts.isModuleDeclaration(node))
    return node.body && ts.isModuleBlock(node.body) ? node.body.statements : [];
  const value = ts.isVariableDeclaration(node) && node.initializer;
  return value && ts.isObjectLiteralExpression(value) ? value.properties : [];
}

function definitionsIn(root: string, node: ts.Node, owner: string | null): Definition[] {
  const { name } = node as ts.NamedDeclaration;
  const kind = kindOf(node);
  const isNamed = name && ts.isMemberName(name);
  const members = childrenOf(node).flatMap((child) =>
    definitionsIn(root, child, isNamed ? name.text : owner),
  );
  if (!isNamed || !kind) return members;
  return [
    { ...positionOf(root, node.getSourceFile(), name.getStart()), name: name.text, owner, kind },
    ...members,
  ];
}

/** These have a name as a declaration has, but it refers to something that is defined elsewhere. */
const REFERRING = [
  ts.isPropertyAccessExpression,
  ts.isImportClause,
  ts.isImportSpecifier,
  ts.isImportEqualsDeclaration,
  ts.isExportSpecifier,
  ts.isBindingElement,
  ts.isShorthandPropertyAssignment,
];

function roleAt(node: ts.Node, offset: number): Reference["role"] {
  const child = node.forEachChild((it) => (it.getStart() <= offset && offset < it.end ? it : undefined));
  if (child) return roleAt(child, offset);
  // The keyword of `export default` is reported as a definition of the export.
  if (node.kind === ts.SyntaxKind.DefaultKeyword) return "definition";
  if (!ts.isMemberName(node)) return "text";
  const isName = (node.parent as ts.NamedDeclaration).name === node;
  return isName && !REFERRING.some((is) => is(node.parent)) ? "definition" : "use";
}

function linkWorkspace(root: string, folder: string): void {
  const link = join(
    root,
    "node_modules",
    JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8")).name,
  );
  mkdirSync(dirname(link), { recursive: true });
  if (!existsSync(link)) symlinkSync(join(root, folder), link);
}

export function typescriptCompiler(root: string, project: TypeScriptProject): Compiler {
  if (project.workspace) linkWorkspace(root, project.workspace);
  const files = trackedFiles(root, ...project.include).filter((path) => /\.[cm]?tsx?$/.test(path));
  const { config } = ts.readConfigFile(join(root, project.config), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const service = ts.createLanguageService({
    ...ts.sys,
    useCaseSensitiveFileNames: () => true,
    getCurrentDirectory: () => root,
    getCompilationSettings: () => options,
    getDefaultLibFileName: ts.getDefaultLibFilePath,
    getProjectVersion: () => "1",
    getScriptFileNames: () => files.map((path) => join(root, path)),
    getScriptVersion: () => "1",
    getScriptSnapshot: (file) => ts.ScriptSnapshot.fromString(readFileSync(file, "utf8")),
  });
  // The checker gives each node its parent.
  service.getProgram()?.getTypeChecker();
  const parsed = (file: string): ts.SourceFile => {
    const found = service.getProgram()?.getSourceFile(file);
    if (!found) throw new Error(`TypeScript did not load ${file}.`);
    return found;
  };
  return {
    files,
    definitions: async (path) => definitionsIn(root, parsed(join(root, path)), null),
    async references({ path, line, column }) {
      const offset = parsed(join(root, path)).getPositionOfLineAndCharacter(line - 1, column);
      return (service.getReferencesAtPosition(join(root, path), offset) ?? []).map(
        ({ fileName, textSpan }) => ({
          ...positionOf(root, parsed(fileName), textSpan.start),
          role: roleAt(parsed(fileName), textSpan.start),
        }),
      );
    },
    [Symbol.dispose]: () => service.dispose(),
  };
}
