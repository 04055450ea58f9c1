import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { join } from 'node:path';

export interface ProgramOptions {
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
  readonly input?: string;
}

export interface Child {
  readonly exited: Promise<number | null>;
  signal(signal: NodeJS.Signals): void;
  end(): Promise<unknown>;
}

const STREAMS = ['stdout', 'stderr'] as const;
type Stream = (typeof STREAMS)[number];
type Print = (stream: Stream, text: string) => void;

/** From jest-runtime.cjs. */
declare const idleProcesses: ChildProcessWithoutNullStreams[];

/** From scripts/test.js. */
const FLAGS: string[] = JSON.parse(process.env.PAIDONCE_TEST_V8_FLAGS ?? '[]');
/** Any other variable may be read only once in a process's life. */
const READ_BY_EACH_COMMAND = ['PATH', 'HOME', 'DATABASE_URL', 'PORT'];
/** run-bundle.cjs ends each stream of a command with its exit code, as one private-use character that no read can split. */
const EXIT_MARK = /([\uf700-\uf7ff])$/;
const FIRST_MARK = 0xf700;
const STOP_WITHIN_MS = 1000;
/** Each holds about 150 MB. */
const MAX_IDLE = 4;

const runner = () => [...FLAGS, join(__dirname, 'run-bundle.cjs'), process.env.PAIDONCE_TEST_BUNDLE!];

export function inNewProcess(args: readonly string[], { cwd, env, input }: ProgramOptions, print: Print): Child {
  const child = spawn(process.execPath, args, { cwd, env });
  for (const stream of STREAMS) child[stream].setEncoding('utf8').on('data', (text: string) => print(stream, text));
  child.stdin.end(input);
  const exited = once(child, 'close').then(([code]) => code);
  return { exited, signal: (signal) => child.kill(signal), end: () => (child.kill('SIGKILL'), exited) };
}

export function fromBundle(args: readonly string[], options: ProgramOptions, print: Print): Child {
  const isPlain = Object.keys(options.env!).every((name) => READ_BY_EACH_COMMAND.includes(name));
  return isPlain && options.input === undefined
    ? inWarmProcess(args, options, print)
    : inNewProcess([...runner(), ...args], options, print);
}

/**
 * Loading and warming the program costs more than most tests, so a process runs one command after another. One that a
 * test has stopped waits for the test's end, so that nothing in memory outlives a restart.
 */
function inWarmProcess(args: readonly string[], { cwd = process.cwd(), env }: ProgramOptions, print: Print): Child {
  const child = idleProcesses.pop() ?? spawn(process.execPath, runner(), { env: {} });
  const sent = new Set<NodeJS.Signals>();
  let isRunning = true;
  let isHeld = false;
  for (const handle of handlesOf(child)) handle.ref();
  child.stdin.write(`${JSON.stringify({ args, cwd, env })}\n`);

  const died = new Promise<number | null>((resolve) => child.once('close', resolve));
  const finished = Promise.all(STREAMS.map((stream) => readCommand(child, stream, print))).then(([code]) => {
    isRunning = false;
    if (sent.size === 0) setAside(child);
    else isHeld = !sent.has('SIGKILL');
    return code!;
  });
  const exited = Promise.race([died, finished]);

  function signal(name: NodeJS.Signals) {
    if (!isRunning) return;
    sent.add(name);
    child.kill(name);
  }

  async function end() {
    signal('SIGTERM');
    const overdue = setTimeout(() => signal('SIGKILL'), STOP_WITHIN_MS);
    await exited;
    clearTimeout(overdue);
    if (isHeld) setAside(child);
  }

  return { exited, signal, end };
}

/** Passes on what a command prints, and resolves to its exit code. */
function readCommand(child: ChildProcessWithoutNullStreams, stream: Stream, print: Print): Promise<number> {
  return new Promise((resolve) =>
    child[stream].setEncoding('utf8').on('data', (chunk: string) => {
      const [text, code] = chunk.split(EXIT_MARK);
      print(stream, text!);
      if (code !== undefined) resolve(code.charCodeAt(0) - FIRST_MARK);
    }),
  );
}

/** An idle process does not keep jest alive, and exits once its standard input closes. */
function setAside(child: ChildProcessWithoutNullStreams): void {
  child.removeAllListeners('close');
  for (const stream of STREAMS) child[stream].removeAllListeners('data');
  for (const handle of handlesOf(child)) handle.unref();
  if (idleProcesses.push(child) > MAX_IDLE) idleProcesses.shift()!.stdin.end();
}

const handlesOf = (child: ChildProcessWithoutNullStreams) => [child, ...(child.stdio as unknown as Socket[])];
