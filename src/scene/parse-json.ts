import { printParseErrorCode, visit } from 'jsonc-parser';
import type { ParsedDocument } from './bundle.ts';
import { LIMITS } from './limits.ts';
import { duplicateKey, type Position, pastedFault, syntaxProblem, TOO_DEEP } from './syntax.ts';
import type { Positions } from './tree.ts';
import { show } from './wording.ts';

const CURES: Record<string, string> = {
  InvalidSymbol: 'put keys and text in plain double quotes, and write numbers in digits',
  InvalidNumberFormat: 'write a number like 0.5 or 5e-3',
  UnexpectedEndOfNumber: 'write a number like 0.5 or 5e-3',
  PropertyNameExpected: 'a key in double quotes belongs here',
  ValueExpected: 'a value belongs here',
  ColonExpected: 'put ":" after the key',
  CommaExpected: 'put a comma before it',
  CloseBraceExpected: 'a "}" is missing',
  CloseBracketExpected: 'a "]" is missing',
  EndOfFileExpected: 'the outermost brackets have closed already, so look for one too many',
  UnexpectedEndOfComment: 'close the comment with */',
  UnexpectedEndOfString: 'close the text with "',
  InvalidEscapeCharacter: 'write a backslash twice, or use / in paths',
  InvalidUnicode: 'write a backslash twice, or use / in paths',
  InvalidCharacter: 'write a tab inside text as \\t',
};

/** A list or an object that is still being read. */
interface Open {
  readonly path: string;
  readonly holder: unknown[] | Record<string, unknown>;
  key?: { name: string; at: Position };
}

/** JSON with comments and trailing commas. It stops at the first fault of syntax, since the rest would be its echoes. */
export function parseJson(text: string, file: string): ParsedDocument {
  const positions: Positions = {};
  const problems: ParsedDocument['problems'][number][] = [];
  const open: Open[] = [];
  const stop = new Error();
  let data: unknown;
  let count = 0;
  let hasOpened = false;

  const fail = (at: Position, message: string): never => {
    problems.push(syntaxProblem(file, at, message));
    throw stop;
  };
  const put = (value: unknown, at: Position): string => {
    if (++count > LIMITS.values) fail(at, `has more than ${LIMITS.values} values: use "count" for many robots`);
    const outer = open.at(-1);
    let path = '';
    if (!outer) data = value;
    else if (Array.isArray(outer.holder)) path = `${outer.path}.${outer.holder.push(value) - 1}`;
    else if (outer.key) {
      const { name } = outer.key;
      path = `${outer.path}.${name}`;
      if (Object.hasOwn(outer.holder, name)) problems.push(duplicateKey(file, outer.key.at, path, name, positions));
      // Defined and not assigned, so that `__proto__` is a key like any other.
      Object.defineProperty(outer.holder, name, { value, enumerable: true, writable: true, configurable: true });
    }
    positions[path] = outer?.key ? [...at, ...outer.key.at] : at;
    return path;
  };
  const begin = (holder: Open['holder'], at: Position) => {
    if (open.length >= LIMITS.nesting) fail(at, TOO_DEEP);
    hasOpened = true;
    open.push({ holder, path: put(holder, at) });
  };

  try {
    visit(
      text,
      {
        onObjectBegin: (_offset, _length, line, column) => begin({}, [line + 1, column + 1]),
        onArrayBegin: (_offset, _length, line, column) => begin([], [line + 1, column + 1]),
        onObjectEnd: () => void open.pop(),
        onArrayEnd: () => void open.pop(),
        onObjectProperty: (name, _offset, _length, line, column) => {
          open[open.length - 1].key = { name, at: [line + 1, column + 1] };
        },
        onLiteralValue: (value, _offset, _length, line, column) => void put(value, [line + 1, column + 1]),
        onError: (code, offset, length, line, column) => {
          const token = text.slice(offset, offset + length);
          const found = token === '' ? 'the end of the file' : show(token.replace(/^"(.*)"$/, '$1'));
          const cure = hasOpened ? (CURES[printParseErrorCode(code)] ?? 'mend it') : 'the file must open with "{"';
          const fault = `the JSON breaks at ${found}: ${cure}`;
          fail([line + 1, column + 1], (token.startsWith('"') ? undefined : pastedFault(token)) ?? fault);
        },
      },
      { allowTrailingComma: true },
    );
  } catch (error) {
    if (error !== stop) throw error;
    return { positions: {}, problems };
  }
  return { data, positions, problems };
}
