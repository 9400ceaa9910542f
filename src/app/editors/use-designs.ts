import { useEffect, useRef, useState } from 'preact/hooks';
import type { Diagnostic } from '../../../components/events.ts';
import type { SceneBundle } from '../../scene/bundle.ts';
import { type DesignEdit, editDesign } from '../project/design-edits.ts';
import { loadDesigns, outlineDesigns } from '../project/designs.ts';
import { type DesignAddress, diagnosticsOf, type OutlinedDesign, type SceneOutline } from '../project/outline.ts';
import type { EditOptions, Files, Project } from '../project/project.ts';
import { reasonOf } from '../ui/fields/values.ts';

export interface Designs {
  readonly files: Files;
  readonly bundle: SceneBundle;
  readonly outline: SceneOutline;
}

/** `plan` gets the design as the edits before it have left it. The promise says whether the edits were made. */
export type Edit = (plan: (design: OutlinedDesign) => DesignEdit[], options: EditOptions) => Promise<boolean>;

/** The same, but it rejects if the edits are refused, for a form to show the reason itself. */
export type Attempt = (...edit: Parameters<Edit>) => Promise<void>;

/** A project's designs as its files now have them, or the `faults` that keep them from loading, and a way to edit each. */
export function useDesigns(project: Project) {
  const [designs, setDesigns] = useState<Designs>();
  const [faults, setFaults] = useState<readonly Diagnostic[]>();
  const [refusal, setRefusal] = useState<string>();
  const latest = useRef<Designs | undefined>(undefined);
  const queue = useRef<Promise<unknown>>(Promise.resolve());

  async function read(): Promise<Designs> {
    const { files } = project;
    if (latest.current?.files === files) return latest.current;
    const bundle = await loadDesigns(project.work);
    if (files !== project.files || latest.current?.files === files) return read();
    latest.current = { files, bundle, outline: outlineDesigns(bundle) };
    setDesigns(latest.current);
    return latest.current;
  }
  useEffect(() => {
    setRefusal(undefined);
    const { files } = project;
    read().catch((error) => {
      if (files !== project.files) return;
      latest.current = undefined;
      setDesigns(undefined);
      setFaults(diagnosticsOf(error));
    });
  }, [project, project.files]);

  function editorOf(address: DesignAddress): { edit: Edit; attempt: Attempt } {
    const attempt: Attempt = (plan, options) => {
      const done = queue.current.then(async () => {
        const { outline } = await read();
        const design = outline.designs.find((found) => String(found.address) === String(address));
        await editDesign(project, address, design ? plan(design) : [], options);
        await read();
      });
      queue.current = done.catch(() => {});
      return done;
    };
    const refuse = (error: unknown) => {
      setRefusal(reasonOf(error));
      return false;
    };
    return { attempt, edit: (plan, options) => attempt(plan, options).then(() => true, refuse) };
  }
  return { designs, faults, refusal, editorOf };
}
