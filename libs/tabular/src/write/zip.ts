import type { PassThrough, Readable } from 'node:stream';

export type ZipEntry = readonly [path: string, open: () => Readable | Promise<Readable>];

/** Each entry is opened when its turn comes. If one fails, so does the whole. */
export async function zipOf(entries: readonly ZipEntry[]): Promise<Readable> {
  const zip = new (await import('yazl')).default.ZipFile();
  const output = zip.outputStream as PassThrough;
  const fail = (error: Error): void => void output.destroy(error);
  zip.on('error', fail);
  let content: Readable | undefined;
  output.once('close', () => content?.destroy());
  // A fixed time, so that the same content gives the same bytes.
  const options = { mtime: new Date(2000, 0), forceDosTimestamp: true };
  for (const [path, open] of entries) {
    zip.addReadStreamLazy(path, options, (opened) => {
      (async () => {
        content = (await open()).once('error', fail);
        if (output.destroyed) content.destroy();
        else opened(null, content);
      })().catch(fail);
    });
  }
  zip.end();
  return output;
}
