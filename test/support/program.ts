import { join } from 'node:path';
import { closeLater } from './clean-up.js';
import { eventually } from './eventually.js';
import { fromBundle, inNewProcess, type Child, type ProgramOptions } from './processes.js';

export const ROOT = join(__dirname, '../..');
export const MAIN = join(ROOT, 'dist/apps/server/src/main.js');

/** A program in a real Node process, with its output captured. It is ended when its test ends. */
export class Program {
  stdout = '';
  stderr = '';
  /** Resolves to the exit code, or null after a signal. */
  readonly exited: Promise<number | null>;
  private readonly child: Child;
  private ended = false;

  /** Inherits only PATH and HOME, so that a developer's own settings never reach a test. */
  constructor(args: readonly string[], options: ProgramOptions = {}, start = inNewProcess) {
    const env = { PATH: process.env.PATH, HOME: process.env.HOME, ...options.env };
    this.child = start(args, { ...options, env }, (stream, text) => (this[stream] += text));
    this.exited = this.child.exited.finally(() => (this.ended = true));
    closeLater(() => this.child.end());
  }

  get running(): boolean {
    return !this.ended;
  }

  get output(): string {
    return this.stdout + this.stderr;
  }

  /** The complete JSON lines of standard output. */
  get logs(): any[] {
    const lines = this.stdout.split('\n').slice(0, -1);
    return lines.filter((line) => line.startsWith('{')).map((line) => JSON.parse(line));
  }

  /** Waits until `find` has a result. Fails at once, with the output, if the process ends first. */
  async until<T>(find: () => T | undefined): Promise<T> {
    await eventually(() => find() !== undefined || this.ended, 90_000).catch(() => undefined);
    const found = find();
    if (found === undefined) throw new Error(`The process ${this.ended ? 'ended' : 'stalled'}:\n${this.output}`);
    return found;
  }

  signal(signal: NodeJS.Signals): void {
    this.child.signal(signal);
  }

  pause(): void {
    this.signal('SIGSTOP');
  }

  resume(): void {
    this.signal('SIGCONT');
  }

  kill(): Promise<number | null> {
    this.signal('SIGKILL');
    return this.exited;
  }

  stop(): Promise<number | null> {
    this.signal('SIGTERM');
    return this.exited;
  }
}

/** Starts a paidonce command from the bundle, which is quicker than MAIN. */
export function paidonce(args: readonly string[], options: ProgramOptions): Program {
  return new Program(args, options, fromBundle);
}

export async function createKey(role: string, name: string, options: ProgramOptions): Promise<string> {
  const program = paidonce(['keys', 'create', '--name', name, '--role', role], options);
  if ((await program.exited) !== 0) throw new Error(`keys create failed:\n${program.output}`);
  return program.stdout.trim();
}

export interface ServeOptions {
  readonly role?: 'all' | 'web' | 'worker';
  readonly env?: NodeJS.ProcessEnv;
}

/** One `paidonce serve`. */
export type Instance = Program & { readonly url: string; readonly options: ServeOptions };
