import { firmwareProgram } from '../control/firmware/program.ts';
import * as library from '../control/library.ts';
import { Linker } from '../control/linker.ts';
import type { ControllerProgram, FirmwareProgram } from '../control/program.ts';
import { asyncFaults, checkProgram, codeProgram, scriptProgram } from '../control/script-program.ts';
import { fileIn } from './bundle.ts';
import { checkModule, NOT_IN_A_FILE } from './modules.ts';
import type { Problems } from './problems.ts';
import { pathOf, type SceneFiles } from './scene-files.ts';
import { reportSketch } from './sketches.ts';
import { type Node, textOf, toData } from './tree.ts';
import { show } from './wording.ts';

type Program = ControllerProgram | FirmwareProgram;

const FAILED = 'controller-failed';

/** Turns the robots' `controller` values into programs, each file or object once. */
export function controllerReader(files: SceneFiles, problems: Problems): (node?: Node) => Program | undefined {
  const linker = new Linker(files.all, library);
  const programs = new Map<unknown, Program | undefined>();

  function fromFile(node: Node): Program | undefined {
    if (reportSketch(files.all, pathOf(node), problems)) return undefined;
    const firmware = fileIn(files.all, pathOf(node))?.firmware;
    if (firmware) return firmwareProgram(pathOf(node), firmware.flash);
    if (!files.open(node, 'module')) return undefined;
    const program = (files.sandbox?.controller ?? scriptProgram)(linker, pathOf(node));
    const unlinked = checkModule(node, linker, files);
    const faults = unlinked.length > 0 ? unlinked : checkProgram(program, files.open(node, 'content'));
    if (faults.length === 0) faults.push(...asyncFaults(linker, pathOf(node)));
    for (const { message, ...place } of faults) problems.error(FAILED, { place }, message);
    return program;
  }

  function fromCode(node: Node): ControllerProgram | undefined {
    if (node.value !== Object(node.value)) {
      return problems.error('invalid-value', node, `${show(toData(node))} is not a controller: name its file`);
    }
    if (files.sandbox) return problems.error('sandbox', node, NOT_IN_A_FILE);
    const program = codeProgram(node.value);
    for (const { message } of checkProgram(program)) problems.error(FAILED, node, message);
    return program;
  }

  return (node) => {
    if (!node || node.value === null) return undefined;
    const isFile = textOf(node) !== undefined;
    const identity = isFile ? pathOf(node) : (node.value ?? node);
    if (!programs.has(identity)) programs.set(identity, isFile ? fromFile(node) : fromCode(node));
    return programs.get(identity);
  };
}
