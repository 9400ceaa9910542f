import { createHash } from 'node:crypto';
import { z } from 'zod';
import { plain } from '../cli/output.ts';
import { InputError } from '../scene/problem.ts';
import { clipped } from '../scene/wording.ts';

/** A file as it was read: the digest of its bytes, or why it could not be read. One that was absent is not listed. */
const FileRecord = z.union([z.object({ digest: z.string().regex(/^[0-9a-f]+$/) }), z.object({ fault: z.string() })]);

/** The flags that go with `--mms`, as in `mmsDir`. */
const MmsFlags = z.record(z.string().regex(/^mms[A-Z]/), z.union([z.string(), z.number(), z.boolean()]));

/** All that decides a run, but for its seed and the engine. It is part of the sweep folder's format. */
export const Variant = z.object({
  file: z.string(),
  options: z.object({
    set: z.array(z.tuple([z.string(), z.unknown()])),
    seconds: z.union([z.number(), z.string()]).optional(),
    controller: z.string().optional(),
    design: z.string().optional(),
    sandbox: z.literal(true).optional(),
  }),
  force: z.boolean(),
  files: z.record(z.string(), FileRecord),
  /** A command, and the digests of the files that it names. It runs where they are. */
  mms: z.object({ command: z.string(), flags: MmsFlags, files: z.record(z.string(), z.string()) }).optional(),
  watch: z.object({
    signals: z.array(z.string()).optional(),
    rate: z.number().optional(),
    record: z.array(z.string().regex(/^[^/\\]+$/)).optional(),
  }),
});
export type Variant = z.infer<typeof Variant>;

export const Limits = z.object({ seconds: z.number().positive(), megabytes: z.number().positive() });
export type Limits = z.infer<typeof Limits>;

/** One row's work, whole, as it is sent to a child process or put on a queue. */
export const Job = z.object({
  engine: z.string(),
  variant: Variant,
  /** Null leaves the scene's own. */
  seed: z.number().nullable(),
  /** The paths of `variant.options.set` that come from an axis. Only messages depend on it. */
  varied: z.array(z.string()),
  /** Base64, by digest. */
  contents: z.record(z.string(), z.string()),
  limits: Limits,
});
export type Job = z.infer<typeof Job>;

export const STATUSES = ['ok', 'refused', 'failed', 'timeout', 'out-of-memory', 'crashed'] as const;
export type Status = (typeof STATUSES)[number];

const Value = z.number().nullable();

/** What came of a job. Names are the user's, so they are in lists, where none is special. */
export const Outcome = z.object({
  status: z.enum(STATUSES),
  reason: z.string(),
  hash: z.string().optional(),
  seed: z.number().optional(),
  /** In a challenge, whether every robot finished. */
  finished: z.boolean().optional(),
  measures: z.array(z.object({ name: z.string(), value: Value, unit: z.string().optional() })).default([]),
  goals: z.array(z.object({ name: z.string(), passed: z.boolean(), value: Value })).default([]),
  /** Each sample is a time, then a value for each name. */
  series: z.object({ names: z.array(z.string()), samples: z.array(z.array(Value)) }).optional(),
  /** Base64, in the order of the variant's `watch.record`. */
  recordings: z.array(z.string()).optional(),
});
export type Outcome = z.infer<typeof Outcome>;

/** A reason may be a controller's own words, so it is made one line that cannot drive a terminal. */
export function failure(status: Status, text: string): Outcome {
  const reason = clipped(plain(text.replace(/\r?\n/g, ' | ')));
  return { status, reason, measures: [], goals: [] };
}

export const digestOf = (data: string | Uint8Array) => createHash('sha256').update(data).digest('hex').slice(0, 32);

export const refusal = (message: string, file?: string) =>
  new InputError([{ severity: 'error', code: 'sweep', message, file }]);
