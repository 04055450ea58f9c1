import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { createWriteStream, type WriteStream } from 'node:fs';
import { dirname, resolve as resolvePath } from 'node:path';
import { createInterface } from 'node:readline';
import { becomesTrue } from '../becomes-true.js';

/** From the copy of the build that the program is in. */
const CLOCK_PRELOAD = '../../sandbox/src/simulation/clock-preload.js';
const MAX_RELOAD_MS = 60_000;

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
  /** What it printed while it last started. */
  output = '';
  private reloads = 0;
  private child?: ChildProcess;
  private readonly log: WriteStream;

  constructor(private readonly launch: Launch) {
    this.log = createWriteStream(launch.logFile, { flags: 'a' });
  }

  async start(): Promise<void> {
    const env = { ...this.launch.env, PORT: new URL(this.url).port };
    const { program } = this.launch;
    const args = ['--import', resolvePath(dirname(program), CLOCK_PRELOAD), program, 'serve'];
    const child = spawn(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'pipe', 'ipc'] });
    this.child = child;
    this.output = '';
    let starting = true;
    this.url = await new Promise((resolve, reject) => {
      const read = (line: string): void => {
        this.log.write(`${line}\n`);
        if (starting) this.output += `${line}\n`;
        if (line.includes('"msg":"config reloaded"')) this.reloads++;
        if (line.includes('"msg":"listening"')) resolve((JSON.parse(line) as { url: string }).url);
      };
      for (const input of [child.stdout!, child.stderr!]) createInterface({ input }).on('line', read);
      child.once('close', () => reject(new Error(`paidonce did not start. See ${this.launch.logFile}`)));
    });
    starting = false;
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

  /** Until it is shifted back to 0, or restarted. */
  shiftClock(clockOffsetMs: number): void {
    this.child?.send({ clockOffsetMs }, () => undefined);
  }

  /** Says whether it took up the config as it now is. */
  reload(): Promise<boolean> {
    const before = this.reloads;
    this.signal('SIGHUP');
    return becomesTrue(() => this.reloads > before, MAX_RELOAD_MS);
  }

  async stop(signal: 'SIGKILL' | 'SIGTERM'): Promise<void> {
    const { child } = this;
    this.child = undefined;
    if (child?.kill(signal)) await once(child, 'exit');
  }
}
