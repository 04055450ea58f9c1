const BAR_WIDTH = 30;

/** Draws on a terminal only, so that a script's output stays clean. */
export class ProgressBar {
  private drawn = '';

  show(label: string, share: number): void {
    const bar = '#'.repeat(Math.round(Math.min(share, 1) * BAR_WIDTH)).padEnd(BAR_WIDTH, '.');
    this.draw(`${label} [${bar}] ${Math.min(Math.floor(share * 100), 100)}%`);
  }

  clear(): void {
    this.draw('');
  }

  private draw(line: string): void {
    if (process.stderr.isTTY && line !== this.drawn) process.stderr.write(`\r\x1b[K${line}`);
    this.drawn = line;
  }
}
