import { type AnyNode, type Program, parse } from 'acorn';
import { simple } from 'acorn-walk';
import { type Transform, transform } from 'sucrase';
import { parseJson } from '../scene/parse-json.ts';
import { extensionOf } from '../scene/paths.ts';
import { FENCE } from '../scene/syntax.ts';
import type { CompiledModule } from './linker.ts';
import { hasLostExports, splitExports } from './linker-exports.ts';
import { rewritePowers } from './linker-power.ts';
import { LIBRARY_NAME } from './linker-run.ts';
import { isStateless } from './statelessness.ts';

const OTHER_LANGUAGES = /^\.(ino|hex|c|cpp|h|py|java|rs)$/;

const failed = (error: CompiledModule['error']): CompiledModule => ({ code: '', imports: [], uses: [], error });
const lineOf = (node: AnyNode) => node.loc?.start.line ?? 1;

function compileJson(text: string, file: string): CompiledModule {
  const { data, problems } = parseJson(text, file);
  const [problem] = problems;
  if (problem) return failed({ message: problem.message, line: problem.line ?? 1, column: problem.column });
  return { code: `module.exports = JSON.parse(${JSON.stringify(JSON.stringify(data))});`, imports: [], uses: [] };
}

/** What a call of `require` with a fixed name asks for. */
function requiredBy(node: AnyNode | null | undefined): string | undefined {
  if (node?.type !== 'CallExpression' || node.callee.type !== 'Identifier') return undefined;
  const [first] = node.arguments;
  return node.callee.name === 'require' && first?.type === 'Literal' ? String(first.value) : undefined;
}

function findImports(tree: Program): Pick<CompiledModule, 'imports' | 'uses'> {
  const imports: { specifier: string; line: number }[] = [];
  const uses = new Map<string, number>();
  // Sucrase turns a named import into a member of `var _voltarena = require('voltarena')`.
  const holders = new Set<string>();
  for (const statement of tree.body) {
    for (const { id, init } of statement.type === 'VariableDeclaration' ? statement.declarations : []) {
      if (id.type === 'Identifier' && id.name.startsWith('_') && requiredBy(init) === LIBRARY_NAME)
        holders.add(id.name);
    }
  }
  simple(tree, {
    CallExpression(node) {
      const specifier = requiredBy(node);
      if (specifier !== undefined) imports.push({ specifier, line: lineOf(node) });
    },
    MemberExpression({ object, property, computed }) {
      if (computed || object.type !== 'Identifier' || property.type !== 'Identifier') return;
      if (holders.has(object.name) && !uses.has(property.name)) uses.set(property.name, lineOf(property));
    },
  });
  return { imports, uses: [...uses].map(([name, line]) => ({ name, line })) };
}

function findAsync(tree: Program): Pick<CompiledModule, 'asyncLine'> {
  let asyncLine: number | undefined;
  simple(tree, {
    Function(node) {
      if (node.async) asyncLine ??= node.loc?.start.line;
    },
  });
  return asyncLine === undefined ? {} : { asyncLine };
}

/** Both parsers put the position in `loc`, and again at the end of the message. */
function describeSyntaxError(error: unknown, source: string, hasColumn: boolean): CompiledModule['error'] {
  const { message, loc } = error as { message: string; loc?: { line: number; column: number } };
  const line = loc?.line ?? 1;
  const awaits = /\bawait\b/.test(source.split('\n')[line - 1] ?? '');
  const cure = awaits ? '; in place of await, write yield robot.wait(seconds) in a generator' : '';
  const fault = error instanceof RangeError ? 'it is nested too deep' : message.replace(/ \(\d+:\d+\)$/, '');
  const text = `does not compile: ${fault}${cure}`;
  return hasColumn && loc ? { message: text, line, column: loc.column } : { message: text, line };
}

const transpile = (text: string, transforms: Transform[]) =>
  transform(text, { transforms, disableESTransforms: true }).code;
const parseScript = (code: string) => parse(code, { ecmaVersion: 'latest', locations: true, preserveParens: true });

/** Turns TypeScript, JavaScript or JSON into a body that the linker can run. */
export function compileModule(source: string, file: string): CompiledModule {
  const extension = extensionOf(file);
  if (extension === '.json') return compileJson(source, file);
  if (OTHER_LANGUAGES.test(extension)) {
    return failed({ message: `a ${extension} file cannot be run: write it in TypeScript or JavaScript`, line: 1 });
  }
  // Three backticks are valid code, so a pasted fence would fail later and for no clear reason.
  const beforeFence = /^\s*(?=```)/.exec(source)?.[0];
  if (beforeFence !== undefined) return failed({ message: FENCE, line: beforeFence.split('\n').length });
  let code: string | undefined;
  try {
    const text = source.replace(/^#!/, '//');
    const language: Transform[] = /^\.[cm]?js$/.test(extension) ? [] : ['typescript'];
    code = transpile(text, [...language, 'imports']);
    // Sucrase lets much through, such as a name declared twice, and `new Function` would not say on which line.
    let tree = parseScript(code);
    if (hasLostExports(tree, code)) {
      code = transpile(splitExports(transpile(text, language)), ['imports']);
      tree = parseScript(code);
    }
    return {
      code: rewritePowers(code, tree),
      ...findImports(tree),
      ...findAsync(tree),
      isStateless: isStateless(tree),
    };
  } catch (error) {
    return failed(describeSyntaxError(error, source, code === undefined));
  }
}
