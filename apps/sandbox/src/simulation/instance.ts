import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream, type WriteStream } from 'node:fs';
import { createInterface } from 'node:readline';

interface Launch {
  /** The built program. */
  readonly program: string;
  readonly env: NodeJS.ProcessEnv;
  readonly logFile: string;
}

/** One `paidonce serve`, which keeps its port through every restart. */
export class Instance {
  url = 'http://127.0.0.1:0';
  /** How many times it ended without being told to. */
  unpromptedExits = 0;
  private child?: ChildProcess;
  private readonly log: WriteStream;

  constructor(private readonly launch: Launch) {
    this.log = createWriteStream(launch.logFile, { flags: 'a' });
  }

  async start(): Promise<void> {
    const env = { ...this.launch.env, PORT: new URL(this.url).port };
    const child = spawn(process.execPath, [this.launch.program, 'serve'], { env, stdio: ['ignore', 'pipe', 'pipe'] });
    this.child = child;
    child.stderr.pipe(this.log, { end: false });
    this.url = await new Promise((resolve, reject) => {
      createInterface({ input: child.stdout }).on('line', (line) => {
        this.log.write(`${line}\n`);
        if (line.includes('"msg":"listening"')) resolve((JSON.parse(line) as { url: string }).url);
      });
      child.once('exit', () => reject(new Error(`paidonce did not start. See ${this.launch.logFile}`)));
    });
    child.once('exit', () => {
      if (this.child !== child) return;
      // As a supervisor would. If this start fails too, the run ends with work undone, and says so.
      this.unpromptedExits++;
      this.start().catch(() => undefined);
    });
  }

  signal(signal: NodeJS.Signals): void {
    this.child?.kill(signal);
  }

  async stop(signal: 'SIGKILL' | 'SIGTERM'): Promise<void> {
    const { child } = this;
    this.child = undefined;
    if (child?.kill(signal)) await once(child, 'exit');
  }
}
