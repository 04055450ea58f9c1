import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';

/** `down` drops every connection, `failing` answers 503, and `hanging` never answers. */
type Health = 'up' | 'down' | 'failing' | 'hanging';

/** An HTTP server on 127.0.0.1 that can be made unwell, and keeps its port while it is. */
export abstract class LoopbackServer {
  health: Health = 'up';
  private readonly server: Server = createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    buffer(request).then(
      (body) => this.receive(request, body.toString(), response),
      () => response.destroy(),
    );
  });

  /** An origin, with no path. */
  get url(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  async listen(port = 0): Promise<this> {
    await once(this.server.listen(port, '127.0.0.1'), 'listening');
    return this;
  }

  async close(): Promise<void> {
    const closed = once(this.server.close(), 'close');
    this.server.closeAllConnections();
    await closed;
  }

  protected receive(request: IncomingMessage, body: string, response: ServerResponse): void {
    if (this.health === 'up') this.respond(request, body, response);
    else if (this.health === 'failing') response.writeHead(503).end();
    else if (this.health === 'down') response.destroy();
  }

  protected abstract respond(request: IncomingMessage, body: string, response: ServerResponse): void;
}
