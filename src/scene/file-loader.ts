import { flashOf } from '../control/firmware/flash.ts';
import { looksLikeIntelHex } from '../formats/intel-hex.ts';
import { decodeText } from '../formats/text.ts';
import type { BundledFile, ParsedDocument } from './bundle.ts';
import { LIMITS, mostBytesOf } from './limits.ts';
import { extensionOf, resolvePath } from './paths.ts';
import { messageOf } from './problems.ts';
import type { FileUse } from './scene-files.ts';

/** Gives a file's contents, or `undefined` if there is no such file. It may throw to say why it cannot. */
export type FileReader = (path: string) => Promise<Uint8Array | string | undefined>;

const MISSING =
  'does not exist: check the path, which is relative to the file that names it, or for a flag to the working folder';
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what tells a binary file from text.
const BINARY = /[\u0000-\u0008\u000e-\u0019]/;

/** JSON opens with a bracket or a comment. YAML can open with a bracket too, but then its name says so. */
const OPENS_AS_JSON = /^\s*([{[]|\/[/*])/;
/** A comment, a document's mark or a bare key. A file that is named as JSON and has none of these is broken JSON. */
const OPENS_AS_YAML = /^\s*(#(?!\s*\{)|---|%YAML|[\w$]+ *:\s)/;

async function parseDocument(text: string, path: string): Promise<ParsedDocument> {
  if (OPENS_AS_JSON.test(text) || (/^\.jsonc?$/.test(extensionOf(path)) && !OPENS_AS_YAML.test(text))) {
    const document = (await import('./parse-json.ts')).parseJson(text, path);
    if (document.data !== undefined || !/^\.ya?ml$/.test(extensionOf(path))) return document;
  }
  return (await import('./parse-yaml.ts')).parseYaml(text, path);
}

/** The files that `import './name'` may mean, in order. TypeScript has a `.ts` file imported as `.js`. */
export function candidatesFor(path: string): string[] {
  if (/\.[cm]?js$/i.test(path)) return [path, path.replace(/js$/i, 'ts')];
  if (/\.([cm]?ts|json)$/i.test(path)) return [path];
  return ['.ts', '.js', '.mts', '.mjs', '.cjs', '.json', '/index.ts', '/index.js'].map((ending) => path + ending);
}

function readFirmware(file: BundledFile, text: string): void {
  try {
    file.firmware = { flash: flashOf(text) };
    file.content = text;
  } catch (error) {
    file.fault = messageOf(error);
  }
}

/** Reads, parses and compiles files, each once. A file that cannot be read is kept, with the reason. */
export class FileLoader {
  private readonly loaded = new Map<string, BundledFile>();
  private readonly fetched = new Map<string, Promise<BundledFile>>();
  private readonly read: FileReader;

  constructor(read: FileReader) {
    this.read = read;
  }

  get files(): Record<string, BundledFile> {
    return Object.fromEntries(this.loaded);
  }

  /** Looks at a file without adding it to the bundle. */
  peek(path: string): Promise<BundledFile> {
    const file = this.fetched.get(path) ?? this.fetch(path);
    this.fetched.set(path, file);
    return file;
  }

  /** Puts in the bundle what was read or made elsewhere. */
  add(path: string, file: BundledFile): void {
    const merged = Object.assign(this.loaded.get(path) ?? {}, file);
    this.loaded.set(path, merged);
    this.fetched.set(path, Promise.resolve(merged));
  }

  async load(path: string, use: FileUse): Promise<void> {
    const file = await this.peek(path);
    this.loaded.set(path, file);
    if (file.content === undefined || file[use] !== undefined) return;
    const text = decodeText(file.content);
    if (use === 'module' && (looksLikeIntelHex(text) || extensionOf(path) === '.hex')) return readFirmware(file, text);
    if (BINARY.test(text)) file.fault = 'is not a text file: check that it is the file you meant';
    else if (text.trim() === '') file.fault = use === 'module' ? undefined : 'is empty: add its contents';
    if (file.fault !== undefined) return;
    file.content = text;
    if (use === 'document') file.document = await parseDocument(text, path);
    else await this.compile(file, text, path);
  }

  private async fetch(path: string): Promise<BundledFile> {
    if (this.loaded.size >= LIMITS.files) return { fault: `is one file too many: the most is ${LIMITS.files}` };
    try {
      const content = await this.read(path);
      if (content === undefined) return { fault: MISSING };
      const most = mostBytesOf(path);
      if (content.length > most) return { fault: `is too large: the most is ${most >> 20} MiB` };
      return { content };
    } catch (error) {
      return { fault: `cannot be read: ${messageOf(error)}` };
    }
  }

  private async compile(file: BundledFile, text: string, path: string): Promise<void> {
    const { compileModule } = await import('../control/linker-compile.ts');
    const module = compileModule(text, path);
    // Stored before its imports are followed, so that a cycle ends here.
    file.module = module;
    const relative = module.imports.filter(({ specifier }) => /^\.\.?(\/|$)/.test(specifier));
    const found = await Promise.all(relative.map(({ specifier }) => this.find(resolvePath(specifier, path))));
    for (const [index, wanted] of relative.entries()) {
      wanted.path = found[index];
      if (wanted.path !== undefined) await this.load(wanted.path, 'module');
    }
  }

  private async find(path: string): Promise<string | undefined> {
    for (const candidate of candidatesFor(path)) {
      if ((await this.peek(candidate)).content !== undefined) return resolvePath(candidate);
    }
    return undefined;
  }
}
