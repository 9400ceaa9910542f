import type { Command } from 'commander';
import { PART_KINDS } from '../parts/catalogue.ts';
import { describeKind } from '../parts/describe-parts.ts';
import { KITS } from '../parts/kits/index.ts';
import { show, suggest } from '../scene/wording.ts';
import { refusal } from './exit.ts';
import { printJson } from './output.ts';
import { listCatalogue, showKind, showKit, showModel } from './parts-text.ts';

export function addPartsCommand(program: Command): void {
  program
    .command('parts')
    .description('list the kinds of part, their models and the kits, or show one of them')
    .argument('[name]', 'a kind (motor), a model (tt, or motor/tt) or a kit (l298n-car)')
    .option('--json', 'print it as one JSON object')
    .action((name: string | undefined, { json }: { json?: boolean }) => {
      const { data, text } = lookUp(name);
      if (json) printJson(data);
      else console.log(text());
    });
}

function lookUp(name: string | undefined): { data: object; text: () => string } {
  const kinds = PART_KINDS.map(describeKind);
  const kits = Object.entries(KITS).map(([name, kit]) => ({ name, ...kit }));
  if (name === undefined) return { data: { kinds, kits }, text: () => listCatalogue(kinds, kits) };
  // Where a name is taken twice, a kind comes before a kit, and a kit before a model.
  const entries = [
    ...kinds.map((kind) => ({ names: [kind.type], data: kind, text: () => showKind(kind) })),
    ...kits.map((kit) => ({ names: [kit.name], data: kit, text: () => showKit(kit) })),
    ...kinds.flatMap((kind) =>
      kind.models.map((model) => ({
        names: [model.name, `${kind.type}/${model.name}`],
        data: { type: kind.type, ...model },
        text: () => showModel(kind, model),
      })),
    ),
  ];
  const found = entries.find(({ names }) => names.some((known) => known.toLowerCase() === name.toLowerCase()));
  if (found) return found;
  const cure = suggest(name, new Set(entries.map(({ names }) => names[0])));
  throw refusal('unknown-name', `there is no kind, model or kit ${show(name)}: ${cure}`);
}
