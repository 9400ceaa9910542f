import { availableParallelism } from 'node:os';
import { type Command, Option } from 'commander';
import { ExitStatus } from './exit.ts';
import { parseDuration, parseWorkers } from './flag-values.ts';
import { printDiagnostic, say } from './output.ts';

interface WorkerOptions {
  redis: string;
  workers: number;
  allowMms?: boolean;
  sandbox?: boolean;
  lease: number;
}

export function addWorkerCommand(program: Command): void {
  const redis = new Option('--redis <url>', 'the Redis server; whoever can write to it can run code here');
  program
    .command('worker')
    .description('run the rows of sweeps that are started with --redis')
    .addOption(redis.env('VOLTARENA_REDIS').makeOptionMandatory())
    .option('--workers <n>', 'rows at a time', parseWorkers, availableParallelism())
    .option('--allow-mms', "also take rows that run an --mms command, in this worker's working folder")
    .addOption(
      new Option('--sandbox', 'refuse the rows of any sweep that was started without --sandbox').conflicts('allowMms'),
    )
    .option('--lease <s>', 'how long after this worker dies its rows go to another', parseDuration, 15)
    .action(work);
}

async function work({ redis: url, workers, allowMms = false, sandbox = false, lease }: WorkerOptions): Promise<void> {
  const { startWorker } = await import('../batch/queue-worker.ts');
  const worker = await startWorker({ url, workers, allowsCommands: allowMms, needsSandbox: sandbox, lease, say });
  const leave = (status: number) => worker.abandon().then(() => process.exit(status));
  worker.broken.catch((error: Error) => {
    printDiagnostic({ severity: 'error', code: 'engine-failed', message: error.message });
    leave(ExitStatus.engineFailed);
  });
  let isStopping = false;
  const stop = () => {
    if (isStopping) return void leave(ExitStatus.interrupted);
    isStopping = true;
    say('Finishing the rows in hand. Ctrl+C again leaves them to other workers.');
    worker.drain().finally(() => leave(ExitStatus.ran));
  };
  process.on('SIGINT', stop).on('SIGTERM', stop);
  say(`Ready for rows, ${workers} at a time, with engine ${worker.engine}. Ctrl+C stops.`);
}
